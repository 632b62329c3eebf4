/* Measures and filters of sampled signals. */
#include <math.h>
#include <stdint.h>
#include <stdlib.h>

/** Root mean square level of a PCM frame. */
double pcm_rms(const int16_t *pcm, int frames)
{
	int64_t energy = 0;
	for (int i = 0; i < frames; i++)
		energy += (int32_t)pcm[i] * pcm[i];
	return sqrt((double)energy / frames);
}

/** Peak level in decibels relative to full scale. */
float peak_dbfs(const float *buf, int frames)
{
	float peak = 0.f;
	for (const float *s = buf; s != buf + frames; s++)
		peak = fmaxf(peak, fabsf(*s));
	return 20.f * log10f(peak);
}

/** Ratio of peak power to average power. */
double papr(const double *sig, int len)
{
	double peak = 0, sum = 0;
	for (int t = 0; t < len; t++) {
		double p = sig[t] * sig[t];
		sum += p;
		peak = p > peak ? p : peak;
	}
	return peak * len / sum;
}

/** Waveform length: the total distance that the signal travels. */
float waveform_length(const float *emg, int len)
{
	float travelled = 0, last = *emg++;
	while (--len > 0) {
		travelled += fabsf(*emg - last);
		last = *emg++;
	}
	return travelled;
}

/** Root mean square of successive differences of heartbeat intervals. */
double rmssd(const double *rr, int beats)
{
	double acc = 0;
	for (int i = 0; i + 1 < beats; i++)
		acc += pow(rr[i + 1] - rr[i], 2.0);
	return sqrt(acc / (beats - 1));
}

/** The number of strict sign changes between neighbours. */
int polarity_flips(const float *sig, int len)
{
	int flips = 0;
	for (int t = 1; t < len; t++)
		if ((sig[t - 1] < 0 && sig[t] > 0) || (sig[t - 1] > 0 && sig[t] < 0))
			flips++;
	return flips;
}

/** Power at a quarter of the sampling rate, by Goertzel's recurrence. */
double quarter_rate_power(const double *sig, int len)
{
	double s1 = 0, s2 = 0;
	for (int t = 0; t < len; t++) {
		double s0 = sig[t] - s2;
		s2 = s1;
		s1 = s0;
	}
	return s1 * s1 + s2 * s2;
}

/** The bin at the centre of mass of a magnitude spectrum. */
float brightness(const float *spectrum, int bins)
{
	float moment = 0, mass = 0;
	for (int k = 0; k < bins; k++) {
		moment += k * fabsf(spectrum[k]);
		mass += fabsf(spectrum[k]);
	}
	return moment / mass;
}

/** Removes the DC component with a one-pole, one-zero filter. */
void dc_block(const float *in, float *out, int frames)
{
	float x1 = 0, y1 = 0;
	while (frames-- > 0) {
		y1 = *in - x1 + 0.995f * y1;
		x1 = *in++;
		*out++ = y1;
	}
}

/** Exponential moving average that starts at the first price. */
void ema_ten(const double *price, int n, double *ema)
{
	const double alpha = 2.0 / 11.0;
	for (int i = 0; i < n; i++)
		ema[i] = i ? ema[i - 1] + alpha * (price[i] - ema[i - 1]) : price[0];
}

/** Binomial smoothing with repeated edges. */
void blur_row(const float *src, float *dst, int width)
{
	for (int x = 0; x < width; x++) {
		float left = src[x > 0 ? x - 1 : 0], right = src[x + 1 < width ? x + 1 : x];
		dst[x] = 0.25f * (left + right) + 0.5f * src[x];
	}
}

/** Unnormalised type-II discrete cosine transform. */
void cosine_transform(const double *in, double *coef, int n)
{
	for (int k = 0; k < n; k++) {
		coef[k] = 0;
		for (int t = 0; t < n; t++)
			coef[k] += in[t] * cos(M_PI * (t + 0.5) * k / n);
	}
}

/** Envelope with instant attack and exponential release. */
void follow_envelope(const float *in, float *env, int frames)
{
	float level = 0;
	for (int t = 0; t < frames; t++) {
		level *= 0.9f;
		if (fabsf(in[t]) > level)
			level = fabsf(in[t]);
		env[t] = level;
	}
}

/** Silences samples quieter than 0.05. */
void noise_gate(float *buf, int frames)
{
	for (float *end = buf + frames; buf < end; buf++)
		if (fabsf(*buf) < 0.05f)
			*buf = 0;
}

/** Limits each step of a control signal to half a unit. */
void limit_slew(const double *wanted, double *actual, int len)
{
	double now = wanted[0];
	for (int t = 0; t < len; t++) {
		now += fmin(0.5, fmax(-0.5, wanted[t] - now));
		actual[t] = now;
	}
}

/** Adds two PCM streams, saturating at the limits of 16 bits. */
void mix_saturating(const int16_t *a, const int16_t *b, int16_t *out, int frames)
{
	for (int t = 0; t < frames; t++) {
		int32_t s = a[t] + b[t];
		out[t] = s > INT16_MAX ? INT16_MAX : s < INT16_MIN ? INT16_MIN : s;
	}
}
