"""`mutate --evolve`"""

from tests.cli.program import ProgramTest, function_named

GAIN = """\
#include <math.h>
double gain(double decibels) { return pow(10, decibels / 20); }
"""


class Evolve(ProgramTest):
    def test_it_kills_survivors_with_short_relations_between_calls(self):
        self.write("a.c", GAIN)
        plain = function_named(self.report("mutate", "a.c"), "gain")["mutants"]
        result = function_named(self.report("mutate", "a.c", "--evolve"), "gain")
        self.assertLess(result["mutants"]["survived"], plain["survived"])
        self.assertGreater(result["mutants"]["kills"]["unseen"], plain["killed"])
        self.assertLessEqual(result["mutants"]["kills"]["unseen"], result["mutants"]["killed"])
        evolved = [relation for relation in result["relations"] if relation.get("origin") == "evolved"]
        self.assertTrue(evolved)
        for relation in evolved:
            self.assertEqual(relation["verdict"], "held")
            self.assertGreaterEqual(relation["statement"].count("gain("), 2, relation["statement"])
        again = self.report("mutate", "a.c", "--evolve", "--no-cache", "--jobs", 1)
        self.assertEqual(function_named(again, "gain"), result)

    def test_its_relations_are_exported_as_tests_that_pass(self):
        self.write("a.c", GAIN)
        self.metarel("export", "a.c", "--evolve", "--minimal", "-o", "tests.cpp")
        self.tool("cc", "-c", "a.c")
        self.tool("c++", "tests.cpp", "a.o", "-lgtest_main", "-lgtest", "-pthread", "-o", "exported")
        self.assertIn("OK ] gain.Evolved", self.tool("./exported"))
