"""Writes pages with the real program, for program_pages_test.js to drive in Chromium."""

import json
import os
import shutil
from pathlib import Path

from tests.cli.program import CUBE, EXAMPLE, FAULTY_MAXIMUM, PROGRAM, ROOT, ProgramTest
from tests.findings.test_causes import WRAPPERS

HERE = Path(__file__).resolve().parent
PACKAGES = Path(os.environ.get("METAREL_NPM_DIR", Path(PROGRAM).parent / "tests/report/npm"))
DEEP = "third_party/numerical_methods/descriptive_statistics"

OVERLOADS = """\
float twice(float x) { return 2 * x; }
double twice(double x) { return 2 * x; }
"""
UNJUDGED = """\
double read_sensor(void);
double calibrated(double x) { return x * read_sensor(); }
"""
REQUIREMENT = """\
[function.calibrated]
require = ["negative.negates"]
"""


def graph_corpus(rows):
    """Chains of operations, with labels that follow them only in part."""
    labels = "function,multiplicative.rises\n"
    for row in range(rows):
        operations = [["add", "mul", "sub", "div"][row * step // 3 % 4] for step in range(1, 5)]
        nodes = "".join(f'{index} [label="{name}"]; ' for index, name in enumerate(operations))
        yield f"corpus/graphs/f{row}.dot", f"digraph {{ {nodes} 0 -> 1 -> 2 -> 3 }}"
        labels += f"f{row},{int(('mul' in operations) != (row % 5 == 0))}\n"
    yield "corpus/labels.csv", labels


class Pages(ProgramTest):
    def test_the_pages_work_in_a_browser(self):
        for name in ["median", "rank2_update", "softmax"]:
            faulty = ROOT / "tests/findings/fixtures" / name / "buggy.c"
            self.write(f"{DEEP}/{name}.c", faulty.read_text(encoding="utf-8"))
        shutil.copy(EXAMPLE, self.folder)
        # The proposed laws would leave too few survivors to sort and filter.
        self.metarel("mutate", "stats.c", DEEP, "--no-laws", "--html", "run.html", code=1)

        for page, added in [("before", ""), ("after", CUBE)]:
            self.write("twice.cpp", added + OVERLOADS)
            self.metarel("predict", "twice.cpp", "--html", f"{page}.html")

        sources = [self.write("wrappers.c", WRAPPERS), self.write("maximum.c", FAULTY_MAXIMUM)]
        self.metarel("check", *sources, ROOT / "tests/findings/fixtures/sample_variance/buggy.cpp",
                     "--html", "causes.html", code=1)

        self.write("sensor.c", UNJUDGED)
        self.write("sensor.toml", REQUIREMENT)
        arguments = ["sensor.c", "--config", "sensor.toml", "--html", "unjudged.html"]
        self.metarel("check", *arguments, code=3)

        # A result that was cut short, and a long counterexample, are hard to provoke at will.
        report = self.report("check", "stats.c", "--function", "mean")
        report["functions"][0]["cut_short"] = True
        violated = next(r for r in report["functions"][0]["relations"] if r["counterexample"])
        violated["finding"] = "suspect"
        violated["counterexample"]["calls"][0]["arguments"][0]["value"] = list(range(300))
        self.write("edited.json", json.dumps(report))
        self.metarel("merge", "edited.json", "--html", "edited.html", code=1)

        for name, text in graph_corpus(48):
            self.write(name, text)
        options = ["--kernel", "node-path", "--repeats", "2", "--folds", "4"]
        self.metarel("evaluate", "corpus", *options, "--html", "evaluation.html")

        self.tool(HERE / "install-packages", PACKAGES)
        self.tool("env", f"NODE_PATH={PACKAGES}/node_modules", "node", HERE / "program_pages_test.js")
