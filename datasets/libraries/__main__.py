"""The command line: python3 -m datasets.libraries -o DIR."""

import argparse
import csv
import shutil
import subprocess
import sys
from pathlib import Path

from .fetch import unpacked
from .table import LIBRARIES, Build, Library

_HERE = Path(__file__).resolve().parent
_SOME_FILE_DID_NOT_COMPILE = 2


def _label(metarel: Path, build: Build, root: Path, corpus: Path) -> None:
    options = ["--laws", "--no-cache", "-o", str(corpus), *build.options.split()]
    command = [str(metarel), "label", *build.files(root), *options, "--", *build.flags.split()]
    done = subprocess.run(command, cwd=root, capture_output=True, text=True)
    if done.returncode not in (0, _SOME_FILE_DID_NOT_COMPILE) or not corpus.is_dir():
        sys.exit(f"{corpus.name} could not be labelled:\n{done.stderr}")
    print(done.stdout.splitlines()[0], flush=True)


def _group(corpus: Path, family: str) -> None:
    """Puts all rows in one group. A share of a library stands for the whole."""
    table = corpus / "labels.csv"
    with table.open(encoding="utf-8-sig", newline="") as file:
        rows = [row | {"group": family} for row in csv.DictReader(file)]
    with table.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
    for record in corpus.glob("*.shard"):
        record.unlink()


def main() -> int:
    parser = argparse.ArgumentParser(
        prog="python3 -m datasets.libraries",
        description="Gets the libraries through apt, and labels each build as DIR/corpora/NAME/N.",
    )
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="DIR")
    parser.add_argument("--metarel", type=Path, default=_HERE.parent.parent / "build" / "metarel")
    parser.add_argument("--only", choices=[one.name for one in LIBRARIES], action="append")
    options = parser.parse_args()
    output = options.output.resolve()
    for library in LIBRARIES:
        if options.only and library.name not in options.only:
            continue
        try:
            root = unpacked(library, output / "packages")
        except subprocess.CalledProcessError:
            sys.exit(
                f"cannot get {library.package} {library.version}. Run `apt-get update`. If Debian "
                "has replaced that version, record the new one in datasets/libraries/table.py."
            )
        folder = output / "corpora" / library.name
        shutil.rmtree(folder, ignore_errors=True)
        for number, build in enumerate(library.builds, 1):
            _label(options.metarel.resolve(), build, root, folder / str(number))
            _group(folder / str(number), library.family)
    return 0


if __name__ == "__main__":
    sys.exit(main())
