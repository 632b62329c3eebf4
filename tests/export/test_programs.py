"""Exports tests with the real program, compiles them, and runs them on right and wrong code."""

import json
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

FIXTURES = Path(__file__).parent / "fixtures"
METAREL = os.environ.get("METAREL", str(Path(__file__).parents[2] / "build" / "metarel"))
WARNINGS = ["-Wall", "-Wextra", "-Wpedantic", "-Werror"]


class Exported(unittest.TestCase):
    """A folder with an awkward name, a copy of `source`, and its tests as an object file."""

    source = ""
    flags = []
    compiler = []

    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory(prefix="é x'")))
        shutil.copy(FIXTURES / cls.source, cls.folder)
        command = [METAREL, "export", cls.source, "-o", "tests.cpp", "--no-cache", *cls.flags]
        cls.export = subprocess.run(command, cwd=cls.folder, text=True, capture_output=True)
        if not (cls.folder / "tests.cpp").exists():
            raise AssertionError(cls.export.stdout + cls.export.stderr)
        cls.text = (cls.folder / "tests.cpp").read_text()
        cls.build(*cls.compiler, *WARNINGS, "-c", "tests.cpp")

    @classmethod
    def build(cls, *command):
        done = subprocess.run(command, cwd=cls.folder, text=True, capture_output=True)
        if done.returncode:
            raise AssertionError(done.stderr)

    def link(self, *command):
        """Links the tests with the object file that `command` makes, if there is one."""
        if command:
            self.build(*command, "-w", "-o", "subject.o")
        objects = ["tests.o", "subject.o"] if command else ["tests.o"]
        self.build("g++", *objects, "-lgtest", "-lgtest_main", "-pthread", "-o", "tests")

    def results(self, *flags, **environment):
        """The names of the tests that passed, failed and were skipped. Keeps the messages."""
        report = self.folder / "report.json"
        report.unlink(missing_ok=True)
        command = ["./tests", "--gtest_output=json:report.json", *flags]
        done = subprocess.run(
            command, cwd=self.folder, env=environment, text=True, capture_output=True
        )
        self.output = done.stdout
        self.assertTrue(report.exists(), done.stdout[-2000:])
        classes = {"passed": set(), "failed": set(), "skipped": set()}
        for suite in json.loads(report.read_text())["testsuites"]:
            for test in suite["testsuite"]:
                kind = "skipped" if test["result"] == "SKIPPED" else "passed"
                classes["failed" if "failures" in test else kind].add(
                    f"{suite['name']}.{test['name']}"
                )
        return classes

    def assert_passes(self, suites, *flags):
        results = self.results(*flags)
        self.assertEqual(results["failed"], set(), self.output)
        self.assertEqual(suites_of(results["passed"]), suites)

    def remedy(self):
        """The command that the export printed for static functions."""
        return re.search(r"`(.*METAREL_EXPOSE.*) -o \S+`", self.export.stderr)[1].split()


def suites_of(tests):
    return {test.split(".")[0] for test in tests}


class CFunctions(Exported):
    source = "layouts.c"
    flags = ["--config", str(FIXTURES / "layouts.toml")]
    compiler = ["g++", "-std=c++14", "-Og"]
    suites = set(
        "mean variance strided_distance add row_sums trace midpoint extremes keep_positive "
        "checked_ratio nice steps exchange_rows".split()
    )

    def test_the_original_passes_with_other_compilers_and_seeds(self):
        for seed, build in enumerate((["gcc", "-O0"], ["clang-19", "-O2"]), start=2):
            self.link(*build, "-c", self.source)
            self.assert_passes(self.suites, f"--gtest_random_seed={seed}")

    def test_a_correct_rewrite_passes(self):
        self.link("gcc", "-O2", "-DREWRITE", "-c", self.source)
        self.assert_passes({"mean", "variance"}, "--gtest_filter=mean.*:variance.*")

    def test_each_planted_fault_fails(self):
        self.link("gcc", "-DFAULTY", "-c", self.source)
        self.assertEqual(suites_of(self.results()["failed"]), self.suites)

    def test_code_that_does_nothing_fails_although_it_breaks_no_relation(self):
        self.link("gcc", "-DIDLE", "-c", self.source)
        self.results("--gtest_filter=variance.*:exchange_rows.*")
        self.assertIn("variance gave the same result", self.output)
        self.assertIn("exchange_rows left m as it was", self.output)

    def test_a_failure_shows_both_calls_and_follows_the_seed(self):
        self.link("gcc", "-DFAULTY", "-c", self.source)
        calls = []
        for seed, more in (("7", {}), ("7", {}), ("8", {}), ("7", {"METAREL_EXPLORE": "1"})):
            self.results("--gtest_filter=mean.AdditiveShifts", METAREL_SEED=seed, **more)
            self.assertIn("mean(x + c) == mean(x) + c is broken", self.output)
            calls.append(re.findall(r"mean\(x = \{.+\}, n = \d+\)\n +gives \S+", self.output))
        self.assertEqual(len(calls[0]), 2)
        self.assertEqual(calls[0], calls[1])
        self.assertNotIn(calls[0], calls[2:])

    def test_a_static_function_is_skipped_until_the_remedy_is_followed(self):
        self.link("gcc", "-c", self.source)
        self.assertEqual(suites_of(self.results("--gtest_filter=square.*")["skipped"]), {"square"})
        self.assertIn("METAREL_EXPOSE=1", self.output)
        self.link(*self.remedy())
        self.assert_passes({"square", "mean"}, "--gtest_filter=square.*:mean.*")
        self.link(*self.remedy(), "-DFAULTY")
        self.assertTrue(self.results("--gtest_filter=square.*")["failed"])


class CppFunctions(Exported):
    source = "containers.cpp"
    flags = ["--no-discover"]
    compiler = ["clang++-19", "-std=c++17"]
    suites = set(
        "geo_width geo_dot total doubled sort_in_place largest ordered sign_and_size power "
        "halve negate_all twice level_of".split()
    )

    def test_the_original_passes(self):
        self.link(*self.remedy(), "-std=c++20", "-O2")
        self.assert_passes(self.suites)
        self.assertNotIn("Discovered", self.text)

    def test_each_planted_fault_fails(self):
        self.link(*self.remedy(), "-std=c++20", "-DFAULTY")
        self.assertEqual(suites_of(self.results()["failed"]), self.suites)


class HeaderOnly(Exported):
    source = "header_only.hpp"
    compiler = ["clang++-19"]
    flags = ["--minimal"]

    def test_it_needs_no_object_file(self):
        self.link()
        self.assert_passes({"lib_spread", "lib_rise"})


class StatedAndViolated(Exported):
    source = "stated.c"
    compiler = ["clang++-19", "-std=c++20"]
    flags = ["--config", str(FIXTURES / "stated.toml"), "--findings"]

    def test_stated_and_discovered_relations_pass(self):
        self.link("gcc", "-c", self.source)
        passed = self.results()["passed"]
        self.assertIn("wave.QuarterTurn", passed)
        self.assertIn("wave.DiscoveredAtMostOne", passed)
        self.assertNotIn("maximum.DiscoveredReversalFollows", passed)
        self.assertIn("select_above.TighterOnLimit", passed)
        self.assertRegex(self.text, r"// wave\(.*pi.*\) == -?wave\(x\)")

    def test_regression_tests_fail_until_the_code_is_mended(self):
        self.link("gcc", "-c", self.source)
        failed = self.results()["failed"]
        self.assertLessEqual(
            {"maximum.AdditiveShiftsRegression", "negate_all.PermutativeFollowsRegression"}, failed
        )
        self.assertEqual({test for test in failed if not test.endswith("Regression")}, set())
        self.link("gcc", "-DFIXED", "-c", self.source)
        self.assertEqual(self.results("--gtest_filter=*Regression")["failed"], set(), self.output)


class MacroNames(Exported):
    source = "macro_names.c"
    compiler = ["g++"]
    flags = ["--config", str(FIXTURES / "macro_names.toml"), "--no-discover"]

    def test_the_tests_keep_the_names_and_pass(self):
        self.link("gcc", "-c", self.source)
        self.assert_passes({"si_pid", "WEXITSTATUS", "P_tmpdir", "new", "TEST", "DISABLED_twice"},
                           "--gtest_also_run_disabled_tests")
        self.assertIn("OK ] TEST.SIGINT", self.output)
        self.assertIn("--gtest_also_run_disabled_tests", self.export.stderr)
