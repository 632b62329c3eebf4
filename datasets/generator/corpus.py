"""Draws distinct functions and lays them out in files."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from .recipes import Recipes
from .synthesis.code import Definition
from .synthesis.function import synthesise

FUNCTIONS_PER_FILE = 60
FIRST_LINE = "// Written by datasets/generator.\n"
_HEADER = FIRST_LINE + "".join(
    f"#include <{name}.h>\n" for name in ("float", "limits", "math", "stddef", "stdlib")
)
_STYLES_TRIED = 8
_OWN_NAME = re.compile(r"\bg\d{4,}")
_DECLARED = re.compile(r"\b(?:double|float|int|long|size_t|void) \*?(\w+)")


@dataclass(frozen=True)
class Generated:
    group: str
    definitions: tuple[Definition, ...]  # static helpers, then the function
    name: str = ""  # in place of the `g` of the function's name
    comment: str = ""

    def __str__(self) -> str:
        *helpers, function = (f"// metarel: group {self.group}\n{d}" for d in self.definitions)
        if self.name:
            function = re.sub(r"\bg(\d{4,})\b", rf"{self.name}_\1", function)
        if self.comment:
            function = f"// {self.comment}\n{function}"
        return "".join(f"\n{text}" for text in (*helpers, function))


def generate(seed: int, count: int) -> list[Generated]:
    """`count` functions that differ in more than names. No body repeats, not even a helper's."""
    rng = Random(f"functions {seed}")
    recipes = Recipes(rng)
    functions: list[Generated] = []
    seen: set[str] = set()
    uses: Counter[str] = Counter()
    while len(functions) < count:
        recipe = recipes.draw()
        for _ in range(_STYLES_TRIED):
            definitions = synthesise(f"g{len(functions):04}", recipe.source, rng)
            keys = {_shape(definitions), *(_OWN_NAME.sub("g", d.body) for d in definitions)}
            if len(keys) == len(definitions) + 1 and seen.isdisjoint(keys):
                seen |= keys
                words = _words(recipe.names, uses[recipe.group])
                functions.append(Generated(recipe.group, tuple(definitions), *words))
                uses[recipe.group] += 1
                break
    return functions


def _words(names: Sequence[str], turn: int) -> tuple[str, str]:
    """A function's name and comment. The names take turns, from both ends of their list."""
    if not names:
        return "", ""
    comment = names[-turn % len(names)].replace("_", " ").capitalize() + "."
    return names[turn % len(names)], comment if turn % 2 else ""


def _shape(definitions: Sequence[Definition]) -> str:
    """The text with every declared name replaced by its order of appearance."""
    text = "".join(map(str, definitions))
    numbers = {name: f"v{k}" for k, name in enumerate(dict.fromkeys(_DECLARED.findall(text)))}
    return re.sub(r"\w+", lambda word: numbers.get(word[0], word[0]), text)


def files(functions: Sequence[Generated]) -> dict[str, str]:
    """File name to text."""
    return {
        f"g{first:04}.c": _HEADER + "".join(map(str, functions[first : first + FUNCTIONS_PER_FILE]))
        for first in range(0, len(functions), FUNCTIONS_PER_FILE)
    }
