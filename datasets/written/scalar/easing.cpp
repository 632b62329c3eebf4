#include <algorithm>
#include <cmath>

// Linear interpolation.
double mixLinear(double a, double b, double t) { return a + t * (b - a); }

// Where a value lies between two ends, as a fraction.
float inverseMix(float a, float b, float value) { return a == b ? 0.0f : (value - a) / (b - a); }

double remapRange(double x, double inLo, double inHi, double outLo, double outHi) {
    return outLo + (x - inLo) * (outHi - outLo) / (inHi - inLo);
}

// Hermite step between two edges.
float hermiteStep(float edge0, float edge1, float x) {
    const float t = std::clamp(inverseMix(edge0, edge1, x), 0.0f, 1.0f);
    return t * t * (3 - 2 * t);
}

double quinticFade(double t) { return t * t * t * (10 + t * (6 * t - 15)); }

// Quadratic ease-in.
float easeInQuad(float t) { return t * t; }

float easeInCubic(float t) { return t * t * t; }

// Cubic ease-in and ease-out.
double easeInOutCubic(double t) {
    if (t < 0.5) return 4 * t * t * t;
    const double u = 2 - 2 * t;
    return 1 - u * u * u / 2;
}

double easeInOutSine(double t) { return (1 - std::cos(M_PI * t)) / 2; }

// Exponential ease-out.
double easeOutExpo(double t) { return t >= 1 ? 1 : 1 - std::exp2(-10 * t); }

// Catmull-Rom spline between p1 and p2.
double catmullRom(double p0, double p1, double p2, double p3, double t) {
    const double a = 3 * (p1 - p2) + p3 - p0, b = 2 * p0 - 5 * p1 + 4 * p2 - p3;
    return p1 + 0.5 * t * (p2 - p0 + t * (b + t * a));
}

float tentKernel(float x) { return std::max(0.0f, 1 - std::abs(x)); }

// Minimum with a rounded corner of the given width.
double smoothMin(double a, double b, double width) {
    if (width <= 0) return std::min(a, b);
    const double h = std::max(width - std::abs(a - b), 0.0) / width;
    return std::min(a, b) - h * h * width / 4;
}

// Normal probability density.
double bellDensity(double x, double mean, double sigma) {
    const double z = (x - mean) / sigma;
    return std::exp(-z * z / 2) / (sigma * std::sqrt(2 * M_PI));
}

// Decode an sRGB channel.
float srgbToLinear(float c) { return c <= 0.04045f ? c / 12.92f : std::pow((c + 0.055f) / 1.055f, 2.4f); }

double signedSqrt(double x) { return std::copysign(std::sqrt(std::abs(x)), x); }

// Spread between the strongest and weakest channel.
int chromaOf(int r, int g, int b) { return std::max({r, g, b}) - std::min({r, g, b}); }

double clampPercent(double value) { return std::min(100.0, std::max(0.0, value)); }

// Interpolate between two zoom levels at a constant ratio.
double zoomHalfway(double from, double to) { return std::exp((std::log(from) + std::log(to)) / 2); }

// Integer power by repeated squaring.
double raiseTo(double base, int exponent) {
    double result = 1;
    for (int e = exponent; e != 0; e /= 2, base *= base)
        if (e % 2) result *= base;
    return exponent < 0 ? 1 / result : result;
}

bool nearlyEqual(double a, double b) { return std::abs(a - b) <= 0.01 * std::max(std::abs(a), std::abs(b)); }

// Largest power of ten that does not exceed the magnitude.
double decadeBelow(double x) { return x == 0 ? 0 : std::pow(10.0, std::floor(std::log10(std::abs(x)))); }

// Cubic soft clipper.
float softClip(float x) {
    x = std::clamp(x, -1.0f, 1.0f);
    return 1.5f * x - 0.5f * x * x * x;
}
