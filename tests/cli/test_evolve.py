"""`mutate --evolve`"""

from tests.cli.program import ProgramTest, function_named

SMOOTH = """\
double smooth(double before, double here, double after) {
  return 0.2 * before + 0.7 * here + 0.3 * after + 1.5 * here * here;
}
"""


class Evolve(ProgramTest):
    def test_it_kills_survivors_with_short_relations_between_calls(self):
        self.write("a.c", SMOOTH)
        plain = function_named(self.report("mutate", "a.c"), "smooth")["mutants"]
        result = function_named(self.report("mutate", "a.c", "--evolve"), "smooth")
        self.assertLess(result["mutants"]["survived"], plain["survived"])
        self.assertGreater(result["mutants"]["kills"]["unseen"], plain["killed"])
        self.assertLessEqual(result["mutants"]["kills"]["unseen"], result["mutants"]["killed"])
        evolved = [relation for relation in result["relations"] if relation["origin"] == "evolved"]
        self.assertTrue(evolved)
        for relation in evolved:
            self.assertEqual(relation["verdict"], "held")
            self.assertGreaterEqual(relation["statement"].count("smooth("), 2, relation["statement"])
        again = self.report("mutate", "a.c", "--evolve", "--no-cache", "--jobs", 1)
        self.assertEqual(function_named(again, "smooth"), result)

    def test_its_relations_are_exported_as_tests_that_pass(self):
        self.write("a.c", SMOOTH)
        self.metarel("export", "a.c", "--evolve", "--minimal", "-o", "tests.cpp")
        self.tool("cc", "-c", "a.c")
        self.tool("c++", "tests.cpp", "a.o", "-lgtest_main", "-lgtest", "-pthread", "-o", "exported")
        self.assertIn("OK ] smooth.Evolved", self.tool("./exported"))
