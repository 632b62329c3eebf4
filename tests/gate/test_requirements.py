"""A required relation passes only if it was judged and held."""

import json

from tests.cli.program import SMALL

from .gate_test import GateTest, required_in, user_relation


class Unjudged(GateTest):
    def test_a_function_that_cannot_be_judged_fails_the_run(self):
        source = self.fixture("never_judged.c")
        reasons = ["null pointer", "never varied", "does not finish", "NaN", "past the end of x"]
        for fault, reason in enumerate(reasons, 1):
            with self.subTest(reason):
                flags = ["-q", "--sarif", "out.sarif", "--", f"-DFAULT={fault}"]
                text = self.metarel("check", source, *flags, code=1).stdout
                results = json.loads(self.read("out.sarif"))["runs"][0]["results"]
                errors = "\n".join(r["message"]["text"] for r in results if r["level"] == "error")
                for name in ["permutative.same", "multiplicative.scales"]:
                    self.assertRegex(text, f"error: .*{name} was not judged for mean: .*{reason}")
                    self.assertRegex(errors, f"{name}.*{reason}")
                self.assertIn("2 required relations not judged", text)
        self.metarel("check", source, "--", "-DFAULT=0")

    def test_so_does_a_follow_up_that_breaks_down_but_not_one_that_is_refused(self):
        self.write("metarel.toml", '[function.total]\nrequire = "permutative.same"\n')
        self.write("a.c", """#include <stdlib.h>
            double total(const double *x, int n) {
              double s = 0;
              if (n > 2 && x[0] > x[1] && x[1] > x[2]) { FAULT; }
              for (int i = 0; i < n; i++) s += x[i];
              return s;
            }""")
        for fault, reason in [("for (;;)", "does not finish"), ("s = *(double *)0", "null pointer"),
                              ("s = x[n]", "past the end of x")]:
            with self.subTest(reason):
                text = self.metarel("check", "a.c", "-q", "--", f"-DFAULT={fault}", code=1).stdout
                self.assertRegex(text, f"permutative.same was not judged .*changed input.*{reason}")
                self.assertRegex(text, f"warning: total .*{reason}.*\\n +input +total\\(x=")
        self.metarel("check", "a.c", "--", "-DFAULT=abort()")

    def test_a_follow_up_that_is_only_slow_does_not(self):
        self.write("metarel.toml", '[function.total]\nrequire = "compositional.sums"\n')
        self.write("a.c", """double total(const double *x, int n) {
              double s = 0;
              for (int i = 0; i < n; i++)
                for (int j = 0; j < n; j++)
                  for (int k = 0; k < 20; k++) s += i == j && k == 0 ? x[i] : 0;
              return s;
            }""")
        self.assertEqual(self.verdicts("a.c"), ["held"])

    def test_it_does_so_from_the_cache_and_from_shards_but_not_in_predict(self):
        source, fault = self.fixture("never_judged.c"), ["--", "-DFAULT=1"]
        self.metarel("predict", source, *fault)
        self.metarel("check", source, *fault, code=1)
        report, hits = self.report_and_hits("check", source, *fault, code=1)
        self.assertEqual((hits, report["summary"]["findings"]["unjudged_requirements"]), (2, 2))
        for shard in [1, 2]:
            flags = ["--shard", f"{shard}/2", "--json", f"{shard}.json"]
            with self.start("check", source, *flags, *fault) as process:
                process.communicate()
        self.metarel("merge", "1.json", "2.json", code=1)

    def test_nothing_accepts_it(self):
        source, fault = self.fixture("never_judged.c"), ["--", "-DFAULT=2"]
        self.write("metarel.toml", self.read("metarel.toml") + '\naccept = "*"\n')
        self.metarel("check", source, "--write-baseline", "b.json", *fault, code=1)
        self.metarel("check", source, "--baseline", "b.json", *fault, code=1)

    def test_a_function_that_cannot_be_called_fails_it_unless_the_user_skips_it(self):
        self.write("a.c", SMALL + "double apply(int (*f)(void), double x) { return x * f(); }\n"
                   "void report(const char *text) {}\n")
        for name in ["apply", "report"]:
            with self.subTest(name):
                section = f'[function.{name}]\nrequire = "negative.negates"\n'
                self.write("metarel.toml", section)
                self.assertIn(f"negative.negates was not judged for {name}",
                              self.metarel("check", "a.c", "-q", code=1).stdout)
                self.write("metarel.toml", section + "skip = true\n")
                self.metarel("check", "a.c")


class Effort(GateTest):
    def test_a_slow_function_s_requirements_are_judged(self):
        source = self.fixture("out_of_budget.c")
        self.write("metarel.toml", '[function.sum]\nrequire = ["permutative.same", "linear.sums"]\n')
        report = self.report("check", source, "--", "-DN=500000", code=1)
        self.assertEqual({r["id"]: r["verdict"] for r in required_in(report)},
                         {"linear.sums": "held", "permutative.same": "violated"})

    def test_the_last_of_a_thousand_is_judged(self):
        claims = [f"f({i} * x) == {i} * f(x)" for i in range(2, 1001)] + ["f(2 * x) == f(x)"]
        self.write("metarel.toml", "".join(
            user_relation("total", claim, f"own{i}") for i, claim in enumerate(claims)))
        self.assertEqual(self.verdicts(self.write("a.c", SMALL), code=1),
                         ["held"] * 999 + ["violated"])


class Meaning(GateTest):
    def test_a_strict_bound_stays_strict(self):
        self.assertEqual(self.verdicts(self.fixture("strict_bound.c")), ["held"] * 3)

    def test_a_condition_without_a_value_is_not_met(self):
        self.write("metarel.toml", user_relation("cube", "f(x) > 0 when sqrt(x) > 1"))
        self.assertEqual(self.verdicts(self.write("a.c", SMALL)), ["held"])

    def test_a_relation_may_say_that_the_output_is_flat(self):
        self.write("a.c", "double ramp(double x) { return x > 0 ? x : 0; }\n"
                          "double gap(double a, double b) { return a > b ? a - b : b - a; }\n")
        self.write("metarel.toml", user_relation("ramp", "f(x) == 0 when x < 0", "zero")
                   + user_relation("ramp", "f(k * x) == f(x) when x < 0", "flat")
                   + user_relation("gap", "f(a, a) == 0", "self"))
        self.assertEqual(self.verdicts("a.c"), ["held"] * 3)
        self.metarel("export", "a.c", "-o", "a_test.cpp")
        self.write("a.c", self.read("a.c").replace("x > 0 ? x : 0", "0 * x * x"))
        self.assertEqual(self.verdicts("a.c", code=1), ["held", "inconclusive", "held"])


class Structs(GateTest):
    TRIPS = [("from_polar", "to_polar(f(x)) == x"), ("to_polar", "from_polar(f(x)) == x"),
             ("to_polar", "f(from_polar(f(x))) == f(x)")]
    RANGE = "[function.from_polar.parameters]\nq = { range = [0.5, 3] }\n"

    def test_a_round_trip_holds_for_correct_code(self):
        source = self.fixture("polar.cpp")
        (relation,) = required_in(self.report("check", source))
        self.assertEqual((relation["verdict"], relation["statement"]),
                         ("held", "to_polar(from_polar(q)) == q"))

    def test_it_is_broken_by_a_fault_in_either_field(self):
        (relation,) = required_in(self.report("check", self.fixture("polar_broken.cpp"), code=1))
        self.assertEqual((relation["verdict"], relation["statement"]),
                         ("violated", "from_polar(to_polar(p)) == p"))
        correct = self.read(self.fixture("polar.cpp"))
        for function, claim in self.TRIPS:
            self.write("metarel.toml", user_relation(function, claim)
                       + (self.RANGE if function == "from_polar" else ""))
            with self.subTest(claim):
                self.assertEqual(set(self.verdicts(self.write("a.cpp", correct))), {"held"})
                for right in ["std::hypot", "std::atan2"]:
                    self.write("a.cpp", correct.replace(right, "0.9 * " + right))
                    self.assertIn("violated", self.verdicts("a.cpp", code=1))

    def test_fields_of_several_types_and_output_parameters_are_passed_on(self):
        correct = """#include <math.h>
            struct parts { double mantissa; int exponent; };
            struct parts split(double x) { struct parts p; p.mantissa = frexp(x, &p.exponent); return p; }
            double join(struct parts p) { return ldexp(p.mantissa, p.exponent); }
            void mix(double a, double b, double *sum, double *difference) { *sum = a + b; *difference = a - b; }
            void unmix(double s, double d, double *a, double *b) { *a = (s + d) / 2; *b = (s - d) / 2; }
        """
        self.write("metarel.toml", user_relation("split", "join(f(x)) == x")
                   + user_relation("mix", "unmix(f(x)) == x", "back"))
        self.assertEqual(self.verdicts(self.write("a.c", correct)), ["held"] * 2)
        faulty = correct.replace("p.exponent); }", "p.exponent + 1); }").replace("s - d", "d - s")
        self.assertEqual(self.verdicts(self.write("a.c", faulty), code=1), ["violated"] * 2)

    def test_its_exported_test_tells_the_two_apart(self):
        self.metarel("export", self.fixture("polar.cpp"), "--no-discover", "-o", "t.cpp")
        self.fixture("polar_broken.cpp")
        self.tool("c++", "-c", "t.cpp")
        for source, code in [("polar.cpp", 0), ("polar_broken.cpp", 1)]:
            self.tool("c++", "t.o", source, "-lgtest", "-lgtest_main", "-pthread")
            self.assertIn("1 test from", self.tool("./a.out", "--gtest_filter=*.Rt", code=code))
