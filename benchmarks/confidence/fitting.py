"""Logistic regression in which a function is as suspect as its strongest lead."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

Clues = Mapping[str, float]
Weights = dict[str, float]

_SWEEPS = 150
# Each weight is drawn towards a little of its sign. So a clue against a suspect still counts in a
# library unlike those that were seen.
_PENALTY = 0.3
_PRIORS = {"+": 0.5, "-": -1.5, "any": -1}
_LONGEST_STEP = 0.5
_BOUNDS = {"+": (0, math.inf), "-": (-math.inf, 0), "any": (-math.inf, math.inf)}


class Example(NamedTuple):
    leads: Sequence[Clues]
    is_faulty: bool
    mass: float  # how many functions it stands for


class WeightFile:
    """analysis/findings/weights.txt"""

    def __init__(self, path: Path) -> None:
        self.path = path
        lines = path.read_text(encoding="utf-8").splitlines()
        self.rows = [line.split(" | ") for line in lines]
        clues = [row for row in self.rows if len(row) == 4 and not row[0].startswith("#")]
        self.signs = {row[0].strip(): row[1].strip() for row in clues}
        self.weights = {row[0].strip(): float(row[2]) for row in clues}

    def write(self, weights: Weights) -> None:
        for row in self.rows:
            if row[0].strip() in weights:
                row[2] = f"{weights[row[0].strip()]:6.2f}"
        self.path.write_text("".join(" | ".join(row) + "\n" for row in self.rows), encoding="utf-8")


def _log_odds(clues: Clues, weights: Weights) -> float:
    return sum(weights[name] * value for name, value in clues.items())


def _chance(log_odds: float) -> float:
    return 1 / (1 + math.exp(-log_odds))


def confidence(leads: Sequence[Clues], weights: Weights) -> float:
    return max((_chance(_log_odds(clues, weights)) for clues in leads), default=0)


def fit(examples: Sequence[Example], signs: Mapping[str, str]) -> Weights:
    """Takes a Newton step for one weight after another, each within its sign."""
    examples = [example for example in examples if example.leads]
    weights = dict.fromkeys(signs, 0.0)
    for _ in range(_SWEEPS):
        strongest = [max(one.leads, key=lambda c: _log_odds(c, weights)) for one in examples]
        sums = [_log_odds(clues, weights) for clues in strongest]
        columns: dict[str, list[tuple[int, float]]] = defaultdict(list)
        for row, clues in enumerate(strongest):
            for name, value in clues.items():
                columns[name].append((row, value))
        for name, sign in signs.items():
            slope, curvature = _PENALTY * (weights[name] - _PRIORS[sign]), _PENALTY
            for row, value in columns[name]:
                chance, example = _chance(sums[row]), examples[row]
                slope += example.mass * (chance - example.is_faulty) * value
                curvature += example.mass * chance * (1 - chance) * value * value
            lowest, highest = _BOUNDS[sign]
            step = min(max(-slope / curvature, -_LONGEST_STEP), _LONGEST_STEP)
            step = min(max(step, lowest - weights[name]), highest - weights[name])
            weights[name] += step
            for row, value in columns[name]:
                sums[row] += step * value
    return {name: round(weight, 2) + 0.0 for name, weight in weights.items()}
