#include <math.h>

double celsius_to_fahrenheit(double c) { return c * 9 / 5 + 32; }

/* Absolute temperature from Celsius. */
double to_kelvin(double celsius) { return celsius + 273.15; }

float radians_from(float degrees) { return degrees * 0.017453292f; }

/* Length in metres of so many feet and inches. */
double imperial_to_metres(double feet, double inches) { return 0.0254 * (12 * feet + inches); }

/* US miles per gallon to litres per 100 km. */
double fuel_consumption(double mpg) { return 235.215 / mpg; }

/* Amplitude ratio in decibels. */
double amplitude_db(double level, double reference) { return 20 * log10(fabs(level / reference)); }

float gain_from_db(float db) { return powf(10.0f, db / 20.0f); }

/* Frequency on the mel scale. */
double hertz_to_mel(double hz) { return 2595 * log10(1 + hz / 700); }

double kinetic_energy(double mass, double speed) { return 0.5 * mass * speed * speed; }

/* Electrostatic force between charges in microcoulombs. */
double coulomb_force(double q1, double q2, double metres) { return 8.98755e-3 * q1 * q2 / (metres * metres); }

/* Quadratic drag, opposing the motion. */
double drag_force(double velocity, double coefficient) { return -coefficient * velocity * fabs(velocity); }

double pendulum_period(double length) { return 2 * M_PI * sqrt(length / 9.80665); }

/* Range of a projectile over level ground. */
double throw_range(double speed, double elevation) { return speed * speed * sin(2 * elevation) / 9.80665; }

/* Two-body reduced mass. */
double reduced_mass(double m1, double m2) { return m1 * m2 / (m1 + m2); }

/* Relativistic sum of speeds given as fractions of c. */
long double add_velocities(long double u, long double v) { return (u + v) / (1 + u * v); }

double lorentz_factor(double beta) { return 1 / sqrt(1 - beta * beta); }

/* Lennard-Jones pair potential. */
double pair_potential(double r, double sigma, double epsilon) {
    double s2 = sigma * sigma / (r * r), s6 = s2 * s2 * s2;
    return 4 * epsilon * s6 * (s6 - 1);
}

/* Velocities after a head-on elastic collision. */
void elastic_bounce(double m1, double v1, double m2, double v2, double *out1, double *out2) {
    double centre = (m1 * v1 + m2 * v2) / (m1 + m2);
    *out1 = 2 * centre - v1;
    *out2 = 2 * centre - v2;
}

float divider_output(float vin, float r_top, float r_bottom) { return vin * r_bottom / (r_top + r_bottom); }

/* Amount left after radioactive decay. */
double decayed_amount(double initial, double elapsed, double half_life) {
    return initial * exp2(-elapsed / half_life);
}

/* Reflectance at normal incidence. */
double normal_reflectance(double n1, double n2) {
    double r = (n1 - n2) / (n1 + n2);
    return r * r;
}

/* Von Mises stress from the principal stresses. */
double von_mises(double s1, double s2, double s3) {
    return sqrt((pow(s1 - s2, 2) + pow(s2 - s3, 2) + pow(s3 - s1, 2)) / 2);
}

float luma_of(float r, float g, float b) { return 0.299f * r + 0.587f * g + 0.114f * b; }

/* Period of a wave. */
double period_of(double frequency) { return 1.0 / frequency; }

/* Kepler's third law: years from astronomical units. */
double orbit_years(double semi_major) { return semi_major * sqrt(semi_major); }
