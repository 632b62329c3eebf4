"""What goes wrong in metarel or in the machine is an error, and says nothing about a function."""

import json
import os
import resource
import shutil
import signal
import subprocess
import time
import unittest
from pathlib import Path

from tests.cli.program import PROGRAM, SMALL

from .gate_test import GateTest


def limited(kind, value):
    return lambda: resource.setrlimit(kind, (value, value))


def descendants(process, depth):
    """The processes that lie so many generations below."""
    if depth == 0:
        return [process]
    try:
        children = Path(f"/proc/{process}/task/{process}/children").read_text().split()
    except OSError:
        return []
    return [found for child in children for found in descendants(int(child), depth - 1)]


class OwnFailures(GateTest):
    @unittest.skipUnless(os.geteuid() == 0, "it needs a user who has no other process")
    def test_too_few_processes_give_an_error_or_the_whole_result(self):
        source = self.write("a.c", "".join(SMALL.replace("total", f"total{i}").replace(
            "mean", f"mean{i}").replace("cube", f"cube{i}") for i in range(5)))
        whole = self.report("check", source)
        program = shutil.copy(PROGRAM, self.folder)
        for folder in [self.folder.parent, self.folder, self.temporary]:
            folder.chmod(0o777)
        codes = []
        for processes in [1, 2, 3, 4, 5, 20]:
            run = subprocess.run([program, "check", source, "--no-cache", "--jobs", "2", "--json", "-"],
                                 cwd=self.folder, env=self.environment, capture_output=True, text=True,
                                 user=100_000 + os.getpid() % 50_000,
                                 preexec_fn=limited(resource.RLIMIT_NPROC, processes))
            codes.append(run.returncode)
            if run.returncode == 2:
                self.assertIn("ulimit", run.stderr)
            else:
                self.assertEqual((run.returncode, json.loads(run.stdout)), (0, whole))
        self.assertEqual((codes[2], codes[-1]), (2, 0))

    def test_a_worker_that_is_killed_is_an_error(self):
        source = self.fixture("slow_library.c")
        with self.start("check", source, "--", "-DN=300000") as process:
            while not (workers := descendants(process.pid, 3)):
                self.assertIsNone(process.poll())
                time.sleep(0.005)
            os.kill(workers[0], signal.SIGKILL)
            errors = process.communicate()[1]
        self.assertEqual(process.returncode, 2)
        self.assertRegex(errors, "metarel failed on sum: .*Killed")
        self.assertEqual(list(self.cache.rglob("*.result")), [])

    def test_a_lack_of_memory_is_an_error_and_is_not_kept(self):
        source = self.write("a.c", self.read(self.fixture("large_buffer.c")).replace("1<<27", "500<<20"))
        with self.start("check", source, preexec_fn=limited(resource.RLIMIT_AS, 400 << 20)) as process:
            errors = process.communicate()[1]
        self.assertEqual(process.returncode, 2)
        self.assertRegex(errors, "refused memory.*ulimit -v")
        report, hits = self.report_and_hits("check", source)
        self.assertEqual((hits, report["functions"][0]["status"]), (0, "ok"))
