"""Tells whether two functions are the same text under other names."""

from datasets.generator.mutator import find_functions
from datasets.generator.mutator.declarations import is_numeric_type
from datasets.generator.mutator.tokens import Tokens, is_number

IGNORED = {"static", "inline", "const", "{", "}", "(", ")"}


def plain(word):
    """Without the suffix that gives a number's or a library function's type."""
    word = word.rstrip("fFuUlL")
    try:
        return float(word) if is_number(word) else word
    except ValueError:
        return word


def shapes(source):
    """Each function's name and its tokens, apart from what a copy may differ in: the names that
    the source declares, qualifiers, brackets, number types and the spelling of numbers."""
    for function in find_functions(source):
        declared = {function.name, *(v.name for v in (*function.variables, *function.outer))}
        tokens = Tokens(source[slice(*function.span)])
        numbers = {}
        yield function.name, tuple(
            numbers.setdefault(word, f"#{len(numbers)}") if word in declared else plain(word)
            for word in map(tokens.__getitem__, range(len(tokens)))
            if word not in IGNORED and not is_numeric_type(word)
        )


def copies(sources, originals):
    """The pairs of names of a function in `sources` and its like in `originals`."""
    names = {shape: name for source in sources for name, shape in shapes(source)}
    return sorted(
        (names[shape], name)
        for original in originals
        for name, shape in shapes(original)
        if shape in names
    )
