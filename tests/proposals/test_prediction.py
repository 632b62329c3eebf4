import csv
import io

from tests.cli.program import ProgramTest, function_named

from .program import laws_of

UNITS = """\
#include <math.h>
double level_encode(double x) { return 3 * log(x) + 7; }
double level_decode(double x) { return exp((x - 7) / 3); }
double gain_encode(double x) { return 3 * log(x) + 7; }
double gain_decode(double x) { return x * x - 7; }
"""
FILTER = """\
class Lowpass {
public:
  explicit Lowpass(float alpha) : alpha_(alpha) {}
  float process(float x) { return state_ += alpha_ * (x - state_); }
private:
  float alpha_, state_ = 0;
};
"""


def round_trip(report, name):
    (law,) = laws_of(report, name, "round_trip.inverse")
    return law


class Predicted(ProgramTest):
    def test_inverses_are_told_from_others_without_a_run(self):
        report = self.report("predict", self.write("units.c", UNITS))
        right, wrong = round_trip(report, "level_encode"), round_trip(report, "gain_encode")
        self.assertEqual(right["with"], ["level_decode"])
        self.assertEqual((right["verdict"], right["predicted"]), ("not-run", True))
        self.assertLess(wrong["probability"], 0.3)
        said = "these two look like inverses"
        self.assertIn(said, self.metarel("predict", "units.c", "-f", "level_encode").stdout)
        self.assertNotIn(said, self.metarel("predict", "units.c", "-f", "gain_encode").stdout)

    def test_a_law_is_stated_with_no_guessed_argument(self):
        self.write("a.c", "double q_add(double a, double b) { return a + b; }\n"
                          "double q_sub(double a, double b) { return a - b; }\n")
        law = round_trip(self.report("predict", "a.c"), "q_add")
        self.assertEqual(law["statement"], "q_sub(q_add(a, b), b) == a")

    def test_check_gives_a_law_the_same_probability(self):
        predicted = self.report("predict", self.write("units.c", UNITS), "-f", "level_*")
        checked = self.report("check", "units.c", "-f", "level_*")
        self.assertEqual(round_trip(checked, "level_encode")["verdict"], "held")
        self.assertEqual(
            round_trip(checked, "level_encode")["probability"],
            round_trip(predicted, "level_encode")["probability"],
        )

    def test_laws_can_be_left_out(self):
        report = self.report("predict", self.write("units.c", UNITS), "--no-laws")
        self.assertEqual(laws_of(report, "level_encode", "round_trip.inverse"), [])
        self.write("metarel.toml", '[function."level_*"]\nignore = ["round_trip.inverse"]\n')
        report = self.report("predict", "units.c")
        self.assertEqual(laws_of(report, "level_encode", "round_trip.inverse"), [])
        self.assertTrue(laws_of(report, "gain_encode", "round_trip.inverse"))

    def test_a_method_and_its_stream_get_probabilities(self):
        report = self.report("predict", self.write("lowpass.hpp", FILTER))
        for law in ("linear.sums", "stream.causal", "stream.delay"):
            self.assertGreater(laws_of(report, "Lowpass::process", law)[0]["probability"], 0.5, law)

    def test_it_says_where_it_cannot_see(self):
        self.write("a.c", "double g(double);\ndouble far(double x) { return g(x); }\n"
                          "double near(double x) { return 2 * x; }\n")
        report = self.report("predict", "a.c")
        self.assertTrue(function_named(report, "far")["opaque"])
        self.assertNotIn("opaque", function_named(report, "near"))
        self.assertIn("partly opaque", self.metarel("predict", "a.c", "-f", "far").stdout)


class Learnt(ProgramTest):
    def rows(self):
        return list(csv.DictReader(io.StringIO(self.read("corpus/labels.csv"))))

    def test_laws_are_labelled_only_on_request(self):
        self.metarel("label", self.write("units.c", UNITS), "-o", "corpus")
        self.assertNotIn("with", self.rows()[0])
        self.metarel("label", "--laws", "units.c", "-o", "corpus")
        labels = {(r["function"], r["with"]): r["round_trip.inverse"] for r in self.rows()}
        self.assertEqual(labels["level_encode", "level_decode"], "1")
        self.assertEqual(labels["gain_encode", "gain_decode"], "0")

    def test_a_users_model_learns_laws_and_keeps_nothing_of_an_anonymous_corpus(self):
        self.metarel("label", "--laws", self.write("units.c", UNITS), "-o", "corpus")
        self.metarel("label", self.write("b.c", "double f(double x) { return x; }"), "-o", "open")
        learnt = self.report("train", "open", "--anonymous", "corpus", "-o", "model.json")
        self.assertIn("round_trip.inverse", learnt["relations"])
        self.assertNotIn("units.c", self.read("model.json"))
        report = self.report("predict", "units.c", "--model", "model.json", "--explain")
        self.assertGreater(
            round_trip(report, "level_encode")["probability"],
            round_trip(report, "gain_encode")["probability"],
        )
        self.assertNotIn("nearest in training: level", self.metarel(
            "predict", "units.c", "--model", "model.json", "--explain").stdout)
