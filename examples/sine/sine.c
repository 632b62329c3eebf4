#include <math.h>

static const double PI = 3.14159265358979323846;

/* The sine of an angle in radians. */
double sine(double angle)
{
    double x = remainder(angle, 2 * PI);
    if (x > PI / 2)
        x = PI - x;
    else if (x < -PI / 2)
#ifdef WITH_FAULT
        x = PI + x;
#else
        x = -PI - x;
#endif

    double term = x;
    double sum = x;
    for (int k = 1; k <= 12; k++) {
        term *= -x * x / ((2 * k) * (2 * k + 1));
        sum += term;
    }
    return sum;
}
