#include <float.h>
#include <math.h>
#include <stdint.h>

/* Element-wise addition of two vectors. */
void dsp_add_f32(const float *pA, const float *pB, float *pOut, uint32_t blockSize) {
    uint32_t left = blockSize >> 2;
    while (left > 0) {
        *pOut++ = *pA++ + *pB++;
        *pOut++ = *pA++ + *pB++;
        *pOut++ = *pA++ + *pB++;
        *pOut++ = *pA++ + *pB++;
        left--;
    }
    for (left = blockSize & 3; left > 0; left--) *pOut++ = *pA++ + *pB++;
}

/* Element-wise subtraction of two vectors. */
void dsp_sub_f32(const float *a, const float *b, float *out, unsigned n) {
    unsigned i = 0;
    for (; i + 8 <= n; i += 8)
        for (unsigned lane = 0; lane < 8; lane++) out[i + lane] = a[i + lane] - b[i + lane];
    for (; i < n; i++) out[i] = a[i] - b[i];
}

/* Element-wise multiplication of two vectors. */
void dsp_mult_f64(const double *a, const double *b, double *out, unsigned n) {
    const unsigned pairs = n / 2;
    for (unsigned k = 0; k < pairs; k++) {
        out[2 * k] = a[2 * k] * b[2 * k];
        out[2 * k + 1] = a[2 * k + 1] * b[2 * k + 1];
    }
    if (n & 1) out[n - 1] = a[n - 1] * b[n - 1];
}

/* Saturating addition of 16-bit samples. */
void dsp_add_sat_s16(const int16_t *a, const int16_t *b, int16_t *out, uint32_t n) {
    while (n--) {
        int32_t s = (int32_t)*a++ + *b++;
        *out++ = (int16_t)(s > INT16_MAX ? INT16_MAX : s < INT16_MIN ? INT16_MIN : s);
    }
}

/* Absolute value of each element. */
void dsp_abs_f32(const float *in, float *out, uint32_t n) {
    uint32_t i;
    for (i = 0; i < (n & ~3u); i += 4) {
        out[i] = fabsf(in[i]);
        out[i + 1] = fabsf(in[i + 1]);
        out[i + 2] = fabsf(in[i + 2]);
        out[i + 3] = fabsf(in[i + 3]);
    }
    for (; i < n; i++) out[i] = fabsf(in[i]);
}

/* Negates each element. */
void dsp_negate_s32(const int32_t *in, int32_t *out, uint32_t n) {
    for (uint32_t i = 0; i < n; i++) out[i] = in[i] == INT32_MIN ? INT32_MAX : -in[i];
}

/* Adds a constant offset to each element. */
void dsp_offset_f32(const float *in, float offset, float *out, uint32_t n) {
    for (; n >= 2; n -= 2) {
        *out++ = *in++ + offset;
        *out++ = *in++ + offset;
    }
    if (n) *out = *in + offset;
}

/* Multiplies each element by a scale factor. */
void dsp_scale_f32(const float *in, float scale, float *out, uint32_t n) {
    while (n-- > 0) *out++ = *in++ * scale;
}

/* Converts 16-bit samples to floating point. */
void dsp_s16_to_float(const int16_t *in, float *out, uint32_t n) {
    for (uint32_t i = 0; i < n; i++) out[i] = in[i] / 32768.0f;
}

/* Converts to 32-bit integers, rounding to nearest. */
void dsp_float_to_s32(const float *in, int32_t *out, uint32_t n) {
    for (uint32_t i = 0; i < n; i++) out[i] = (int32_t)(in[i] + (in[i] > 0 ? 0.5f : -0.5f));
}

/* Mean value of a block. */
void dsp_mean_f32(const float *pSrc, uint32_t blockSize, float *pResult) {
    float sum = 0;
    uint32_t left;
    for (left = blockSize / 4; left; left--) {
        sum += *pSrc++;
        sum += *pSrc++;
        sum += *pSrc++;
        sum += *pSrc++;
    }
    for (left = blockSize % 4; left; left--) sum += *pSrc++;
    *pResult = sum / blockSize;
}

/* Variance of a block. */
void dsp_var_f32(const float *pSrc, uint32_t blockSize, float *pResult) {
    if (blockSize <= 1) {
        *pResult = 0;
        return;
    }
    float mean, acc = 0;
    dsp_mean_f32(pSrc, blockSize, &mean);
    for (uint32_t i = 0; i < blockSize; i++) acc += (pSrc[i] - mean) * (pSrc[i] - mean);
    *pResult = acc / (blockSize - 1.0f);
}

/* Standard deviation of a block. */
void dsp_std_f64(const double *pSrc, uint32_t blockSize, double *pResult) {
    double mean = 0, acc = 0;
    for (uint32_t i = 0; i < blockSize; i++) mean += pSrc[i];
    mean /= blockSize;
    for (uint32_t i = 0; i < blockSize; i++) acc += pow(pSrc[i] - mean, 2);
    *pResult = blockSize > 1 ? sqrt(acc / (blockSize - 1)) : 0;
}

/* Root mean square of a block. */
void dsp_rms_f32(const float *pSrc, uint32_t blockSize, float *pResult) {
    float acc = 0;
    for (uint32_t left = blockSize; left > 0; left--) {
        float in = *pSrc++;
        acc += in * in;
    }
    *pResult = sqrtf(acc / blockSize);
}

/* Power: the sum of the squares. */
void dsp_power_s16(const int16_t *pSrc, uint32_t blockSize, int64_t *pResult) {
    int64_t acc = 0;
    for (uint32_t i = 0; i < blockSize; i++) acc += (int32_t)pSrc[i] * pSrc[i];
    *pResult = acc;
}

/* Maximum value of a block, and its index. */
void dsp_max_f32(const float *pSrc, uint32_t blockSize, float *pResult, uint32_t *pIndex) {
    float best = pSrc[0];
    uint32_t where = 0;
    for (uint32_t i = 1; i < blockSize; i++)
        if (best < pSrc[i]) {
            best = pSrc[i];
            where = i;
        }
    *pResult = best;
    *pIndex = where;
}

/* Minimum value of a block. */
void dsp_min_f32(const float *pSrc, uint32_t blockSize, float *pResult) {
    float least = FLT_MAX;
    while (blockSize--) {
        float v = *pSrc++;
        if (v < least) least = v;
    }
    *pResult = least;
}

/* The highest sample, or peak value, of a block. */
float dsp_peak_sample(const float *x, int n) {
    float peak = -FLT_MAX;
    for (int i = 0; i < n; i++) peak = x[i] > peak ? x[i] : peak;
    return peak;
}

/* Maximum of the absolute values. */
void dsp_absmax_f64(const double *pSrc, uint32_t blockSize, double *pResult) {
    double best = 0;
    for (uint32_t i = 0; i < blockSize; i++) {
        double a = pSrc[i] > 0 ? pSrc[i] : -pSrc[i];
        if (a > best) best = a;
    }
    *pResult = best;
}

/* Minimum of the absolute values. */
float dsp_absmin_f32(const float *x, uint32_t n) {
    float best = fabsf(*x);
    while (--n) best = fminf(best, fabsf(*++x));
    return best;
}

/* Dot product in four lanes. */
void dsp_dot_prod_f32(const float *a, const float *b, uint32_t n, float *result) {
    float lane[4] = {0, 0, 0, 0};
    uint32_t i = 0;
    for (; i + 4 <= n; i += 4)
        for (int k = 0; k < 4; k++) lane[k] += a[i + k] * b[i + k];
    float sum = lane[0] + lane[1] + lane[2] + lane[3];
    for (; i < n; i++) sum += a[i] * b[i];
    *result = sum;
}

/* Accumulates all elements. */
float dsp_accumulate_f32(const float *x, unsigned n) {
    float sum = 0;
    switch (n % 4) {
    case 3: sum += *x++; /* fall through */
    case 2: sum += *x++; /* fall through */
    case 1: sum += *x++;
    }
    for (n /= 4; n; n--, x += 4) sum += x[0] + x[1] + x[2] + x[3];
    return sum;
}

/* Magnitudes of complex numbers that are given as two arrays. */
void dsp_cmplx_mag_f32(const float *re, const float *im, float *mag, uint32_t n) {
    for (uint32_t i = 0; i < n; i++) mag[i] = sqrtf(re[i] * re[i] + im[i] * im[i]);
}

/* Clips each element to a range. */
void dsp_clip_f32(const float *in, float *out, float low, float high, uint32_t n) {
    for (uint32_t i = 0; i < n; i++) {
        if (in[i] > high) out[i] = high;
        else if (in[i] < low) out[i] = low;
        else out[i] = in[i];
    }
}

/* Copies a block. */
void dsp_copy_f32(const float *in, float *out, uint32_t n) {
    for (; n > 3; n -= 4, in += 4, out += 4) out[0] = in[0], out[1] = in[1], out[2] = in[2], out[3] = in[3];
    while (n--) *out++ = *in++;
}
