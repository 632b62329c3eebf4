import json

from .program import (CUBE, EXAMPLE, FAULTY_MAXIMUM, MEAN, SMALL, TOTAL, ProgramTest,
                      function_named, names_in, relation_of)

METHOD = "struct Gain { Gain() = delete; virtual ~Gain(); double k; double apply(double x); };\n" \
         "double Gain::apply(double x) { return k * x; }\n"


class Predict(ProgramTest):
    def test_lists_every_function_with_probabilities_and_no_verdict(self):
        report = self.report("predict", self.write("a.c", SMALL + "void idle(void) {}\n"))
        self.assertEqual((report["format"], report["errors"]), (1, []))
        self.assertEqual([(f["name"], f["file"], f["line"], f["status"]) for f in report["functions"]],
                         [("total", "a.c", 1, "ok"), ("mean", "a.c", 8, "ok"),
                          ("cube", "a.c", 12, "ok"), ("idle", "a.c", 15, "skipped")])
        self.assertTrue(function_named(report, "idle")["reason"])
        holds = relation_of(report, "total", "permutative.same")
        fails = relation_of(report, "total", "negative.same")
        self.assertEqual((holds["on"], holds["of"], holds["verdict"]), (["x"], "return", "not-run"))
        self.assertEqual((holds["predicted"], fails["predicted"]), (True, False))
        self.assertGreater(holds["probability"], fails["probability"])

    def test_explain_names_lines_of_the_function(self):
        report = self.report("predict", self.write("a.c", CUBE + TOTAL), "--explain")
        lines = relation_of(report, "total", "permutative.same")["explanation"]["lines"]
        self.assertTrue(lines)
        self.assertLessEqual({influence["line"] for influence in lines}, set(range(4, 10)))
        for influence in lines:
            self.assertEqual(influence["text"], TOTAL.splitlines()[influence["line"] - 4].strip())

    def test_function_takes_globs_and_short_names(self):
        self.write("a.cpp", f"namespace stats {{\n{SMALL}}}\n")
        for globs, names in [(["mean"], ["stats::mean"]), (["stats::c*"], ["stats::cube"]),
                             (["a.cpp:stats::cube", "t?tal"], ["stats::total", "stats::cube"])]:
            flags = [word for glob in globs for word in ("--function", glob)]
            self.assertEqual(names_in(self.report("predict", "a.cpp", *flags)), names)


class Check(ProgramTest):
    def test_gives_verdicts_and_counterexamples(self):
        report = self.report("check", self.write("a.c", SMALL))
        self.assertEqual(relation_of(report, "mean", "additive.shifts")["verdict"], "held")
        broken = relation_of(report, "cube", "negative.same")
        self.assertEqual((broken["verdict"], broken["finding"]), ("violated", None))
        self.assertTrue(broken["counterexample"])

    def test_the_terminal_hides_implied_relations_unless_asked(self):
        self.write("a.c", SMALL)
        text = self.metarel("check", "a.c").stdout
        self.assertIn("mean(x + c) == mean(x) + c", text)
        self.assertNotIn("\033", text)
        self.assertNotIn("mean(reverse(x))", text)
        self.assertIn("mean(reverse(x))", self.metarel("check", "a.c", "--all").stdout)
        self.assertNotIn("mean(x + c)", self.metarel("check", "a.c", "--quiet").stdout)

    def test_discover_adds_relations(self):
        self.write("a.c", "#include <math.h>\ndouble wave(double x) { return sin(x); }\n")
        self.assertNotIn("wave(pi - x)", self.metarel("check", "a.c", "--all").stdout)
        self.assertIn("wave(pi - x)", self.metarel("check", "a.c", "--discover").stdout)

    def test_unruly_functions_cost_only_themselves(self):
        self.write("a.c", "#include <stdio.h>\n#include <stdlib.h>\n#include <signal.h>\n"
                   'double loud(double x) { puts("{"); fflush(stdout); return 2 * x; }\n'
                   "double crash(double x) { return *(volatile double *)8 + x; }\n"
                   "double quit(double x) { exit(1); return x; }\n"
                   "double vanish(double x) { raise(SIGKILL); return x; }\n" + CUBE)
        report = self.report("check", "a.c")
        self.assertEqual(names_in(report), ["loud", "crash", "quit", "vanish", "cube"])
        for name in ["loud", "cube"]:
            self.assertEqual(relation_of(report, name, "negative.negates")["verdict"], "held")
        for name in ["crash", "quit"]:
            self.assertNotIn("held", [r["verdict"] for r in function_named(report, name)["relations"]])


class Mutate(ProgramTest):
    def test_the_example_has_no_fault_and_gives_every_report(self):
        self.metarel("mutate", EXAMPLE, "--json", "out/r.json", "--html", "out/r.html",
                     "--markdown", "r.md", "--sarif", "r.sarif", "--mutation-report", "m.json")
        for function in json.loads(self.read("out/r.json"))["functions"]:
            mutants = function["mutants"]
            classes = [mutants[name] for name in ("killed", "survived", "crashed", "unchanged")]
            self.assertEqual(mutants["total"], sum(classes))
            self.assertGreater(mutants["killed"], 0, function["name"])
            self.assertTrue(any(relation["selected"] for relation in function["relations"]))
        self.assertIn("weighted_mean", self.read("out/r.html"))
        self.assertIn("weighted", self.read("r.md"))
        self.assertEqual(json.loads(self.read("r.sarif"))["version"], "2.1.0")
        self.assertEqual(len(json.loads(self.read("m.json"))["files"]), 1)

    def test_a_very_large_function_is_scored_on_a_sample_and_says_so(self):
        steps = "".join(f"  y = 0.5 * y + x / {i + 2};\n" for i in range(200))
        self.write("a.c", f"double large(double x) {{\n  double y = x;\n{steps}  return y;\n}}\n")
        (large,) = self.report("mutate", "a.c")["functions"]
        self.assertEqual(large["mutants"]["total"], 1000)
        self.assertIn("sample of 1000", large["incidents"][0]["message"])
        self.assertGreater(len({mutant["line"] for mutant in large["mutants"]["list"]}), 190)

    def test_min_score(self):
        # No relation can tell one factor from another.
        self.write("a.c", "double scaled(double x) { return 2.5 * x * x; }\n")
        mutants = self.report("mutate", "a.c")["functions"][0]["mutants"]
        score = mutants["killed"] / (mutants["killed"] + mutants["survived"])
        self.metarel("mutate", "a.c", "--min-score", score)
        self.metarel("mutate", "a.c", "--min-score", f"{100 * score + 1}%", code=1)


class ExitCodes(ProgramTest):
    def test_a_suspect_is_1(self):
        report = self.report("check", self.write("a.c", FAULTY_MAXIMUM), code=1)
        self.assertIn("suspect", [r["finding"] for r in report["functions"][0]["relations"]])
        self.metarel("predict", "a.c")

    def test_a_bad_input_is_2_and_the_others_are_analysed(self):
        self.write("good.c", FAULTY_MAXIMUM)
        self.write("bad.c", "double f(double x) { return y; }\n")
        report = self.report("check", "bad.c", "good.c", "missing.c", code=2)
        self.assertEqual([error["file"] for error in report["errors"]], ["bad.c", "missing.c"])
        self.assertEqual(names_in(report), ["maximum"])
        self.refuses(["predict", "bad.c"], "bad.c", "undeclared")

    def test_nothing_analysed_is_3(self):
        self.write("empty.c", "int counter;\n")
        self.write("idle.c", "void idle(void) {}\n")
        self.write("a.c", SMALL)
        for command in [["predict"], ["check"], ["export", "-o", "t.cpp"], ["label", "-o", "out"]]:
            self.refuses([*command, "empty.c"], "no function", code=3)
            self.refuses([*command, "idle.c"], "no function", code=3)
            self.refuses([*command, "a.c", "--function", "maen"], 'Did you mean "mean"?', code=3)
        self.assertEqual(sorted(p.name for p in self.folder.iterdir()), ["a.c", "empty.c", "idle.c"])
        self.metarel("predict", "idle.c", "missing.c", code=2)

    def test_a_function_that_cannot_run_counts_for_predict_only(self):
        report = self.report("predict", self.write("a.cpp", METHOD))
        self.assertEqual(function_named(report, "Gain::apply")["status"], "not-run")
        self.refuses(["check", "a.cpp"], "no function could be run", code=3)


class Inputs(ProgramTest):
    def assert_mean_holds(self, *arguments):
        report = self.report("check", *arguments)
        self.assertEqual(relation_of(report, "mean", "additive.shifts")["verdict"], "held")
        return report

    def test_spaces_and_non_ascii_names(self):
        name = self.write("mes données/größe $(x) 1.c", SMALL)
        self.assertEqual(self.assert_mean_holds("mes données")["functions"][0]["file"], name)
        self.metarel("check", name, "--html", "résumé du jour.html")
        self.assertIn("mean", self.read("résumé du jour.html"))

    def test_arguments_after_the_separator_go_to_the_compiler(self):
        self.write("include/total.h", TOTAL.replace("double total", "static REAL total"))
        self.write("a.c", '#include "total.h"\n' + MEAN)
        self.metarel("check", "a.c", code=2)
        self.assert_mean_holds("a.c", "--", "-I", "include", "-DREAL=double")

    def test_a_build_folder(self):
        self.write("src/total.c", TOTAL)
        self.write("src/mean.c", "REAL total(const double *, int);\n" + MEAN)
        self.write("build/compile_commands.json", json.dumps([
            {"directory": str(self.folder / "src"), "file": name,
             "command": f"cc -DREAL=double -c {name}"} for name in ("total.c", "mean.c")]))
        self.assertEqual(names_in(self.assert_mean_holds("-p", "build")), ["mean", "total"])

    def test_a_library(self):
        self.tool("gcc", "-shared", "-fPIC", self.write("total.c", TOTAL), "-o", "libtotal.so")
        self.write("mean.c", "double total(const double *x, int n);\n" + MEAN)
        self.assert_mean_holds("mean.c", "-L.", "-ltotal")

    def test_ir(self):
        self.tool("clang-19", "-g", "-S", "-emit-llvm", self.write("a.c", SMALL))
        self.assert_mean_holds("a.ll")

    def test_an_instance_of_a_template(self):
        self.write("a.hpp", "template <class T> T cube(T x) { return x * x * x; }\n")
        self.assertEqual(names_in(self.report("check", "a.hpp")), ["cube<double>", "cube<float>"])
        report = self.report("check", "a.hpp", "--instantiate", "cube<float>")
        self.assertEqual(relation_of(report, "cube<float>", "negative.negates")["verdict"], "held")
