import json

from ..cli.program import CUBE, FAULTY_MAXIMUM, SMALL, TOTAL, ProgramTest, function_named, names_in, relation_of


class ConfiguredTest(ProgramTest):
    def check(self, source, settings, code=0):
        self.write("metarel.toml", settings)
        return self.report("check", self.write("a.c", source), code=code)


class Parameters(ConfiguredTest):
    """The functions abort where a key is not obeyed, or the relation holds only where it is."""

    def assert_holds(self, source, parameters, relation, *keys):
        settings = ('[function.g]\naccept = "*"\n[function.g.parameters]\n{}\n'
                    '[[relation]]\nid = "own"\nfunction = "g"\nholds = "{}"\n{}\n')
        report = self.check("#include <stdlib.h>\n" + source,
                            settings.format(parameters, relation, "\n".join(keys)))
        function = function_named(report, "g")
        self.assertEqual((function["reason"], function["may_abort"], function["incidents"]), (None, False, []))
        self.assertEqual(relation_of(report, "g", "own")["verdict"], "held")
        return {variable["name"]: variable for variable in function["variables"]}

    def test_range(self):
        self.assert_holds("double g(double x) { return x >= 2 && x <= 3 ? x : 0; }",
                          "x = { range = [2, 3] }", "f(x) == x")

    def test_value_and_values(self):
        self.assert_holds("double g(double x, double by, int mode) { return mode == 4 || mode == 9 ? x * by : 0; }",
                          "by = { value = 2.5 }\nmode = { values = [4, 9] }", "f(x) == 2.5 * x")

    def test_sorted(self):
        source = ("double g(const double *x, int n) {{ for (int i = 1; i < n; i++) if (x[i] {} x[i - 1]) return 0;"
                  " return x[0]; }}")
        self.assert_holds(source.format("<"), "x = { sorted = true }", "f(x + c) == f(x) + c")
        self.assert_holds(source.format("<="), 'x = { sorted = "strictly" }', "f(x + c) == f(x) + c")

    def test_length(self):
        variables = self.assert_holds(
            "double g(const double *x, int n) { volatile int last = 2 * n; return x[0] + x[last]; }",
            'x = { length = "2*n + 1" }', "f(reverse(x)) == f(x)")
        self.assertEqual(variables["n"]["role"], "length")

    def test_stride(self):
        self.assert_holds(
            "double g(const double *x, int a, int b) { volatile int last = (a - 1) * b; return x[0] + x[last]; }",
            'x = { length = "a", stride = "b" }', "f(reverse(x)) == f(x)")

    def test_rows_and_columns(self):
        self.assert_holds("double g(const double *m) { return m[0] + m[4] + m[8] + m[1] * m[3]; }",
                          "m = { rows = 3, columns = 3 }", "f(transpose(x)) == f(x)")

    def test_type_and_null(self):
        self.assert_holds(
            "float g(const void *x, int n, float (*hook)(float)) { float s = 0;"
            " for (int i = 0; i < n; i++) s += ((const float *)x)[i]; return hook ? hook(s) : s; }",
            'x = { type = "float", length = "n" }\nhook = { null = true }', "f(shuffle(x)) == f(x)")

    def test_role_and_direction(self):
        variables = self.assert_holds(
            "void g(int n, double *work, double *y) { *work = n; *y = 2 * *work; }",
            'n = { role = "data" }\nwork = { role = "scratch" }\ny = { direction = "out" }',
            "f(x) == 2 * x", 'on = "n"', 'of = "y"')
        self.assertEqual([variables[name]["role"] for name in ("n", "work", "y")], ["data", "scratch", "data"])

    def test_a_field_of_a_struct(self):
        self.assert_holds("struct s { double gain, x; };\ndouble g(const struct s *p) { return p->gain * p->x; }",
                          "p.gain = { value = 4 }", "f(x) == 4 * x")

    def test_the_lines_in_a_reason_make_the_function_run(self):
        source = "double g(double x, int (*hook)(void)) { return hook ? hook() : x * x; }\n"
        reason = function_named(self.check(source + CUBE, ""), "g")["reason"]
        mended = self.check(source, reason[reason.index("[function"):])
        self.assertEqual(relation_of(mended, "g", "negative.same")["verdict"], "held")


class Sections(ConfiguredTest):
    def test_tolerance(self):
        source = "double g(double x) { return x > 0 ? 1.0001 * x : x; }\n"
        settings = '[function.g]\nrequire = "negative.negates"\n'
        self.check(source, settings, code=1)
        self.check(source, settings + "tolerance = 1e-3\n")

    def test_an_exact_name_wins_over_a_glob_wherever_it_stands(self):
        report = self.check(SMALL, '[function.mean]\nskip = false\n[function."*"]\nskip = true\n')
        self.assertEqual([function["status"] for function in report["functions"]], ["skipped", "ok", "skipped"])

    def test_a_file_tells_equal_names_apart(self):
        self.write("metarel.toml", '[function."old/*.c:cube"]\nskip = true\n')
        report = self.report("check", self.write("new/a.c", CUBE), self.write("old/a.c", CUBE))
        self.assertEqual([function["status"] for function in report["functions"]], ["ok", "skipped"])

    def test_a_glob_may_name_a_parameter_that_some_lack(self):
        report = self.check(SMALL, '[function."*".parameters]\nn = { range = [2, 5] }\n')
        self.assertEqual({function["status"] for function in report["functions"]}, {"ok"})

    def test_a_selector_names_a_target(self):
        source = "double g(double a, double b) { return a * b * b; }\n"
        self.check(source, '[function.g]\nrequire = ["negative.same on b", "negative.negates on a of return"]\n')
        self.check(source, '[function.g]\nrequire = ["negative.same on a"]\n', code=1)


class Run(ConfiguredTest):
    def test_paths_are_relative_to_the_file_which_is_found_from_below(self):
        self.write("include/factor.h", "#define FACTOR 3\n")
        self.tool("gcc", "-shared", "-fPIC", self.write("lib/k.c", "double k(void) { return 2; }"), "-o", "lib/libk.so")
        self.write("src/a.hpp", '#include "factor.h"\nextern "C" double k();\n'
                                "template <class T> T g(T x) { return FACTOR * k() * x; }\n")
        self.write("metarel.toml", 'format = 1\ncompiler_arguments = ["-Iinclude"]\ninstantiate = ["g<double>"]\n'
                                   'libraries = ["k"]\nlibrary_directories = ["lib"]\n'
                                   '[[relation]]\nid = "own"\nfunction = "g"\nholds = "f(x) == 6 * x"\n')
        self.folder /= "src"
        self.assertEqual(relation_of(self.report("check", "a.hpp"), "g<double>", "own")["verdict"], "held")

    def test_build_directory(self):
        self.write("out/compile_commands.json", json.dumps(
            [{"directory": str(self.folder), "file": self.write("a.c", CUBE), "command": "cc -c a.c"}]))
        self.write("metarel.toml", 'build_directory = "out"\n')
        self.assertEqual(names_in(self.report("predict")), ["cube"])

    def test_min_score(self):
        # Its relations hold whatever the constant is.
        self.write("a.c", "double g(double x) { return 3.5 * x * x; }\n")
        self.write("metarel.toml", "min_score = 1\n")
        self.metarel("mutate", "a.c", code=1)
        self.metarel("mutate", "a.c", "--min-score", "0")

    def test_model(self):
        self.write("metarel.toml", 'model = "own.json"\n')
        self.refuses(["predict", self.write("a.c", CUBE)], "own.json")


class Baselines(ConfiguredTest):
    BROKEN = '[function."*"]\nrequire = "additive.shifts"\n'

    def entries(self):
        baseline = json.loads(self.read("accepted.json"))
        self.assertEqual(baseline["format"], 1)
        return {(entry["file"], entry["function"]) for entry in baseline["accepted"]}

    def test_the_file_names_it_and_it_works_from_any_folder(self):
        self.write("src/a.c", TOTAL + FAULTY_MAXIMUM)
        self.write("metarel.toml", 'baseline = "accepted.json"\n' + self.BROKEN)
        self.refuses(["check", "src"], "accepted.json", "--write-baseline")
        self.metarel("check", "src", "--write-baseline", "accepted.json")
        self.assertEqual(self.entries(), {("src/a.c", "total"), ("src/a.c", "maximum")})
        self.folder /= "src"
        self.assertTrue(relation_of(self.report("check", "a.c"), "total", "additive.shifts")["accepted"])

    def test_a_partial_run_drops_what_is_mended_and_keeps_the_rest(self):
        self.write("metarel.toml", self.BROKEN)
        self.metarel("check", self.write("a.c", TOTAL), self.write("b.c", FAULTY_MAXIMUM),
                     "--write-baseline", "accepted.json")
        self.assertEqual(self.entries(), {("a.c", "total"), ("b.c", "maximum")})
        self.write("b.c", FAULTY_MAXIMUM.replace("largest = 0", "largest = x[0]"))
        self.metarel("check", "b.c", "--write-baseline", "accepted.json")
        self.assertEqual(self.entries(), {("a.c", "total")})

    def test_a_newer_or_malformed_one_is_refused_and_left_as_it_is(self):
        self.write("a.c", CUBE)
        for text, cause in [('{"format": 2}', "newer metarel"), ("{", "not a baseline"),
                            ('{"format": 1, "accepted": [{}]}', "file"), ("[" * 100_000, "nested")]:
            for flag in ["--baseline", "--write-baseline"]:
                self.refuses(["check", "a.c", flag, self.write("b.json", text)], "b.json", cause)
                self.assertEqual(self.read("b.json"), text)
