"""Each family of laws holds on correct code, and finds a slip in it, with no configuration."""

from tests.cli.program import function_named
from tests.proposals.program import SOUND, LawTest, laws_of, suspects_in

# The number of the slip, the function, the law and its other functions.
PAIRS = [
    (1, "kelvin_to_celsius", "round_trip.inverse", ["celsius_to_kelvin"]),
    (0, "logistic_quantile", "round_trip.inverse", ["logistic_cdf"]),
    (0, "logistic_cdf", "bound.rises", []),
    (0, "logistic_cdf", "bound.at_most_one", []),
    (2, "total_sse", "agreement.twin", ["total_c"]),
    (0, "total_c", "sensitivity.matters", []),
    (3, "quarter", "agreement.stated", ["leaky"]),
    (4, "softsign_grad", "derivative.slope", ["softsign"]),
    (0, "det2", "algebra.homomorphism", []),
    (5, "mat2_inverse", "algebra.inverse", []),
    (0, "mat2_inverse", "sensitivity.written", []),
    (6, "ease_in_out", "bound.continuous", []),
    (7, "digamma", "identity.digamma", []),
    (8, "integrate", "solution.exact", []),
    (0, "integrate", "solution.intervals", []),
    (9, "saturate", "bound.finite", []),
    (10, "ratio", "bound.finite", []),
    (0, "wave", "identity.addition", []),
]
STREAMS = [
    (0, "Tally::merge", "stream.merge", ["Tally::add"]),
    (1, "Tally::merge", "stream.regroup", []),
    (2, "Tally::reset", "stream.reset", []),
    (0, "Tally::reset", "stream.fresh", ["Tally::add"]),
    (3, "Difference::process", "stream.blocks", []),
    (0, "Difference::process", "stream.delay", []),
    (4, "Lowpass::process", "stream.settles", []),
]
SOURCES = {"pairs.c": PAIRS, "streams.cpp": STREAMS}


class Families(LawTest):
    def test_the_laws_hold_on_correct_code(self):
        for source, rows in SOURCES.items():
            report = self.report("check", source, *SOUND)
            for _, name, law, others in rows:
                with self.subTest(name=name, law=law):
                    found = [(one["verdict"], one.get("with", [])) for one in laws_of(report, name, law)]
                    self.assertIn(("held", others), found)

    def test_each_slip_is_a_suspect(self):
        for source, rows in SOURCES.items():
            for slip, name, law, _ in (row for row in rows if row[0] > 0):
                with self.subTest(name):
                    report = self.report("check", source, "--function", name, "--", f"-DFAULT={slip}", code=1)
                    # A round trip may lose information by design, unless it loses more each time.
                    self.assertIn((name, law.replace("trip.inverse", "trip.stable")), suspects_in(report))

    def test_a_suspect_shows_its_calls_and_its_evidence(self):
        text = self.metarel("check", "pairs.c", "--all", "--", "-DFAULT=2", code=1).stdout
        for phrase in ["total_sse breaks agreement.twin only when n is not a multiple of 4",
                       "total_c(x=", "its name pairs it with total_c"]:
            self.assertIn(phrase, text)
        self.assertNotIn("suspect: total_c", text)

    def test_a_lost_limit_is_a_suspect_and_a_plain_overflow_is_not(self):
        self.write("a.c", "#include <math.h>\n"
                          "double saturate(double x) { return x * x / (1 + x * x); }\n"
                          "double norm2(double a, double b) { return sqrt(a * a + b * b); }\n")
        report = self.report("check", "a.c", code=1)
        self.assertEqual(suspects_in(report), {("saturate", "bound.finite")})
        (call,) = laws_of(report, "saturate", "bound.finite")[0]["counterexample"]["calls"]
        self.assertGreater(abs(call["arguments"][0]["value"]), 1e150)
        self.assertEqual(call["results"][0]["value"], "nan")

    def test_a_name_that_means_something_else_raises_no_alarm(self):
        self.write("a.c", "#include <math.h>\n"
                          "double signed_sqrt(double x) { return copysign(sqrt(fabs(x)), x); }\n"
                          "double gamma(double x) { return pow(x, 2.2); }\n"
                          "/* An approximation of the sine. */\n"
                          "double my_sin(double x) { return x - x * x * x / 6; }\n"
                          "int to_level(double x) { return (int)(x * 16); }\n"
                          "double from_level(int level) { return level / 16.0; }\n")
        self.assertEqual(suspects_in(self.report("check", "a.c")), set())

    def test_what_a_law_was_never_meant_for_raises_no_alarm(self):
        self.assertEqual(suspects_in(self.report("check", "by_design.cpp")), set())

    def test_the_sizes_of_an_encoder_and_a_decoder_are_no_inverses(self):
        self.write("a.c", "int encoder_get_size(int channels) { return channels < 1 || channels > 2 ? 0 : 900 * channels + 64; }\n"
                   "int decoder_get_size(int channels) { return channels < 1 || channels > 2 ? 0 : 500 * channels + 32; }\n")
        relations = function_named(self.report("check", "a.c"), "encoder_get_size")["relations"]
        self.assertEqual([one["id"] for one in relations if one.get("with")], [])

    def test_a_name_alone_finds_a_slip(self):
        self.assertEqual(suspects_in(self.report("check", "named.cpp", *SOUND)), set())
        self.assertLessEqual(
            {("narrow_sse2", "agreement.wide"), ("operator-", "algebra.subtracts"),
             ("heun_step", "solution.order"), ("mod_2pi", "identity.same_angle"), ("bezier", "bound.ends")},
            suspects_in(self.report("check", "named.cpp", "--", "-DFAULT=1", code=1)))

    def test_a_jump_at_a_threshold_that_the_caller_sets_is_a_suspect(self):
        self.write("a.c", "#include <math.h>\n"
                          "double huber(double x, double delta) {\n"
                          "  return fabs(x) < delta ? x * x / 2 : delta * (fabs(x) - EDGE / 2);\n}\n")
        self.assertEqual(suspects_in(self.report("check", "a.c", "--", "-DEDGE=delta")), set())
        self.assertIn(("huber", "bound.at_threshold"),
                      suspects_in(self.report("check", "a.c", "--", "-DEDGE=1.0", code=1)))

    def test_steering_reaches_a_narrow_branch(self):
        self.write("a.c", "double mix(double a, double b) {\n"
                          "  const double turn = 3 * a + 0.7 * b;\n"
                          "  return turn > 71.25 && turn < 71.26 ? a : a + b;\n}\n")
        verdicts = [laws_of(self.report("check", "a.c", *flags), "mix", "symmetric.same")[0]["verdict"]
                    for flags in (["--no-laws"], [])]
        self.assertEqual(verdicts, ["held", "violated"])
