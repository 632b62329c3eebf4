"""Verdicts, counterexamples and scores rest on what the calls gave."""

import math
import re

from tests.cli.program import ROOT, function_named, relation_of

from .gate_test import GateTest

BUGS = ROOT / "tests/findings/fixtures"


def numbers_of(named):
    value = named["value"]
    return [float(number) for number in (value if isinstance(value, list) else [value])]


class Verdicts(GateTest):
    def test_nothing_holds_for_a_function_that_is_wrong_now_and_then(self):
        source = self.fixture("intermittent.c")
        self.write(source, self.read(source) + """
            double sum_nan(const double *x, int n) {
              static int calls; double s = 0; for (int i = 0; i < n; i++) s += x[i];
              return ++calls % 301 == 0 ? 0.0 / 0.0 : s; }
            int sum_whole(const int *x, int n) {
              static int calls; int s = 0; for (int i = 0; i < n; i++) s += x[i];
              if (++calls % 211 == 0) return s + 1;
              return s; }""")
        for function in self.report("check", source)["functions"]:
            with self.subTest(function["name"]):
                self.assertNotIn("held", [r["verdict"] for r in function["relations"]])
                self.assertIn("its results vary for one input",
                              [r.get("reason") for r in function["relations"]])

    def test_zero_does_not_equal_infinity(self):
        report = self.report("check", self.fixture("zero_against_infinity.cpp"))
        self.assertEqual(relation_of(report, "diag_zero", "invertive.inverts")["verdict"], "inconclusive")
        self.assertEqual(relation_of(report, "diag_zero", "multiplicative.scales")["verdict"], "held")


class Counterexamples(GateTest):
    def test_a_side_that_is_not_finite_is_shown_as_it_is(self):
        source = BUGS / "softmax/buggy.c"
        example = relation_of(self.report("check", source), "softmax", "additive.same")["counterexample"]
        first, second = (numbers_of(call["results"][0]) for call in example["calls"])
        self.assertEqual(numbers_of(example["right"]), first)
        self.assertEqual(str(numbers_of(example["left"])), str(second))
        self.assertTrue(any(map(math.isnan, second)))
        self.assertRegex(self.metarel("check", source, "--all").stdout, r"with c = .* is \[.*nan.*\], but")

    def test_the_gaps_between_strided_elements_replay_it(self):
        report = self.report("check", BUGS / "rank2_update/buggy.c", code=1)
        (suspect, *_) = [r for r in report["functions"][0]["relations"] if r["finding"] == "suspect"]
        for call in suspect["counterexample"]["calls"]:
            given = {a["name"]: a.get("memory", a["value"]) for a in call["arguments"]}
            n, weight, u, v, step = (given[name] for name in ["n", "weight", "u", "v", "u_step"])
            replayed = [[given["matrix"][row][column] + weight * (
                u[row * step] * v[column * step] + v[row * step] * u[column * step])
                for column in range(n)] for row in range(n)]
            self.assertEqual(call["results"][0]["value"], replayed)


class Scores(GateTest):
    def test_a_relation_kills_only_through_an_output_that_changed(self):
        with self.start("mutate", BUGS / "alarms/filter_history.c", "--json", "r.json") as process:
            process.communicate()
        function = function_named(self.report("merge", "r.json", code=process.returncode), "fir_filter")
        of_sum = [m for m in function["mutants"]["list"] if m["line"] in (7, 8, 9)]
        self.assertGreater(len(of_sum), 5)
        killers = [function["relations"][index] for mutant in of_sum for index in mutant.get("killed_by", [])]
        # That an input matters is a law about all outputs together.
        self.assertEqual({one["of"] for one in killers if one["id"] != "sensitivity.matters"}, {"out"})

    def test_the_score_of_a_minimal_export_is_that_of_its_tests(self):
        # With --function, the relation that calls `twice` can get no test.
        self.write("a.c", "double twice(double x) { return 2 * x; }\n"
                          "double rare(double x) { return x > 0 ? 3 * x : 2 * x; }\n")
        self.write("metarel.toml", '[[relation]]\nid = "flat"\nfunction = "rare"\n'
                                   'holds = "f(x) == 2 * x + 0 * twice(x) when x < 0"\n')
        for flags in [[], ["--function", "rare"]]:
            report = self.report("export", "a.c", "--minimal", "-o", "t.cpp", *flags)
            tests = len(re.findall(r"^TEST\(rare,", self.read("t.cpp"), re.M))
            function = function_named(report, "rare")
            selected = {i for i, r in enumerate(function["relations"]) if r["selected"]}
            self.assertEqual(len(selected), tests)
            killed = [m for m in function["mutants"]["list"] if selected & set(m.get("killed_by", []))]
            self.assertEqual(function["mutants"]["kills"]["selected"], len(killed))
