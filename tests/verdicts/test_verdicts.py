"""Compares the verdicts of `metarel check` with those that the mathematics gives."""

import configparser
import json
from pathlib import Path

from tests.cli.program import ProgramTest

FOLDER = Path(__file__).resolve().parent
LEAST_AGREEMENT = 0.98


def known_verdicts(folder):
    """For each "FUNCTION on TARGET of OUTPUT", the relations that are not plainly violated."""
    table = configparser.ConfigParser()
    table.read_string((folder / "verdicts.ini").read_text(encoding="utf-8"))
    return {
        target: {name: key for key, names in table[target].items() for name in names.split()}
        for target in table.sections()
    }


def reported_verdicts(report):
    verdicts = {}
    for function in report["functions"]:
        for relation in (one for one in function["relations"] if "origin" not in one):
            target = f"{function['name']} on {','.join(relation['on'])} of {relation['of']}"
            verdicts.setdefault(target, {})[relation["id"]] = relation["verdict"]
    return verdicts


def compare(known, reported):
    """Yields a title, the right verdict and the reported one, which is None where it is missing."""
    for target, listed in known.items():
        found = reported.get(target, {})
        if not found:
            yield target, "listed", None
        for name in sorted(listed.keys() | found.keys()):
            if listed.get(name) != "open":
                yield f"{target}: {name}", listed.get(name, "violated"), found.get(name)


class VerdictTest(ProgramTest):
    def check(self, source, seed):
        with self.start("check", source, "--json", "-", "--seed", seed) as process:
            output, errors = process.communicate()
        # Some fixtures have faults on purpose, and may be suspected.
        self.assertIn(process.returncode, (0, 1), errors)
        return json.loads(output)

    def check_agreement(self, seed):
        report = self.check(FOLDER / "fixtures", seed)
        rows = list(compare(known_verdicts(FOLDER), reported_verdicts(report)))
        wrong = [f"{title} is {got}, not {right}" for title, right, got in rows if got != right]
        print(f"Seed {seed}: {len(rows) - len(wrong)} of {len(rows)} agree", *wrong, sep="\n  ")
        self.assertGreaterEqual(1 - len(wrong) / len(rows), LEAST_AGREEMENT)
        # Most relations are violated, so the share of all would hide errors among the others.
        held = [found for _, right, found in rows if right == "held"]
        self.assertGreaterEqual(held.count("held") / len(held), LEAST_AGREEMENT)

    def test_every_verdict_on_the_traps_is_right(self):
        traps = FOLDER / "fixtures" / "traps.c"
        reported = reported_verdicts(self.check(traps, seed=1))
        known = {key: row for key, row in known_verdicts(FOLDER).items() if key in reported}
        self.assertEqual(len(known), 13)
        self.assertEqual([row for row in compare(known, reported) if row[1] != row[2]], [])

    def test_verdicts_agree_with_the_mathematics(self):
        self.check_agreement(seed=1)

    def test_they_do_so_with_another_seed(self):
        self.check_agreement(seed=2)
