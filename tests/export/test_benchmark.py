"""The benchmark of exported tests reaches into the engine that they carry."""

import sys

from tests.cli.program import PROGRAM, ROOT, ProgramTest

SOURCE = """\
double total(const double *x, int n) {
  double sum = 0;
  for (int i = 0; i < n; i++) {
    sum += x[i];
  }
  return sum;
}
"""


class Benchmark(ProgramTest):
    def test_it_tells_a_stray_read_from_a_wrong_result(self):
        output = self.tool("env", f"PYTHONPATH={ROOT}", sys.executable, "-B", "-m",
                           "benchmarks.exported_tests", "--seeds", "1", "--metarel", PROGRAM,
                           self.write("total.c", SOURCE))
        cells = next(line for line in output.splitlines() if "Classic" in line).split("|")
        junk, changed = int(cells[3]), int(cells[5])
        self.assertGreater(junk, 0)
        self.assertGreater(changed, 0)
