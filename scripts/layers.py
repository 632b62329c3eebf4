"""Usage: scripts/layers.py [ROOT]

Checks that each folder includes only from the layers before it in CMakeLists.txt, and that the
parts of a folder never include each other in a cycle. Its parts are its subfolders, and its own
files taken together.
"""

import os
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

INCLUDE = re.compile(r'\s*#\s*include\s*(["<])(.+?)[">]')


@dataclass(frozen=True)
class Include:
    """Both paths are relative to the root."""

    source: Path
    line: int
    header: Path

    def __str__(self) -> str:
        return f"{self.source}:{self.line}: includes {self.header}"


def layers_of(root: Path) -> list[str]:
    (names,) = re.findall(r"set\(layers\s([^)]+)\)", (root / "CMakeLists.txt").read_text())
    return str(names).split()


def includes_in(root: Path, layer: str) -> Iterator[Include]:
    """Those of the project's own files, however they are spelt."""
    for source in sorted([*(root / layer).rglob("*.h"), *(root / layer).rglob("*.cpp")]):
        for number, line in enumerate(source.read_text(encoding="utf-8").splitlines(), 1):
            if found := INCLUDE.match(line):
                beside = source.parent / found[2]
                header = beside if found[1] == '"' and beside.is_file() else root / found[2]
                if header.is_file() and header.resolve().is_relative_to(root):
                    yield Include(
                        source.relative_to(root), number, header.resolve().relative_to(root)
                    )


def upward_includes(layers: list[str], includes: list[Include]) -> Iterator[str]:
    for include in includes:
        own, used = include.source.parts[0], include.header.parts[0]
        if used not in layers[: layers.index(own) + 1]:
            yield f"{include}, but {used}/ is not a layer before {own}/."


def part_of(folder: Path, file: Path) -> Path:
    return folder / ("*" if file.parent == folder else file.relative_to(folder).parts[0])


def cycles(includes: list[Include]) -> Iterator[str]:
    uses: dict[Path, dict[Path, Include]] = defaultdict(dict)
    for include in includes:
        shared = Path(os.path.commonpath([include.source.parent, include.header.parent]))
        user, used = part_of(shared, include.source), part_of(shared, include.header)
        if shared.parts and user != used:
            uses[user].setdefault(used, include)
    while True:
        try:
            TopologicalSorter(uses).prepare()
            return
        except CycleError as error:
            cycle = error.args[1][::-1]
            steps = [f"\n  {uses[user].pop(used)}" for user, used in zip(cycle, cycle[1:])]
            yield f"A cycle: {' -> '.join(map(str, cycle))}{''.join(steps)}"


def main() -> int:
    root = Path(sys.argv[1] if len(sys.argv) > 1 else Path(__file__).parent.parent).resolve()
    layers = layers_of(root)
    includes = [include for layer in layers for include in includes_in(root, layer)]
    faults = [*upward_includes(layers, includes), *cycles(includes)]
    for fault in faults:
        print(fault)
    print("layers:", "failed. Move what two parts share to one before both." if faults else "clean")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
