"""Users' relations with several variables and several functions, checked and exported."""

import subprocess

from ..cli.program import relation_of
from .test_keys import ConfiguredTest

CODE = """\
#include <math.h>
#ifdef FAULTY
#define FAULT(right, wrong) (wrong)
#else
#define FAULT(right, wrong) (right)
#endif
struct parts { int exponent; double fraction; };
struct parts encode(double x) { struct parts p; p.fraction = frexp(x, &p.exponent); return p; }
double decode(struct parts p) { return ldexp(p.fraction, FAULT(p.exponent, p.exponent & 63)); }

struct split { float high; double rest; };
void cut(double x, struct split *out) { out->high = (float)x; out->rest = x - out->high; }
double mend(const struct split *s) { return FAULT(s->high, fabsf(s->high)) + s->rest; }

struct tally { long count; double sum; };
struct tally merge(struct tally left, struct tally right) {
  struct tally all = {left.count + right.count, left.sum + FAULT(right.sum, right.sum / 2)};
  return all;
}
struct pair { double re, im; };
struct pair product(struct pair a, struct pair b) {
  struct pair p = {a.re * b.re - a.im * b.im, a.re * b.im + FAULT(a.im, -a.im) * b.re};
  return p;
}
double larger(double a, double b) { return FAULT(a > b ? a : b, (a + b) / 2); }
void add(const double *a, const double *b, int n, double *out) {
  for (int i = 0; i < n; i++) out[i] = a[i] + FAULT(b[i], -b[i]);
}
double twice(double x) { return 2 * x + FAULT(0, 1); }
"""
ASSOCIATIVE = "f(f(a, b), c) == f(a, f(b, c))"
LAWS = {
    "encode": "decode(encode(x)) == x",
    "decode": "decode(encode(x)) == x",
    "cut": "mend(cut(x)) == x",
    "merge": ASSOCIATIVE,
    "product": ASSOCIATIVE,
    "larger": ASSOCIATIVE,
    "add": ASSOCIATIVE,
    "twice": "f(p + q + r) == f(p) + f(q) + f(r)",
}

RING = """\
#ifdef FAULTY
#define NEXT(i) (i + 1 < n ? i + 1 : i)
#else
#define NEXT(i) ((i + 1) % n)
#endif
double energy(const double *x, int n) {
  double sum = 0;
  for (int i = 0; i < n; i++) sum += x[i] * x[NEXT(i)];
  return sum;
}
void steps(const double *x, int n, double *out) {
  for (int i = 0; i < n; i++) out[i] = x[NEXT(i)] - x[i];
}
"""
ROTATIONS = {"energy": "f(rotate(x)) == f(x)", "steps": "f(rotate(x)) == rotate(f(x))"}


def stating(laws):
    return "".join(
        f'[[relation]]\nid = "own.{function}"\nfunction = "{function}"\nholds = "{holds}"\n'
        for function, holds in laws.items()
    )


def verdicts(report):
    """For each function, those of its stated relation: one for each output."""
    return {
        function["name"]: {r["verdict"] for r in function["relations"] if r["id"].startswith("own")}
        for function in report["functions"]
    }


class Laws(ConfiguredTest):
    def assert_exports_tell_apart(self, source, laws):
        self.write("metarel.toml", stating(laws))
        self.metarel("export", self.write("a.c", source), "-o", "tests.cpp", "--no-discover")
        run = lambda *command: subprocess.run(command, cwd=self.folder, text=True, capture_output=True)
        self.assertEqual(run("g++", "-std=c++14", "-c", "tests.cpp").stderr, "")
        for flag, mark in (("-O2", "       OK "), ("-DFAULTY", "  FAILED  ")):
            run("gcc", flag, "-c", "a.c")
            run("g++", "tests.o", "a.o", "-lgtest", "-lgtest_main", "-pthread", "-o", "tests")
            done = run("./tests", "--gtest_filter=*.Own*")
            self.assertEqual(done.returncode, int(flag == "-DFAULTY"), done.stdout)
            for function in laws:
                self.assertIn(f"[{mark}] {function}.Own", done.stdout)

    def test_they_hold_for_right_code(self):
        found = verdicts(self.check(CODE, stating(LAWS)))
        self.assertEqual({name: found[name] for name in LAWS}, {name: {"held"} for name in LAWS})

    def test_each_fault_breaks_its_law(self):
        found = verdicts(self.check("#define FAULTY\n" + CODE, stating(LAWS), code=1))
        self.assertEqual([name for name in LAWS if "violated" not in found[name]], [])

    def test_a_struct_is_stated_by_its_name(self):
        report = self.check(CODE, stating({"merge": "f(f(left, right), c) == f(left, f(right, c))"}))
        (merge,) = (function for function in report["functions"] if function["name"] == "merge")
        self.assertIn("merge(merge(left, right), c).sum == merge(left, merge(right, c)).sum",
                      [relation["statement"] for relation in merge["relations"]])

    def test_a_counterexample_has_every_call_once(self):
        report = self.check("#define FAULTY\n" + CODE, stating(LAWS), code=1)
        calls = relation_of(report, "decode", "own.decode")["counterexample"]["calls"]
        self.assertEqual([call["function"] for call in calls], ["encode", "decode"])

    def test_exported_tests_agree_with_the_check(self):
        self.assert_exports_tell_apart(CODE, LAWS)

    def test_a_rotation_is_checked_reported_and_exported(self):
        self.assertEqual(verdicts(self.check(RING, stating(ROTATIONS))), dict.fromkeys(ROTATIONS, {"held"}))
        self.metarel("check", "a.c", "--markdown", "r.md")
        self.assertIn("x is rotated", self.read("r.md"))
        self.assert_exports_tell_apart(RING, ROTATIONS)

    def test_a_function_named_rotate_keeps_its_meaning(self):
        source = "double rotate(double angle) { return angle + 1; }\ndouble g(double x) { return 2 * x; }\n"
        self.assertEqual(verdicts(self.check(source, stating({"g": "f(rotate(x)) == f(x) + 2"})))["g"], {"held"})
