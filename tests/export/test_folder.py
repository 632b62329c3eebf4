"""`export -o DIR/`"""

import difflib
import re
import shutil

from tests.cli.program import CUBE, ROOT, ProgramTest

SHAPES_HEADER = """\
#pragma once
namespace geo {
struct Point { double x, y; };
double length(const Point& p);
void twice(int& a);
inline float half(float x) { return x / 2; }
class Mean { public: void add(double x); double value() const; private: double sum_ = 0; int n_ = 0; };
}
"""
SHAPES = """\
#include "shapes.hpp"
#include <cmath>
double geo::length(const Point& p) { return std::hypot(p.x, p.y); }
void geo::twice(int& a) { a *= 2; }
void geo::Mean::add(double x) { sum_ += x; ++n_; }
double geo::Mean::value() const { return sum_ / n_; }
"""
BUILD = """\
cmake_minimum_required(VERSION 3.20)
project(signals C CXX)
file(GLOB sources src/*)
add_library(signals ${sources})
target_include_directories(signals PUBLIC include)
add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-Wall$<SEMICOLON>-Wextra$<SEMICOLON>-Werror>)
enable_testing()
include(tests/metarel_tests.cmake)
metarel_add_exported_tests(signals_tests signals)
"""


class Folder(ProgramTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(ROOT / "examples/project", self.folder, dirs_exist_ok=True)

    def export(self, *flags):
        return self.metarel("export", "src", *flags, "-o", "tests/", "--", "-Iinclude")

    def files(self):
        return {path.name: path.read_text() for path in (self.folder / "tests").iterdir()}

    def test_its_tests_are_short_use_the_real_header_and_catch_a_fault(self):
        self.export()
        files = self.files()
        self.assertEqual(sorted(files), ["level_test.cpp", "metarel_tests.cmake", "metarel_tests.h", "sums_test.cpp"])
        level = files["level_test.cpp"]
        self.assertIn('#include "../include/signals.h"', level)
        self.assertIn("EXPECT_HOLDS(rms, rms(k * x) == k * rms(x));", level)
        self.assertNotIn("__asm__", level)
        self.assertLess(level[:level.index("\nTEST(")].count("\n"), 20)
        tests = re.findall(r"^TEST\(.*?^}\n", level, re.M | re.S)
        self.assertLess("".join(tests).count("\n") / len(tests), 6.5)

        self.tool("clang++-19", "-std=c++14", "-Wall", "-Wextra", "-Werror", "-c", "tests/level_test.cpp", "tests/sums_test.cpp")
        for code in (0, 1):
            self.tool("cc", "-c", "-Iinclude", "src/level.c", "src/sums.c")
            self.tool("c++", "level_test.o", "sums_test.o", "level.o", "sums.o", "-lgtest", "-lgtest_main", "-pthread")
            output = self.tool("./a.out", code=code)
            self.write("src/level.c", self.read("src/level.c").replace("sqrt(", "("))
        self.assertIn("rms(k * x) == k * rms(x) is broken", output)

    def test_cmake_builds_objects_static_functions_and_what_cpp_cannot_declare(self):
        (self.folder / "metarel.toml").unlink()
        shutil.rmtree(self.folder / "src")
        self.write("include/shapes.hpp", SHAPES_HEADER)
        self.write("src/shapes.cpp", SHAPES)
        self.write("src/odd.c", "static double helper(double x) { return 3 * x; }\n"
                                "double new(double sa_handler) { return helper(sa_handler); }\n")
        self.write("CMakeLists.txt", BUILD)
        self.assertIn("odd_test.cpp names your functions by their symbols", self.export("include").stderr)
        self.tool("cmake", "-G", "Ninja", "-B", "build")
        self.tool("cmake", "--build", "build")
        output = self.tool("build/signals_tests")
        self.assertNotIn("SKIPPED", output)
        for suite in ["geo_length", "geo_twice", "geo_half", "geo_Mean_value", "helper", "new"]:
            self.assertIn(f"OK ] {suite}.", output)

    def test_a_second_export_only_adds_what_is_new(self):
        self.export()
        before = self.files()
        self.write("src/sums.c", CUBE + self.read("src/sums.c"))
        self.export()
        after = self.files()
        self.assertEqual([name for name in before if before[name] != after[name]], ["sums_test.cpp"])
        changes = difflib.ndiff(*(files["sums_test.cpp"].splitlines()[1:] for files in (before, after)))
        self.assertEqual([line for line in changes if line.startswith("- ")], [])

    def test_an_edited_file_is_kept_and_line_ends_are_no_edit(self):
        self.export()
        level, sums = (self.folder / "tests" / f"{name}_test.cpp" for name in ("level", "sums"))
        level.write_text(level.read_text() + "// Mine\n")
        sums.write_bytes(sums.read_bytes().replace(b"\n", b"\r\n"))
        mine = level.read_text()
        self.assertNotIn("stays as it is", self.export().stderr)
        self.assertIn("level_test.cpp stays as it is", self.export("--no-laws").stderr)
        self.assertEqual(level.read_text(), mine)
        self.assertNotIn("mr::proposed", sums.read_text())

    def test_a_file_of_the_user_and_a_namesake_s_are_kept(self):
        self.write("tests/level_test.cpp", "// Mine\n")
        self.write("src/more/sums.c", CUBE)
        self.assertIn("level_test.cpp stays as it is", self.export().stderr)
        files = self.files()
        self.assertEqual(files["level_test.cpp"], "// Mine\n")
        self.assertEqual(len([name for name in files if name.endswith("sums_test.cpp")]), 2)
        self.metarel("export", "src/sums.c", "-o", "tests", "--", "-Iinclude")
        self.assertIn("TEST(cube,", "".join(self.files().values()))
