"""Runs the real program in a scratch folder that has a cache of its own."""

import json
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = os.environ.get("METAREL", str(ROOT / "build/metarel"))
EXAMPLE = ROOT / "examples/stats.c"

TOTAL = """\
double total(const double *x, int n) {
  double sum = 0;
  for (int i = 0; i < n; i++)
    sum += x[i];
  return sum;
}
"""
MEAN = """\
double mean(const double *x, int n) {
  return total(x, n) / n;
}
"""
CUBE = """\
double cube(double x) {
  return x * x * x;
}
"""
SMALL = "\n".join([TOTAL, MEAN, CUBE])

# Wrong where every value is negative.
FAULTY_MAXIMUM = """\
/* The largest value. */
double maximum(const double *x, int n) {
  double largest = 0;
  for (int i = 0; i < n; i++)
    if (x[i] > largest)
      largest = x[i];
  return largest;
}
"""


def function_named(report, name):
    (function,) = [function for function in report["functions"] if function["name"] == name]
    return function


def relation_of(report, name, relation_id):
    """The relation on the function's default target."""
    return next(r for r in function_named(report, name)["relations"] if r["id"] == relation_id)


def names_in(report):
    return [function["name"] for function in report["functions"]]


class ProgramTest(unittest.TestCase):
    maxDiff = 2000

    def setUp(self):
        scratch = tempfile.TemporaryDirectory(prefix="metarel-test-")
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name).resolve() / "work"
        self.cache = self.folder.parent / "cache"
        self.temporary = self.folder.parent / "tmp"
        self.folder.mkdir()
        self.temporary.mkdir()
        self.environment = {
            **{name: value for name, value in os.environ.items() if "METAREL" not in name},
            "METAREL_CACHE_DIR": str(self.cache),
            "TMPDIR": str(self.temporary),
        }

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return name

    def read(self, name):
        return (self.folder / name).read_text(encoding="utf-8")

    def start(self, *arguments, **options):
        return subprocess.Popen(
            [PROGRAM, *map(str, arguments)],
            cwd=self.folder,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            encoding="utf-8",
            **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options},
        )

    def metarel(self, *arguments, code=0):
        with self.start(*arguments) as process:
            output, errors = process.communicate()
        self.assertEqual(process.returncode, code, f"{arguments}\n{output[-2000:]}\n{errors}")
        return subprocess.CompletedProcess(arguments, code, output, errors)

    def report(self, command, *arguments, code=0):
        """Standard output has to be one JSON document and nothing else."""
        return json.loads(self.metarel(command, "--json", "-", *arguments, code=code).stdout)

    def refuses(self, arguments, *phrases, code=2):
        errors = self.metarel(*arguments, code=code).stderr
        for phrase in phrases:
            self.assertIn(phrase, errors)

    def report_and_hits(self, command, *arguments, code=0):
        """The report, and how many of its results came from the cache."""
        run = self.metarel(command, "--json", "-", "--verbose", *arguments, code=code)
        return json.loads(run.stdout), int(re.search(r"(\d+) of \d+ results", run.stderr)[1])

    def count_compilations(self):
        """From now on, each start of the compiler adds one byte to the file `calls`."""
        self.write("calls", "")
        self.write("counting-clang", '#!/bin/sh\necho >> calls\nexec clang-19 "$@"\n')
        (self.folder / "counting-clang").chmod(0o755)
        self.environment["METAREL_CLANG"] = "./counting-clang"

    def tool(self, *command, code=0):
        run = subprocess.run(command, cwd=self.folder, capture_output=True, text=True)
        self.assertEqual(run.returncode, code, run.stdout[-3000:] + run.stderr[-3000:])
        return run.stdout
