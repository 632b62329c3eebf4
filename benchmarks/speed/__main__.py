"""Times whole commands beside their baselines, in one run.

    python3 -m benchmarks.speed [ROW...]

Every command has its default settings and, unless the row is about a library or the cache, `--no-cache`.
The two sides of a ratio take turns, and the fastest run of each counts.
"""

import argparse
import os
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from benchmarks.checkout import TIMED

from .files import ROOT, Bench
from .growth import growth
from .libraries import library
from .measure import Figure

Row = Callable[[Path, Path, int], Iterator[Figure]]


def _on_the_file(method: Callable[[Bench], Iterator[Figure]]) -> Row:
    return lambda program, folder, repeats: method(Bench(program, folder, repeats))


ROWS: dict[str, Row] = {
    **{
        name.replace("_", "-"): _on_the_file(method)
        for name, method in vars(Bench).items()
        if not name.startswith("_")
    },
    **{name.lower(): partial(library, name) for name in TIMED},
    "growth": growth,
}


def main() -> int:
    parser = argparse.ArgumentParser(prog="python3 -m benchmarks.speed", description=__doc__)
    parser.formatter_class = argparse.RawDescriptionHelpFormatter
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"of {', '.join(ROWS)} (all)")
    parser.add_argument("--metarel", type=Path, default=ROOT / "build/metarel", metavar="FILE")
    parser.add_argument("--repeats", type=int, default=5, metavar="N", help="(%(default)s)")
    options = parser.parse_args()
    if unknown := [row for row in options.rows if row not in ROWS]:
        parser.error(f"there is no row {unknown[0]}. The rows are: {', '.join(ROWS)}")
    if options.repeats < 1:
        parser.error("--repeats must be at least 1")
    if not options.metarel.is_file():
        parser.error(f"{options.metarel} is missing. Run scripts/run to build it")

    print(f"Cores: {len(os.sched_getaffinity(0))}. Load: {os.getloadavg()[0]:.1f}.\n")
    print("| Work | Measured | Target | Detail |\n|---|---|---|---|")
    all_met = True
    with tempfile.TemporaryDirectory(prefix="metarel-speed-") as folder:
        os.environ["METAREL_CACHE_DIR"] = f"{folder}/cache"
        for row in options.rows or ROWS:
            for figure in ROWS[row](options.metarel.resolve(), Path(folder), options.repeats):
                print(figure, flush=True)
                all_met = all_met and figure.is_met()
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main())
