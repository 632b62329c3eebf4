#ifndef SIGNALS_H
#define SIGNALS_H

double sum(const double *x, int n);
double energy(const double *x, int n);
double rms(const double *x, int n);
void remove_offset(double *x, int n);

#endif
