from ..cli.program import function_named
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
