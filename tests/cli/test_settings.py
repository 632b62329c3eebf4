import json
import os

from .program import CUBE, FAULTY_MAXIMUM, SMALL, ProgramTest, function_named, relation_of


class Configuration(ProgramTest):
    def check(self, settings, source=SMALL, code=0):
        self.write("metarel.toml", settings)
        return self.report("check", self.write("a.c", source), code=code)

    def test_skip_and_ignore(self):
        report = self.check('[function.cube]\nskip = true\n[function.mean]\nignore = ["additive.*"]\n')
        self.assertEqual(function_named(report, "cube")["status"], "skipped")
        ids = [relation["id"] for relation in function_named(report, "mean")["relations"]]
        self.assertIn("permutative.same", ids)
        self.assertNotIn("additive.shifts", ids)

    def test_a_violated_requirement_is_1(self):
        self.check('[function.mean]\nrequire = ["additive.shifts"]\n')
        self.check('[function.total]\nrequire = ["additive.shifts"]\n', code=1)

    def test_a_requirement_that_cannot_apply_is_an_error(self):
        report = self.check('[function.cube]\nrequire = ["permutative.same"]\n', code=2)
        self.assertIn("permutative.same", report["errors"][0]["message"])

    def test_an_override_changes_the_inputs(self):
        source = "double shifted(double x, double by) { return x + by; }\n"
        self.assertEqual(relation_of(self.check("", source), "shifted", "additive.shifts")["verdict"],
                         "violated")
        report = self.check("[function.shifted.parameters]\nby = { value = 3 }\n", source)
        shifts = relation_of(report, "shifted", "additive.shifts")
        self.assertEqual((shifts["on"], shifts["verdict"]), (["x"], "held"))

    def test_a_relation_of_the_user_may_call_another_function(self):
        relation = '[[relation]]\nid = "own"\nfunction = "mean"\nholds = "{}"\n'
        report = self.check(relation.format("f(x) <= total(x) when x >= 1"))
        own = relation_of(report, "mean", "own")
        self.assertEqual((own["verdict"], own["probability"]), ("held", None))
        self.assertIn("own", [entry["id"] for entry in self.report("relations")["relations"]])
        self.check(relation.format("f(x) >= total(x) when x >= 1"), code=1)
        self.check(relation.format("f(x) == totl(x)"), code=2)

    def test_mistakes_are_named(self):
        self.write("a.c", SMALL)
        self.write("metarel.toml", "[function.mean]\nskp = true\n")
        self.refuses(["check", "a.c"], "metarel.toml:2", "skip")
        self.write("metarel.toml", "[function.maen]\nskip = true\n")
        self.assertIn("maen", self.metarel("predict", "a.c").stderr)

    def test_the_command_line_wins(self):
        self.write("other.toml", "seed = 5\n")
        self.write("a.c", SMALL)
        self.assertEqual(self.report("check", "a.c", "--config", "other.toml"),
                         self.report("check", "a.c", "--seed", 5))
        self.assertEqual(self.report("check", "a.c", "--config", "other.toml", "--seed", 0),
                         self.report("check", "a.c"))

    def test_accept(self):
        self.check("", FAULTY_MAXIMUM, code=1)
        self.check('[function.maximum]\naccept = ["*"]\n', FAULTY_MAXIMUM)


class Baseline(ProgramTest):
    def test_accepts_the_findings_of_today_only(self):
        self.write("a.c", FAULTY_MAXIMUM)
        self.metarel("check", "a.c", "--write-baseline", "accepted.json")
        self.metarel("check", "a.c", code=1)
        self.write("a.c", "\n\n" + FAULTY_MAXIMUM)
        self.metarel("check", "a.c", "--baseline", "accepted.json")
        self.write("a.c", FAULTY_MAXIMUM + FAULTY_MAXIMUM.replace("maximum", "max_value"))
        self.metarel("check", "a.c", "--baseline", "accepted.json", code=1)

    def entries_for(self, *arguments):
        self.metarel("check", *arguments, "--write-baseline", "accepted.json")
        return json.loads(self.read("accepted.json"))["accepted"]

    def warnings_with(self, entries, *arguments, code=0):
        self.write("accepted.json", json.dumps({"format": 1, "accepted": entries}))
        run = self.metarel("check", *arguments, "--baseline", "accepted.json", code=code)
        return [line for line in run.stderr.splitlines() if "warning" in line]

    def test_any_spelling_of_the_file_matches_and_is_kept(self):
        entries = self.entries_for(self.write("src/a.c", FAULTY_MAXIMUM))
        os.symlink("src/a.c", self.folder / "link.c")
        os.symlink("src", self.folder / "linked")
        for file in ["src\\a.c", ".\\linked\\a.c", "link.c", "src/../src/a.c", f"{self.folder}/link.c"]:
            with self.subTest(file):
                spelt = [{**entry, "file": file} for entry in entries]
                self.assertEqual(self.warnings_with(spelt, "src/a.c"), [])
        self.assertEqual(self.entries_for("link.c"), spelt)

    def test_odd_file_names_match(self):
        names = [self.write(name, "static " + FAULTY_MAXIMUM) for name in ("a\\b.c", "\udce9.c")]
        self.assertEqual(self.warnings_with(self.entries_for(*names), *names, "--json", "-"), [])

    def test_an_entry_that_matches_nothing_gets_a_warning(self):
        self.write("a.h", "static inline " + CUBE)
        entries = self.entries_for(self.write("a.c", '#include "a.h"\n' + FAULTY_MAXIMUM))
        for change, cause in [({"file": "gone.c"}, "no such file"),
                              ({"function": "maximun"}, "no such function"),
                              ({"relation": "permutative.same"}, "no such finding"),
                              ({"on": ["y"]}, "no such finding")]:
            with self.subTest(change):
                (warning,) = self.warnings_with([*entries, {**entries[0], **change}], "a.c")
                self.assertRegex(warning, f"accepted.json: .* matches nothing: .*{cause}")
        many = [{**entries[0], "function": f"f{k}"} for k in range(1000)]
        self.assertIn("1000 entries", self.warnings_with(entries + many, "a.c")[10])

    def test_a_partial_run_does_not_warn_of_what_it_left_out(self):
        overloads = FAULTY_MAXIMUM + FAULTY_MAXIMUM.replace("double", "float").replace("= 0;", "= x[0];", 1)
        entries = self.entries_for(self.write("a.cpp", overloads + CUBE), self.write("b.c", FAULTY_MAXIMUM))
        for part in ["a.cpp", "b.c", ". --function cube", ". --function _Z7maximumPKfi",
                     *(f". --shard {k}/3" for k in (1, 2, 3))]:
            with self.subTest(part):
                self.assertEqual(self.warnings_with(entries, *part.split()), [])
        self.write("b.c", "does not compile")
        self.assertEqual(self.warnings_with(entries, ".", code=2), [])

    def test_no_entry_accepts_a_requirement_that_was_not_judged(self):
        self.write("metarel.toml", '[function.cube]\nrequire = "negative.same"\n')
        entries = self.entries_for(self.write("a.c", CUBE + FAULTY_MAXIMUM))
        self.write("a.c", "double cube(double x) { return __builtin_nan(\"\") + x; }\n" + FAULTY_MAXIMUM)
        self.assertEqual(self.warnings_with(entries, "a.c", code=1), [])
        self.metarel("check", "a.c", "--write-baseline", "accepted.json", code=1)
