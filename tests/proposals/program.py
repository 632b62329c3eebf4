"""Reads the laws in a report."""

import shutil
from pathlib import Path

from tests.cli.program import ProgramTest, function_named

FIXTURES = Path(__file__).parent / "fixtures"
SOUND = ["--", "-DFAULT=0"]


def laws_of(report, name, law):
    return [one for one in function_named(report, name)["relations"] if one["id"] == law]


def suspects_in(report):
    return {
        (function["name"], relation["id"])
        for function in report["functions"]
        for relation in function["relations"]
        if relation["finding"] == "suspect"
    }


class LawTest(ProgramTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(FIXTURES, self.folder, dirs_exist_ok=True)
