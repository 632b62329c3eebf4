#include <math.h>
#include <stddef.h>

/* Multiplies a buffer by a gain. */
void apply_gain_f32(float *buf, size_t n, float gain)
{
    while (n--) *buf++ *= gain;
}

/* Clips to full scale. */
void hard_clip_unit(double *x, int n)
{
    for (int i = 0; i < n; i++) {
        if (x[i] > 1) x[i] = 1;
        else if (x[i] < -1) x[i] = -1;
    }
}

void brickwall(const float *in, float *out, int n)
{
    for (int i = 0; i < n; i++) out[i] = fminf(1.f, fmaxf(-1.f, in[i]));
}

/* Smooth saturation. */
void tanh_drive(double *p, double *end, double drive)
{
    for (; p < end; p++) *p = tanh(drive * *p);
}

/* Full-wave rectifier. */
void rectify_full(int n, const int *in, int *out)
{
    while (n--) out[n] = in[n] < 0 ? -in[n] : in[n];
}

void rectify_half(double *x, size_t n)
{
    for (size_t i = 0; i < n; i++)
        if (x[i] < 0) x[i] = 0;
}

/* Silences samples below the threshold. */
void gate_noise(float *x, int n, float threshold)
{
    for (int i = 0; i < n; i++) x[i] = fabsf(x[i]) < threshold ? 0.f : x[i];
}

/* Soft thresholding of wavelet coefficients. */
void shrink_coeffs(const double *w, double *out, int n, double lambda)
{
    for (int i = 0; i < n; i++) out[i] = copysign(fmax(fabs(w[i]) - fabs(lambda), 0), w[i]);
}

/* Mu-law compression. */
void mu_compress(double *x, int n)
{
    for (int i = 0; i < n; i++) x[i] = copysign(log1p(255 * fabs(x[i])) / log(256), x[i]);
}

void quantise_sixteenths(float *x, unsigned n)
{
    for (unsigned i = 0; i != n; i++) x[i] = roundf(x[i] * 16) / 16;
}

/* Scales so that the peak is one. */
int normalise_peak(double *x, int n)
{
    double pk = 0;
    for (int i = 0; i < n; i++) pk = fabs(x[i]) > pk ? fabs(x[i]) : pk;
    if (pk == 0) return 1;
    while (n--) x[n] /= pk;
    return 0;
}

/* Mid and side channels from left and right. */
void mid_side(const float *l, const float *r, float *mid, float *side, int n)
{
    for (int i = 0; i < n; i++) {
        mid[i] = (l[i] + r[i]) * 0.5f;
        side[i] = (l[i] - r[i]) * 0.5f;
    }
}

void ring_modulate(double *out, const double *a, const double *b, size_t n)
{
    while (n--) *out++ = *a++ * *b++;
}

/* Linear crossfade from a to b. */
void crossfade_linear(const double *a, const double *b, double *y, int n)
{
    for (int i = 0; i < n; i++) y[i] = a[i] + (b[i] - a[i]) * (i + 0.5) / n;
}

/* Plays the buffer backwards. */
void time_reverse(short *s, int n)
{
    for (short *e = s + n - 1; s < e; s++, e--) {
        short t = *s;
        *s = *e;
        *e = t;
    }
}

/* Zero-order hold over blocks of four samples. */
void hold_every_fourth(double *x, int n)
{
    for (int i = 0; i < n; i++) x[i] = x[i & ~3];
}

/* Magnitude response of the inverse filter. */
void invert_response(const double *mag, double *inv, int bins)
{
    for (int k = 0; k < bins; k++) inv[k] = 1.0 / mag[k];
}
