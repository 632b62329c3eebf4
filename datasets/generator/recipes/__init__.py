"""What the generated functions compute: textbook recipes, and recipes composed from parts."""

import ast
from random import Random

from ..synthesis.notation import parse
from . import arrays, scalars
from .table import Family, Recipe, textbook

_FAMILIES: dict[Family, int] = {
    arrays.single_fold: 16,
    arrays.pair_fold: 9,
    arrays.neighbour_fold: 6,
    arrays.weighted_fold: 4,
    arrays.two_passes: 8,
    arrays.two_folds: 8,
    arrays.predicate: 4,
    arrays.order_statistic: 5,
    arrays.elementwise: 6,
    arrays.normalisation: 4,
    arrays.scan: 3,
    arrays.window: 3,
    arrays.matrix_fold: 3,
    arrays.matrix_map: 3,
    scalars.tree: 5,
    scalars.piecewise: 4,
    scalars.polynomial: 2,
    scalars.series: 2,
    scalars.two_arguments: 7,
    scalars.three_arguments: 4,
}
_TEXTBOOK_SHARE = 0.5


class Recipes:
    """An endless supply. Textbook recipes take turns, so that a large corpus has them all."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self._textbook = textbook()
        self._deck: list[Recipe] = []
        self._groups = {ast.dump(parse(r.source)): r.group for r in self._textbook}

    def draw(self) -> Recipe:
        if self._rng.random() < _TEXTBOOK_SHARE:
            if not self._deck:
                # A recipe with many names is a common one, and comes twice.
                cards = self._textbook + [r for r in self._textbook if len(r.names) > 3]
                self._deck = self._rng.sample(cards, len(cards))
            return self._deck.pop()
        recipe = self._rng.choices(list(_FAMILIES), list(_FAMILIES.values()))[0](self._rng)
        # One computation keeps one group, whichever family composed it.
        group = self._groups.setdefault(ast.dump(parse(recipe.source)), recipe.group)
        return Recipe(group, recipe.source)
