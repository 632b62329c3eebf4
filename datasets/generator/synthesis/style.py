"""The choices of how a function is written. None changes what it computes."""

import ast
from dataclasses import dataclass
from random import Random

from . import notation


@dataclass(frozen=True)
class Style:
    element: str  # C type of the inputs
    value: str  # C type of locals and results
    index: str  # C type of lengths and positions
    loop: str  # index, pointer, down, while, unroll2 or unroll4
    fold: str  # inline, helper, linear or halving
    choice: str  # if, ternary or library: how to write min, max and abs
    sort: str  # qsort, insertion, selection or bubble
    result: str  # return, pointer or status
    fuse: bool  # independent folds share a loop
    lanes: bool  # an unrolled sum keeps an accumulator for each lane
    seed_first: bool  # a fold starts from its first term
    temporaries: bool
    casts: bool
    guard: bool
    strided: bool
    in_place: bool
    heap: bool  # a sorted copy comes from malloc
    order: str  # usual, length_first or output_first

    @property
    def integral(self) -> bool:
        return self.value in ("int", "long")


def pick(rng: Random, **weights: int) -> str:
    return rng.choices(list(weights), list(weights.values()))[0]


def draw_style(rng: Random, tree: ast.Module) -> Style:
    """A random style that suits the recipe."""
    used = notation.names(tree)
    has_arrays = not used.isdisjoint(notation.INPUTS)
    has_matrix = not used.isdisjoint(notation.MATRICES)
    if notation.needs_integers(tree):
        element = value = pick(rng, int=3, long=2)
    elif not notation.needs_reals(tree):
        element = value = pick(rng, double=11, float=4, int=3, long=2)
    else:
        whole = int(has_arrays and used.isdisjoint(notation.SCALARS))
        element = pick(rng, double=14, float=5, int=whole)
        value = "float" if element == "float" else "double"
    # A recipe's own loops may count below zero.
    unsigned = 0 if any(isinstance(n, ast.For | ast.While) for n in ast.walk(tree)) else 5
    return Style(
        element=element,
        value=value,
        index=pick(rng, int=6, size_t=unsigned, long=int(has_arrays)),
        loop=pick(rng, index=9, pointer=4, down=2, unroll2=1, unroll4=1, **{"while": 2}),
        fold=pick(rng, inline=15, helper=3, linear=1, halving=1),
        choice=pick(rng, ternary=3, library=4, **{"if": 3}),
        sort=pick(rng, qsort=4, insertion=4, selection=1, bubble=1),
        result=pick(rng, pointer=2, status=1, **{"return": 15}),
        fuse=rng.random() < 0.6,
        lanes=rng.random() < 0.5,
        seed_first=rng.random() < 0.25,
        temporaries=rng.random() < 0.6,
        casts=rng.random() < 0.4,
        guard=has_arrays and rng.random() < 0.3,
        strided=has_arrays and not has_matrix and rng.random() < 0.14,
        in_place=element == value and rng.random() < 0.3,
        heap=rng.random() < 0.7,
        order=pick(rng, usual=7, length_first=2, output_first=2),
    )
