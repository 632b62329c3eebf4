"""Counts the false alarms of `metarel check` on correct random code, over many seeds.

    python3 -m benchmarks.random_code [--seeds N]

A run is one function under one seed. It has a false alarm if it has a suspect, or if it violates a
relation that held under nine tenths of the seeds. That also counts a false relation that is seldom
caught. It exits with 1 unless fewer than one run in 1,000 has one.
"""

import argparse
import json
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

from datasets.libraries.fetch import unpacked
from datasets.libraries.table import LIBRARIES

from .checkout import PACKAGES

ROOT = Path(__file__).resolve().parent.parent


def count_alarms(metarel: Path, name: str, arguments: list[str], seeds: int) -> tuple[int, int]:
    verdicts: dict[tuple[str, str], dict[int, str]] = defaultdict(dict)
    alarms: set[tuple[str, int]] = set()
    runs = 0
    for seed in range(seeds):
        command = [str(metarel), "check", "--seed", str(seed), "--json", "-", *arguments]
        for function in json.loads(subprocess.run(command, capture_output=True).stdout)["functions"]:
            if not any("effect" in relation for relation in function["relations"]):
                continue
            runs += 1
            for relation in function["relations"]:
                verdicts[function["name"], relation["statement"]][seed] = relation["verdict"]
                if relation["finding"] == "suspect":
                    alarms.add((function["name"], seed))
    true = {key: seen for key, seen in verdicts.items() if [*seen.values()].count("held") >= 0.9 * seeds}
    for (function, statement), seen in true.items():
        if wrong := [seed for seed, verdict in seen.items() if verdict == "violated"]:
            alarms.update((function, seed) for seed in wrong)
            print(f"{statement} was violated with the seeds {wrong}", file=sys.stderr)
    print(f"| {name} | {runs:,} | {len(true)} | {len(alarms)} |", flush=True)
    return len(alarms), runs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--metarel", type=Path, default=ROOT / "build/metarel")
    parser.add_argument("--seeds", type=int, default=70)
    options = parser.parse_args()
    (glm,) = (unpacked(one, PACKAGES) / "usr/include" for one in LIBRARIES if one.name == "GLM")
    subjects = {
        "GLM's `gtc/random`, for `float`": [
            f"{glm}/glm/gtc/random.hpp", f"{glm}/glm/gtc/random.inl", "-f", "glm::*Rand<float>",
            "-f", "glm::*Rand<3, float*>", "--", f"-I{glm}"],
        "`tests/random/fixtures`": [str(ROOT / "tests/random/fixtures")],
    }
    print("| Code | Runs | Relations that are true | Runs with a false alarm |\n" + "|---" * 4 + "|")
    counts = [count_alarms(options.metarel, *subject, options.seeds) for subject in subjects.items()]
    alarms, runs = map(sum, zip(*counts))
    sys.exit(0 if 1000 * alarms < runs else 1)


if __name__ == "__main__":
    main()
