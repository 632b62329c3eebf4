"""What `monitor` finds at real calls."""

import shutil

from tests.cli.program import ROOT, TOTAL, function_named, relation_of
from tests.monitor.monitor_test import MonitorTest, suspects_in

FAULT = ("--", "-DWITH_FAULT")
LONG_CALL = """
int main(void) {
  static TYPE x[5000];
  for (int i = 0; i < 5000; i++) x[i] = i * 37 % 101 * 1000 + 1000;
  return FUNCTION(x, 5000) == 1;
}
"""


def calling(function, kind="double"):
    return LONG_CALL.replace("FUNCTION", function).replace("TYPE", kind)


class Findings(MonitorTest):
    def test_the_worked_example_fails_only_above_4096_items_and_exports_its_test(self):
        shutil.copytree(ROOT / "examples/simulation", self.folder, dirs_exist_ok=True)
        self.metarel("check", ".", *FAULT)
        self.monitor(".", "--arg", "2000", *FAULT)
        self.monitor(".", "--arg", "10000")
        report, output = self.monitor(".", "--arg", "10000", "-f", "total_mass", "-o", "tests.cpp", *FAULT, code=1)
        self.assertIn("step 200", output)
        self.assertEqual(suspects_in(report), {"total_mass"})
        self.assertEqual(function_named(report, "total_mass")["largest_call"], 10000)
        self.assertEqual(relation_of(report, "total_mass", "permutative.same")["condition"], "count >= 4097")
        self.run_exported("tests.cpp", "mass.c")
        self.assertIn("FAILED", self.run_exported("tests.cpp", "mass.c", "-DWITH_FAULT", code=1))

    def test_the_test_of_a_fault_in_integer_code_fails_too(self):
        self.write("sum.c", "int sum(const int *x, int n) { int s = 0; for (int i = 0; i < n && i < LIMIT; i++) s += x[i]; return s; }\n")
        self.write("main.c", "int sum(const int *x, int n);" + calling("sum", "int"))
        self.monitor(".", "-o", "tests.cpp", "--", "-DLIMIT=4096", code=1)
        self.run_exported("tests.cpp", "sum.c", "-DLIMIT=100000")
        self.run_exported("tests.cpp", "sum.c", "-DLIMIT=4096", code=1)

    def test_rounding_does_not_hide_one_lost_float_among_thousands(self):
        self.write("a.c", "float sum(const float *x, int n) { float s = 0; for (int i = 0; i < n; i++) s += i == 4096 ? 0 : x[i]; return s; }"
                   + calling("sum", "float").replace("* 1000 + 1000", "/ 7.0"))
        self.monitor("a.c", code=1)

    def test_one_call_in_a_million_is_seen_for_its_size_or_its_branch(self):
        self.take("rare.c")
        report, _ = self.monitor("rare.c", code=1)
        self.assertEqual(suspects_in(report), {"sized_sum", "branching_sum"})
        self.assertEqual(relation_of(report, "sized_sum", "permutative.same")["condition"], "n >= 4501")

    def test_limits_rounding_and_an_input_that_wakes_up_raise_no_alarm(self):
        self.take("intended.c")
        drawn = self.report("check", "intended.c")
        report, _ = self.monitor("intended.c")
        for name, relation, target in (("shifted", "multiplicative.scales", "x"), ("raised", "multiplicative.scales", "x"),
                                       ("bits_as_float", "multiplicative.scales", "word"), ("total", "permutative.same", "x")):
            verdicts = [r["verdict"] for one in (drawn, report) for r in function_named(one, name)["relations"]
                        if (r["id"], r["on"]) == (relation, [target])]
            self.assertEqual(verdicts, ["held", "violated"], name)

    def test_an_unsigned_sum_that_wraps_inside_is_a_suspect(self):
        self.write("a.c", "double average(unsigned a, unsigned b) { return (a + b) / 2.0; }\n"
                   "int main(int argc, char **argv) { return average(1200000000u * argc, 1000000000u * argc) == 1; }")
        self.monitor("a.c", code=1)

    def test_follow_ups_see_the_state_that_the_program_had(self):
        self.take("state.c")
        report, _ = self.monitor("state.c", *FAULT, code=1)
        # A flag that is meant to break a relation raises nothing.
        self.assertEqual(suspects_in(report), {"scaled_sum"})
        report, _ = self.monitor("state.c", "-f", "scaled_sum")
        self.assertGreater(relation_of(report, "scaled_sum", "permutative.same")["real_pairs"], 0)

    def test_a_requirement_is_judged_by_real_calls_alone(self):
        # It fails for negative numbers, which this program never passes.
        self.write("a.c", "double top(const double *x, int n) { double m = 0; for (int i = 0; i < n; i++) if (x[i] > m) m = x[i]; return m; }\n"
                   + TOTAL + "double unused(double x) { return x; }" + calling("total(x, 9) + top"))
        rules = ('[function."top"]\nrequire = ["additive.shifts"]\n'
                 '[function."unused"]\nrequire = ["additive.same"]\n')
        self.write("metarel.toml", rules)
        self.metarel("check", "a.c", "-f", "top", code=1)
        report, _ = self.monitor("a.c")
        self.assertEqual(function_named(report, "unused")["cause"], "no call of it was seen")
        self.write("metarel.toml", rules + '[function."total"]\nrequire = ["additive.same"]\n')
        report, _ = self.monitor("a.c", code=1)
        self.assertEqual(relation_of(report, "total", "additive.same")["verdict"], "violated")

    def test_a_baseline_accepts_what_it_found(self):
        self.take("rare.c")
        self.monitor("rare.c", "-f", "sized_sum", "--write-baseline", "known.json")
        self.monitor("rare.c", "-f", "sized_sum", "--baseline", "known.json")
