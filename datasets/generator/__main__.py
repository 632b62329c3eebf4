"""The command line: python3 -m datasets.generator -o DIR."""

import argparse
import sys
from collections.abc import Mapping
from pathlib import Path

from . import corpus
from .production import production
from .variants import variants

_WRITTEN = Path(__file__).parent.parent / "written"
_MOST_FUNCTIONS = 20_000
_MOST_VARIANTS = 100


def _write(folder: Path, files: Mapping[str, str]) -> None:
    """Writes `files`, and removes those of an earlier run, which would repeat their functions."""
    for old in [*folder.rglob("*.c"), *folder.rglob("*.cpp")]:
        if old.read_bytes().startswith((corpus.FIRST_LINE.encode(), b"// metarel: variant-of ")):
            old.unlink()
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")


def main() -> int:
    parser = argparse.ArgumentParser(
        prog="python3 -m datasets.generator",
        description="Writes generated training functions, and faulty copies of the written ones.",
    )
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="DIR")
    parser.add_argument("--seed", type=int, default=1, metavar="N")
    parser.add_argument(
        "--functions", type=int, default=1600, metavar="N", help="in DIR/generated (%(default)s)"
    )
    parser.add_argument(
        "--variants",
        type=int,
        default=2,
        metavar="N",
        help="faulty copies of each written file, in DIR/variants (%(default)s)",
    )
    options = parser.parse_args()
    if not 0 <= options.functions <= _MOST_FUNCTIONS:
        parser.error(f"--functions must be from 0 to {_MOST_FUNCTIONS}")
    if not 0 <= options.variants <= _MOST_VARIANTS:
        parser.error(f"--variants must be from 0 to {_MOST_VARIANTS}")
    generated = corpus.files(corpus.generate(options.seed, options.functions))
    faulty = variants(_WRITTEN, options.seed, options.variants)
    try:
        _write(options.output / "generated", generated)
        _write(options.output / "variants", faulty)
        _write(options.output / "production", production(options.seed))
    except OSError as error:
        print(
            f"cannot write {error.filename}: {error.strerror}. Choose another -o.", file=sys.stderr
        )
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
