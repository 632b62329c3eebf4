"""Recorded inputs as the sources of `check`, `mutate` and `export`."""

import json
import shutil

from tests.cli.program import ROOT, TOTAL, function_named, relation_of
from tests.monitor.monitor_test import MonitorTest, suspects_in


def inputs_of(name, *calls):
    return json.dumps({"kind": "metarel inputs", "format": 1, "functions": [{"name": name, "calls": calls}]})


class Inputs(MonitorTest):
    def test_they_meet_a_precondition_that_cannot_be_guessed(self):
        self.take("sealed.c", "sealed_main.c")
        subject = ["sealed.c", "-f", "sealed_sum"]
        self.metarel("check", *subject, code=3)
        self.monitor(".", "--save-inputs", "in.json")
        report = self.report("mutate", *subject, "--inputs", "in.json")
        self.assertEqual(relation_of(report, "sealed_sum", "permutative.same")["verdict"], "held")
        self.assertGreater(function_named(report, "sealed_sum")["mutants"]["killed"], 0)
        self.metarel("export", *subject, "--inputs", "in.json", "-o", "tests.cpp")
        self.run_exported("tests.cpp", "sealed.c")
        self.write("sealed.c", self.read("sealed.c").replace("int i = 0", "int i = 1"))
        self.run_exported("tests.cpp", "sealed.c", code=1)

    def test_they_catch_a_later_fault_without_the_program_whatever_is_cached(self):
        shutil.copytree(ROOT / "examples/simulation", self.folder, dirs_exist_ok=True)
        self.monitor(".", "--arg", "30000", "--save-inputs", "in.json")
        drawn, real = (function_named(self.report("mutate", "mass.c", *flags), "total_mass")["mutants"]
                       for flags in ([], ["--inputs", "in.json"]))
        self.assertGreater(real["killed"], drawn["killed"])
        self.metarel("check", "mass.c", "--", "-DWITH_FAULT")
        report = self.report("check", "mass.c", "--inputs", "in.json", "--", "-DWITH_FAULT", code=1)
        self.assertEqual(suspects_in(report), {"total_mass"})
        self.monitor(".", "--arg", "100", "--save-inputs", "in.json")
        self.metarel("check", "mass.c", "--inputs", "in.json", "--", "-DWITH_FAULT")

    def test_a_typed_file_needs_no_lengths_and_a_wrong_one_is_explained(self):
        self.write("a.c", TOTAL)
        arguments = ["check", "a.c", "--inputs", "in.json"]
        self.write("in.json", "\ufeff" + inputs_of("total", {"x": [1, 2.5, "-3"]}, {"x": [[1, 2]]}, {"n": []}))
        self.assertEqual(function_named(self.report(*arguments), "total")["real_calls"], 1)
        for text, phrase, code in (
            (inputs_of("sum", {"x": [1]}), "No function takes the recorded inputs of sum", 0),
            (inputs_of("total", {"y": [1]}), "None of the recorded inputs of total fits", 0),
            (inputs_of("total", {"x": ["one"]}), '"one" is no number', 2),
            (inputs_of("total", {"x": [[1, 2], [3]]}), "rows of one length", 2),
            (inputs_of("total").replace('"format": 1', '"format": 2'), "Install a newer metarel", 2),
            ('{"format": 1, "functions": []}', "--save-inputs", 2),
            ("[" * 100000, "holds no recorded inputs", 2),
        ):
            self.write("in.json", text)
            run = self.metarel(*arguments, code=code)
            self.assertIn(phrase, run.stderr + run.stdout)
        self.refuses([*arguments, "--json", "in.json"], "it is an input")
