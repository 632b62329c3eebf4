import os
import re

from .program import ROOT, SMALL, ProgramTest

COMMANDS = "predict check mutate export label train evaluate graph relations merge".split()


class Help(ProgramTest):
    def test_lists_every_command_and_exit_code(self):
        text = self.metarel("--help").stdout
        for word in [*COMMANDS, "0", "1", "2", "3"]:
            self.assertRegex(text, rf"(?m)^  {word} ")

    def test_every_command_has_examples_and_its_flags_are_in_the_manual(self):
        manual = (ROOT / "docs/commands.md").read_text()
        for command in COMMANDS:
            text = self.metarel(command, "--help").stdout
            self.assertIn(f"Examples:\n  metarel {command}", text)
            self.assertEqual(text, self.metarel("help", command).stdout)
            for flag in re.findall(r"(?m)^  (?:-\w,)?(--[\w-]+)", text):
                self.assertTrue(flag in manual, flag)

    def test_version(self):
        self.assertRegex(self.metarel("--version").stdout, r"^metarel \d+\.\d+\.\d+\n$")


class WrongUsage(ProgramTest):
    def test_names_the_mistake_and_the_remedy(self):
        self.write("a.c", SMALL)
        for line, phrase in [
            ("", "name a command"),
            ("chek a.c", 'Did you mean "check"?'),
            ("a.c", "metarel check a.c"),
            ("--jobs 2 check a.c", "after the command"),
            ("check", "there is no input"),
            ("check a.c --jsno x", 'Did you mean "--json"?'),
            ("check a.c -Iinclude", "-- -Iinclude"),
            ("check a.c --minimal", "belongs to: export"),
            ("check a.c --json", "--json needs a value"),
            ("check a.c --jobs 0", "from 1 to"),
            ("check a.c --seed -1", "whole number"),
            ("check a.c --shard 0/2", "K from 1 to N"),
            ("check a.c --shard 3/2", "K from 1 to N"),
            ("check a.c --model none.json", "none.json"),
            ("check a.c --config none.toml", "none.toml"),
            ("check a.c --baseline none.json", "none.json"),
            ("check a.c -l no-such-library", "no-such-library"),
            ("mutate a.c --min-score 120", "percentage"),
            ("mutate a.c --min-score nan", "percentage"),
            ("export a.c", "--output is required"),
            ("graph a.c --kind pgd", "cfg, pdg, both"),
            ("graph a.c -o a.png", "--format"),
            ("evaluate . --kernel random_walk", 'Did you mean "random-walk"?'),
            ("evaluate", "needs a corpus"),
            ("relations -- -O2", "no compiler arguments"),
        ]:
            with self.subTest(line):
                self.refuses(line.split(), phrase)


class Outputs(ProgramTest):
    def test_an_input_is_never_overwritten(self):
        self.write("src/a.c", SMALL)
        self.write("src/b.cpp", SMALL)
        os.symlink("src/a.c", self.folder / "link.json")
        for line in [
            "predict src/a.c --json src/a.c",
            "predict src/a.c --html ./src/../src/a.c",
            "predict src/a.c --json link.json",
            "predict --json src/a.c src/b.cpp",
            "export src -o src/b.cpp",
            "graph src/a.c --format dot -o src/a.c",
        ]:
            with self.subTest(line):
                self.refuses(line.split(), "input")
        self.assertEqual([self.read("src/a.c"), self.read("src/b.cpp")], [SMALL, SMALL])

    def test_a_bad_destination_is_refused_before_the_input_is_read(self):
        self.write("file", "")
        for line, phrase in [
            ("check missing.c --json .", "is a folder"),
            ("check missing.c --html file/report.html", "is not a folder"),
            ("label missing.c -o file", "is not a folder"),
            ("label missing.c -o -", "standard output"),
            ("check missing.c --json same --html same", "goes there too"),
            ("check missing.c --json - --sarif -", "goes there too"),
        ]:
            with self.subTest(line):
                errors = self.metarel(*line.split(), code=2).stderr
                self.assertIn(phrase, errors)
                self.assertNotIn("missing.c", errors)

    def test_a_full_disk_is_an_error(self):
        with open("/dev/full", "w") as full, self.start("relations", stdout=full) as process:
            self.assertIn("No space left", process.communicate()[1])
        self.assertEqual(process.returncode, 2)
