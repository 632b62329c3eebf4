"""Correct code that breaks a relation which its name suggests."""

from tests.cli.program import ProgramTest

CORRECT = """\
#include <math.h>

/* The midpoint of two integers. */
int midpoint(int a, int b) { return (a + b) / 2; }

/* The Huber loss. */
double huber_loss(double r) { return fabs(r) <= 1 ? r * r / 2 : fabs(r) - 0.5; }

/* The rectified linear unit. */
double relu(double x) { return x > 0 ? x : 0; }

/* The cosine similarity. */
float cosine_similarity(const float *a, const float *b, int n) {
  float ab = 0, aa = 0, bb = 0;
  for (int i = 0; i < n; i++)
    ab += a[i] * b[i], aa += a[i] * a[i], bb += b[i] * b[i];
  return ab / (sqrtf(aa) * sqrtf(bb) + 1e-6f);
}

/* The median. It sorts only as far as it has to. */
double median(double *x, int n) {
  for (int i = 0; i <= n / 2; i++)
    for (int j = i + 1; j < n; j++)
      if (x[j] < x[i]) {
        double t = x[i];
        x[i] = x[j];
        x[j] = t;
      }
  return n % 2 ? x[n / 2] : (x[n / 2 - 1] + x[n / 2]) / 2;
}
"""


class CorrectCode(ProgramTest):
    def test_gets_no_suspect(self):
        report = self.report("check", self.write("correct.c", CORRECT), code=0)
        self.assertEqual([function["status"] for function in report["functions"]], ["ok"] * 5)
