"""Recipes, and the two kinds of table that they come from."""

import re
import textwrap
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from random import Random


@dataclass(frozen=True)
class Recipe:
    group: str
    source: str
    names: tuple[str, ...] = ()  # what programmers call it, if it is a textbook recipe


Family = Callable[[Random], Recipe]


def textbook() -> list[Recipe]:
    """The entries of this folder's *.txt: `group: source`, or `group:` above an indented block."""
    folder = Path(__file__).parent
    listed = (folder / "aliases.list").read_text(encoding="utf-8")
    aliases = dict(re.findall(r"^(\w+):(.*)", listed, re.MULTILINE))
    return [
        Recipe(
            group, line.strip() or textwrap.dedent(block), (group, *aliases.get(group, "").split())
        )
        for path in sorted(folder.glob("*.txt"))
        for group, line, block in re.findall(
            r"^(\w+):(.*)\n((?: .*\n)*)", path.read_text(encoding="utf-8"), re.MULTILINE
        )
    ]


def part(rng: Random, table: Mapping[str, str]) -> tuple[str, str]:
    """A named part. Earlier rows are the commoner in real code, and are drawn more often."""
    return rng.choices(list(table.items()), [1 / (row + 3) for row in range(len(table))])[0]


def fill(template: str, *arguments: str) -> str:
    """`template` with `{0}`, `{1}`... replaced by whole expressions."""
    return template.format(*(f"({argument})" for argument in arguments))


def group(*words: str) -> str:
    return "_".join(word for word in words if word)
