"""Composes recipes on arrays. A group names the terms and folds; finishers share it."""

from random import Random

from .table import Recipe, fill, group, part

MAPS = {
    "": "{0}",
    "abs": "abs({0})",
    "square": "{0}**2",
    "positive": "{0} if {0} > 0 else 0",
    "cube": "{0}**3",
    "negated": "-{0}",
    "inverse": "1 / {0}",
    "root": "sqrt(abs({0}))",
    "log": "log(abs({0}))",
    "negative": "min({0}, 0)",
    "scaled": "t * {0}",
    "shifted": "{0} - t",
    "tanh": "tanh({0})",
    "sign": "sign({0})",
    "clipped": "min(max({0}, -1), 1)",
    "log1p": "log1p(abs({0}))",
    "cos": "cos({0})",
    "sin": "sin({0})",
    "floor": "floor({0})",
    "signed_square": "{0} * abs({0})",
    "decay": "exp(-abs({0}))",
    "plus_one": "{0} + 1",
}
PAIRS = {
    "difference": "{0} - {1}",
    "gap": "abs({0} - {1})",
    "product": "{0} * {1}",
    "squared_gap": "({0} - {1})**2",
    "total": "{0} + {1}",
    "greater": "max({0}, {1})",
    "lesser": "min({0}, {1})",
    "ratio": "{0} / {1}",
    "excess": "max({0} - {1}, 0)",
    "hypot": "hypot({0}, {1})",
    "midpoint": "({0} + {1}) / 2",
    "square_gap": "{0}**2 - {1}**2",
    "abs_product": "abs({0} * {1})",
    "contrast": "({0} - {1}) / (abs({0}) + abs({1}))",
    "log_ratio": "log(abs({0} / {1}))",
    "order": "sign({0} - {1})",
    "blend": "0.75 * {0} + 0.25 * {1}",
}
FOLDS = {"sum": "sum({0})", "mean": "sum({0}) / n", "max": "largest({0})", "min": "smallest({0})"}
CENTRES = {
    "mean": "sum(x) / n",
    "min": "smallest(x)",
    "max": "largest(x)",
    "first": "x[0]",
    "midrange": "(largest(x) + smallest(x)) / 2",
    "last": "x[n - 1]",
    "sum": "sum(x)",
}
SCALES = {
    "l2": "sqrt(sum(x**2))",
    "peak": "largest(abs(x))",
    "l1": "sum(abs(x))",
    "range": "largest(x) - smallest(x)",
    "rms": "sqrt(sum(x**2) / n)",
    "max": "largest(x)",
    "mean": "sum(x) / n",
    "energy": "sum(x**2)",
}
_FINISHERS = (
    "sqrt(abs({0}))",
    "0.5 * {0}",
    "-{0}",
    "log(1 + abs({0}))",
    "{0}**2",
    "abs({0})",
    "1 / {0}",
    "exp(-abs({0}) / n)",
    "{0} / (n + 1)",
)
_WEIGHTS = {
    "ramp": "(i + 1) * {0}",
    "harmonic": "{0} / (i + 1)",
    "alternating": "{0} if i % 2 == 0 else -{0}",
    "even": "{0} if i % 2 == 0 else 0",
    "discounted": "pow(0.9, i) * {0}",
    "parabolic": "(i + 1) * (n - i) * {0}",
    "mirrored": "{0} * x[n - 1 - i]",
    "asymmetry": "abs({0} - x[n - 1 - i])",
    "countdown": "(n - i) * {0}",
}
_TESTS = {
    "positive": "x > 0",
    "above_mean": "x > sum(x) / n",
    "rising": "x > x[i - 1]",
    "negative": "x < 0",
    "greater": "x > y",
    "large": "abs(x) > 1",
    "below": "x < t",
    "at_max": "x == largest(x)",
    "close": "abs(x - y) < 1",
    "agree": "x * y > 0",
    "over_half_peak": "2 * abs(x) > largest(abs(x))",
    "jump": "abs(x - x[i - 1]) > 2",
    "over_ten": "x > 10",
}
_RANKS = {
    "upper_median": "s[n // 2]",
    "lower_median": "s[(n - 1) // 2]",
    "lower_quartile": "s[n // 4]",
    "upper_quartile": "s[3 * n // 4]",
    "second_largest": "s[n - 2] if n > 1 else s[0]",
    "second_smallest": "s[1] if n > 1 else s[0]",
    "midhinge": "(s[n // 4] + s[n - 1 - n // 4]) / 2",
    "percentile": "s[9 * (n - 1) // 10]",
    "upper_spread": "s[n - 1] - s[n // 2]",
    "widest_gap": "largest(abs(s - s[i - 1]))",
    "top_three": "sum(s if i + 3 >= n else 0)",
    "rank_weighted": "sum((i + 1) * s) / (n * (n + 1) // 2)",
}
_WINDOWS = {
    "box": "({0} + {1} + {2}) / 3",
    "binomial": "0.25 * {0} + 0.5 * {1} + 0.25 * {2}",
    "laplacian": "{0} - 2 * {1} + {2}",
    "gradient": "({2} - {0}) / 2",
    "dilate": "max(max({0}, {1}), {2})",
    "erode": "min(min({0}, {1}), {2})",
    "median": "max(min({0}, {1}), min(max({0}, {1}), {2}))",
    "teager": "{1}**2 - {0} * {2}",
}
_COMBINERS = {"over": "{0} / {1}", "minus": "{0} - {1}", "plus": "{0} + {1}", "times": "{0} * {1}"}


def _fold(rng: Random, term: str, finish: float = 0.25) -> tuple[str, str]:
    name, template = part(rng, FOLDS)
    source = fill(template, term)
    return name, fill(rng.choice(_FINISHERS), source) if rng.random() < finish else source


def _mapped(rng: Random, term: str = "x", rows: int = len(MAPS)) -> tuple[str, str]:
    name, template = part(rng, dict(list(MAPS.items())[:rows]))
    return name, fill(template, term)


def single_fold(rng: Random) -> Recipe:
    if rng.random() < 0.15:
        terms = {
            "": "x",
            "abs": "abs(x)",
            "inverse": "1 / x",
            "ratio": "x / y",
            "growth": "1 + x / 100",
        }
        name, term = part(rng, terms)
        finisher = rng.choice(("{0}", "pow(abs({0}), 1 / n)", "sqrt(abs({0}))"))
        return Recipe(group("product", name), f"return {fill(finisher, f'prod({term})')}")
    name, term = _mapped(rng)
    fold, source = _fold(rng, term)
    return Recipe(group(fold, name), f"return {source}")


def pair_fold(rng: Random) -> Recipe:
    name, template = part(rng, PAIRS)
    fold, source = _fold(rng, fill(template, "x", "y"))
    return Recipe(group(fold, "pair", name), f"return {source}")


def neighbour_fold(rng: Random) -> Recipe:
    if rng.random() < 0.25:
        name, template = part(rng, _WINDOWS)
        outer, term = _mapped(rng, fill(template, "x[i - 1]", "x", "x[i + 1]"), rows=3)
        name, shortest = group(outer, name), 3
    else:
        name, template = part(rng, PAIRS)
        term, shortest = fill(template, *rng.choice((("x", "x[i - 1]"), ("x[i + 1]", "x")))), 2
    fold, source = _fold(rng, term)
    guard = "" if fold == "sum" else f"if n < {shortest}: return 0; "
    source = source.replace(") / n", f") / (n - {shortest - 1})")
    return Recipe(group(fold, "neighbour", name), f"{guard}return {source}")


def weighted_fold(rng: Random) -> Recipe:
    (weight, template), (name, term) = part(rng, _WEIGHTS), _mapped(rng, rows=3)
    fold, source = _fold(rng, fill(template, term), finish=0.1)
    return Recipe(group(fold, weight, name), f"return {source}")


def two_passes(rng: Random) -> Recipe:
    centred = rng.random() < 0.65
    statistic, first = part(rng, CENTRES if centred else SCALES)
    name, term = _mapped(rng, "x - m" if centred else "x / m", rows=5)
    fold, source = _fold(rng, term)
    return Recipe(
        group(fold, name, "about" if centred else "per", statistic), f"m = {first}; return {source}"
    )


def two_folds(rng: Random) -> Recipe:
    operator, template = part(rng, _COMBINERS)
    name, term = _mapped(rng, rows=4)
    fold, first = _fold(rng, term, finish=0)
    if rng.random() < 0.35:
        second = first.replace("(x)", "(y)")
        return Recipe(
            group(fold, name, operator, "same"), f"return {fill(template, first, second)}"
        )
    other, second = part(rng, {k: v for k, v in {**SCALES, **CENTRES}.items() if k != fold})
    return Recipe(group(fold, name, operator, other), f"return {fill(template, first, second)}")


def predicate(rng: Random) -> Recipe:
    name, test = part(rng, _TESTS)
    fold, template = part(
        rng,
        {
            "count": "count({0})",
            "share": "count({0}) / n",
            "sum_if": "sum(x if {0} else 0)",
            "any": "any({0})",
            "all": "all({0})",
        },
    )
    return Recipe(group(fold, name), f"return {fill(template, test)}")


def order_statistic(rng: Random) -> Recipe:
    name, term = part(rng, {"": "x", "abs": "abs(x)", "gap": "abs(x - y)", "difference": "x - y"})
    rank, source = part(rng, _RANKS)
    return Recipe(group(rank, name), f"s = sorted({term}); return {source}")


def elementwise(rng: Random) -> Recipe:
    if rng.random() < 0.5:
        name, template = part(rng, PAIRS)
        return Recipe(group("each_pair", name), f"out = {fill(template, 'x', 'y')}")
    name, template = rng.choice(list(MAPS.items()))
    return Recipe(group("each", name), f"out = {fill(template, 'x')}")


def normalisation(rng: Random) -> Recipe:
    (centre, m), (scale, r) = part(rng, CENTRES), part(rng, SCALES)
    return rng.choice(
        (
            Recipe(group("subtract", centre), f"m = {m}; out = x - m"),
            Recipe(group("divide_by", scale), f"r = {r}; out = x / r"),
            Recipe(
                group("subtract", centre, "divide_by", scale),
                f"m = {m}; r = {r}; out = (x - m) / r",
            ),
            Recipe(group("cap_at", centre), f"m = {m}; out = min(x, m)"),
            Recipe(group("reflect_in", centre), f"m = {m}; out = 2 * m - x"),
        )
    )


def scan(rng: Random) -> Recipe:
    name, term = _mapped(rng, rows=8)
    kind, template = part(
        rng,
        {
            "sum": "cumsum({0})",
            "max": "cummax({0})",
            "min": "cummin({0})",
            "mean": "cumsum({0}) / (i + 1)",
        },
    )
    return Recipe(group("running", kind, name), f"out = {fill(template, term)}")


def window(rng: Random) -> Recipe:
    name, template = part(rng, _WINDOWS)
    if rng.random() < 0.3:
        source = f"out = {fill(template, 'x[(i + n - 1) % n]', 'x', 'x[(i + 1) % n]')}"
    else:
        ends = ("0", "0") if name in ("laplacian", "gradient", "teager") else ("x[0]", "x[n - 1]")
        inner = fill(template, "x[i - 1]", "x", "x[i + 1]")
        source = f"out[0] = {ends[0]}; out[n - 1] = {ends[1]}; out = {inner}"
    return Recipe(group(name, "filter"), source)


def matrix_fold(rng: Random) -> Recipe:
    name, term = _mapped(rng, "A[j, i]", rows=3)
    inner, line = _fold(rng, term, finish=0.15)
    outer, source = rng.choice(
        (
            ("sum", f"r = 0; for j in range(rows): r += {line}; return r"),
            ("max", f"r = 0; for j in range(rows): r = max(r, abs({line})); return r"),
            ("ramp", f"r = 0; for j in range(rows): r += (j + 1) * ({line}); return r"),
            ("diagonal", f"return {line.replace('[j, i]', '[i, i]')}"),
            ("each_row", f"for j in range(rows): out[j] = {line}"),
            ("each_column", f"for j in range(n): out[j] = {line.replace('[j, i]', '[i, j]')}"),
        )
    )
    return Recipe(group("matrix", outer, inner, name), source)


def matrix_map(rng: Random) -> Recipe:
    (name, term), (pair, template) = _mapped(rng, "A[j, k]", rows=6), part(rng, PAIRS)
    shape, rows, entry = rng.choice(
        (
            (group("each", name), "rows", term),
            (group("pair", pair), "rows", fill(template, "A[j, k]", "B[j, k]")),
            (group("mirror", pair), "n", fill(template, "A[j, k]", "A[k, j]")),
            (group("first_column", pair), "rows", fill(template, "A[j, k]", "A[j, 0]")),
            (group("first_row", pair), "rows", fill(template, "A[j, k]", "A[0, k]")),
        )
    )
    source = f"for j in range({rows}):\n    for k in range(n): out[j, k] = {entry}"
    return Recipe(group("matrix", shape), source)
