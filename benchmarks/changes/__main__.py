"""Edits real libraries at random, and runs `check --since HEAD` on each edit.

    python3 -m benchmarks.changes [LIBRARY...]

A faulty edit replaces one token. It changes a result if a native build shows that, or metarel does.
"""

import argparse
import os
import random
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from benchmarks.checkout import TIMED, Checkout, definitions_in
from datasets.generator.mutator import Function, apply_edits, list_edits
from datasets.generator.mutator.tokens import Tokens

from .native import NativeBuild
from .rewrites import REWRITES

ROOT = Path(__file__).resolve().parents[2]
LEAST_SHARE = 0.75


class Trials:
    def __init__(self, checkout: Checkout, folder: Path, seed: int) -> None:
        self._checkout, self._random = checkout, random.Random(seed)
        self._native = None if checkout.name == "Imath" else NativeBuild(checkout, folder)
        self._definitions = definitions_in(checkout.report("predict")[1])

    def edits(self) -> Iterator[str]:
        """What became of each, without end."""
        while True:
            for file, function in self._functions():
                edits = [
                    edit
                    for edit in list_edits(function)
                    if len(Tokens(edit.original)) == len(Tokens(edit.replacement)) == 1
                ]
                if edits:
                    edit = self._random.choice(edits)
                    with self._checkout.edited(file, apply_edits(function.tokens.source, [edit])):
                        if outcome := self._judge_edit(file):
                            print(f"{outcome}: {file}, {edit}", file=sys.stderr, flush=True)
                            yield outcome

    def rewrites(self, kind: str) -> Iterator[str]:
        for file, function in self._functions():
            if texts := list(REWRITES[kind](function)):
                with self._checkout.edited(file, self._random.choice(texts)):
                    code, report = self._checkout.report("check", "--since", "HEAD")
                # One that metarel has no function to run for would pass for nothing.
                if not report["errors"] and report["summary"]["functions"]["ok"] > 0:
                    outcome = "rewrite passed" if code == 0 else "rewrite failed"
                    print(f"{outcome}: {function.name}, {kind}", file=sys.stderr, flush=True)
                    yield outcome

    def _functions(self) -> Iterator[tuple[str, Function]]:
        for definition in self._random.sample(self._definitions, len(self._definitions)):
            if function := self._checkout.function_at(definition):
                yield definition.file, function

    def _judge_edit(self, file: str) -> str | None:
        """None for one that does not compile, or that lies in code which is switched off."""
        code, report = self._checkout.report("check", "--since", "HEAD")
        if report["errors"] or not report["functions"]:
            return None
        if code == 1:
            return "failed"
        if report["summary"]["functions"]["differing"] > 0:
            return "noted"
        if self._native is None or not self._native.shows_edit_of(file):
            return "no change seen"
        is_run = any(
            one["status"] == "ok" and one["change"]["kind"] == "edited" for one in report["functions"]
        )
        return "missed" if is_run else "not run"


def _row(name: str, counts: Counter[str]) -> tuple[str, bool]:
    changing = sum(counts[one] for one in ("failed", "noted", "missed", "not run"))
    rewrites = counts["rewrite passed"] + counts["rewrite failed"]
    share = counts["failed"] / max(changing, 1)
    cells = [name, counts["no change seen"], changing, f"{counts['failed']} ({share:.0%})"]
    cells += [counts["noted"], counts["missed"], counts["not run"]]
    cells.append(f"{counts['rewrite passed']} of {rewrites}")
    return f"| {' | '.join(map(str, cells))} |", share >= LEAST_SHARE and not counts["rewrite failed"]


def main() -> int:
    parser = argparse.ArgumentParser(prog="python3 -m benchmarks.changes", description=__doc__)
    parser.formatter_class = argparse.RawDescriptionHelpFormatter
    parser.add_argument("libraries", nargs="*", metavar="LIBRARY", help=f"of {', '.join(TIMED)} (all)")
    parser.add_argument("--metarel", type=Path, default=ROOT / "build/metarel", metavar="FILE")
    parser.add_argument("--edits", type=int, default=50, metavar="N", help="a library (%(default)s)")
    parser.add_argument("--rewrites", type=int, default=4, metavar="N", help="of a kind (%(default)s)")
    parser.add_argument("--seed", type=int, default=1, metavar="N", help="(%(default)s)")
    options = parser.parse_args()
    if unknown := [name for name in options.libraries if name not in TIMED]:
        parser.error(f"there is no library {unknown[0]}. They are: {', '.join(TIMED)}")

    print("| Library | No change seen | Change a result | Fail | Noted | Missed | Not run | Rewrites pass |")
    print("|---" * 8 + "|")
    total: Counter[str] = Counter()
    with tempfile.TemporaryDirectory(prefix="metarel-changes-") as folder:
        os.environ["METAREL_CACHE_DIR"] = f"{folder}/cache"
        for name in options.libraries or TIMED:
            checkout = Checkout(name, options.metarel.resolve(), Path(folder))
            trials = Trials(checkout, Path(folder), options.seed)
            counts = Counter(islice(trials.edits(), options.edits))
            for kind in REWRITES:
                counts.update(islice(trials.rewrites(kind), options.rewrites))
            print(_row(name, counts)[0], flush=True)
            total += counts
    row, is_met = _row("All", total)
    print(row)
    return 0 if is_met else 1


if __name__ == "__main__":
    sys.exit(main())
