"""Scores the confidence of suspects on real libraries, each left out of the fit.

    python3 -m benchmarks.confidence [--fit] [--list] [--families]

It keeps what it collects in build/confidence. Delete that folder after a change to how leads or
their clues are found. With --fit, it also writes the weights that all the examples give.
"""

import argparse
from collections.abc import Iterable, Mapping, Sequence
from fnmatch import fnmatchcase
from pathlib import Path

from datasets.libraries.table import LIBRARIES, Library

from .cases import ROOT, Case, Collector
from .fitting import Example, WeightFile, Weights, confidence, fit

WEIGHTS = ROOT / "analysis" / "findings" / "weights.txt"
REAL_BUGS = Path(__file__).with_name("real_bugs.txt").read_text(encoding="utf-8").splitlines()

DEFAULT = 0.5
# A confidence is calibrated for code in which this share of the functions has a fault.
FAULTY_SHARE = 0.1
# Of those faults, the shares that each kind of example stands for.
SHARES = {"planted": 0.5, "reported": 0.35, "written": 0.15}
# A correct function of the project's own was chosen to tempt an alarm, and so counts for several.
TEMPTING_COUNT = 3

Scored = tuple[Case, float]


def _is_real_bug(case: Case) -> bool:
    return case.kind == "correct" and any(fnmatchcase(case.name, glob) for glob in REAL_BUGS)


def _crashes(case: Case) -> bool:
    return case.kind == "planted" and any("misbehaves" in clues for clues in case.leads.values())


def _examples(real: Sequence[Case], own: Sequence[Case]) -> list[Example]:
    real = [case._replace(kind="written") if _is_real_bug(case) else case for case in real]
    correct = [(case, 1) for case in real if case.kind == "correct"]
    correct += [(case, TEMPTING_COUNT) for case in own if case.kind == "correct"]
    examples = [Example(list(case.leads.values()), False, count) for case, count in correct]
    faults = sum(count for _, count in correct) * FAULTY_SHARE / (1 - FAULTY_SHARE)
    for kind, share in SHARES.items():
        # A planted fault that crashes gets a warning, and says nothing of suspects.
        faulty = [case for case in (*real, *own) if case.kind == kind and not _crashes(case)]
        count = faults * share / len(faulty)
        examples += [Example(list(case.leads.values()), True, count) for case in faulty]
    return examples


def _scored(cases: Sequence[Case], weights: Weights) -> list[Scored]:
    return [(case, confidence(list(case.leads.values()), weights)) for case in cases]


def _rates(scored: Sequence[Scored], kind: str, least: float, most: float = 2) -> tuple[int, int]:
    """How many of that kind have a confidence in the range, and how many there are."""
    own = [value for case, value in scored if case.kind == kind and not _is_real_bug(case)]
    return sum(least <= value < most for value in own), len(own)


def _share(part: int, whole: int, digits: int = 0) -> str:
    return f"{part:,} of {whole:,} ({part / whole:.{digits}%})" if whole else "-"


def _precision(scored: Sequence[Scored], least: float, most: float = 2) -> float:
    false, correct = _rates(scored, "correct", least, most)
    found, planted = _rates(scored, "planted", least, most)
    true = FAULTY_SHARE * found / planted
    return true / (true + (1 - FAULTY_SHARE) * false / correct) if found else 0


def _print_tables(libraries: Mapping[str, Sequence[Scored]]) -> None:
    together = [one for scored in libraries.values() for one in scored]
    print("| Library | False suspects | Planted faults found |\n|---|---|---|")
    for name, scored in [*libraries.items(), ("All", together)]:
        false, found = _rates(scored, "correct", DEFAULT), _rates(scored, "planted", DEFAULT)
        print(f"| {name} | {_share(*false, digits=2)} | {_share(*found)} |")
    print("\n| Confidence from | False suspects | Recall | Precision | Of this row alone |")
    print("|---|---|---|---|---|")
    steps = (0.9, 0.7, 0.5, 0.3, 0.1)
    for least, most in zip(steps, (2, *steps)):
        false, found = _rates(together, "correct", least), _rates(together, "planted", least)
        print(
            f"| {least:.0%} | {_share(*false, digits=2)} | {_share(*found)} "
            f"| {_precision(together, least):.0%} | {_precision(together, least, most):.0%} |"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--fit", action="store_true", help="write the weights")
    parser.add_argument("--list", action="store_true", help="list the unchanged suspects")
    parser.add_argument("--families", action="store_true", help="leave out like libraries too")
    parser.add_argument("--metarel", type=Path, default=ROOT / "build" / "metarel")
    options = parser.parse_args()
    collector = Collector(options.metarel.resolve(), ROOT / "build" / "confidence")
    own = collector.reported() + collector.tuning()
    packages = ROOT / "build" / "libraries" / "packages"
    cases = {library: collector.of_library(library, packages) for library in LIBRARIES}
    file = WeightFile(WEIGHTS)

    def fitted_on(libraries: Iterable[Library]) -> Weights:
        return fit(_examples([case for one in libraries for case in cases[one]], own), file.signs)

    def others(left_out: Library) -> list[Library]:
        family = left_out.family if options.families else None
        return [one for one in LIBRARIES if one != left_out and one.family != family]

    scored = {one.name: _scored(cases[one], fitted_on(others(one))) for one in LIBRARIES}
    _print_tables(scored)
    for name in scored if options.list else ():
        for case, value in scored[name]:
            if case.kind == "correct" and value >= DEFAULT:
                truth = "real" if _is_real_bug(case) else "false"
                print(f"{truth}: {name}: {case.name} ({value:.0%})")
    if options.fit:
        file.write(fitted_on(LIBRARIES))


if __name__ == "__main__":
    main()
