import json
import os

from ..cli.program import CUBE
from .project_test import ProjectTest, caller, scaling

GCC_ONLY = ["-fno-var-tracking-assignments", "-fconserve-stack", "-fipa-pta", "-Wlogical-op",
            "-mindirect-branch=thunk-inline", "-fno-tree-loop-distribute-patterns",
            "--param=max-inline-insns-single=10", "-fcf-protection=none"]
FORMULAS = {"outer": "3*x", "inner": "3*x", "geo::twice": "2*x"}


class BuildSystems(ProjectTest):
    """Each build defines FACTOR, names include/ and has flags that only gcc knows."""

    def setUp(self):
        super().setUp()
        self.write("include/inner.h", "double inner(double x);\n")
        self.write("src/outer.c", '#include "inner.h"\ndouble outer(double x) { return inner(x); }\n')
        self.write("src/in ner.c", '#include "inner.h"\n' + scaling("inner", "FACTOR"))
        self.write("src/geo.cpp", "namespace geo {\n" + scaling("twice", 2) + "}\n")

    def test_cmake(self):
        self.write("CMakeLists.txt", f"""\
cmake_minimum_required(VERSION 3.20)
project(sample C CXX)
add_compile_options({" ".join(GCC_ONLY)})
add_compile_definitions("FACTOR=(1 + 2)")
include_directories(include)
foreach(kind STATIC SHARED)
  add_library(sample_${{kind}} ${{kind}} src/outer.c "src/in ner.c" src/geo.cpp)
  target_precompile_headers(sample_${{kind}} PRIVATE <math.h>)
endforeach()
""")
        self.tool("cmake", "-B", "build", "-G", "Ninja", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON",
                  "-DCMAKE_BUILD_TYPE=Release")
        self.computes(["-p", "build"], FORMULAS)
        self.lists(["-p", "build"], FORMULAS)

    def test_meson(self):
        self.write("meson.build", f"""\
project('sample', 'c', 'cpp', default_options: ['c_std=c11', 'cpp_std=c++17', 'werror=true'])
both_libraries('sample', 'src/outer.c', 'src/in ner.c', 'src/geo.cpp',
  include_directories: 'include', c_args: ['-DFACTOR=(1 + 2)'] + {GCC_ONLY})
""")
        self.tool("meson", "setup", "build")
        self.computes(["-p", "build"], FORMULAS)

    def test_bear(self):
        self.write("compile.sh", f"gcc -O2 -Iinclude '-DFACTOR=(1 + 2)' {' '.join(GCC_ONLY)} -c src/*.c\n"
                                 "cd src && g++ -MD -MF geo.d -c geo.cpp\n")
        self.tool("bear", "--", "sh", "compile.sh")
        self.computes(["-p", "."], FORMULAS)


class Databases(ProjectTest):
    def database(self, *entries):
        self.write("build/compile_commands.json",
                   json.dumps([{"directory": str(self.folder), **entry} for entry in entries]))
        return ["-p", "build"]

    def compiling(self, *files):
        return self.database(*({"file": file, "command": f"cc -c {file}"} for file in files))

    def test_both_forms_and_response_files(self):
        for name in "abc":
            self.write(f"{name}.c", scaling(name, "FACTOR"))
        self.write("flags.rsp", '-DFACTOR="(2 + 2)"\n')
        build = self.database(
            {"file": "a.c", "command": r'ccache /usr/bin/gcc -DFACTOR=sizeof\(\"a\"\) -c a.c -o a.o'},
            {"file": "../b.c", "directory": str(self.folder / "build"),
             "arguments": ["cc", "-D", "FACTOR=(1 + 2)", "-c", "../b.c"]},
            {"file": "c.c", "command": "cc @flags.rsp c.c libunbuilt.a"},
            {"file": "start.S", "command": "cc -c start.S"})
        self.computes(build, {"a": "2*x", "b": "3*x", "c": "4*x"})
        self.assertEqual(os.listdir(self.folder / "build"), ["compile_commands.json"])

    def test_a_named_file_is_reported_alone_and_calls_into_the_build(self):
        self.write("a.c", caller("outer", "middle"))
        self.write("b.c", "extern double factor;\ndouble middle(double x) { return factor * x; }\n")
        self.write("c.c", "double factor = 3;\n")
        self.write("broken.c", "syntax error")
        arguments = ["a.c", *self.compiling("a.c", "b.c", "c.c", "broken.c")]
        self.lists(arguments, ["outer"])
        self.computes(arguments, {"outer": "3*x"})

    def test_a_header_takes_the_flags_of_the_nearest_source(self):
        self.write("a.c", CUBE)
        self.write("scale.h", scaling("scaled", "FACTOR", "static inline "))
        self.computes(["scale.h", *self.database({"file": "a.c", "command": "cc -DFACTOR=5 -c a.c"})],
                      {"scaled": "5*x"})

    def test_a_file_that_is_compiled_in_two_ways_gives_both(self):
        self.write("a.c", "REAL NAME(REAL x) { return 2 * x; }\n")
        self.lists(self.database({"file": "a.c", "command": "cc -DREAL=float -DNAME=sscal -c a.c"},
                                 {"file": "a.c", "command": "cc -DREAL=double -DNAME=dscal -c a.c"}),
                   ["sscal", "dscal"])

    def test_the_command_line_wins_over_the_build(self):
        self.write("a.c", scaling("scaled", "FACTOR"))
        build = self.database({"file": "a.c", "command": "cc -DFACTOR=2 -c a.c"})
        self.computes([*build, "--", "-DFACTOR=3"], {"scaled": "3*x"})

    def test_a_cross_compiler_means_another_target(self):
        self.write("a.c", "#include <math.h>\n" + CUBE)
        command = "arm-none-eabi-gcc -mcpu=cortex-m4 -mthumb -mfloat-abi=hard --specs=nano.specs -c a.c"
        (cube,) = self.lists(self.database({"file": "a.c", "command": command}), ["cube"])["functions"]
        self.assertEqual(cube["status"], "not-run")
        self.assertIn("arm-none-eabi", cube["reason"])
        self.computes(["-p", "build", "--", "--target=x86_64-linux-gnu"], {"cube": "x^3"})

    def test_a_file_that_is_gone_costs_only_itself(self):
        self.write("a.c", CUBE)
        report = self.lists(self.compiling("a.c", "gone.c"), ["cube"], code=2)
        self.assertEqual([error["file"] for error in report["errors"]], ["gone.c"])

    def test_a_missing_or_malformed_database_is_explained(self):
        self.refuses(["predict", "-p", "build"], "CMAKE_EXPORT_COMPILE_COMMANDS")
        for text, cause in [("[{", "not a compilation database"), ("{}", "not a list"),
                            ('[{"file": "a.c"}]', "entry 1"), ("[" * 100_000, "nested")]:
            self.write("build/compile_commands.json", text)
            self.refuses(["predict", "-p", "build"], cause)
        self.refuses(["predict", *self.database()], "lists no C or C++ file", code=3)
