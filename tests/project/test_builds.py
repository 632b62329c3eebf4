import json
import os

from ..cli.program import CUBE, function_named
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


class TwoTargets(ProjectTest):
    """Their sources share a folder, and each has its own FACTOR."""

    FORMULAS = {"a": "2*x", "b": "3*x", "c": "2*x", "d": "6*x"}

    def setUp(self):
        super().setUp()
        self.write("src/a.c", scaling("a", "FACTOR"))
        self.write("src/b.c", scaling("b", "FACTOR"))
        self.write("src/c.c", scaling("c", "FACTOR"))
        self.write("src/d.c", "double b(double);\ndouble d(double x) { return 2 * b(x); }\n")

    def cmake(self, *options, more=""):
        self.write("CMakeLists.txt", """\
cmake_minimum_required(VERSION 3.20)
project(sample C)
add_library(one src/a.c src/c.c)
target_compile_definitions(one PRIVATE FACTOR=2)
add_library(two SHARED src/b.c src/d.c)
target_compile_definitions(two PRIVATE FACTOR=3)
""" + more)
        self.tool("cmake", "-B", "build", "-G", "Ninja", "-DCMAKE_C_COMPILER_WORKS=ON", *options)

    def assert_own_flags(self):
        for inputs, names in [([], "abcd"), (["src"], "abcd"), (["src/a.c", "src/b.c"], "ab"),
                              (["src/d.c"], "d")]:
            with self.subTest(inputs):
                self.lists(["-p", "build", *inputs], names)
                self.computes(["-p", "build", *inputs], {name: self.FORMULAS[name] for name in names})

    def test_a_unity_build_of_cmake(self):
        self.cmake("-DCMAKE_EXPORT_COMPILE_COMMANDS=ON", "-DCMAKE_UNITY_BUILD=ON",
                   more="set_target_properties(two PROPERTIES UNITY_BUILD_UNIQUE_ID UNITY_ID)\n")
        self.assert_own_flags()

        # Each now counts on the source before it.
        self.write("src/a.c", "typedef double real;\n" + scaling("a", "FACTOR"))
        self.write("src/c.c", "real c(real x) { return FACTOR * x; }\n")
        self.write("src/b.c", scaling("helper", "FACTOR", "static ") + scaling("b", "FACTOR"))
        self.write("src/d.c", "double d(double x) { return 2 * helper(x); }\n")
        self.lists(["-p", "build", "src/c.c", "src/d.c"], "cd")
        self.computes(["-p", "build", "src/c.c", "src/d.c"], {"c": "2*x", "d": "6*x"})

    def test_a_unity_build_of_meson(self):
        self.write("meson.build", """\
project('sample', 'c')
library('one', 'src/a.c', 'src/c.c', c_args: '-DFACTOR=2')
library('two', 'src/b.c', 'src/d.c', c_args: '-DFACTOR=3')
""")
        self.tool("meson", "setup", "--unity=on", "build")
        self.computes(["-p", "build", "src"], self.FORMULAS)

    def test_every_step_that_ninja_lists(self):
        self.write("template.c", "@not C@\n")
        self.cmake("-DCMAKE_C_CLANG_TIDY=clang-tidy;-checks=*", "-DCMAKE_C_COMPILER_LAUNCHER=env;A=1", more="""\
add_custom_command(OUTPUT copy.c COMMAND gzip -c ../template.c > copy.c DEPENDS template.c)
add_custom_target(generated DEPENDS copy.c)
""")
        self.write("build/compile_commands.json", self.tool("ninja", "-C", "build", "-t", "compdb"))
        self.lists(["-p", "build"], "abcd")
        self.computes(["-p", "build"], self.FORMULAS)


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

    def test_a_target_that_clang_lacks_is_predicted(self):
        self.write("a.c", "#include <math.h>\n" + CUBE)
        for target, flags in [("xtensa-esp32-elf", "-mlongcalls"), ("tricore-elf", "-mcpu=tc39xx"),
                              ("sh4-linux-gnu", "")]:
            with self.subTest(target):
                build = self.database({"file": "a.c", "command": f"/opt/bin/{target}-gcc {flags} -c a.c"})
                cube = function_named(self.lists(build, ["cube"]), "cube")
                self.assertEqual(cube["status"], "not-run")
                self.assertIn(target, cube["reason"])
                self.assertIn("negative.negates", [r["id"] for r in cube["relations"] if r["predicted"]])
        self.computes(self.database({"file": "a.c", "command": "musl-gcc -c a.c"}), {"cube": "x^3"})

    def test_the_value_of_an_option_is_no_input(self):
        self.write("third/llama.cpp/factor.h", "#define FACTOR 3\n")
        self.write("a.c", '#include "factor.h"\n' + scaling("scaled", "FACTOR"))
        for option in ["-isystem", "-iquote", "-idirafter", "--include-directory",
                       "-Xclang -isystem -Xclang", "-iprefix ./ -iwithprefix"]:
            with self.subTest(option):
                build = self.database({"file": "a.c", "command": f"cc {option} third/llama.cpp -c a.c"})
                self.computes(build, {"scaled": "3*x"})

    def test_a_command_for_a_shell(self):
        self.write("sub/include/factor.h", "#define FACTOR 3\n")
        self.write("sub/a.c", "#include <factor.h>\n" + scaling("scaled", "FACTOR"))
        command = "mkdir -p out && cd sub && cc -Iinclude -c a.c 2> log && cc -DFACTOR=0 other.c"
        self.computes(self.database({"file": "sub/a.c", "command": command}), {"scaled": "3*x"})

    def test_a_header_that_needs_its_includer_is_passed_over_unless_it_is_named(self):
        self.write("src/a.c", CUBE)
        self.write("src/part.h", "static inline real twice(real x) { return 2 * x; }\n")
        self.write("src/whole.h", scaling("thrice", 3, "static inline "))
        self.write("other/b.c", 'typedef double real;\n#include "../src/part.h"\n')
        build = self.compiling("src/a.c", "other/b.c")
        self.lists([*build, "src"], ["cube", "thrice"])
        self.assertIn("Passed over src/part.h", self.metarel("predict", *build, "src").stderr)
        self.assertIn("unknown type name 'real'", self.error_of(*build, "src/part.h"))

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
