"""Runs the real program on a copy of the fixtures."""

import shutil
from pathlib import Path

from tests.cli.program import ProgramTest, function_named

FIXTURES = Path(__file__).parent / "fixtures"
EIGEN = ["--", "-I/usr/include/eigen3"]
# Between them, these tell a linear function from a quadratic one, and a location from a spread.
MEAN = {"additive.shifts", "multiplicative.scales", "negative.negates", "permutative.same"}
SUM = {"linear.sums", "multiplicative.scales", "permutative.same", "compositional.sums"}
LINEAR = {"linear.sums", "multiplicative.scales", "negative.negates"}


def data_of(function, *directions):
    return [
        variable["name"]
        for variable in function["variables"]
        if variable["role"] == "data" and variable["direction"] in directions
    ]


class FixtureTest(ProgramTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(FIXTURES, self.folder, dirs_exist_ok=True)

    def check(self, *arguments, code=0):
        self.checked = self.report("check", *arguments, code=code)
        return self.checked

    def verdicts(self, name, on, of=None):
        """For the first overload, by relation."""
        function = next(f for f in self.checked["functions"] if f["name"] == name)
        self.assertEqual(function["status"], "ok", function["reason"])
        return {
            relation["id"]: relation["verdict"]
            for relation in function["relations"]
            if relation["on"] == on.split() and of in (None, relation["of"])
        }

    def expect(self, name, on, held, violated=(), of=None):
        verdicts = self.verdicts(name, on, of)
        expected = {**dict.fromkeys(held, "held"), **dict.fromkeys(violated, "violated")}
        with self.subTest(name):
            self.assertEqual({id: verdicts.get(id) for id in expected}, expected)

    def expect_shape(self, name, inputs, outputs):
        function = function_named(self.checked, name)
        self.assertEqual(
            (data_of(function, "in", "in-out"), data_of(function, "out", "in-out")),
            (inputs.split(), outputs.split()),
        )
