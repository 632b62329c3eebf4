"""What the tests of `monitor` share."""

import json
import shutil
import subprocess
from pathlib import Path

from tests.cli.program import ProgramTest

FIXTURES = Path(__file__).parent / "fixtures"


def suspects_in(report):
    return {function["name"] for function in report["functions"]
            if any(relation["finding"] == "suspect" for relation in function["relations"])}


class MonitorTest(ProgramTest):
    def take(self, *names):
        for name in names:
            shutil.copy(FIXTURES / name, self.folder)

    def monitor(self, *arguments, code=0):
        """The report, and what the program printed."""
        output = self.metarel("monitor", "--json", "report.json", *arguments, code=code).stdout
        return json.loads(self.read("report.json")), output

    def plain_output(self, source, *arguments):
        compiler = "clang-19" if source.endswith(".c") else "clang++-19"
        self.tool(compiler, "-O2", "-w", "-pthread", source, "-lm", "-o", "plain")
        return subprocess.run(["./plain", *arguments], cwd=self.folder, env=self.environment, check=True,
                              stdin=subprocess.DEVNULL, capture_output=True, text=True).stdout

    def run_exported(self, tests, *sources, code=0):
        """Builds the tests with the C sources, which may be followed by flags, and runs them."""
        self.tool("cc", "-r", *sources, "-o", "code.o")
        if not (self.folder / "tests.o").exists():
            self.tool("c++", "-std=c++14", "-c", tests, "-o", "tests.o")
        self.tool("c++", "tests.o", "code.o", "-lgtest_main", "-lgtest", "-pthread", "-o", "exported")
        return self.tool("./exported", code=code)
