#include <float.h>
#include <math.h>

/* Softmax: turns logits into probabilities. */
void softmax_f32(const float *logits, float *probs, int n) {
    float top = -INFINITY, sum = 0;
    for (int i = 0; i < n; i++)
        if (logits[i] > top) top = logits[i];
    for (int i = 0; i < n; i++) sum += probs[i] = expf(logits[i] - top);
    for (int i = 0; i < n; i++) probs[i] /= sum;
}

/* Softmax in place, so that the values add up to one. */
void softmax_inplace(double *x, int size) {
    double top = x[0], sum = 0;
    for (int i = 1; i < size; i++) top = fmax(top, x[i]);
    for (int i = 0; i < size; i++) {
        x[i] = exp(x[i] - top);
        sum += x[i];
    }
    double inverse = 1 / sum;
    for (int i = 0; i < size; i++) x[i] *= inverse;
}

/* Softmin weights of some costs. */
void softmin(const double *cost, double *weight, int n) {
    for (int i = 0; i < n; i++) {
        double sum = 0;
        for (int j = 0; j < n; j++) sum += exp(cost[i] - cost[j]);
        weight[i] = 1 / sum;
    }
}

/* Logarithm of the sum of exponentials. */
double logsumexp(const double *x, int n) {
    double top = -DBL_MAX, sum = 0;
    for (int i = 0; i < n; i++) top = x[i] > top ? x[i] : top;
    for (int i = 0; i < n; i++) sum += exp(x[i] - top);
    return top + log(sum);
}

/* Layer normalization to zero mean and unit variance. */
void layer_norm(const float *x, float *y, int n) {
    float mean = 0, var = 0;
    for (int i = 0; i < n; i++) mean += x[i];
    mean /= n;
    for (int i = 0; i < n; i++) var += (x[i] - mean) * (x[i] - mean);
    float inverse = 1 / sqrtf(var / n + 1e-5f);
    for (int i = 0; i < n; i++) y[i] = (x[i] - mean) * inverse;
}

/* Rectified linear unit of each element. */
void relu_forward(float *x, int n) {
    for (int i = 0; i < n; i++)
        if (x[i] < 0) x[i] = 0;
}

/* The gradient of a ReLU layer. */
void relu_backward(const float *x, const float *grad, float *out, int n) {
    for (int i = 0; i < n; i++) out[i] = x[i] > 0 ? grad[i] : 0;
}

/* Logistic sigmoid of each element. */
void sigmoid_forward(const double *x, double *y, int n) {
    for (int i = 0; i < n; i++) y[i] = 1 / (1 + exp(-x[i]));
}

/* Hard swish activation. */
float hard_swish(float x) { return x * fminf(fmaxf(x + 3, 0), 6) / 6; }

/* Hard tanh activation. */
float hard_tanh(float x) { return x < -1 ? -1 : x > 1 ? 1 : x; }

/* Mish activation. */
double mish(double x) { return x > 30 ? x : x * tanh(log1p(exp(x))); }

/* Mean squared error loss. */
float mse_loss(const float *predicted, const float *target, int n) {
    float sum = 0;
    for (int i = 0; i < n; i++) sum += powf(predicted[i] - target[i], 2);
    return sum / n;
}

/* Mean absolute error loss. */
double mae_loss(const double *predicted, const double *target, int n) {
    double sum = 0;
    for (int i = n - 1; i >= 0; i--) sum += fabs(predicted[i] - target[i]);
    return sum / n;
}

/* Huber loss: quadratic for small errors and linear for large ones. */
double huber_loss(const double *predicted, const double *target, int n) {
    double sum = 0;
    for (int i = 0; i < n; i++) {
        double e = fabs(predicted[i] - target[i]);
        sum += e <= 1.35 ? e * e / 2 : 1.35 * (e - 0.675);
    }
    return sum / n;
}

/* Binary cross-entropy from logits. */
double bce_with_logits(const double *logit, const double *label, int n) {
    double sum = 0;
    for (int i = 0; i < n; i++) sum += fmax(logit[i], 0) - logit[i] * label[i] + log1p(exp(-fabs(logit[i])));
    return sum / n;
}

/* One step of gradient descent. */
void sgd_step(float *weight, const float *grad, float rate, int n) {
    for (int i = 0; i < n; i++) weight[i] -= rate * grad[i];
}

/* Max pooling over pairs. */
void max_pool2(const float *x, float *y, int n) {
    for (int i = 0; i < n / 2; i++) y[i] = fmaxf(x[2 * i], x[2 * i + 1]);
}

/* Index of the maximum. */
int argmax_f32(const float *x, int n) {
    int best = 0;
    for (int i = 1; i < n; i++) best = x[i] > x[best] ? i : best;
    return best;
}
