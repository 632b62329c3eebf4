"""A result depends on the code alone, or says that it does not and stays out of the cache."""

import os

from tests.cli.program import CUBE, FAULTY_MAXIMUM, relation_of

from .gate_test import GateTest


class Effort(GateTest):
    def test_many_arrays_are_judged_without_the_clock(self):
        report = self.report("check", self.fixture("eight_arrays.c"))
        (function,) = report["functions"]
        self.assertNotIn("cut_short", function)
        self.assertEqual(report["summary"]["relations"]["inconclusive"], 0)

    def test_a_function_that_is_slow_in_a_library_is_still_suspected(self):
        source = self.fixture("slow_library.c")
        report = self.report("check", source, "--", "-DN=600000", code=1)
        (function,) = report["functions"]
        self.assertEqual(relation_of(report, "sum", "permutative.same")["finding"], "suspect")
        self.assertTrue(function["cut_short"])
        self.assertIn("the clock cut", function["incidents"][0]["message"])
        self.assertEqual(list(self.cache.rglob("*.result")), [])

    def test_a_check_that_was_cut_short_gives_no_label_and_drops_no_accepted_finding(self):
        self.write("a.c", FAULTY_MAXIMUM + CUBE)
        self.metarel("check", "a.c", "--write-baseline", "b.json")
        accepted = self.read("b.json")
        self.assertIn("maximum", accepted)
        self.write("a.c", FAULTY_MAXIMUM.replace("return largest;", """
            if (n == 3) __asm__ volatile("1: jmp 1b");
            return 0;""") + CUBE)
        self.metarel("check", "a.c", "--write-baseline", "b.json")
        self.assertEqual(self.read("b.json"), accepted)
        self.assertIn("maximum is left out", self.metarel("label", "a.c", "-o", "corpus").stderr)
        self.assertNotIn("maximum", self.read("corpus/labels.csv"))


class Cache(GateTest):
    def is_odd(self, *flags):
        report = self.report("check", "a.c", *flags)
        return relation_of(report, "f", "negative.negates")["verdict"] == "held"

    def test_a_library_s_own_libraries_count(self):
        self.write("outer.c", "double inner(double); double outer(double x) { return inner(x); }")
        self.write("a.c", "double outer(double); double f(double x) { return outer(x); }")
        for term, is_odd in [(1, True), (2, False)]:
            self.write("inner.c", f"double inner(double x) {{ return x + {term} - 1; }}")
            self.tool("cc", "-shared", "-fPIC", "inner.c", "-o", "libinner.so")
            os.utime(self.folder / "libinner.so", (1, 1))
            if is_odd:
                self.tool("cc", "-shared", "-fPIC", "outer.c", "-o", "libouter.so", "-L.", "-linner",
                          "-Wl,-rpath,$ORIGIN")
            self.assertEqual(self.is_odd("-L", ".", "-l", "outer"), is_odd)
        self.assertEqual(self.report_and_hits("check", "a.c", "-L", ".", "-l", "outer")[1], 1)

    def test_a_file_that_the_function_reads_counts(self):
        self.write("a.c", """#include <stdio.h>
            double f(double x) { FILE *file = fopen("term.txt", "r");
              int term = fgetc(file) - '0'; fclose(file); return x + term; }""")
        for term, is_odd in [("0", True), ("1", False)]:
            self.write("term.txt", term)
            self.assertEqual(self.is_odd(), is_odd)

    def test_the_environment_counts(self):
        self.write("a.c", '#include <stdlib.h>\ndouble f(double x) { return x + atoi(getenv("TERM_OF_F")); }')
        for term, is_odd in [("0", True), ("1", False)]:
            self.environment["TERM_OF_F"] = term
            self.assertEqual(self.is_odd(), is_odd)
