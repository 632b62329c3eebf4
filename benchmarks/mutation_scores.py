"""Prints the mutation scores of four sets of relations, and what --discover and --evolve add.

    python3 -m benchmarks.mutation_scores [FOLDER...]

Each row is one run of `metarel mutate --json` on a folder, and then one with each of the two flags.
The cost of --evolve is its processor time against that of the first run, both with no cache.
"""

import argparse
import json
import resource
import subprocess
import sys
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SETS = {
    "predicted": "Predicted",
    "held": "All that held",
    "literature": "Literature's six",
    "selected": "Selected",
}


def children_milliseconds() -> int:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return round(1000 * (usage.ru_utime + usage.ru_stime))


def count_kills(metarel: Path, folder: Path, flags: list[str]) -> Counter[str]:
    """The kills of each set, and the numbers of functions, mutants and relations behind them."""
    command = [str(metarel), "mutate", str(folder), "--no-cache", "--json", "-", *flags]
    start = children_milliseconds()
    done = subprocess.run(command, stdout=subprocess.PIPE, text=True)
    if done.returncode not in (0, 1):
        sys.exit(f"metarel mutate exited with {done.returncode} on {folder}")
    counts = Counter(milliseconds=children_milliseconds() - start)
    for function in json.loads(done.stdout)["functions"]:
        if mutants := function["mutants"]:
            counts.update(mutants["kills"], functions=1)
            counts["scored"] += mutants["killed"] + mutants["survived"]
            counts["unscored"] += mutants["crashed"] + mutants["unchanged"]
            for relation in function["relations"]:
                counts["relations that held"] += relation["verdict"] == "held"
                counts["relations selected"] += relation["selected"]
    if counts["scored"] == 0:
        sys.exit(f"no mutant of {folder} was killed or survived")
    return counts


def score(counts: Counter[str], name: str) -> str:
    return f"{100 * counts[name] / counts['scored']:.1f}%"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    default = [ROOT / "datasets" / "written", ROOT / "datasets" / "held-out"]
    parser.add_argument("folders", nargs="*", type=Path, default=default)
    parser.add_argument("--metarel", type=Path, default=ROOT / "build" / "metarel")
    parser.add_argument("--shard", default="1/1", help="K/N scores a sample of each folder")
    options = parser.parse_args()
    heads = ["Corpus", "Functions", "Killed or survived", "Crashed or unchanged", *SETS.values()]
    heads += ["Relations selected", "All that held, with `--discover`"]
    heads += ["With `--evolve`", "On unseen mutants", "Its cost"]
    print("| " + " | ".join(heads) + " |\n" + "|---" * len(heads) + "|", flush=True)
    for folder in options.folders:
        flags = ["--shard", options.shard]
        plain = count_kills(options.metarel, folder, flags)
        discovered = count_kills(options.metarel, folder, [*flags, "--discover"])
        evolved = count_kills(options.metarel, folder, [*flags, "--evolve"])
        cells = [folder.name, *(f"{plain[key]:,}" for key in ("functions", "scored", "unscored"))]
        cells += [score(plain, name) for name in SETS]
        cells += [f"{plain['relations selected']:,} of {plain['relations that held']:,}"]
        cells += [score(discovered, "held"), score(evolved, "held"), score(evolved, "unseen")]
        cells += [f"{evolved['milliseconds'] / plain['milliseconds']:.1f} times"]
        print("| " + " | ".join(cells) + " |", flush=True)


if __name__ == "__main__":
    main()
