#include <math.h>
#include <stddef.h>

/* Mean squared error. */
double forecast_mse(const double *actual, const double *pred, int n)
{
  double s = 0;
  for (int t = 0; t < n; t++)
    s += (actual[t] - pred[t]) * (actual[t] - pred[t]);
  return s / n;
}

float running_mse (size_t n, const float *y, const float *yhat)
{
  float m = 0;
  for (size_t i = 0; i < n; i++)
    {
      float e = yhat[i] - y[i];
      m += (e * e - m) / (i + 1);
    }
  return m;
}

/* Root mean squared error. */
double forecast_rmse (const double *actual, const double *pred, int n)
{
  return sqrt (forecast_mse (actual, pred, n));
}

/* Mean absolute error. */
int forecast_mae (const double *a, const double *f, int n, double *mae)
{
  if (n <= 0) return -1;
  *mae = 0;
  for (int i = n; i--;) *mae += fabs (a[i] - f[i]);
  *mae /= n;
  return 0;
}

/* Mean signed error. */
double forecast_bias (const double *obs, const double *sim, int n)
{
  double b = 0;
  for (int i = 0; i < n; i++) b += sim[i] - obs[i];
  return b / n;
}

/* Mean absolute percentage error. */
double forecast_mape (const double *a, const double *f, int n)
{
  double s = 0;
  for (int i = 0; i < n; i++) s += fabs (1 - f[i] / a[i]);
  return 100 * s / n;
}

double symmetric_mape (const double *a, const double *f, int n)
{
  double s = 0;
  for (int i = 0; i < n; i++)
    if (a[i] != f[i]) s += 2 * fabs (f[i] - a[i]) / (fabs (a[i]) + fabs (f[i]));
  return s / n;
}

/* Nash-Sutcliffe model efficiency. */
double nash_sutcliffe (const double *obs, const double *sim, int n)
{
  double m = 0, res = 0, tot = 0;
  for (int i = 0; i < n; i++) m += obs[i];
  m /= n;
  for (int i = 0; i < n; i++)
    {
      res += pow (obs[i] - sim[i], 2);
      tot += pow (obs[i] - m, 2);
    }
  return 1 - res / tot;
}

/* Summed Huber loss. */
double total_huber_error (const double *y, const double *f, int n, double delta)
{
  double loss = 0;
  while (n--)
    {
      double r = fabs (*y++ - *f++);
      loss += r <= delta ? r * r / 2 : delta * (r - delta / 2);
    }
  return loss;
}

/* Pinball loss for the 0.9 quantile. */
double pinball90 (const double *y, const double *q, int n)
{
  double s = 0;
  for (int i = 0; i < n; i++) s += fmax (0.9 * (y[i] - q[i]), 0.1 * (q[i] - y[i]));
  return s / n;
}

long unmet_demand (const int *demand, const int *stock, int days)
{
  long missed = 0;
  for (int d = 0; d < days; d++)
    if (demand[d] > stock[d]) missed += (long) demand[d] - stock[d];
  return missed;
}

/* Error relative to the naive one-step forecast. */
double scaled_abs_error (const double *y, const double *f, int n)
{
  double err = fabs (y[0] - f[0]), naive = 0;
  for (int t = 1; t < n; t++)
    {
      err += fabs (y[t] - f[t]);
      naive += fabs (y[t] - y[t - 1]);
    }
  return (err / n) / (naive / (n - 1));
}

/* Observed minus fitted. */
void fit_residuals (int n, const double *y, const double *fit, double *res)
{
  while (n-- > 0) res[n] = y[n] - fit[n];
}

void error_envelope (const float *a, const float *b, int n, float *under, float *over)
{
  *under = *over = a[0] - b[0];
  for (int i = 1; i < n; i++)
    {
      *under = fminf (*under, a[i] - b[i]);
      *over = fmaxf (*over, a[i] - b[i]);
    }
}
