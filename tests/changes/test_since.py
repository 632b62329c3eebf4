"""`check --since` and `mutate --since`."""

import json
import os

from tests.cli.program import (CUBE, FAULTY_MAXIMUM, MEAN, PROGRAM, ROOT, SMALL, TOTAL,
                               function_named, names_in, relation_of)

from .repository import NO_ROOT, RMS, RepositoryTest, regressions

SCALES = ("level", "multiplicative.scales")


class Regressions(RepositoryTest):
    def test_one_has_a_counterexample_and_the_changed_line_in_every_report(self):
        self.commit(a_c=RMS + CUBE)
        self.write("a.c", NO_ROOT + CUBE)
        report = self.since(code=1)
        self.assertEqual(names_in(report), ["level"])
        relation = relation_of(report, *SCALES)
        self.assertEqual((relation["verdict"], relation["finding"]), ("violated", "regression"))
        self.assertEqual(len(relation["counterexample"]["calls"]), 2)
        self.assertEqual(function_named(report, "level")["change"]["lines"], [{"file": "a.c", "line": 5}])
        text = self.metarel("check", "a.c", "--since", "HEAD", "--sarif", "s.json", "--markdown", "r.md",
                            "--html", "r.html", code=1).stdout
        for document in [text, self.read("r.md"), self.read("r.html"), self.read("s.json")]:
            self.assertIn("level breaks multiplicative.scales, which held at HEAD", document)
        self.assertIn("5 |   *out = (s / n);", text)
        self.assertEqual([one["ruleId"] for one in json.loads(self.read("s.json"))["runs"][0]["results"]],
                         ["regression"])

    def test_a_change_in_a_callee_or_a_header_counts(self):
        self.commit(total_c='#include "start.h"\n' + TOTAL.replace("sum = 0", "sum = START"),
                    mean_c="double total(const double*, int);\n" + MEAN + CUBE, start_h="#define START 0\n")
        self.write("start.h", "#define START 1\n")
        report = self.since(code=1)
        self.assertEqual({name for name, _ in regressions(report)}, {"mean", "total"})
        self.assertEqual(sorted(names_in(report)), ["mean", "total"])
        self.assertEqual(function_named(report, "mean")["change"]["lines"], [{"file": "start.h", "line": 1}])

    def test_a_law_of_an_unchanged_function_counts(self):
        source = "double to_kelvin(double c) { return c + 273.15; }\ndouble from_kelvin(double k) { return k - 273.15; }\n"
        self.commit(a_c=source)
        for sign in "+-":
            self.write("a.c", source.replace(f"{sign} 273.15", f"{sign} 272.15"))
            self.assertIn("round_trip.inverse", {id for _, id in regressions(self.since(code=1))})

    def test_a_method_counts_what_feeds_its_object(self):
        source = ("class Mean {\npublic:\n  void add(double x) { sum_ += x; ++n_; }\n"
                  "  double value() const { return sum_ / n_; }\nprivate:\n  double sum_ = 0;\n  int n_ = 0;\n};\n")
        self.commit(mean_hpp=source)
        self.write("mean.hpp", source.replace("+= x", "= x"))
        self.assertIn(("Mean::value", "permutative.same"), regressions(self.since(code=1)))

    def test_a_new_overrun_hang_or_nan_is_one(self):
        self.commit(a_c=RMS)
        for old, new in [("i < n", "i <= n"), ("i++", "i += 0"), ("s / n", "-s / n")]:
            self.write("a.c", RMS.replace(old, new))
            self.assertIn(("level", "agreement.answers"), regressions(self.since(code=1)), new)

    def test_a_result_that_is_no_longer_written_is_one(self):
        source = "void lags(int lag, int *out, int n) { for (int k = 0; k < n; k++) out[k] = (lag + 7 * k) % 23; }\n"
        self.commit(a_c=source)
        self.write("a.c", source.replace("k = 0", "k = 1"))
        self.assertIn("lags leaves a result unwritten", self.metarel("check", ".", "--since", "HEAD", code=1).stdout)

    def test_a_fault_in_a_rare_branch_is_one(self):
        self.commit(a_c=CUBE)
        self.write("a.c", CUBE.replace("return", "if (x == 4321.5) return 0;\n  return"))
        self.assertTrue(regressions(self.since(code=1)))

    def test_the_user_can_accept_one(self):
        self.commit(a_c=RMS)
        self.write("a.c", NO_ROOT)
        self.since("a.c", "--write-baseline", "b.json")
        self.since("a.c", "--baseline", "b.json")
        self.write("metarel.toml", '[function.level]\naccept = ["*"]\n')
        self.assertTrue(relation_of(self.since(), *SCALES)["accepted"])

    def test_shards_and_the_cache_change_nothing(self):
        self.commit(a_c=RMS + SMALL)
        self.write("a.c", NO_ROOT + SMALL.replace("sum = 0", "sum = 1"))
        whole = self.since(".", "--no-cache", code=1)
        self.assertEqual([self.since(code=1), self.since(code=1)], [whole, whole])
        for shard in "12":
            self.metarel("check", ".", "--since", "HEAD", "--shard", f"{shard}/2", "--json", f"{shard}.json", code=1)
        self.assertEqual(self.report("merge", "1.json", "2.json", code=1), whole)


class Rewrites(RepositoryTest):
    def test_correct_ones_pass_in_silence(self):
        self.commit(a_c=RMS)
        for rewrite in [
            RMS.replace("unsigned i = 0; i < n; i++", "unsigned i = n; i-- > 0;"),
            RMS.replace("float s", "double s"),
            RMS.replace("void level", "static float square(float v) { return v * v; }\nvoid level")
               .replace("x[i] * x[i]", "square(x[i])"),
            RMS.replace("sqrtf(s / n)", "sqrtf(s) / sqrtf(n)").replace("*x", "*data").replace("x[i]", "data[i]"),
        ]:
            self.write("a.c", rewrite)
            function = function_named(self.since(), "level")
            self.assertEqual((function["change"]["kind"], function["change"]["difference"]), ("edited", None))

    def test_other_results_are_shown_with_an_input(self):
        self.commit(a_c="double f(double x) { return 2.5 * x; }\n")
        self.write("a.c", "double f(double x) { return 3.5 * x; }\n")
        now, before = function_named(self.since(), "f")["change"]["difference"]["calls"]
        x = now["arguments"][0]["value"]
        self.assertEqual([call["results"][0]["value"] for call in (now, before)], [3.5 * x, 2.5 * x])
        self.assertIn("gives other results", self.metarel("check", ".", "--since", "HEAD", "-q").stdout)

    def test_so_are_those_for_large_inputs_and_for_inputs_without_a_finite_result(self):
        for source, old, new in [
            ("int f(int rate) { return rate / 400 / 400 > 3 ? 17 : rate % 5; }", "17", "19"),
            ("#include <math.h>\ndouble f(double x) { return x <= 0 ? -INFINITY : log(x); }", "-INFINITY", "NAN"),
        ]:
            self.commit(a_c=source)
            self.write("a.c", source.replace(old, new))
            self.assertIsNotNone(function_named(self.since(), "f")["change"]["difference"], new)

    def test_a_refusal_is_no_regression(self):
        self.commit(a_c=CUBE)
        self.write("a.c", "#include <assert.h>\n" + CUBE.replace("return", "assert(x < 100);\n  return"))
        self.assertIsNotNone(function_named(self.since(), "cube")["change"]["difference"])

    def test_an_old_suspect_is_not_reported_again_but_a_new_one_is(self):
        self.commit(a_c=FAULTY_MAXIMUM)
        self.write("a.c", FAULTY_MAXIMUM.replace("x[i] > largest", "largest < x[i]"))
        self.assertEqual((names_in(self.since()), self.since()["suspects"]), (["maximum"], []))
        self.write("b.c", FAULTY_MAXIMUM.replace("maximum", "max_value"))
        self.assertEqual(self.since(code=1)["suspects"][0]["functions"][0]["name"], "max_value")

    def test_mutate_scores_only_the_changed_lines(self):
        self.commit(a_c=SMALL)
        self.write("a.c", SMALL.replace("sum += x[i]", "sum = x[i] + sum"))
        report = self.report("mutate", ".", "--since", "HEAD")
        self.assertEqual({one["line"] for f in report["functions"] for one in f["mutants"]["list"]}, {4})


class Histories(RepositoryTest):
    def test_an_empty_change_passes(self):
        self.commit(a_c=SMALL + FAULTY_MAXIMUM)
        for text in [SMALL + FAULTY_MAXIMUM, FAULTY_MAXIMUM + "// Note\n" + SMALL.replace("sum", "all"), CUBE]:
            self.write("a.c", text.replace("\n", "\r\n"))
            self.assertEqual(self.since()["functions"], [])
        run = self.metarel("mutate", ".", "--since", "HEAD", "--min-score", "80%")
        self.assertIn("No function has changed", run.stdout)
        self.assertIn("Removed since HEAD: total and 2 more", run.stderr)

    def test_moved_and_renamed_functions_keep_their_past(self):
        self.commit(a_c=RMS + CUBE)
        (self.folder / "a.c").unlink()
        self.write("new/b.c", RMS.replace("level", "loudness") + CUBE)
        self.assertEqual(self.since()["functions"], [])
        self.write("new/b.c", NO_ROOT)
        self.assertIn(SCALES, regressions(self.since("new/b.c", code=1)))
        self.commit()
        self.write("new/b.c", RMS.replace("level", "signal_level"))
        self.assertIn(("signal_level", "multiplicative.squares"), regressions(self.since(code=1)))

    def test_another_function_in_its_place_is_new(self):
        self.commit(a_c=CUBE)
        self.write("a.c", CUBE.replace("cube", "square").replace("x * x * x", "x * x"))
        self.assertEqual(function_named(self.since(), "square")["change"]["kind"], "added")

    def test_changed_signatures(self):
        self.commit(a_c=RMS)
        self.write("a.c", RMS.replace("float", "double").replace("sqrtf", "sqrt"))
        self.assertEqual(regressions(self.since()), set())
        self.write("a.c", NO_ROOT.replace("float", "double"))
        self.assertIn(SCALES, regressions(self.since(code=1)))
        self.write("a.c", RMS.replace("*out)", "*out, float bias)").replace("= sqrtf", "= bias + sqrtf"))
        self.assertEqual(function_named(self.since(), "level")["change"]["kind"], "incomparable")

    def test_the_tree_and_the_index_stay_as_they_are(self):
        self.commit(a_c=RMS, b_c=CUBE)
        self.commit(a_c=NO_ROOT)
        os.utime(self.folder / "b.c", (1, 1))
        state = lambda: {path: path.read_bytes() for path in self.folder.rglob("*") if path.is_file()}
        before = state()
        self.assertIn(SCALES, regressions(self.report("check", ".", "--since", "HEAD~1", code=1)))
        self.assertEqual(state(), before)

    def test_a_build_elsewhere_reads_headers_through_a_link(self):
        self.commit(a_c='#include "root.h"\n' + RMS.replace("sqrtf", "ROOT"), root_h="#define ROOT sqrtf\n")
        build = self.folder.parent / "build"
        build.mkdir()
        (build / "source").symlink_to(self.folder)
        (build / "compile_commands.json").write_text(json.dumps(
            [{"directory": str(build), "file": "source/a.c", "arguments": ["cc", "source/a.c"]}]))
        self.write("root.h", "#define ROOT\n")
        self.folder = build
        self.assertIn(SCALES, regressions(self.since("-p", ".", code=1)))

    def test_a_submodule_counts(self):
        self.git("init", "-q", "inner")
        self.write("inner/a.c", RMS)
        self.git("-C", "inner", "add", ".")
        self.git("-C", "inner", "commit", "-qm", "Inner")
        self.commit(b_c=CUBE)
        self.write("inner/a.c", NO_ROOT)
        self.assertIn(SCALES, regressions(self.since(code=1)))

    def test_only_a_new_error_fails(self):
        self.commit(a_c=CUBE, b_c="not C")
        self.assertIn("b.c did not compile at HEAD either", self.metarel("check", ".", "--since", "HEAD").stderr)
        self.write("a.c", "nor this")
        self.assertIn("a.c", [error["file"] for error in self.since(code=2)["errors"]])

    def test_each_cause_has_its_remedy(self):
        self.commit(a_c=RMS)
        self.commit(a_c=NO_ROOT)
        self.refuses(["check", ".", "--since", "nope"], "no such revision", "git fetch")
        self.refuses(["check", ".", "--since=-p"], "no such revision")
        self.git("clone", "-q", "--depth", "1", f"file://{self.folder}", "../shallow")
        self.refuses(["check", "../shallow", "--since", "HEAD~1"], "shallow clone", "--unshallow")
        self.folder = self.temporary
        self.refuses(["check", self.write("a.c", RMS), "--since", "HEAD"], "git repository", "--record-held")

    def test_the_hook_refuses_a_regression(self):
        (self.folder / ".git/hooks").mkdir(exist_ok=True)
        hook = self.folder / ".git/hooks/pre-commit"
        hook.write_text(f"#!/bin/sh\nMETAREL='{PROGRAM}' exec '{ROOT}/packaging/pre-commit'\n")
        hook.chmod(0o755)
        self.git("config", "metarel.arguments", "'my src' --no-cache")
        self.write("my src/a.c", RMS)
        self.commit()
        self.write("my src/a.c", NO_ROOT)
        self.git("commit", "-qam", "Drop the root", code=1)
        self.write("my src/a.c", RMS.replace("float s", "double s"))
        self.git("commit", "-qam", "Sum in double")
