"""Faulty functions and their fixed twins, written after public bug reports."""

from collections import namedtuple
from pathlib import Path

from tests.cli.program import ProgramTest

FIXTURES = Path(__file__).parent / "fixtures"

# `call` is C++ that passes the results for one input to `show`.
Bug = namedtuple("Bug", "report relation finding condition call right")
BUGS = {
    "mean_and_stddev": Bug(
        "gnuradio/volk#290", "additive.same", "fragile", "c >= ",
        "float x[] = {10001, 10002, 10003}, m, s; mean_and_stddev(x, 3, &m, &s); show({m, s});",
        [10002, 0.8164966]),
    "peak_value": Bug(
        "root-project/root#1022", "additive.shifts", "suspect", "are negative",
        "show({peak_value({-4, -3})});", [-3]),
    "median": Bug(
        "gnudatalanguage/gdl#1961", "negative.negates", "suspect", "count is even",
        "double x[] = {-1, -2, -4, -8}; show({median(x, 4)});", [-3]),
    "vector_add": Bug(
        "amd/IRON#198", "permutative.follows", "suspect", "length is not a multiple of 8",
        "float x[9] = {9, 8, 7, 6, 5, 4, 3, 2, 1}, r[9] = {}; vector_add(x, x, r, 9);"
        "show({r[0], r[8]});", [18, 2]),
    "rank2_update": Bug(
        "clMathLibraries/clBLAS#290", "symmetric.same", "suspect", "u_step != v_step",
        "double u[] = {1, 2}, v[] = {3, 0, 4}, m[4] = {}; rank2_update(2, 1.5, u, 1, v, 2, m);"
        "show({m[0], m[1], m[2], m[3]});", [9, 15, 15, 24]),
    "softmax": Bug(
        "dwavesystems/dwave-optimization#555", "additive.same", "fragile", "c >= ",
        "double x[] = {1000, 1001}, p[2]; softmax(x, p, 2); show({p[0], p[1]});",
        [0.2689414, 0.7310586]),
    "error_function": Bug(
        "casadi/casadi#2336", "negative.negates", "suspect", "",
        "show({error_function(-1)});", [-0.8426746]),
    "wrap_angle": Bug(
        "MarkNaeem/ros_controllers#10", "negative.negates", "suspect", "|degrees| > 180",
        "show({wrap_angle(-270)});", [90]),
    "sample_variance": Bug(
        "c3d/db48x#1103", "reversal.same", "suspect", "",
        "show({sample_variance({10, 3, 2})});", [19]),
}


def source_of(name, twin):
    (source,) = (FIXTURES / name).glob(twin + ".*")
    return source


def findings_by_function(report):
    return {
        function["name"]: {
            (relation["id"], relation["finding"]): relation["condition"] or ""
            for relation in function["relations"] if relation["finding"]
        }
        for function in report["functions"]
    }


class ReportedBugs(ProgramTest):
    def findings(self, twin, code):
        sources = [source_of(name, twin) for name in BUGS]
        return findings_by_function(self.report("check", *sources, code=code))

    def test_only_the_faulty_twin_gets_the_finding(self):
        faulty, fixed = self.findings("buggy", 1), self.findings("fixed", 0)
        for name, bug in BUGS.items():
            with self.subTest(name):
                key = (bug.relation, bug.finding)
                self.assertIn(key, faulty[name])
                self.assertIn(bug.condition, faulty[name][key])
                self.assertNotIn(key, fixed[name])

    def results(self, twin):
        lines = ["#include <cstdio>"]
        lines += [f'#include "{source_of(name, twin)}"' for name in BUGS]
        lines += ["void show(std::vector<double> all) {",
                  '  for (double one : all) std::printf("%.9g ", one);', '  std::puts("");', "}"]
        lines += ["int main() {", *(f"{{ {bug.call} }}" for bug in BUGS.values()), "}"]
        self.tool("g++", "-fpermissive", "-w", self.write("main.cpp", "\n".join(lines)))
        return [[float(word) for word in line.split()] for line in self.tool("./a.out").splitlines()]

    def test_only_the_fixed_twin_gives_the_right_values(self):
        def is_right(results, bug):
            return all(abs(got - right) < 1e-6 for got, right in zip(results, bug.right, strict=True))

        for bug, faulty, fixed in zip(BUGS.values(), self.results("buggy"), self.results("fixed"),
                                      strict=True):
            self.assertTrue(is_right(fixed, bug), (bug.report, fixed))
            self.assertFalse(is_right(faulty, bug), (bug.report, faulty))
