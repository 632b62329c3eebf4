import re

from ..cli.program import ROOT, SMALL, ProgramTest

RELATION = '[[relation]]\nid = "own"\nfunction = "mean"\n'
PARAMETERS = "[function.mean.parameters]\n"


class Mistakes(ProgramTest):
    def assert_points(self, marked, *phrases):
        """The message names the line and the column that @ marks."""
        before = marked[:marked.index("@")].lstrip("\ufeff").split("\n")
        self.write("metarel.toml", marked.replace("@", ""))
        self.refuses(["relations"], f"metarel.toml:{len(before)}:{len(before[-1]) + 1}: ", *phrases)

    def test_a_misspelling_gets_a_suggestion(self):
        for marked, meant in [("@sead = 1", "seed"), ("@min-score = 1", "min_score"),
                              ("[@functions.mean]", "function"),
                              ("[function.mean]\n@tolerence = 1", "tolerance"),
                              (PARAMETERS + 'x = { @lenght = "n" }', "length"),
                              (PARAMETERS + 'n = { role = @"strid" }', "stride"),
                              (PARAMETERS + 'x = { type = @"doubel" }', "double"),
                              ('[function.mean]\nrequire = [@"additive.shift"]', "additive.shifts"),
                              ('[function.mean]\nignore = @"additive"', "additive.*"),
                              (RELATION + '@hold = "f(x) == x"', "holds")]:
            with self.subTest(marked):
                self.assert_points(marked, f'Did you mean "{meant}"?')

    def test_a_key_in_the_wrong_table_is_told_its_place(self):
        self.assert_points("[function.mean]\n@seed = 1", "above the first")
        self.assert_points('[function.mean]\n@x = { length = "n" }', '[function."mean".parameters]')
        self.assert_points("@tolerance = 1e-6", '[function."*"]')

    def test_a_wrong_value_says_what_is_wanted(self):
        for marked, wanted in [('seed = @"1"', "whole number"), ("min_score = @80", "from 0 to 1"),
                               ("format = @2", "newer metarel"),
                               ("[function.mean]\nskip = @1", "true or false"),
                               (PARAMETERS + "x = { range = @[2, 1] }", "lowest value first"),
                               (PARAMETERS + "x = { range = [0, @nan] }", "a number"),
                               ("[function.stats@::mean]", "Quote the name"),
                               (PARAMETERS + "gr@öße = { value = 1 }", "Quote the name"),
                               ("@\ufefd", "not valid TOML"),
                               ('[[relation]]\nid = @"additive.same"', "built-in")]:
            with self.subTest(marked):
                self.assert_points(marked, wanted)

    def test_a_syntax_error_in_a_relation_points_at_its_column(self):
        for holds in ['"f(x) == @* 2"', '"f(x) @= f(x)"', '"f(x@"',
                      "'f(x) == f(x) when x > 0 @or x < 1'", '"f(größe) ==\\t\\u0031 + @)"',
                      '"""\nf(x) ==\n  f(@]) """', '"@shuffle(x, x) == f(x)"']:
            with self.subTest(holds):
                self.assert_points(f"{RELATION}holds = {holds}")

    def test_windows_files_keep_their_places(self):
        self.assert_points("\ufeffseed = 1\r\n[function.mean]\r\n@skp = true\r\n", "skip")
        (self.folder / "metarel.toml").write_text("seed = 1\n", encoding="utf-16")
        self.refuses(["relations"], "Save it as UTF-8")

    def test_limits(self):
        for text, cause in [("a = " + "[" * 100_000, "nested"), ("a." * 100_000 + "a = 1", "dots"),
                            ("#" * (5 << 20), "4 MiB"),
                            (f'{RELATION}holds = "{"(" * 500}"', "nest at most")]:
            self.write("metarel.toml", text)
            self.refuses(["relations"], "metarel.toml", cause)

    def test_a_wrong_name_of_a_parameter_costs_its_function_alone(self):
        self.write("metarel.toml", PARAMETERS + "xs = { sorted = true }\n")
        report = self.report("predict", self.write("a.c", SMALL), code=2)
        self.assertRegex(report["errors"][0]["message"], r'metarel.toml:2: .*Did you mean "x"\?')
        self.assertEqual([function["status"] for function in report["functions"]], ["ok", "skipped", "ok"])


class Manual(ProgramTest):
    def test_its_examples_are_valid(self):
        examples = re.findall(r"```toml\n(.*?)```", (ROOT / "docs/configuration.md").read_text(), re.S)
        self.assertGreater(len(examples), 2)
        for example in examples:
            self.write("metarel.toml", example)
            self.metarel("relations")

    def test_it_lists_every_key(self):
        manual = (ROOT / "docs/configuration.md").read_text()
        for text in ["{} = 1", "[function.mean]\n{} = 1", PARAMETERS + "x = {{ {} = 1 }}", RELATION + "{} = 1"]:
            self.write("metarel.toml", text.format("qqqqqqqqqq"))
            keys = re.search(r"one of: (.*)\.", self.metarel("relations", code=2).stderr)[1].split(", ")
            self.assertEqual([key for key in keys if not re.search(rf"`\[*{key}[]`.]", manual)], [])
