"""A style changes how a function is written, never what it computes."""

import ctypes
import itertools
import math
import statistics
import tempfile
import unittest
from random import Random

from datasets.generator import corpus
from datasets.generator.recipes.table import textbook
from datasets.generator.synthesis.function import synthesise

from .compiler import load

TYPES = {
    "double": ctypes.c_double,
    "float": ctypes.c_float,
    "int": ctypes.c_int,
    "long": ctypes.c_long,
    "size_t": ctypes.c_size_t,
    "void": None,
}
X, Y = [3, 9, 4, 4, 1, 12, 7], [2, 5, 11, 3, 8, 6, 1]
STRIDE = 2
REFERENCES = {
    "mean": statistics.mean(X),
    "median": statistics.median(X),
    "sample_variance": statistics.variance(X),
    "geometric_mean": statistics.geometric_mean(X),
    "max": max(X),
    "correlation": statistics.correlation(X, Y),
    "euclidean_distance": math.dist(X, Y),
    "total_variation": sum(abs(a - b) for a, b in itertools.pairwise(X)),
    "sort": sorted(X),
    "reverse": X[::-1],
    "cumulative_sum": list(itertools.accumulate(X)),
    "vector_subtract": [a - b for a, b in zip(X, Y)],
}


def call(library, definition):
    """The function's output for X and Y, however it takes and gives them."""
    step = STRIDE if any(p.role == "stride" for p in definition.parameters) else 1
    inputs, arguments, outputs = iter((X, Y)), [], {}
    for parameter in definition.parameters:
        kind = TYPES[parameter.type.removeprefix("const ").rstrip(" *")]
        if parameter.role in ("length", "stride"):
            arguments.append(kind(len(X) if parameter.role == "length" else step))
            continue
        buffer = (kind * (len(X) * step))(*[99] * (len(X) * step))
        if parameter.role == "array":
            buffer[::step] = next(inputs)
        arguments.append(buffer)
        outputs.setdefault(parameter.role, buffer)
    function = getattr(library, definition.name)
    function.restype = TYPES[definition.returns]
    returned = function(*arguments)
    if "result" in outputs:
        return outputs["result"][:1]
    if "output" in outputs:
        return outputs["output"][: len(X)]
    return outputs["array"][::step] if returned is None else [returned]


class Styles(unittest.TestCase):
    def test_every_style_agrees_with_python(self):
        rng, recipes = Random(1), [recipe for recipe in textbook() if recipe.group in REFERENCES]
        self.assertEqual({recipe.group for recipe in recipes}, REFERENCES.keys())
        functions = [
            corpus.Generated(recipe.group, tuple(synthesise(f"g{k:04}", recipe.source, rng)))
            for k, recipe in enumerate(recipes * 40)
        ]
        with tempfile.TemporaryDirectory() as folder:
            library = load("".join(corpus.files(functions).values()), folder)
        for function in functions:
            expected = REFERENCES[function.group]
            expected = expected if isinstance(expected, list) else [expected]
            for got, wanted in zip(call(library, function.definitions[-1]), expected, strict=True):
                self.assertAlmostEqual(got, wanted, places=4, msg=str(function))
