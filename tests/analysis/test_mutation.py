"""Classes, the kill matrix, selection and silencing, through `metarel mutate`."""

from tests.cli.program import ProgramTest

NORM = """\
#include <math.h>
double norm(const double *x, int n) {
  double total = 0;
  for (int i = 0; i < n; i++)
    total += x[i] * x[i];
  if (n == 0)
    return 7;
  return 3 * sqrt(total);
}
"""
FACTOR = "replace 3.0 with 4.0"
SIX = """additive.rises multiplicative.rises permutative.same invertive.falls inclusive.rises
    exclusive.falls""".split()


class Mutation(ProgramTest):
    def mutate(self, text, *flags):
        (function,) = self.report("mutate", self.write("a.c", text), "--no-laws", *flags)["functions"]
        self.relations = function["relations"]
        self.mutants = function["mutants"]
        return {mutant["description"]: mutant for mutant in self.mutants["list"]}

    def kills(self, belongs):
        return sum(
            any(belongs(self.relations[index]) for index in mutant.get("killed_by", []))
            for mutant in self.mutants["list"]
        )

    def test_each_mutant_gets_its_class(self):
        mutants = self.mutate(NORM)
        for description, expected in {
            "start i at 1 instead of 0": "killed",
            FACTOR: "survived",
            "end the loop later: replace < with <=": "crashed",
            "replace += with -=": "crashed",  # The root of a negative number, for every input.
            "replace 7.0 with 8.0": "unchanged",
        }.items():
            self.assertEqual(mutants[description]["class"], expected, description)

    def test_a_hang_is_no_kill(self):
        text = "int bits(unsigned x) { int n = 0; while (x > 0) { x /= 2; n++; } return n; }\n"
        self.assertEqual(self.mutate(text)["remove the assignment to x"]["class"], "crashed")

    def test_the_scores_follow_from_the_kill_matrix(self):
        self.mutate(NORM)
        kills = self.mutants["kills"]
        self.assertEqual(kills["held"], self.mutants["killed"])
        self.assertEqual(kills["held"], self.kills(lambda r: r["verdict"] == "held"))
        self.assertEqual(kills["predicted"], self.kills(lambda r: r["predicted"]))
        self.assertEqual(kills["literature"], self.kills(lambda r: r["id"] in SIX))
        self.assertLess(kills["literature"], kills["held"])
        for relation in self.relations:
            held = relation["verdict"] == "held"
            self.assertEqual(relation["killed"], self.kills(relation.__eq__) if held else None)

    def test_the_selected_set_kills_as_much_and_has_nothing_to_spare(self):
        self.mutate(NORM)
        selected = [relation for relation in self.relations if relation["selected"]]
        self.assertEqual(self.kills(selected.__contains__), self.mutants["killed"])
        for spared in selected:
            rest = self.kills(lambda r: r in selected and r is not spared)
            self.assertLess(rest, self.mutants["killed"])
        (composite,) = [r for r in selected if r.get("origin") == "composed"]
        self.assertNotIn("implied_by", composite)

    def test_comments_silence_a_line_or_one_mutant(self):
        self.mutate(NORM)
        total = self.mutants["total"]
        line = "return 3 * sqrt(total);"
        for replacement, silenced in [
            (line + " // metarel: ignore", 2),
            (line + ' // metarel: ignore "3.0"', 1),
            (line + ' /* metarel: ignore "absent", "3.0" */', 1),
            (line + ' // metarel: ignore "absent"', 0),
            ("// metarel: ignore\n// No relation knows the factor.\n" + line, 2),
            ("/* idle */ (void)n; // metarel: ignore\n" + line, 0),
        ]:
            with self.subTest(replacement):
                mutants = self.mutate(NORM.replace(line, replacement))
                self.assertEqual(self.mutants["silenced"], silenced)
                self.assertEqual(self.mutants["total"], total - silenced)
                self.assertEqual(FACTOR in mutants, silenced == 0)
