#include <stdbool.h>
#include <stdlib.h>

/* Greatest common divisor. */
int gcd_euclid(int a, int b) {
    while (b != 0) {
        int r = a % b;
        a = b;
        b = r;
    }
    return abs(a);
}

long gcd_recursive(long m, long n) { return n ? gcd_recursive(n, m % n) : labs(m); }

/* Binary GCD. */
unsigned gcd_binary(unsigned u, unsigned v) {
    if (!u || !v) return u | v;
    int twos = 0;
    for (; !((u | v) & 1); twos++) u >>= 1, v >>= 1;
    while (u != v) {
        if (!(u & 1)) u >>= 1;
        else if (!(v & 1)) v >>= 1;
        else if (u > v) u -= v;
        else v -= u;
    }
    return u << twos;
}

/* Least common multiple. */
long common_period(int a, int b) {
    if (a == 0 || b == 0) return 0;
    return labs((long)a / gcd_euclid(a, b) * b);
}

void reduce_fraction(int *num, int *den) {
    int g = gcd_euclid(*num, *den);
    if (g > 1) {
        *num /= g;
        *den /= g;
    }
}

/* Integer square root. */
unsigned isqrt_odd_sums(unsigned n) {
    unsigned root = 0;
    for (unsigned odd = 1; n >= odd; odd += 2, root++) n -= odd;
    return root;
}

/* Floor of the base-2 logarithm; -1 for zero. */
int top_bit(unsigned v) {
    int bit = -1;
    for (; v; v >>= 1) bit++;
    return bit;
}

int ones_in(unsigned word) {
    int n = 0;
    for (; word; word &= word - 1) n++;
    return n;
}

/* Smallest power of two that is at least n. */
unsigned long grow_capacity(unsigned n) {
    unsigned long cap = 1;
    while (cap < n) cap *= 2;
    return cap;
}

unsigned align_to_eight(unsigned bytes) { return (bytes + 7u) & ~7u; }

/* Sum of the decimal digits. */
int digit_total(int n) {
    if (n < 0) return digit_total(-n);
    return n < 10 ? n : n % 10 + digit_total(n / 10);
}

int decimal_width(long v) {
    int digits = 0;
    do digits++;
    while (v /= 10);
    return digits;
}

/* Reverse the decimal digits, keeping the sign. */
long mirror_digits(int v) {
    long r = 0;
    for (; v != 0; v /= 10) r = r * 10 + v % 10;
    return r;
}

unsigned digital_root(unsigned v) { return v ? 1 + (v - 1) % 9 : 0; }

/* Primality by trial division. */
bool prime_by_trial(int v) {
    for (long d = 2; d * d <= v; d++)
        if (v % d == 0) return false;
    return v > 1;
}

/* Euler's totient. */
int totient_of(int v) {
    int phi = v > 0 ? v : 0;
    for (int p = 2; p <= v / p; p++) {
        if (v % p) continue;
        phi -= phi / p;
        while (v % p == 0) v /= p;
    }
    return v > 1 ? phi - phi / v : phi;
}

long triangle_number(int k) { return (long)k * (k + 1) / 2; }

/* Quotient rounded towards minus infinity. */
int floored_quotient(int a, int b) {
    if (b == 0) return 0;
    return a / b - (a % b != 0 && (a < 0) != (b < 0));
}

/* Remainder in [0, modulus). */
int positive_residue(int a, int modulus) { return modulus > 0 ? (a % modulus + modulus) % modulus : 0; }

unsigned pages_needed(unsigned items, unsigned per_page) {
    return per_page ? items / per_page + (items % per_page != 0) : 0;
}

/* Modular exponentiation. */
unsigned power_modulo(unsigned base, unsigned exponent, unsigned modulus) {
    if (modulus < 2) return 0;
    unsigned long long r = 1, b = base % modulus;
    for (; exponent; exponent >>= 1, b = b * b % modulus)
        if (exponent & 1) r = r * b % modulus;
    return (unsigned)r;
}

/* Multiply by halving and doubling. */
unsigned long peasant_product(unsigned a, unsigned b) {
    if (a == 0) return 0;
    return 2 * peasant_product(a / 2, b) + (a % 2 ? b : 0);
}

unsigned ticks_apart(unsigned a, unsigned b) { return a > b ? a - b : b - a; }

/* Gregorian leap-year rule. */
bool leap_year(int year) { return year % 4 == 0 && (year % 100 != 0 || year % 400 == 0); }
