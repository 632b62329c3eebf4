"""Finds the variables that a stretch of tokens declares."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from .tokens import Tokens, is_name

_NUMERIC = re.compile(
    r"double|float|int|long|short|char|unsigned|signed|bool|(std::)?(u?int\d+|size|ptrdiff)_t"
)
_QUALIFIERS = ("const", "static", "constexpr", "volatile", "register", "struct", "inline")
_DECLARATOR = ("*", "&", "&&", "const", "restrict", "__restrict")
KEYWORDS = frozenset("return else do case goto sizeof new delete throw using typedef".split())


@dataclass(frozen=True)
class Variable:
    name: str
    type: str  # without qualifiers or declarators
    depth: int  # how many subscripts it takes as a pointer or a C array
    const: bool
    at: int  # the position of its name
    scope: range  # where it is complete and visible
    initialiser: range  # the tokens after its `=`

    @property
    def holds_numbers(self) -> bool:
        return all(_NUMERIC.fullmatch(word) for word in self.type.split())

    @property
    def is_number(self) -> bool:
        return self.holds_numbers and self.depth == 0

    @property
    def is_real(self) -> bool:
        return self.is_number and self.type.endswith(("double", "float"))


def is_numeric_type(text: str) -> bool:
    return bool(_NUMERIC.fullmatch(text))


def declared(tokens: Tokens, first: int, end: int) -> list[Variable]:
    """Parameters, locals, fields and functions, in source order."""
    return [
        variable
        for at in range(first, end)
        if tokens[at - 1] in ("", "(", "{", "}", ";", ",") and is_name(tokens[at])
        for variable in _declaration(tokens, at)
    ]


def _declaration(tokens: Tokens, first: int) -> Iterator[Variable]:
    at, words = first, list[str]()
    while tokens[at] in _QUALIFIERS or is_numeric_type(tokens[at]) or not words:
        if not is_name(tokens[at]) or tokens[at] in KEYWORDS:
            return
        last = tokens.partner.get(at + 1, at) if tokens[at + 1] == "<" else at
        if tokens[at] not in _QUALIFIERS:
            words.append(tokens.text(at, last))
        at = last + 1
    const = any(tokens[k] in ("const", "constexpr") for k in range(first, at))
    opening = next(tokens.enclosing(first), -1)
    is_parameter = tokens[opening] == "(" and tokens[opening - 1] != "for"
    may_be_product = not (const or is_numeric_type(words[0])) and tokens[at] in _DECLARATOR
    if may_be_product and _is_in_expression(tokens, first, opening):
        return
    while True:
        depth = 0
        while tokens[at] in _DECLARATOR:
            depth += tokens[at] == "*"
            at += 1
        if not is_name(tokens[at]) or tokens[at + 1] not in (*"=,;[({):",):
            return
        name, end = at, tokens.seek(at, ",", ";", ":" if tokens[at + 1] == ":" else ",")
        at += 1
        while tokens[at] == "[" and at in tokens.partner:
            depth, at = depth + 1, tokens.partner[at] + 1
        value = range(at + 1, end) if tokens[at] == "=" else range(0)
        scope = range(end, _scope_end(tokens, opening))
        yield Variable(tokens[name], " ".join(words), depth, const, name, scope, value)
        if is_parameter or tokens[end] != ",":
            return
        at = end + 1


def _is_in_expression(tokens: Tokens, first: int, opening: int) -> bool:
    """Whether `a * b` at `first` is an argument or an item of a list, and so declares nothing."""
    if tokens[opening] != "(" or tokens[opening - 1] == "for":
        return tokens[first - 1] == "," or tokens[opening - 1] in ("return", "=")
    heads_body = tokens[tokens.partner[opening] + 1] in ("{", "->", "noexcept", "const")
    return not heads_body or tokens[opening - 1] in ("if", "while")


def _scope_end(tokens: Tokens, opening: int) -> int:
    if opening not in tokens.partner:
        return len(tokens)
    closing = tokens.partner[opening]
    if tokens[opening] != "(":
        return closing
    if tokens[opening - 1] == "for":
        return tokens.statement_end(closing + 1)
    return tokens.partner.get(tokens.seek(closing + 1, "{", ";"), closing)
