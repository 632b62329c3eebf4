import json
import xml.etree.ElementTree as ElementTree

from .program import FAULTY_MAXIMUM, SMALL, ProgramTest


class Relations(ProgramTest):
    def test_text_and_json_list_the_same(self):
        ids = [relation["id"] for relation in self.report("relations")["relations"]]
        self.assertIn("additive.shifts", ids)
        text = self.metarel("relations").stdout
        self.assertEqual([name for name in ids if name not in text], [])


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
