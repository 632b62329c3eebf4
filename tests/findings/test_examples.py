"""The worked examples pass as they are, and their planted faults are caught."""

from tests.cli.program import ROOT, ProgramTest, relation_of


class WorkedExamples(ProgramTest):
    def expect_caught(self, example, function, relation):
        folder = ROOT / "examples" / example
        arguments = [folder, "--config", folder / "metarel.toml"]
        right = self.report("check", *arguments)
        self.assertEqual(relation_of(right, function, relation)["verdict"], "held")
        faulty = self.report("check", *arguments, "--", "-DWITH_FAULT", code=1)
        self.assertEqual(relation_of(faulty, function, relation)["verdict"], "violated")
        return faulty

    def test_sine(self):
        faulty = self.expect_caught("sine", "sine", "mirror")
        self.assertEqual(relation_of(faulty, "sine", "negative.negates")["finding"], "suspect")

    def test_triangle(self):
        self.expect_caught("triangle", "classify", "rotated_sides")

    def test_search(self):
        self.expect_caught("search", "affordable", "tighter_budget")
