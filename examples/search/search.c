#include <stddef.h>

/* Copies the prices that are within the budget to `found`, and returns how many there are. */
size_t affordable(const double *prices, size_t n, double budget, double *found)
{
    size_t count = 0;
    for (size_t i = 0; i < n; i++) {
        if (prices[i] <= budget)
#ifdef WITH_FAULT
            found[count++] = prices[i++];
#else
            found[count++] = prices[i];
#endif
    }
    return count;
}
