from ..cli.program import CUBE, SMALL, relation_of
from .test_keys import ConfiguredTest

SINE = "#include <math.h>\ndouble g(double x) { return sin(x); }\ndouble cosine(double x) { return cos(x); }\n"
ABOVE = """\
int g(const double *x, int n, double limit, double *out) {
  int count = 0;
  for (int i = 0; i < n; i++)
    if (x[i] > limit) out[count++] = x[i];
  return count;
}
"""


def stating(holds, function="g", more=""):
    return f'[[relation]]\nid = "own"\nfunction = "{function}"\nholds = "{holds}"\n{more}'


class UserRelations(ConfiguredTest):
    def assert_tells_apart(self, source, true, false, more=""):
        for holds, verdict, code in [(true, "held", 0), (false, "violated", 1)]:
            own = relation_of(self.check(source, stating(holds, more=more), code), "g", "own")
            self.assertEqual(own["verdict"], verdict, holds)

    def test_constants_and_several_calls(self):
        self.assert_tells_apart(SINE, "f(3*x) == 3*f(x) - 4*f(x)^3", "f(3*x) == 3*f(x) - 3*f(x)^3")
        self.assert_tells_apart(SINE, "f(pi - x) == f(x)", "f(pi + x) == f(x)")

    def test_preconditions(self):
        self.assert_tells_apart(SINE, "f(x) >= f(x / 2) when 0 < x < 1.5", "f(x) >= f(x / 2) when 0 < x < 6")

    def test_signs_as_they_are_printed(self):
        self.assert_tells_apart(SINE, "f(π\u00a0− x) ≥ 1 × f(x)", "f(π − x) ≤ −1 · f(x)")

    def test_other_functions(self):
        self.assert_tells_apart(SINE, "f(2*x) == 2 * f(x) * cosine(x)", "f(2*x) == f(x) * cosine(x)")

    def test_arguments_by_position(self):
        self.assert_tells_apart("double g(double a, double b, double w) { return (a + b) * w; }\n",
                                "f(b, a, w) == f(a, b, w)", "f(w, b, a) == f(a, b, w)")

    def test_subset(self):
        self.assert_tells_apart(ABOVE, "f(x, limit + c) subset f(x, limit) when c > 0",
                                "f(x, limit - c) subset f(x, limit) when c > 0")

    def test_one_that_is_not_required_does_not_fail_the_run(self):
        report = self.check(CUBE, stating("f(x + c) == f(x)", "cube", "required = false\n"))
        self.assertEqual(relation_of(report, "cube", "own")["verdict"], "violated")

    def test_it_is_scored_described_and_exported(self):
        self.write("metarel.toml", stating("f(2 * x) == 8 * f(x)", "cube"))
        report = self.report("mutate", self.write("a.c", CUBE), "--markdown", "r.md")
        self.assertGreater(relation_of(report, "cube", "own")["killed"], 0)
        self.assertIn("the result is multiplied by 8", self.read("r.md"))
        self.assertRegex(self.metarel("export", "a.c", "-o", "-").stdout, r"TEST\(cube, [Oo]wn")

    def test_one_that_does_not_fit_names_its_line(self):
        for holds, cause in [("f(shuffle(x)) == f(x)", "does not fit"), ("f(x) == y", '"y"')]:
            (error,) = self.check(SMALL, "\n" + stating(holds, "cube"), code=2)["errors"]
            self.assertIn("metarel.toml:2", error["message"])
            self.assertIn(cause, error["message"])
