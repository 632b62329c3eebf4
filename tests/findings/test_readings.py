"""Correct code that only looks wrong for the way in which metarel calls it."""

import json
from pathlib import Path

from tests.cli.program import FAULTY_MAXIMUM, ProgramTest, function_named, relation_of

ALARMS = Path(__file__).parent / "fixtures" / "alarms"

SIGNED = """\
/* %s */
double sine(double angle) { return angle < -1 ? 0 : angle - angle * angle * angle / 6; }
"""
HELPER = """\
#include <math.h>
static double sine(double angle) { return angle < -1 ? 0 : angle - angle * angle * angle / 6; }
double swing(double x, double gain) { %s }
"""


def readings_of(report, name):
    return {reading.splitlines()[0] for relation in function_named(report, name)["relations"]
            if not relation["finding"] for reading in relation.get("readings", ())}


class LibraryIdioms(ProgramTest):
    def test_none_is_a_suspect(self):
        for seed in (0, 1, 2):
            report = self.report("check", ALARMS, "--seed", seed)
            self.assertEqual({function["status"] for function in report["functions"]}, {"ok"})

    def test_state_and_holes_start_as_zeros_so_that_relations_hold_and_are_exported(self):
        sources = [ALARMS / "filter_history.c", ALARMS / "partial_output.c"]
        report = self.report("check", *sources)
        self.assertEqual(function_named(report, "fir_filter")["domain"], ["f.state starts as zeros"])
        self.assertIn("out starts as zeros", function_named(report, "convolve_part")["domain"])
        for name in ("fir_filter", "convolve_part"):
            squares = [relation["verdict"] for relation in function_named(report, name)["relations"]
                       if (relation["id"], relation["of"]) == ("multiplicative.squares", "out")]
            self.assertEqual(squares[0], "held")
        self.metarel("export", *sources, "-o", "tests.cpp")
        self.tool("clang-19", "-c", *sources)
        self.tool("g++", "tests.cpp", "filter_history.o", "partial_output.o", "-lgtest_main", "-lgtest")
        self.assertIn("PASSED", self.tool("./a.out"))

    def test_each_is_told_with_its_ground(self):
        report = self.report("check", ALARMS, "--min-confidence", "0", code=1)
        for name, reading in {
            "hamming_distance": "a is booleans packed bits",
            "compute_covariance": "mean_x is computed from x, as in every call in its file",
            "erf_estimate": "result.err is an estimate of an error, as the name suggests",
            "merge": "a is sorted, as the comment says",
            "fir_filter": "f.state is state or work space",
            "sort": "up is one of 0, 1, as the comment says",
            "dot": "a and b are three numbers and a lane of padding",
        }.items():
            self.assertIn(reading, readings_of(report, name))

    def test_the_offered_lines_make_the_relation_hold(self):
        source = self.write("sums.c", """\
/* Adds the sum of the values to *total. */
void sum(const double *x, int n, double *total) { for (int i = 0; i < n; i++) *total += x[i]; }
""")
        before = self.report("check", source)
        scales = relation_of(before, "sum", "multiplicative.scales")
        self.assertEqual((scales["verdict"], scales["finding"]), ("violated", None))
        self.write("metarel.toml", scales["readings"][0].partition("\n")[2])
        after = self.report("check", source)
        self.assertEqual(relation_of(after, "sum", "multiplicative.scales")["verdict"], "held")


class Faults(ProgramTest):
    """What looks like another reading, and is none."""

    def test_a_fourth_lane_that_is_computed_is_no_padding(self):
        report = self.report("check", self.write("add.c", """\
/* Adds two vectors. */
void vector_add(const float a[4], const float b[4], float sum[4]) {
  for (int i = 0; i < 3; i++) sum[i] = a[i] + b[i];
  sum[3] = a[3] - b[3];
}
"""), "--min-confidence", "0", code=1)
        self.assertEqual(relation_of(report, "vector_add", "symmetric.same")["finding"], "suspect")

    def test_an_end_that_is_left_out_keeps_its_junk(self):
        report = self.report("check", ALARMS.parent / "vector_add" / "buggy.c", code=1)
        self.assertEqual(function_named(report, "vector_add")["domain"], [])


class Preconditions(ProgramTest):
    def negation(self, text):
        """What is made of the sine's broken symmetry: a suspect, or the reading that excuses it."""
        with self.start("check", "--json", "-", self.write("sine.c", text)) as process:
            report = json.loads(process.communicate()[0])
        relation = relation_of(report, "sine", "negative.negates")
        return relation["finding"] or relation["readings"][0].splitlines()[0]

    def test_a_comment_states_a_range(self):
        for comment, reading in {
            "The sine. @param angle in radians, in [0, 2*pi)": "from 0 to 6.283185307179586",
            "The sine, where 0 <= angle <= 1.5.": "from 0 to 1.5",
            "The sine. angle must be non-negative.": "at least 0",
            "The sine. The input should be between -1 and 1.": "from -1 to 1",
            "The sine. \\param[in] angle  range -0.5 to +0.5": "from -0.5 to 0.5",
        }.items():
            with self.subTest(comment):
                self.assertEqual(self.negation(SIGNED % comment),
                                 f"angle is {reading}, as the comment says")

    def test_a_range_of_the_result_or_of_one_case_excuses_nothing(self):
        for comment in ("The sine.", "Returns the sine of angle in [-1, 1].",
                        "The sine. If angle >= 0 it uses a series.",
                        "The sine. angle must be between -9 and 9.",
                        "The sine. For angle in [0, 1] the error is small."):
            with self.subTest(comment):
                self.assertEqual(self.negation(SIGNED % comment), "suspect")

    def test_the_callers_of_a_static_function_show_its_range(self):
        for body in ("return gain * sine(fabs(x));", "if (x > 0) return gain * sine(x); return 0;"):
            with self.subTest(body):
                self.assertEqual(self.negation(HELPER % body),
                                 "angle is at least 0, as in every call in its file")
        # The function itself is as before, so this also shows that the cache sees its callers.
        self.assertEqual(self.negation(HELPER % "return sine(fabs(x)) * sine(gain);"), "suspect")

    def test_a_range_that_nothing_states_is_offered_beside_the_suspect(self):
        text = self.metarel("check", self.write("maximum.c", FAULTY_MAXIMUM), code=1).stdout
        self.assertIn("holds if  x is at least 0\n", text)
        self.assertIn("x = { range = [0, inf] }", text)
