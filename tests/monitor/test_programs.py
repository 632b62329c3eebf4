"""`monitor` builds programs as users have them, and leaves their behaviour as it is."""

import json
import os
import signal

from tests.cli.program import TOTAL, function_named
from tests.monitor.monitor_test import MonitorTest, suspects_in

CALLS_TOTAL = "#include <stdio.h>\n#include <stdlib.h>\n" + TOTAL + """
int main(void) { double x[] = {1, 2, 4}; printf("%g\\n", total(x, 3)); fflush(stdout); ENDING; }
"""
PROJECT = """\
cmake_minimum_required(VERSION 3.20)
project(sums C CXX)
add_library(sums sum.c)
target_compile_definitions(sums PRIVATE LIMIT=300)
add_executable(tool tool.c)
add_executable(sums_test sums_test.cpp)
"""
SUITE = """\
#include <gtest/gtest.h>
#include <vector>
extern "C" double sum(const double *x, int n);
TEST(Sum, IsPositive) {
  std::vector<double> x(2000);
  for (size_t i = 0; i < x.size(); ++i) x[i] = i % 13 + 0.1;
  EXPECT_GT(sum(x.data(), x.size()), 0);
}
"""


class Programs(MonitorTest):
    def test_output_files_and_state_are_those_of_a_plain_run(self):
        self.take("effects.c")
        words = ["--size", "", "-x y", "--json=1"]
        expected = self.plain_output("effects.c", *words)
        files = {name: (self.folder / name).read_bytes() for name in ("log.txt", "count.bin")}
        (self.folder / "log.txt").unlink()
        report, output = self.monitor("effects.c", *(part for word in words for part in ("--arg", word)))
        self.assertEqual(output, expected)
        self.assertEqual({name: (self.folder / name).read_bytes() for name in files}, files)
        for name in ("counted_sum", "logged_sum", "double_all"):
            self.assertEqual(function_named(report, name)["largest_call"], 2430)
        self.assertEqual(list(self.temporary.iterdir()), [])

    def test_threads(self):
        self.take("threads.cpp")
        report, output = self.monitor("threads.cpp", code=1)
        self.assertEqual(output, self.plain_output("threads.cpp"))
        self.assertEqual(suspects_in(report), {"mean"})
        self.assertIn("held", [r["verdict"] for r in function_named(report, "scaled_total")["relations"]])

    def test_each_way_to_pass_numbers_is_recorded_as_it_is(self):
        self.take("shapes.cpp")
        expected = {
            "Vec::dot": {"this": [1, 2, 3], "other": [4, 5, 6]},
            "Gain::apply": {"x": [1, 2, 3, 4, 5], "n": 5},
            "by_span": {"x": [7, 8, -9]},
            "by_iterators": {"first": [2, 3, 4]},
            "by_value": {"x": [0.5, 1.5]},
            "by_rows": {"m": [[1, 2, 3], [4, 5, 6]]},
            "by_struct": {"series.values": [1, 2, 3, 4], "series.count": 4},
            "by_stride": {"x": [1, 3, 5], "n": 3, "incx": 2},
            "by_table": {"m": [[1, 2, 3], [4, 5, 6.5]], "rows": 2, "cols": 3},
            "by_registers": {"a": [1, 2], "b": [3, 4], "flips": 1},
            "by_memory": {"a": [1, 2, 3], "k": "0.1"},
            "into_output": {"x": [1, 2, 3, 4, 5, 6.5], "n": 6},
        }
        for level in ("-O0", "-O3"):
            _, output = self.monitor("shapes.cpp", "--save-inputs", "in.json", "--", "-std=c++20", level)
            self.assertEqual(output, "2894.800 21.5\n")
            saved = {one["name"]: one["calls"][0] for one in json.loads(self.read("in.json"))["functions"]}
            self.assertEqual({name: saved.get(name) for name in expected}, expected)

    def test_a_wrong_guess_at_a_length_does_the_program_no_harm(self):
        self.write("a.c", """#include <sys/mman.h>
            int count_until_zero(const int *x, int n) { int i = 0; while (i < n && x[i] != 0) i++; return i; }
            int main(void) {
              int *page = mmap(0, 8192, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
              mprotect(page + 1024, 4096, PROT_NONE);
              return count_until_zero(page, 2000) + count_until_zero(page, 2000000000);
            }""")
        report, _ = self.monitor("a.c", code=3)
        self.assertEqual(report["errors"], [])

    def test_an_existing_test_program_from_a_build(self):
        self.write("CMakeLists.txt", PROJECT)
        self.write("sum.c", "double sum(const double *x, int n) { double s = 0; for (int i = 0; i < n; i++) s += i == LIMIT * 5 ? 0 : x[i]; return s; }\n")
        self.write("tool.c", "int main(void) { return 1; }\n")
        self.write("sums_test.cpp", SUITE)
        self.tool("cmake", "-B", "build", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON")
        report, output = self.monitor("-p", "build", "sums_test.cpp", "-l", "gtest_main", "-l", "gtest", code=1)
        self.assertIn("[  PASSED  ] 1 test.", output)
        self.assertEqual(suspects_in(report), {"sum"})

    def test_a_program_that_fails_is_reported_as_such(self):
        self.write("a.c", CALLS_TOTAL)
        for ending, phrase in (("return 7", "exited with code 7"), ("abort()", "signal 6")):
            report, output = self.monitor("a.c", "--", f"-DENDING={ending}", code=2)
            self.assertEqual(output, "7\n")
            self.assertIn(phrase, report["errors"][0]["message"])
            self.assertEqual(function_named(report, "total")["real_calls"], 1)

    def test_an_interrupt_ends_the_program_and_keeps_its_calls(self):
        self.write("a.c", "#include <unistd.h>\n" + CALLS_TOTAL)
        with self.start("monitor", "a.c", "--", "-DENDING=pause()", start_new_session=True,
                        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as process:
            self.assertEqual(process.stdout.readline(), "7\n")
            os.killpg(process.pid, signal.SIGINT)
            self.assertIn("1 real call", process.communicate()[1])
        self.assertEqual(process.returncode, 2)

    def test_json_on_standard_output_stands_alone_and_rate_zero_only_runs(self):
        self.write("a.c", CALLS_TOTAL)
        self.assertEqual(self.report("monitor", "a.c", "--", "-DENDING=")["command"], "monitor")
        run = self.metarel("monitor", "a.c", "--rate", "0", "--", "-DENDING=")
        self.assertEqual((run.stdout, run.stderr), ("7\n", ""))

    def test_what_is_no_program_is_refused_with_the_remedy(self):
        self.write("total.c", TOTAL)
        self.write("one.c", "double absent(double); int main(void) { return absent(1); }\n")
        self.write("two.c", "int main(void) { return 0; }\n")
        self.write("broken.c", "int f(void) { return }\n")
        self.refuses(["monitor", "total.c"], "no input defines main")
        self.refuses(["monitor", "one.c", "two.c"], "2 files define main: one.c, two.c")
        self.refuses(["monitor", "one.c"], "undefined reference to `absent'", "-l")
        self.refuses(["monitor", "two.c", "broken.c"], "does not compile")
        self.refuses(["monitor", "two.c", "total.c"], "no call of it was seen", code=3)
