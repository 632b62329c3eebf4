"""The classic edits: an arithmetic operator, a comparison, an off-by-one, a constant."""

import re
from collections.abc import Iterator

from .edit import Edit, Kind, Place, place_of, replace_tokens
from .functions import Function
from .tokens import is_name

_ARITHMETIC = {"+": ("-", "*"), "-": ("+",), "*": ("/", "+"), "/": ("*",), "%": ("/",)}
_COMPOUND = {"+=": "-=", "-=": "+=", "*=": "/=", "/=": "*="}
_COMPARISONS = {
    "<": ("<=", ">"),
    "<=": ("<", ">="),
    ">": (">=", "<"),
    ">=": (">", "<="),
    "==": ("!=",),
    "!=": ("==",),
}
_WHOLE = re.compile(r"(0|[1-9]\d*)([uUlL]*)")
_REAL = re.compile(r"((?:\d+\.\d*|\.\d+|\d+(?=[eE]))(?:[eE][+-]?\d+)?)([fFlL]?)")


def classic_edits(function: Function) -> Iterator[Edit]:
    for at in function.body:
        yield from _off_by_one(function, at)
        yield from _operators(function, at)
        yield from _constants(function, at)


def _operators(function: Function, at: int) -> Iterator[Edit]:
    tokens, text = function.tokens, function.tokens[at]
    if text in _ARITHMETIC and function.is_number_before(at) and function.is_number_at(at + 1):
        # In `p + 1 + k`, a product would still be well typed; in `a + b % 2`, it need not be.
        integral = tokens[tokens.seek(at, "%", ";", ",")] == "%"
        for other in _ARITHMETIC[text][: 1 if integral else None]:
            yield replace_tokens(function, Kind.ARITHMETIC, at, at, other)
    elif text in _COMPOUND and function.is_number_before(at):
        yield replace_tokens(function, Kind.ARITHMETIC, at, at, _COMPOUND[text])
    elif text in _COMPARISONS and at not in tokens.partner:
        if ">" not in (tokens[at - 1], tokens[at + 1]):  # `>>`
            for other in _COMPARISONS[text]:
                yield replace_tokens(function, Kind.COMPARISON, at, at, other)


def _off_by_one(function: Function, at: int) -> Iterator[Edit]:
    tokens, text = function.tokens, function.tokens[at]
    in_head = text in ("=", "<", "<=", ">", ">=") and place_of(function, at) is Place.LOOP_HEAD
    if in_head and at not in tokens.partner and function.is_number_before(at):
        # A loop starts one step late, or stops one step early.
        last = tokens.seek(at + 1, ";", ",", "&&", "||", "?", ">", "<") - 1
        opening = next(tokens.enclosing(at))
        falls = any(tokens[k] in ("--", "-=") for k in range(opening, tokens.partner[opening]))
        step = -1 if text.startswith("<") or (text == "=" and falls) else 1
        if last > at and tokens[last + 1] not in "<>":
            old = tokens.text(at + 1, last)
            new = str(int(old) + step) if old.isdigit() else f"{old} {'+' if step > 0 else '-'} 1"
            yield replace_tokens(function, Kind.OFF_BY_ONE, at + 1, last, new)
    elif text in ("+", "-") and tokens[at + 1] == "1" and function.is_number_before(at):
        if tokens[at + 2] not in ("*", "/", "%"):
            yield replace_tokens(function, Kind.OFF_BY_ONE, at, at + 1, "")
    elif text in ("/", "/=") and is_name(tokens[at + 1]) and tokens[at + 2] not in (*"([.", "->"):
        divisor = function.variable(at + 1)
        if divisor and divisor.is_number and not divisor.is_real:
            yield replace_tokens(function, Kind.OFF_BY_ONE, at + 1, at + 1, f"({divisor.name} + 1)")


def _constants(function: Function, at: int) -> Iterator[Edit]:
    tokens = function.tokens
    whole, real = _WHOLE.fullmatch(tokens[at]), _REAL.fullmatch(tokens[at])
    if not (whole or real) or not _may_change(function, at):
        return
    if whole:
        text = f"{int(whole[1]) + 1}{whole[2]}"
    else:
        assert real
        value = float(real[1])
        text = f"{value + 1 if value.is_integer() else value * 2!r}{real[2]}"
    yield replace_tokens(function, Kind.CONSTANT, at, at, text)


def _may_change(function: Function, at: int) -> bool:
    """Not a case label, a size in a type, or a null pointer."""
    tokens = function.tokens
    opening = next(tokens.enclosing(at))
    while tokens[opening] == "[" and tokens[opening - 1] == "]":
        opening = tokens.partner[opening - 1]
    sizes_array = tokens[opening] == "[" and any(v.at == opening - 1 for v in function.variables)
    if tokens[at - 1] == "case" or tokens[opening] == "<" or sizes_array:
        return False
    if tokens[at] == "0" and tokens[at - 1] in ("=", "==", "!="):
        return function.is_number_before(at - 1)
    return True
