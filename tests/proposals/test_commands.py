"""Proposed laws in settings, scores, exported tests, shards and the cache."""

import json
import re
import subprocess

from tests.cli.program import function_named
from tests.proposals.program import SOUND, LawTest, laws_of, suspects_in

ENCODE = "double level_encode(double x) { return 3 * x + 2; }\n"
DECODE = "double level_decode(double y) { return (y - 2) / 3; }\n"
WRONG_DECODE = DECODE.replace("- 2", "+ 2")


class Settings(LawTest):
    def check(self, settings, *sources, code):
        self.write("metarel.toml", '[function."level_*"]\n' + settings)
        return self.report("check", self.write("a.c", "".join(sources)), code=code)

    def test_a_law_can_be_required_accepted_and_ignored(self):
        report = self.check('require = "round_trip.inverse"', ENCODE, DECODE, code=0)
        self.assertTrue(laws_of(report, "level_encode", "round_trip.inverse")[0]["required"])
        self.metarel("predict", "a.c")
        report = self.check('require = "round_trip.inverse"\naccept = "round_trip.stable"',
                            ENCODE, WRONG_DECODE, code=1)
        self.assertEqual(laws_of(report, "level_encode", "round_trip.inverse")[0]["verdict"], "violated")
        self.check('accept = "round_trip.*"', ENCODE, WRONG_DECODE, code=0)
        report = self.check('ignore = "round_trip.*"', ENCODE, WRONG_DECODE, code=0)
        self.assertNotIn("round_trip.", json.dumps(report))

    def test_a_required_law_without_its_other_function_is_an_error(self):
        report = self.check('require = "round_trip.inverse"', ENCODE, code=2)
        self.assertIn("does not apply", report["errors"][0]["message"])

    def test_a_function_that_is_skipped_is_not_called_for_a_law(self):
        self.write("metarel.toml", "[function.level_decode]\nskip = true\n")
        report = self.report("check", self.write("a.c", ENCODE + WRONG_DECODE))
        self.assertEqual([one for one in report["functions"][0]["relations"] if "with" in one], [])

    def test_a_relation_of_the_users_keeps_its_id_and_may_allow_an_error(self):
        for margin, code in [(" within 0.5", 0), (" within 0.125", 1)]:
            self.write("metarel.toml", '[[relation]]\nid = "bound.finite"\nfunction = "nearest"\n'
                                       f'holds = "f(x) == x{margin} when x >= 8"\n')
            source = self.write("a.c", "#include <math.h>\ndouble nearest(double x) { return round(x); }\n")
            (own,) = laws_of(self.report("check", source, code=code), "nearest", "bound.finite")
            self.assertIn(margin, own["statement"])

    def test_no_laws_leaves_only_the_catalogue(self):
        report = self.report("check", self.write("a.c", ENCODE + WRONG_DECODE), "--no-laws")
        self.assertNotIn("proposed", json.dumps(report))


class Projects(LawTest):
    def test_kin_are_found_across_files_whatever_is_selected(self):
        sources = [self.write("a.c", ENCODE), self.write("b.c", DECODE)]
        whole = function_named(self.report("check", *sources), "level_encode")
        alone = self.report("check", *sources, "--function", "level_encode", "--no-cache", "-j", "1")
        self.assertEqual(alone["functions"], [whole])
        self.assertEqual(laws_of(alone, "level_encode", "round_trip.inverse")[0]["with"], ["level_decode"])

    def test_a_change_to_its_kin_renews_a_cached_result(self):
        sources = [self.write("a.c", ENCODE), self.write("b.c", DECODE)]
        self.report("check", *sources)
        self.write("b.c", WRONG_DECODE)
        self.assertIn(("level_encode", "round_trip.stable"),
                      suspects_in(self.report("check", *sources, code=1)))

    def test_a_plain_twin_that_the_build_never_calls_is_compared(self):
        self.write("twice.h", "static inline float twice_c(float x) { return x + x; }\n")
        source = self.write("a.c", '#include "twice.h"\nfloat twice_sse(float x) { return 2 * x; }\n')
        (law,) = laws_of(self.report("check", source), "twice_sse", "agreement.twin")
        self.assertEqual((law["verdict"], law["with"]), ("held", ["twice_c"]))

    def test_namesakes_get_few_kin_however_many_there_are(self):
        overloads = [f"struct T{k} {{ double x, y; }};\ndouble size(T{k} v) {{ return v.x + v.y; }}\n"
                     for k in range(40)]
        report = self.report("check", self.write("a.cpp", "".join(overloads)))
        counts = {sum("with" in one for one in function["relations"]) for function in report["functions"]}
        self.assertEqual(counts, {2})


class Mutants(LawTest):
    def classes(self, name, *flags):
        function = function_named(self.report("mutate", "a.c", *flags), name)
        return {(one["line"], one["description"]): one for one in function["mutants"]["list"]}, function

    def test_a_law_kills_what_the_catalogue_cannot(self):
        self.write("a.c", ENCODE + DECODE)
        mutant = (1, "replace 3.0 with 4.0")
        self.assertEqual(self.classes("level_encode", "--no-laws")[0][mutant]["class"], "survived")
        self.assertEqual(self.classes("level_encode")[0][mutant]["class"], "killed")

    def test_a_twin_that_shares_the_mutated_code_kills_nothing_there(self):
        self.write("a.c", "static double core(double x) { return 2.5 * x * x; }\n"
                          "double gain_c(double x) { return core(x) + 7; }\n"
                          "double gain_sse(double x) { return core(x) + 7; }\n")
        mutants, function = self.classes("gain_sse")
        twin = [one["id"] for one in function["relations"]].index("agreement.twin")
        self.assertEqual({line for (line, _), one in mutants.items() if twin in one.get("killed_by", [])}, {3})

    def test_a_norm_that_is_always_zero_is_killed(self):
        self.write("a.c", "#include <math.h>\ndouble size(const double *x, int n) {\n  double sum = 0;\n"
                          "  for (int i = 0; i < n; i++)\n    sum += x[i] * x[i];\n  return sqrt(sum);\n}\n")
        mutants, function = self.classes("size")
        killers = mutants[5, "remove the assignment to sum"]["killed_by"]
        self.assertIn("sensitivity.matters", [function["relations"][index]["id"] for index in killers])


class Exported(LawTest):
    def failures(self, slip):
        self.tool("cc", "-O2", "-c", f"-DFAULT={slip}", "pairs.c")
        self.tool("c++", "tests.o", "pairs.o", "-lgtest", "-lgtest_main", "-pthread")
        run = subprocess.run(["./a.out", "--gtest_brief=1"], cwd=self.folder, capture_output=True, text=True)
        self.assertIn("tests from", run.stdout)
        return set(re.findall(r"\[  FAILED  \] (\w+\.\w+)", run.stdout))

    def test_the_tests_pass_on_correct_code_and_fail_on_a_slip(self):
        self.metarel("export", "pairs.c", "--no-discover", "-o", "tests.cpp", *SOUND)
        self.tool("c++", "-std=c++14", "-Wall", "-Wextra", "-Werror", "-c", "tests.cpp")
        self.assertEqual(self.failures(0), set())
        for slip, test in [(1, "celsius_to_kelvin.RoundTripInverse"), (2, "total_sse.AgreementTwin"),
                           (4, "softsign_grad.DerivativeSlope"), (5, "mat2_inverse.AlgebraInverse"),
                           (6, "ease_in_out.BoundContinuous"), (10, "ratio.BoundFinite")]:
            self.assertIn(test, self.failures(slip))

    def test_a_finding_becomes_a_test_that_fails_until_it_is_mended(self):
        self.write("pairs.c", "double blend(double x, double gain) { return x + gain * (FAULT ? x - x : x); }\n")
        self.metarel("export", "pairs.c", "--findings", "-o", "tests.cpp", "--", "-DFAULT=1", code=1)
        self.tool("c++", "-c", "tests.cpp")
        test = "blend.SensitivityMattersOnGainRegression"
        self.assertIn(test, self.failures(1))
        self.assertNotIn(test, self.failures(0))
