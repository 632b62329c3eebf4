"""Counts the bugs from public reports that `check` flags, with no configuration.

    python3 -m benchmarks.reported_bugs [FOLDER...] [--list] [--no-laws]

Each subfolder with a `buggy` and a `fixed` source is one bug. It is flagged if the buggy source gets
a finding that the fixed one lacks.
"""

import argparse
import json
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from benchmarks.suspects import ROOT, Finding

FIXTURES = ROOT / "tests" / "findings" / "fixtures"


def findings_in(command: Sequence[str], source: Path) -> set[tuple[str, Finding]]:
    done = subprocess.run([*command, str(source)], capture_output=True, text=True)
    if done.returncode not in (0, 1):
        sys.exit(f"metarel failed on {source}:\n{done.stderr}")
    return {
        (function["name"], Finding(r["finding"], r["id"], tuple(r["on"]), r["of"]))
        for function in json.loads(done.stdout)["functions"]
        for r in function["relations"]
        if r["finding"]
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folders", nargs="*", type=Path, default=[FIXTURES])
    parser.add_argument("--list", action="store_true", help="say what each bug gets")
    parser.add_argument("--no-laws", action="store_true", help="with the catalogue alone")
    parser.add_argument("--metarel", type=Path, default=ROOT / "build" / "metarel")
    options = parser.parse_args()
    command = [str(options.metarel), "check", "--json", "-", "--no-cache"]
    command += ["--no-laws"] if options.no_laws else []
    for folder in options.folders:
        bugs = sorted(folder.glob("*/buggy.*"))
        flagged = suspected = 0
        for buggy in bugs:
            fixed = findings_in(command, buggy.with_stem("fixed"))
            new = sorted({finding.relation for _, finding in findings_in(command, buggy) - fixed})
            false = sorted({finding.relation for _, finding in fixed if finding.kind == "suspect"})
            flagged += bool(new)
            suspected += bool(false)
            if options.list:
                alarm = f"; false alarm: {', '.join(false)}" if false else ""
                print(f"  {buggy.parent.name}: {', '.join(new) or 'missed'}{alarm}")
        print(f"{folder}: {flagged} of {len(bugs)} are flagged; {suspected} fixed have a suspect")


if __name__ == "__main__":
    main()
