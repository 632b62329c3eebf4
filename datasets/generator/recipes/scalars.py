"""Composes recipes on scalars. Recipes that differ only in a constant share a group."""

from random import Random

from .arrays import MAPS, PAIRS
from .table import Recipe, fill, group, part

_CURVES = {
    **{name: source for name, source in MAPS.items() if name not in ("scaled", "shifted")},
    "atan": "atan({0})",
    "cbrt": "cbrt({0})",
    "lorentz": "1 / (1 + {0}**2)",
    "trunc": "trunc({0})",
    "norm": "sqrt(1 + {0}**2)",
    "half": "0.5 * {0}",
}
_JOINS = {
    "plus": "{0} + {1}",
    "times": "{0} * {1}",
    "minus": "{0} - {1}",
    "max": "max({0}, {1})",
    "damped": "{0} / (1 + abs({1}))",
    "min": "min({0}, {1})",
}
# The first term, and each term's ratio to the one before.
_SERIES = {
    "exp": ("1", "a / j"),
    "sine": ("a", "-a**2 / (2 * j * (2 * j + 1))"),
    "cos": ("1", "-a**2 / (2 * j * (2 * j - 1))"),
    "sinh": ("a", "a**2 / (2 * j * (2 * j + 1))"),
    "cosh": ("1", "a**2 / (2 * j * (2 * j - 1))"),
    "bessel_i0": ("1", "a**2 / (4 * j * j)"),
    "bessel_i1": ("a / 2", "a**2 / (4 * j * (j + 1))"),
    "expm1": ("a", "a / (j + 1)"),
}
_TRIPLES = {
    "sum": "{0} + {1} + {2}",
    "mean": "({0} + {1} + {2}) / 3",
    "max": "max(max({0}, {1}), {2})",
    "min": "min(min({0}, {1}), {2})",
    "product": "{0} * {1} * {2}",
    "norm": "sqrt({0}**2 + {1}**2 + {2}**2)",
    "pair_products": "{0} * {1} + {1} * {2} + {2} * {0}",
    "spread": "max(max({0}, {1}), {2}) - min(min({0}, {1}), {2})",
    "curvature": "{0} - 2 * {1} + {2}",
    "vandermonde": "({0} - {1}) * ({1} - {2}) * ({2} - {0})",
    "simpson": "({0} + 4 * {1} + {2}) / 6",
    "share": "{0} / ({0} + {1} + {2})",
    "proportion": "{0} * {1} / {2}",
    "scaled_gap": "({0} - {1}) * {2}",
}


def _constant(rng: Random) -> str:
    return rng.choice(("0.25", "0.5", "1", "1.5", "2", "3", "5", "10"))


def _curve(rng: Random, argument: str) -> tuple[str, str]:
    name, template = part(rng, _CURVES)
    return name or "identity", fill(template, argument)


def tree(rng: Random) -> Recipe:
    (first, left), (join, template) = _curve(rng, "a"), part(rng, _JOINS)
    second, curve = rng.choice([item for item in _CURVES.items() if item[0] not in ("", first)])
    if rng.random() < 0.3:
        return Recipe(group(second, "of", first), f"u = {left}; return {fill(curve, 'u')}")
    right = fill(curve, rng.choice(("a", "a", f"{_constant(rng)} * a", "b")))
    return Recipe(group(first, join, second), f"return {fill(template, left, right)}")


def piecewise(rng: Random) -> Recipe:
    limit, (name, curve) = _constant(rng), _curve(rng, "a")
    on_magnitude = fill(_CURVES.get(name, "{0}"), "u")
    beyond = fill(_CURVES.get(name, "{0}"), f"a - {limit}")
    shape, source = rng.choice(
        (
            ("odd", f"u = abs(a); r = {on_magnitude}; return -r if a < 0 else r"),
            ("even", f"u = -a if a < 0 else a; return {on_magnitude}"),
            ("one_sided", f"if a <= 0: return 0; return {curve}"),
            ("dead_zone", f"if abs(a) < {limit}: return 0; return {curve}"),
            (
                "limited",
                f"r = {curve}; if r > {limit}: return {limit}; "
                f"return -{limit} if r < -{limit} else r",
            ),
            ("capped", f"return min({curve}, {limit})"),
            (
                "knee",
                f"return a if a < {limit} else {limit} + 0.5 * ({beyond})",
            ),
        )
    )
    return Recipe(group(shape, name), source)


def polynomial(rng: Random) -> Recipe:
    parity, degree = rng.choice(("odd", "even", "mixed")), rng.randint(1, 4)
    variable, signs = "a" if parity == "mixed" else "u", rng.choice(("+", "+-"))
    source = _constant(rng)
    for _ in range(degree):
        source = f"{_constant(rng)} {rng.choice(signs)} {variable} * ({source})"
    source = f"return a * ({source})" if parity == "odd" else f"return {source}"
    return Recipe(
        group(parity, "polynomial"), source if parity == "mixed" else f"u = a * a; {source}"
    )


def series(rng: Random) -> Recipe:
    name, (first, ratio) = rng.choice(list(_SERIES.items()))
    stop = rng.choice(("", "    if abs(term) < 1e-16 * abs(r): break\n"))
    loop = (
        f"for j in range(1, {rng.choice((4, 5, 6))}):\n    term *= {ratio}\n    r += term\n{stop}"
    )
    return Recipe(name, f"term = {first}\nr = term\n{loop}return r")


def two_arguments(rng: Random) -> Recipe:
    (pair, template), (name, curve) = rng.choice(list(PAIRS.items())), part(rng, _CURVES)
    both = fill(template, "a", "b")
    other, second = part(rng, {key: value for key, value in PAIRS.items() if key != pair})
    return rng.choice(
        (
            Recipe(group(name, "of", pair, "2"), f"return {fill(curve, both)}"),
            Recipe(
                group(pair, "of", name, "2"),
                f"u = {fill(curve, 'a')}; v = {fill(curve, 'b')}; "
                f"return {fill(template, 'u', 'v')}",
            ),
            Recipe(
                group(pair, "over", other, "2"),
                f"v = {fill(second, 'a', 'b')}; return 0 if v == 0 else ({both}) / v",
            ),
            Recipe(
                group(pair, "times", other, "2"), f"return ({both}) * ({fill(second, 'a', 'b')})"
            ),
        )
    )


def three_arguments(rng: Random) -> Recipe:
    shape, template = rng.choice(list(_TRIPLES.items()))
    name, curve = rng.choice((("", "{0}"), ("", "{0}"), ("abs", "abs({0})"), ("square", "{0}**2")))
    return Recipe(
        group(f"{shape}3", name), f"return {fill(template, *(fill(curve, v) for v in 'abc'))}"
    )
