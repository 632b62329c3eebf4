"""One finding for one cause, the surest first, with only hints that convince."""

import json

from tests.cli.program import FAULTY_MAXIMUM, ROOT, ProgramTest, function_named

FIXTURES = ROOT / "tests" / "findings" / "fixtures"

WRAPPERS = """\
double maximum(const double *x, int n);
/* The largest value. */
double array_max(const double *x, int n) { return maximum(x, n); }
/* The maximum of the samples. */
double max_sample(const double *samples, int n) { return array_max(samples, n); }
"""
UNITS = """\
double miles_to_km(double miles) { return miles * 1.609344; }
double km_to_miles(double km) { return km / 1.690344; }
"""


class Causes(ProgramTest):
    def setUp(self):
        super().setUp()
        self.sources = [self.write("a_wrappers.c", WRAPPERS), self.write("b_units.c", UNITS),
                        self.write("maximum.c", FAULTY_MAXIMUM)]

    def test_wrappers_and_the_two_sides_of_a_round_trip_share_one(self):
        report = self.report("check", *self.sources, code=1)
        groups = [[member["name"] for member in one["functions"]] for one in report["suspects"]]
        self.assertCountEqual(map(set, groups), [{"maximum", "array_max", "max_sample"},
                                                 {"miles_to_km", "km_to_miles"}])
        self.assertIn("maximum", [group[0] for group in groups])
        ranks = [one["confidence"] for one in report["suspects"]]
        self.assertEqual(ranks, sorted(ranks, reverse=True))
        for one in report["suspects"]:
            own = [report["functions"][member["index"]]["relations"][index]["confidence"]
                   for member in one["functions"] for index in member["relations"]]
            self.assertEqual(one["confidence"], max(own))

    def test_every_report_has_the_same_order(self):
        text = self.metarel("check", *self.sources, "--json", "r.json", "--sarif", "r.sarif",
                            "--markdown", "r.md", code=1).stdout
        suspects = json.loads(self.read("r.json"))["suspects"]
        self.assertIn(suspects[0]["message"], text.splitlines()[0])
        self.assertEqual((text.count(": suspect: "), self.read("r.md").count("**suspect**")), (2, 2))
        self.assertRegex(text, r"rating    \d\d% confidence")
        self.assertIn("also in   ", text)
        self.assertIn("2 suspects in 5 functions", text)
        results = [one for one in json.loads(self.read("r.sarif"))["runs"][0]["results"]
                   if one["ruleId"] == "suspect"]
        for result, suspect in zip(results, suspects, strict=True):
            self.assertIn(suspect["message"], result["message"]["text"])
            self.assertAlmostEqual(result["rank"], 100 * suspect["confidence"], delta=0.06)

    def test_shards_are_grouped_when_they_are_merged(self):
        for shard in (1, 2, 3):
            with self.start("check", *self.sources, "--shard", f"{shard}/3", "--json", shard) as run:
                run.communicate()
        self.assertEqual(self.report("merge", 1, 2, 3, code=1)["suspects"],
                         self.report("check", *self.sources, code=1)["suspects"])

    def test_the_least_confidence_is_a_flag_and_a_setting(self):
        self.report("check", "maximum.c", "--min-confidence", "100%")
        self.write("metarel.toml", "min_confidence = 1\n")
        self.report("check", "maximum.c")
        self.report("check", "maximum.c", "--min-confidence", "0.5", code=1)
        self.refuses(["check", "maximum.c", "--min-confidence", "high"], "--min-confidence takes")


class Hints(ProgramTest):
    def hints(self, text):
        report = self.report("check", self.write("f.c", text), "--min-confidence", "0", code=1)
        return {relation["repair"]["description"] for function in report["functions"]
                for relation in function["relations"] if "repair" in relation}

    def test_a_name_is_exchanged_only_for_one_that_looks_like_it(self):
        source = (FIXTURES / "rank2_update" / "buggy.c").read_text()
        self.assertIn("replace u_step with v_step in every index of u", self.hints(source))
        self.assertEqual(self.hints(source.replace("v_step", "incv")), set())

    def test_a_change_that_only_makes_the_function_do_less_is_none(self):
        self.assertEqual(self.hints("""\
/* Scales the vector. */
void scale_make(const float v[2], float m[3][3]) {
  for (int i = 0; i < 9; i++) m[i / 3][i % 3] = 0;
  m[0][0] = v[0], m[1][1] = v[1], m[2][2] = 1;
}
"""), set())


class QuietByDefault(ProgramTest):
    def test_what_was_never_written_is_not_shown_as_its_junk(self):
        source = FIXTURES / "vector_add" / "buggy.c"
        text = self.metarel("check", source, "-q", code=1).stdout
        self.assertRegex(text, r"gives result=\[.*unwritten\]")
        self.assertNotRegex(text, r"\d{7}")
        relations = function_named(self.report("check", source, code=1), "vector_add")["relations"]
        example = next(one for one in relations if one["finding"] == "suspect")["counterexample"]
        result = example["calls"][0]["results"][0]
        self.assertEqual(result["unwritten"][-1], len(result["value"]) - 1)

    def test_overflow_at_remote_magnitudes_is_one_line_and_at_everyday_ones_a_finding(self):
        sources = [self.write("norms.c", "#include <math.h>\n" + "".join(
            f"double norm{n}(double x, double y) {{ return sqrt(x * x + y * y); }}\n" for n in "123")),
            FIXTURES / "softmax" / "buggy.c"]
        lines = [line for line in self.metarel("check", *sources, "-q").stdout.splitlines()
                 if "fragile: " in line]
        self.assertEqual(len(lines), 2)
        self.assertIn("softmax breaks additive.same", lines[0])
        self.assertIn("norm1 and 2 more", lines[1])
        self.assertIn("norm3 breaks", self.metarel("check", *sources, "--all").stdout)

    def test_the_first_run_fits_on_two_screens(self):
        lines = self.metarel("mutate", self.write(
            "examples/stats.c", (ROOT / "examples" / "stats.c").read_text())).stdout.splitlines()
        self.assertLessEqual(len(lines), 48)
        self.assertLessEqual(max(map(len, lines)), 110)
