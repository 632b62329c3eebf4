"""Runs the commands of the README and the tutorial, and follows the manual's links."""

import os
import re
import subprocess
from pathlib import Path

from tests.cli.program import PROGRAM, ROOT, ProgramTest

BLOCK = re.compile(r"(?:Save this as `(?P<file>[^`]+)`:\n\n)?```(?P<kind>\w+)\n(?P<text>.*?)```", re.S)


def steady(line):
    """Without what a retrained model may change: probabilities, and the columns' widths."""
    return " ".join(re.sub(r"\d+%", "%", line).split())


def anchors_of(page):
    titles = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.M)
    return {re.sub(r"[^\w\- ]", "", title).lower().replace(" ", "-") for title in titles}


class Manual(ProgramTest):
    def follow(self, page, folder):
        """Each line shown below a command has to be in its output. Returns how many it ran."""
        path = f"{Path(PROGRAM).parent}{os.pathsep}{os.environ['PATH']}"
        commands = 0
        for block in BLOCK.finditer((ROOT / page).read_text(encoding="utf-8")):
            if block["file"]:
                self.write(block["file"], block["text"])
            if block["kind"] != "console":
                continue
            for step in re.split(r"^\$ ", block["text"], flags=re.M)[1:]:
                command, *shown = step.splitlines()
                run = subprocess.run(command, shell=True, cwd=folder, text=True,
                                     env={**self.environment, "PATH": path},
                                     stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
                printed = [steady(line) for line in run.stdout.splitlines()]
                is_suspect = any(": suspect: " in line for line in shown) and "echo" not in command
                self.assertEqual(run.returncode, int(is_suspect), f"{command}\n{run.stdout}")
                for line in shown:
                    if line != "...":
                        self.assertIn(steady(line), printed, f"{command}\n{run.stdout}")
                commands += 1
        return commands

    def test_readme(self):
        self.assertGreater(self.follow("README.md", ROOT), 0)

    def test_tutorial(self):
        self.assertGreater(self.follow("docs/tutorial.md", self.folder), 5)

    def test_objects(self):
        self.assertGreater(self.follow("docs/objects.md", self.folder), 0)

    def test_laws(self):
        self.assertGreater(self.follow("docs/laws.md", self.folder), 0)

    def test_monitoring_and_random_code(self):
        for page in ("docs/monitoring.md", "docs/random.md"):
            self.assertGreater(self.follow(page, ROOT), 0)

    def test_links_lead_somewhere(self):
        for page in [ROOT / "README.md", *ROOT.glob("*/README.md"), *ROOT.glob("docs/*.md")]:
            prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(encoding="utf-8"), flags=re.S)
            for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", prose):
                with self.subTest(page=page.name, link=link):
                    file, _, anchor = link.partition("#")
                    target = page.parent / file if file else page
                    self.assertTrue(target.exists())
                    if anchor:
                        self.assertIn(anchor, anchors_of(target))
