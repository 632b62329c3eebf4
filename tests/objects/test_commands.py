"""Objects in settings, counterexamples, mutants, corpora and exported tests."""

import json
import re
import subprocess

from tests.cli.program import function_named, relation_of
from tests.objects.fixture import EIGEN, LINEAR, FixtureTest

GAUGE = """\
class Gauge {
public:
  void tare(double offset) { offset_ = offset; }
  void load(double weight) { total_ += weight - offset_; ++count_; }
  void add(double noise) { noise_ += noise; }
  double noise() const { return noise_; }
  double average() const { return total_ / count_; }
private:
  double offset_ = 0, total_ = 0, count_ = 0, noise_ = 0;
};
"""


class Settings(FixtureTest):
    def test_a_rule_names_how_an_object_is_made_fed_and_read(self):
        self.write("gauge.cpp", GAUGE)
        self.check("gauge.cpp")
        self.expect_shape("Gauge::noise", "noise", "return")
        self.write(
            "metarel.toml",
            '[object.Gauge]\nmake = "tare"\nfeed = "load"\nread = "average"\n'
            '[function."*"]\naccept = "*"\n',
        )
        self.check("gauge.cpp")
        self.expect_shape("Gauge::load", "offset weight", "average")
        self.expect("Gauge::average", "weight", ["additive.shifts", "permutative.same"])

    def test_a_rule_that_does_not_fit_says_why(self):
        self.write("gauge.cpp", GAUGE)
        for text, phrase in [
            ('[object.Gauge]\nfeed = "lood"\n', 'Did you mean "load"?'),
            ('[object.Gauge]\nread = "load"\n', "that takes no arguments"),
            ('[object.Gauge]\nfeed = ["add", "load"]\n', "the one function"),
            ('[object.Gauge]\nmade = "tare"\n', 'Did you mean "make"?'),
            ('[object]\nmake = "tare"\n', '[object."Filter"]'),
        ]:
            self.write("metarel.toml", text)
            self.refuses(["predict", "gauge.cpp"], "metarel.toml:", phrase)
        self.write("metarel.toml", '[object.Gage]\nfeed = "load"\n')
        self.refuses(["predict", "gauge.cpp"], 'struct named "Gage"', code=0)

    def test_parameters_and_relations_use_the_names_that_are_shown(self):
        self.write(
            "metarel.toml",
            '[function."Controller::update"]\nrequire = "linear.sums on reading"\n'
            "parameters.target = { value = 0 }\n"
            '[[relation]]\nid = "twice"\nfunction = "Moments::mean"\n'
            'holds = "f(sample + sample) == 2 * f(sample)"\n',
        )
        self.check("state.cpp")
        self.expect("Controller::update", "reading", LINEAR)
        self.expect("Moments::mean", "sample", ["twice"])

    def test_a_callback_that_is_stated_to_be_null_stays_null(self):
        self.write("apply.c", "double apply(double x, double (*f)(double)) { return f ? f(x) : x; }")
        self.write("metarel.toml", "[function.apply.parameters]\nf = { null = true }\n")
        self.check("apply.c")
        self.expect("apply", "x", LINEAR)


class Commands(FixtureTest):
    def run_pasted(self, source, call, compiler):
        """Its definitions go before `main`, and its statements into it."""
        support, statements = re.match(r"(.*^\}\n(?=\S)|)(.*)", call["code"], re.S | re.M).groups()
        if not support.startswith("static"):
            support, statements = "", call["code"]
        self.write(
            "pasted.txt",
            f'#include <stdio.h>\n#include "{source}"\n{support}'
            f'int main(void) {{\n{statements}printf("%.17g", result);\n}}\n',
        )
        self.tool(*compiler, "pasted.txt", "-lm", "-o", "pasted")
        return float(self.tool("./pasted"))

    def test_a_counterexample_is_short_and_can_be_pasted(self):
        for source, name, relation, compiler in [
            ("state.cpp", "Moments::mean", "permutative.same", ["g++", "-DFAULT", "-x", "c++"]),
            ("handles.c", "tally_mean", "additive.same", ["gcc", "-x", "c"]),
            ("handles.c", "simpson", "negative.negates", ["gcc", "-x", "c"]),
        ]:
            is_faulty = source == "state.cpp"
            report = self.check(source, "--function", name, "--", "-DFAULT", code=int(is_faulty))
            for call in relation_of(report, name, relation)["counterexample"]["calls"]:
                self.assertEqual(self.run_pasted(source, call, compiler), call["results"][0]["value"])
                if is_faulty:
                    self.assertEqual(len(call["arguments"][0]["value"]), 3)
                    self.assertEqual(call["code"].count("\n"), 5)

    def test_the_terminal_and_a_merged_report_show_the_code(self):
        arguments = ["state.cpp", "--function", "Moments::mean", "--json", "one.json"]
        shown = self.metarel("check", *arguments, "--", "-DFAULT", code=1).stdout
        merged = self.metarel("merge", "one.json", code=1).stdout
        for text in [shown, merged]:
            self.assertIn("object.add(sample[i]);", text)

    def test_mutants_lie_in_the_code_of_the_user(self):
        report = self.report("mutate", "state.cpp", "--function", "Moments::mean")
        mutants = function_named(report, "Moments::mean")["mutants"]
        self.assertGreater(mutants["killed"], 2)
        self.assertNotIn("<metarel>", json.dumps(report))

    def test_the_cache_notices_a_change_to_what_feeds_the_object(self):
        arguments = ["check", "state.cpp", "--function", "Moments::mean"]
        self.report(*arguments)
        self.write("state.cpp", "\n\n" + self.read("state.cpp"))
        self.assertEqual(self.report_and_hits(*arguments)[1], 1)
        self.write("state.cpp", self.read("state.cpp").replace("sum_ += sample", "sum_ = sample"))
        self.assertEqual(self.report_and_hits(*arguments, code=1)[1], 0)

    def test_a_corpus_of_methods_is_read_without_its_sources(self):
        self.metarel("label", "values.cpp", "state.cpp", "-o", "corpus")
        labels = self.read("corpus/labels.csv")
        self.assertIn("geo::Vector::length,values.cpp.bc,this,return", labels)
        self.assertIn("Moments::mean,state.cpp,sample,return", labels)
        for name in ["values.cpp", "values.hpp", "state.cpp"]:
            (self.folder / name).unlink()
        self.assertGreater(self.report("evaluate", "corpus", "--model", "default")["mean_auc"], 0.6)
        self.check("corpus/values.cpp.bc", "--function", "geo::Vector::length")
        self.expect("geo::Vector::length", "this", ["multiplicative.scales"], ["additive.same"])


class Exports(FixtureTest):
    def outcomes(self, compiler, objects, *flags):
        """The suites that passed, and the names of the tests that did not."""
        self.tool(compiler, "-std=c++14", "-Wall", "-Wextra", "-Werror", *flags, "tests.cpp", *objects,
                  "-lgtest", "-lgtest_main", "-pthread", "-o", "tests")
        output = subprocess.run(["./tests"], cwd=self.folder, capture_output=True, text=True).stdout
        passed = set(re.findall(r"\[       OK \] (\w+)\.", output))
        return passed, set(re.findall(r"\[  (?:FAILED |SKIPPED) \] (\w+)\.", output))

    def test_each_shape_passes_under_both_compilers(self):
        sources = ["values.cpp", "state.cpp", "containers.cpp", "handles.c", "numbers.c"]
        self.write("metarel.toml", '[function."*"]\naccept = "*"\n')
        names = (
            "geo::Point::dot geo::Vector::cross geo::Vector::normalize geo::Packed::total "
            "geo::Matrix::trace geo::Interval::width geo::Shape::cost geo::Normal::cdf "
            "geo::Pair<float>::gap geo::square<double> Moments::mean Smoother::step Polyline::at "
            "tally_mean delay_step fir_process simpson deque_sum doubled largest momentum bisect "
            "q31_mean_square q15_gain blend factor sum_from_one total_from_one packed_trace "
            "power_value two_tap_process rise weighted_total Stage::create covered mean_area"
        ).split()
        chosen = [f"--function={name}" for name in [*names, "midpoint_rule<double*"]]
        self.metarel("export", *sources, "callables.hpp", *chosen, "--no-discover", "-o", "tests.cpp")
        self.tool("gcc", "-c", "-O1", *sources)
        objects = [name.split(".")[0] + ".o" for name in sources]
        expected = {re.sub(r"\W+", "_", name).rstrip("_") for name in names}
        expected.add("midpoint_rule_double_double_double")
        for compiler in ["g++", "clang++-19"]:
            passed, others = self.outcomes(compiler, objects, "-DMETAREL_INCLUDE_HEADERS")
            self.assertEqual((passed, others), (expected, set()), compiler)

    def test_eigen_passes_under_both_compilers_and_a_fault_fails(self):
        self.write("metarel.toml", "[function.centroid]\nskip = true\n")
        self.metarel("export", "eigen.cpp", "--no-discover", "-o", "tests.cpp", *EIGEN)
        self.write("faulty.cpp", self.read("eigen.cpp").replace("v.mean()", "v.sum()"))
        self.tool("g++", "-c", EIGEN[1], "faulty.cpp")
        for compiler in ["g++", "clang++-19"]:
            passed, others = self.outcomes(compiler, ["faulty.o"], "-w")
            self.assertEqual(passed - others, set("total add gram apply halve row_sums turn".split()))
            self.assertEqual(others, {"mean_of"})

    def test_a_header_that_needs_a_flag_is_skipped_without_it(self):
        self.write("include/lib/base.h", "#pragma once\nstruct Base { double k; };\n")
        self.write(
            "include/lib/gain.h",
            "#include <lib/base.h>\nstruct Gain : Base { double apply(double x) const; };\n",
        )
        self.write("gain.cpp", "#include <lib/gain.h>\ndouble Gain::apply(double x) const { return k * x; }\n")
        self.metarel("export", "gain.cpp", "-o", "tests.cpp", "--", "-Iinclude")
        self.tool("clang++-19", "-c", "-Iinclude", "gain.cpp")
        self.assertEqual(self.outcomes("clang++-19", ["gain.o"]), (set(), {"Gain_apply"}))
        self.assertEqual(self.outcomes("clang++-19", ["gain.o"], "-Iinclude"), ({"Gain_apply"}, set()))
