import json

from ..cli.program import function_named, names_in
from .project_test import ProjectTest, caller, scaling


class Calls(ProjectTest):
    def test_a_call_into_another_file_is_run_and_is_in_the_graph(self):
        self.write("a.c", caller("outer", "middle"))
        self.write("b.c", "extern double factor;\ndouble middle(double x) { return factor * x; }\n")
        self.write("c.c", "double factor = 3;\n")
        self.computes(["."], {"outer": "3*x"})
        (graph,) = self.report("graph", ".", "--function", "outer")["functions"]
        self.assertNotIn("middle", [node.get("callee") for node in graph["nodes"]])

    def test_cpp_calls_c(self):
        self.write("a.cpp", 'extern "C" ' + caller("outer", "thrice"))
        self.computes(["a.cpp", self.write("b.c", scaling("thrice", 3))], {"outer": "3*x"})

    def test_static_functions_of_one_name_stay_apart(self):
        for name, factor in [("a", 2), ("b", 3)]:
            self.write(f"{name}.c", scaling("helper", factor, "static ")
                       + f"double {name}(double x) {{ return helper(x); }}\n")
        self.write("c.c", "double a(double), b(double);\n" + scaling("helper", 7)
                   + "double both(double x) { return a(x) + b(x) + helper(x); }\n")
        self.computes(["."], {"a.c:helper": "2*x", "b.c:helper": "3*x", "c.c:helper": "7*x",
                              "both": "12*x"})

    def test_each_program_gets_the_nearest_definition(self):
        for name, factor in [("one", 2), ("two", 3)]:
            self.write(f"{name}/main.c", caller("run", "step") + "int main(void) { return run(0); }\n")
            self.write(f"{name}/step.c", scaling("step", factor))
        self.computes(["."], {"one/main.c:run": "2*x", "two/main.c:run": "3*x"})
        mains = self.report("predict", ".", "--function", "main", code=3)["functions"]
        self.assertEqual([main["status"] for main in mains], ["skipped", "skipped"])

    def test_a_strong_definition_wins_over_a_weak_one(self):
        self.write("a.c", caller("outer", "hook"))
        self.write("b.c", scaling("hook", 2, "__attribute__((weak)) "))
        self.write("c.c", scaling("hook", 3))
        self.computes(["."], {"outer": "3*x", "b.c:hook": "2*x"})

    def test_the_users_definition_wins_over_the_maths_library(self):
        self.write("a.c", scaling("sin", 2) + scaling("fabs", 3) + scaling("floor", 4))
        self.write("b.c", "#include <math.h>\n"
                          "double all(double x) { return sin(x) + fabs(x) + floor(x) + cos(0); }\n")
        self.computes(["."], {"sin": "2*x", "fabs": "3*x", "all": "9*x + 1"})

    def test_constructors_run_first_and_in_order(self):
        self.write("a.cpp", "extern double base;\nstatic double factor = base + 1;\n"
                   + scaling("scaled", "factor"))
        self.write("b.c", "double base;\n"
                          "__attribute__((constructor)) static void start(void) { base = 2; }\n")
        self.computes(["."], {"scaled": "3*x"})

    def test_an_unresolved_symbol_costs_only_the_calls_that_reach_it(self):
        self.write("a.c", caller("lost", "absent") + scaling("whole", 2)
                   + "double mostly(double x) { return x == 1e99 ? absent(x) : 3 * x; }\n")
        self.computes(["a.c"], {"whole": "2*x", "mostly": "3*x"})
        lost = function_named(self.report("check", "a.c"), "lost")
        self.assertEqual(lost["status"], "not-run")
        self.assertIn("absent", lost["reason"])

    def test_a_file_that_is_read_in_parts_links_both_ways(self):
        start = "__attribute__((constructor)) static void start(void) {}\n"
        # With these, the file's last constant is its list of constructors, which linking replaces.
        numbers = "".join(f"int n{number} = {number};\n" for number in range(1, 9))
        self.write("a.c", numbers + start + caller("outer", "middle")
                   + "".join(f"void idle{index}(void) {{}}\n" for index in range(300))
                   + scaling("inner", 3))
        self.write("b.c", start + caller("middle", "inner"))
        self.computes(["."], {"outer": "3*x", "middle": "3*x"})


class BuildTest(ProjectTest):
    def build(self, *sources):
        self.write("compile_commands.json", json.dumps([
            {"directory": str(self.folder), "file": source,
             "arguments": ["cc", "-I", "include", "-c", source]} for source in sources]))


class DefinitionsInHeaders(BuildTest):
    HEADER = "double thrice(double);\n#ifdef EMIT\n" + scaling("thrice", 3) + "#endif\n"

    def setUp(self):
        super().setUp()
        self.write("include/lib/thrice.h", self.HEADER)
        self.write("include/lib/all.h", '#include "thrice.h"\n')
        self.write("a.c", "#include <lib/all.h>\ndouble outer(double x) { return thrice(x); }\n")
        self.users = [self.write(f"user{index}.c", "#include <lib/all.h>\n" + scaling(f"f{index}", 2))
                      for index in range(3)]

    def test_of_all_that_include_it_only_the_source_that_defines_it_is_compiled(self):
        self.build("a.c", *self.users, self.write("z.c", "#define EMIT\n#include <lib/all.h>\n"))
        self.write("counting-clang", '#!/bin/sh\necho >> calls\nexec clang-19 "$@"\n')
        (self.folder / "counting-clang").chmod(0o755)
        self.environment["METAREL_CLANG"] = "./counting-clang"
        self.assertEqual(names_in(self.computes(["-p", ".", "a.c"], {"outer": "3*x"})), ["outer"])
        self.assertEqual(self.read("calls"), "\n" * 2)

    def test_a_name_that_a_macro_pastes_is_found_at_once(self):
        self.write("a.c", "double stats_real_mean(double);\ndouble outer(double x) { return stats_real_mean(x); }\n")
        for name, factor in [("an", 2), ("mean", 3), ("wmean", 4)]:
            self.write(f"{name}.inc", scaling(f"JOIN(stats, {name})", factor))
            self.write(f"{name}.c", f'#define JOIN(a, b) a##_real_##b\n#include "{name}.inc"\n')
        self.build("a.c", "an.c", "mean.c", "wmean.c")
        self.count_compilations()
        self.computes(["-p", ".", "a.c"], {"outer": "3*x"})
        self.assertEqual(self.read("calls"), "\n" * 2)

    def test_the_search_goes_on_to_a_source_that_does_not_show_it(self):
        self.write("include/emit.h", "#define EMIT\n")
        self.write("z.c", "#include <emit.h>\n#include <lib/all.h>\n" + scaling("other", 2))
        self.build("a.c", *self.users, "z.c")
        self.computes(["-p", ".", "a.c"], {"outer": "3*x"})

    def test_variables_and_what_macros_define_are_found_too(self):
        self.write("include/lib/thrice.h", "extern double factor;\ndouble thrice(double);\n"
                                           "#ifdef EMIT\ndouble factor = 3;\n#endif\n")
        self.write("include/make.h", "#define NAME(end) thr##end\n" + scaling("NAME(ice)", "factor"))
        self.write("y.c", "#define EMIT\n#include <lib/all.h>\n" + scaling("other", 2))
        self.write("z.c", "#include <lib/all.h>\n#include <make.h>\n")
        self.build("a.c", *self.users, "y.c", "z.c")
        self.computes(["-p", ".", "a.c"], {"outer": "3*x"})


class ExportedTests(BuildTest):
    def test_a_build_is_analysed_without_them_unless_they_are_named(self):
        self.metarel("export", self.write("a.c", scaling("twice", 2)), "-o", "a_test.cpp")
        # Only its head, as GoogleTest is slow to compile.
        self.write("a_test.cpp", self.read("a_test.cpp").split("#include")[0] + scaling("helper", 3))
        self.build("a.c", "a_test.cpp")
        self.lists(["-p", "."], ["twice"])
        self.lists(["-p", ".", "."], ["twice"])
        self.lists(["-p", ".", "a_test.cpp"], ["helper"])
        self.build(self.write("unity.cpp", '#include "a.c"\n#include "a_test.cpp"\n'))
        self.lists(["-p", "."], ["twice"])


class Libraries(ProjectTest):
    def setUp(self):
        super().setUp()
        self.write("a.c", caller("outer", "thrice"))
        self.tool("gcc", "-fPIC", "-c", self.write("my libs/thrice.c", scaling("thrice", 3)))

    def test_shared(self):
        self.tool("gcc", "-shared", "thrice.o", "-o", "my libs/libthrice.so")
        self.computes(["a.c", "-L", "my libs", "-lthrice", "-lm"], {"outer": "3*x"})
        self.computes(["a.c", "--", "-Lmy libs", "-l", "thrice"], {"outer": "3*x"})

    def test_static(self):
        self.tool("ar", "rcs", "my libs/libthrice.a", "thrice.o")
        self.computes(["a.c", "-L", "my libs", "-l", "thrice"], {"outer": "3*x"})

    def test_a_missing_one_is_named(self):
        self.refuses(["check", "a.c", "-lthrice"], "-lthrice", "-L")

    def test_a_linker_script_is_followed(self):
        self.write("a.c", "double thrice(double), twice(double), half(double);\n"
                          "double outer(double x) { return thrice(x) + twice(x) + half(x); }\n")
        self.tool("gcc", "-shared", "thrice.o", "-o", "my libs/libthrice.so.1")
        for name, factor, archive in [("twice", 2, "my libs/libtwice.a"), ("half", 0.5, "far/half.a")]:
            self.tool("gcc", "-fPIC", "-c", self.write(f"far/{name}.c", scaling(name, factor)))
            self.tool("ar", "rcs", archive, f"{name}.o")
        self.write("my libs/libinner.a", f'SEARCH_DIR("{self.folder}/far");\r\nINPUT("half.a", -ltwice)')
        self.write("my libs/liball.so", "/* GNU ld script: INPUT(nothing) */\nOUTPUT_FORMAT(elf64-x86-64)\n"
                                        "GROUP ( libthrice.so.1 -lm AS_NEEDED ( -linner ) )\n")
        self.computes(["a.c", "-L", "my libs", "-lall"], {"outer": "5.5*x"})

    def test_a_linker_script_that_leads_nowhere_is_named(self):
        for text, cause in [("INPUT(libgone.so.2)", "libgone.so.2"), ("INPUT(-lall)", "back to itself")]:
            self.write("my libs/liball.so", text)
            self.refuses(["check", "a.c", "-L", "my libs", "-lall"], "liball.so", cause)
