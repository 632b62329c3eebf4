enum kind { NO_TRIANGLE, SCALENE, ISOSCELES, EQUILATERAL };

/* The kind of triangle that has these sides. */
enum kind classify(int a, int b, int c)
{
    if (a <= 0 || b <= 0 || c <= 0)
        return NO_TRIANGLE;
    if (a <= c - b || b <= a - c || c <= b - a)
        return NO_TRIANGLE;
    if (a == b && b == c)
        return EQUILATERAL;
#ifdef WITH_FAULT
    if (a == b || b == c)
#else
    if (a == b || b == c || a == c)
#endif
        return ISOSCELES;
    return SCALENE;
}
