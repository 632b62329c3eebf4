"""How the scripts that run shards start, throttle and stop their scheduler."""

import os
import signal
import subprocess
import time
from pathlib import Path

from ..cli.program import FAULTY_MAXIMUM, PROGRAM, ROOT, ProgramTest


class ScriptTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.environment.update(METAREL=PROGRAM, HOME=str(self.temporary),
                                PATH=f"{self.temporary}:{os.environ['PATH']}")

    def launch(self, shards, folder="out", **environment):
        command = [ROOT / "packaging/shards" / self.script, shards, folder, "check",
                   self.write("a.c", FAULTY_MAXIMUM)]
        # A job in the background, as a test may be, starts with Ctrl-C ignored.
        return subprocess.Popen(command, cwd=self.folder, env={**self.environment, **environment},
                                stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True,
                                process_group=0, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))

    def finish(self, process, code):
        """It returns only once all that the script started has closed its output."""
        output, errors = process.communicate(timeout=120)
        self.assertEqual(process.returncode, code, output + errors)
        return errors

    def interruptions(self, **environment):
        """Ctrl-C reaches the whole group, and `kill` the script alone."""
        for send, number in [(os.killpg, signal.SIGINT), (os.kill, signal.SIGTERM)]:
            (self.folder / "started").unlink(missing_ok=True)
            process = self.launch("2", **environment)
            while not (self.folder / "started").exists() and process.poll() is None:
                time.sleep(0.02)
            send(process.pid, number)
            yield self.finish(process, -number)


class SlurmScript(ScriptTest):
    script = "slurm.sh"

    def setUp(self):
        super().setUp()
        for name in ["sbatch", "scancel"]:
            (self.temporary / name).symlink_to(ROOT / "tests/packaging/fake-slurm")

    def test_a_finding_is_merged_and_the_array_is_throttled(self):
        self.finish(self.launch("3%2", "100%j"), 1)
        self.assertRegex(self.read("calls.txt"), "--array=1-3%2 --output=/.*/100%%j/")
        self.assertEqual(sorted(os.listdir(self.folder / "100%j")), ["report.html", "report.json"])

    def test_a_refusal_ends_it(self):
        errors = self.finish(self.launch("3", FAKE_SLURM="refuse"), 2)
        self.assertRegex(errors, r"Invalid partition.*\nsbatch did not submit the job, so nothing ran\.\n$")
        self.assertEqual(os.listdir(self.folder / "out"), [])

    def test_an_interruption_cancels_the_job(self):
        for errors in self.interruptions(FAKE_SLURM="queue"):
            self.assertRegex(errors, r"^Cancelled job 41\..*\n$")
            self.assertTrue(self.read("calls.txt").endswith("scancel --clusters=far 41\n"))


class ParallelScript(ScriptTest):
    script = "parallel.sh"

    def program(self, commands):
        """Stands for metarel. It adds its command to calls.txt."""
        path = self.folder / self.write("program", f'#!/bin/sh\necho "$1" >>calls.txt\n{commands}\n')
        path.chmod(0o755)
        return str(path)

    def test_it_is_throttled(self):
        program = self.program("mkdir busy || echo overlap >>calls.txt; sleep 0.2; rmdir busy")
        self.finish(self.launch("3%1", METAREL=program, PARALLEL="--jobs 3"), 0)
        self.assertEqual(self.read("calls.txt").split(), ["check"] * 3 + ["merge"])

    def test_a_refusal_ends_it(self):
        errors = self.finish(self.launch("3", PARALLEL="--no-such-option"), 2)
        self.assertTrue(errors.endswith("GNU parallel did not run the shards.\n"), errors)
        self.assertEqual(os.listdir(self.folder / "out"), [])

    def test_an_interruption_ends_the_shards(self):
        for _ in self.interruptions(METAREL=self.program("echo $$ >id; mv id started; exec sleep 600"),
                                    PARALLEL="--jobs 1"):
            self.assertNotIn("merge", self.read("calls.txt"))
            self.assertEqual(os.listdir(self.folder / "out"), [])
            shard = Path("/proc", self.read("started").strip(), "exe")
            self.assertFalse(shard.exists())
