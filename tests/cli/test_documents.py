import json
import re
import xml.etree.ElementTree as ElementTree

from .program import FAULTY_MAXIMUM, SMALL, ProgramTest, function_named


class Relations(ProgramTest):
    def test_text_and_json_list_the_same(self):
        ids = [relation["id"] for relation in self.report("relations")["relations"]]
        self.assertIn("additive.shifts", ids)
        text = self.metarel("relations").stdout
        self.assertEqual([name for name in ids if name not in text], [])


class Descriptions(ProgramTest):
    def test_the_follow_up_may_stand_on_either_side(self):
        claims = {"f(x) == f(x + c)": "stays the same", "f(x) <= f(x + c)": "does not fall",
                  "f(x) > f(x + c)": "falls", "f(x + c) > f(x)": "rises",
                  "f(x) + c == f(x + c)": "has c added to it", "f(x) * k == f(c + x)": "is multiplied by k"}
        self.write("metarel.toml", "".join(f'[[relation]]\nid = "r{number}"\nfunction = "mean"\nholds = "{claim}"\n'
                                           for number, claim in enumerate(claims)))
        relations = function_named(self.report("predict", self.write("a.c", SMALL)), "mean")["relations"]
        words = {relation["id"]: relation["description"] for relation in relations}
        for number, change in enumerate(claims.values()):
            self.assertEqual((words[f"r{number}"]["if"], words[f"r{number}"]["then"]),
                             ("x has c added to it", f"the result {change}"))


class Sarif(ProgramTest):
    def results(self, *arguments, code):
        self.metarel("check", "--sarif", "out.sarif", *arguments, code=code)
        return json.loads(self.read("out.sarif"))["runs"][0]["results"]

    def test_a_baseline_leaves_no_alert(self):
        self.write("a.c", FAULTY_MAXIMUM)
        self.assertIn("error", [result["level"] for result in self.results("a.c", code=1)])
        self.metarel("check", "a.c", "--write-baseline", "known.json")
        self.assertEqual(self.results("a.c", "--baseline", "known.json", code=0), [])

    def test_each_spelling_of_a_file_leads_to_the_file_itself(self):
        self.write("src/a.c", FAULTY_MAXIMUM)
        self.write("../beside.c", FAULTY_MAXIMUM)
        (self.folder / "link").symlink_to("src")
        hashes = set()
        for name, uri in [("./src//../src/a.c", "src/a.c"), ("link/a.c", "src/a.c"),
                          ("../beside.c", (self.folder.parent / "beside.c").as_uri())]:
            result = self.results(name, code=1)[0]
            self.assertEqual(result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"], uri)
            hashes.add(result["partialFingerprints"]["primaryLocationLineHash"])
        self.assertEqual(hashes, {"3729c400a9d44f9c:1"})

    def test_a_required_relation_that_was_not_judged_is_an_error_with_its_reason(self):
        self.write("a.c", "double missing(double);\ndouble f(double x) { return missing(x); }\n" + SMALL)
        self.write("metarel.toml", '[function.f]\nrequire = "negative.negates"\n')
        (result,) = [result for result in self.results("a.c", code=1) if result["level"] == "error"]
        self.assertEqual(result["ruleId"], "required-relation")
        self.assertRegex(result["message"]["text"], "negative.negates was not judged.*missing")


class MutationReport(ProgramTest):
    LINES = ["#include <math.h>", "#define TWICE(v) (v + v)", "double f(double x) {",
             "\t/* \U0001d465 é */ double s = -INFINITY, t = 1e-3;", "\ts = fmax(s,", "\t\tx);",
             "\treturn TWICE(s) * t;", "}", ""]

    def mutants_of(self, *arguments):
        self.metarel(*arguments, "--mutation-report", "mutants.json")
        report = json.loads(self.read("mutants.json"))
        return report["files"]["a.c"], {test["id"] for test in report["testFiles"]["a.c"]["tests"]}

    def as_a_viewer_shows(self, source, mutant):
        units = [line.encode("utf-16-le") for line in re.findall(r"[^\r\n]*(?:\r\n|\r|\n)", source)]
        start, end = (sum(map(len, units[:place["line"] - 1])) + 2 * (place["column"] - 1)
                      for place in (mutant["location"]["start"], mutant["location"]["end"]))
        whole = b"".join(units)
        return whole[:start].decode("utf-16-le") + mutant["replacement"] + whole[end:].decode("utf-16-le")

    def test_the_replacement_over_the_location_gives_the_mutant(self):
        for end in ["\n", "\r\n", "\r"]:
            source = end.join(self.LINES)
            (self.folder / "a.c").write_bytes(source.encode())
            file, _ = self.mutants_of("mutate", "a.c")
            changes = [("-INFINITY", "0.0"), ("1e-3", "1.001"), ("fmax", "fmin"), ("* t", "/ t"),
                       (f"s = fmax(s,{end}\t\tx)", "(void)0")]
            self.assertCountEqual(
                [self.as_a_viewer_shows(file["source"], mutant) for mutant in file["mutants"] if "replacement" in mutant],
                [source.replace(*change) for change in changes])
            self.assertEqual([mutant["description"] for mutant in file["mutants"] if "replacement" not in mutant],
                             ["replace + with - (f)"])

    def test_the_relations_that_held_cover_each_mutant(self):
        self.write("a.c", "\n".join(self.LINES))
        file, tests = self.mutants_of("mutate", "a.c", "--no-laws")
        self.assertIn("Survived", [mutant["status"] for mutant in file["mutants"]])
        for mutant in file["mutants"]:
            self.assertTrue(mutant["coveredBy"])
            self.assertTrue(set(mutant["killedBy"]) <= set(mutant["coveredBy"]) <= tests)

    def test_a_merge_keeps_the_replacements(self):
        self.write("a.c", "\n".join(self.LINES))
        whole = self.mutants_of("mutate", "a.c", "--json", "run.json")
        self.assertEqual(self.mutants_of("merge", "run.json"), whole)


class Graph(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("a.c", SMALL + "void idle(void) {}\n")

    def test_the_extension_chooses_the_format(self):
        for name in ["g.dot", "g.json", "g.svg"]:
            self.assertEqual(self.metarel("graph", "a.c", "-f", "mean", "-o", name).stdout, "")
        self.assertIn("digraph", self.read("g.dot"))
        self.assertEqual(self.read("g.dot"), self.metarel("graph", "a.c", "-f", "mean").stdout)
        self.assertEqual(json.loads(self.read("g.json")), self.report("graph", "a.c", "-f", "mean"))
        self.assertTrue(ElementTree.fromstring(self.read("g.svg")).tag.endswith("svg"))

    def test_the_kinds_split_the_edges(self):
        cfg, pdg, both = (self.metarel("graph", "a.c", "-f", "total", "--kind", kind).stdout.count("->")
                          for kind in ("cfg", "pdg", "both"))
        self.assertTrue(cfg and pdg)
        self.assertEqual(cfg + pdg, both)

    def test_a_function_without_relations_has_a_graph(self):
        self.assertIn("idle", self.metarel("graph", "a.c", "-f", "idle").stdout)

    def test_exit_codes(self):
        self.refuses(["graph", "a.c", "-f", "totl"], 'Did you mean "total"?', code=3)
        self.refuses(["graph", "missing.c"], "missing.c")


class Export(ProgramTest):
    def link(self, source):
        self.tool("gcc", "-c", self.write("linked.c", source))
        self.tool("g++", "tests.o", "linked.o", "-lgtest", "-lgtest_main", "-o", "tests")

    def test_the_tests_pass_on_the_code_and_findings_fail_until_they_are_mended(self):
        self.write("a.c", SMALL + FAULTY_MAXIMUM)
        self.metarel("export", "a.c", "--findings", "-o", "tests.cpp", code=1)
        self.tool("g++", "-c", "tests.cpp")
        self.link(SMALL + FAULTY_MAXIMUM)
        self.assertIn("OK ] mean.", self.tool("./tests", "--gtest_filter=mean.*"))
        self.tool("./tests", "--gtest_filter=maximum.*", code=1)
        self.link(SMALL.replace("/ n", "/ (n + 1)") + FAULTY_MAXIMUM.replace("largest = 0", "largest = x[0]"))
        self.tool("./tests", "--gtest_filter=mean.*", code=1)
        self.tool("./tests", "--gtest_filter=maximum.*inding*:maximum.*egression*")

    def test_minimal_writes_fewer_tests(self):
        self.write("a.c", SMALL)
        full = self.metarel("export", "a.c", "-o", "-").stdout
        minimal = self.metarel("export", "a.c", "-o", "-", "--minimal").stdout
        self.assertTrue(0 < minimal.count("\nTEST(") < full.count("\nTEST("))
        self.assertNotIn("Wrote", full)

    def test_an_exported_file_in_the_input_folder_can_be_written_again(self):
        self.write("src/a.c", SMALL)
        self.metarel("export", "src", "-o", "src/tests.cpp")
        first = self.read("src/tests.cpp")
        self.metarel("export", "src", "-o", "src/tests.cpp")
        self.assertEqual(self.read("src/tests.cpp"), first)
