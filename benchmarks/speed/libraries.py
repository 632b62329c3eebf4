"""The rows on real libraries, in processor time."""

import random
import shutil
import statistics
from collections.abc import Iterator
from pathlib import Path

from benchmarks.checkout import Checkout, definitions_in

from .measure import Figure, measure

CHANGES = 9
# Some of newlib's files compile only for other targets.
INPUT_ERRORS = 2


def _seconds(checkout: Checkout, *words: str) -> float:
    return measure(checkout.command(*words), checkout.root, INPUT_ERRORS).processor_seconds


def _compile(checkout: Checkout) -> float:
    commands = ([*checkout.compiler(file), "-o", "/dev/null"] for file in checkout.files())
    return sum(measure(command, checkout.root).processor_seconds for command in commands)


def _one_change_each(checkout: Checkout) -> Iterator[float]:
    """Adds a statement to a random function that `check` runs."""
    _, report = checkout.report("check")
    report["functions"] = [one for one in report["functions"] if one["status"] == "ok"]
    for definition in random.Random(0).sample(definitions_in(report), CHANGES):
        if function := checkout.function_at(definition):
            text, body = function.tokens.source, function.tokens.spans[function.body.start][0]
            with checkout.edited(definition.file, f"{text[:body]}int added = 1; {text[body:]}"):
                yield _seconds(checkout, "check", "--since", "HEAD")


def library(name: str, program: Path, folder: Path, repeats: int) -> Iterator[Figure]:
    checkout = Checkout(name, program, folder)

    def figure(work: str, own: float, base: float, most: float, more: str = "") -> Figure:
        detail = f"{own:.2f} s against {base:.2f} s{more}"
        return Figure(f"{name}: {work}", own / base, "times `clang -O2`", detail, at_most=most)

    def cold(command: str) -> float:
        shutil.rmtree(folder / "cache", ignore_errors=True)
        return _seconds(checkout, command)

    rounds = [(cold("predict"), _compile(checkout), cold("check")) for _ in range(repeats)]
    predict, base, check = (min(times) for times in zip(*rounds))
    yield figure("`predict`, cold", predict, base, 0.7)
    yield figure("`check`, cold", check, base, 1.5)
    yield figure("`check` again", min(_seconds(checkout, "check") for _ in range(repeats)), base, 0.1)
    changes = list(_one_change_each(checkout))
    spread = f"; the median of {len(changes)}, from {min(changes):.2f} s to {max(changes):.2f} s"
    yield figure("`check --since`, one function", statistics.median(changes), base, 0.15, spread)
    yield figure("`mutate`, cold", cold("mutate"), base, 4)
