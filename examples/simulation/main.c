/* A dye spreads along a ring of cells. Usage: main [CELLS] */

#include "mass.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
  const int count = argc > 1 ? atoi(argv[1]) : 1000;
  double *cells = malloc(count * sizeof *cells), *next = malloc(count * sizeof *next);
  for (int i = 0; i < count; i++)
    cells[i] = 1 + sin(0.37 * i);
  for (int step = 0; step <= 200; step++) {
    if (step % 100 == 0)
      printf("step %3d: mean density %.3f\n", step, total_mass(cells, count) / count);
    for (int i = 0; i < count; i++)
      next[i] = 0.25 * cells[(i + count - 1) % count] + 0.5 * cells[i] + 0.25 * cells[(i + 1) % count];
    double *old = cells;
    cells = next;
    next = old;
  }
  free(cells);
  free(next);
  return 0;
}
