import shutil
from pathlib import Path

from tests.cli.program import ProgramTest

FIXTURES = Path(__file__).resolve().parent / "fixtures"


def user_relation(function, holds, name="own"):
    return f'[[relation]]\nid = "{name}"\nfunction = "{function}"\nholds = "{holds}"\n'


def required_in(report):
    return [r for f in report["functions"] for r in f["relations"] if r.get("required")]


class GateTest(ProgramTest):
    def fixture(self, name):
        """Copies a source here, and any settings of the same name as metarel.toml."""
        source = FIXTURES / name
        shutil.copy(source, self.folder)
        if source.with_suffix(".toml").exists():
            shutil.copy(source.with_suffix(".toml"), self.folder / "metarel.toml")
        return name

    def verdicts(self, source, code=0):
        """Those of the required relations."""
        return [r["verdict"] for r in required_in(self.report("check", source, code=code))]
