"""Finds function definitions, and tells what the tokens in them are."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from .declarations import KEYWORDS, Variable, declared, is_numeric_type
from .tokens import Tokens, is_name, is_number

_NUMERIC_CALL = re.compile(
    r"(std::)?(f?abs|labs|sqrt|cbrt|pow|exp(2|m1)?|log(2|10|1p)?|a?(sin|cos|tan)h?|atan2|hypot"
    r"|f?min|f?max|floor|ceil|l?round|trunc|fmod|copysign|erfc?|size|count(_if)?|accumulate"
    r"|inner_product|clamp|front|back|at|distance)[fl]?"
)
_CONSTANT = re.compile(r"[A-Z][A-Z_0-9]+")
CONTROL = ("if", "for", "while", "switch")


@dataclass(frozen=True)
class Function:
    name: str
    is_static: bool
    tokens: Tokens
    span: tuple[int, int]  # the offsets of the whole definition in the source text
    body: range  # the positions between its braces
    variables: tuple[Variable, ...]  # its parameters and locals
    outer: tuple[Variable, ...]  # the file's globals, fields and functions

    def mentions(self, name: str) -> bool:
        return any(self.tokens[at] == name for at in self.body)

    def variable(self, at: int) -> Variable | None:
        """What the name at `at` refers to. None for a name that is being declared."""
        name, is_member = self.tokens[at], self.tokens[at - 1] in (".", "->")
        if any(variable.at == at for variable in self.variables):
            return None
        visible = [v for v in self.variables if at in v.scope and not is_member]
        return next((v for v in reversed((*self.outer, *visible)) if v.name == name), None)

    def is_cast(self, closing: int) -> bool:
        inside = range(self.tokens.partner.get(closing, closing) + 1, closing)
        words = [self.tokens[at] for at in inside]
        is_type = any(map(is_numeric_type, words)) and all(
            is_numeric_type(word) or word in ("const", "*") for word in words
        )
        return self.tokens[closing] == ")" and is_type and self.tokens[inside.start - 2] != "sizeof"

    def ends_operand(self, at: int) -> bool:
        """Whether an operator after this token is a binary one."""
        text = self.tokens[at]
        if text == ")":
            keyword = self.tokens[self.tokens.partner.get(at, at) - 1]
            return keyword not in CONTROL and not self.is_cast(at)
        if is_name(text):
            return text not in KEYWORDS and not is_numeric_type(text)
        return is_number(text) or text in ("]", "++", "--")

    def opens_arguments(self, at: int) -> bool:
        """Whether the `(` at `at` belongs to a call."""
        after_template = self.tokens[at - 1] == ">" and at - 1 in self.tokens.partner
        return after_template or self.ends_operand(at - 1) or self.tokens[at - 1] == "sizeof"

    def is_number_before(self, at: int) -> bool:
        """Whether the operand that ends before `at` is known to be a number."""
        tokens, first = self.tokens, at - 1
        if not self.ends_operand(first):
            return False
        for variable in self.variables:
            if variable.at == first:
                return variable.is_number
        while tokens[first] in ("++", "--", "]", ")", ">") or tokens[first - 1] in (".", "->"):
            start = tokens.partner.get(first, first)
            if tokens[start] == "(" and not self.opens_arguments(start):
                return self.is_number_at(start)
            first = start - 2 if is_name(tokens[first]) else start - 1
        if tokens[first - 1] == "*" and not self.ends_operand(first - 2):
            first -= 1
        return self.is_number_at(first)

    def is_number_at(self, at: int) -> bool:
        """Whether the operand that starts at `at` is known to be a number."""
        tokens, text = self.tokens, self.tokens[at]
        if is_number(text) or text in ("*", "-", "!"):
            return True
        if text == "(" and at in tokens.partner:
            closing = tokens.partner[at]
            if self.is_cast(closing):
                return tokens[closing - 1] != "*"
            signs = [k for k in tokens.level(at + 1, closing) if tokens[k] in ("+", "-")]
            return all(self.is_number_at(k + 1) for k in (at, *signs))
        if text == "static_cast":
            return is_numeric_type(tokens[tokens.partner.get(at + 1, at) - 1])
        return is_name(text) and self._names_number(at)

    def _names_number(self, at: int) -> bool:
        tokens, after, subscripts = self.tokens, at + 1, 0
        while tokens[after] == "[" and after in tokens.partner:
            after, subscripts = tokens.partner[after] + 1, subscripts + 1
        if tokens[after] in (".", "->"):
            return self._names_number(after + 1)
        variable = self.variable(at)
        if variable is None:
            return bool(
                (_NUMERIC_CALL if tokens[after] == "(" else _CONSTANT).fullmatch(tokens[at])
            )
        return subscripts >= variable.depth and (
            variable.holds_numbers or subscripts > variable.depth
        )


def find_functions(source: str) -> list[Function]:
    """The definitions at file or namespace level. Members and operators are left out."""
    tokens = Tokens(source)
    heads = list(_heads(tokens, 0, len(tokens)))
    variables = declared(tokens, 0, len(tokens))
    extents = [range(name + 1, tokens.partner[brace]) for _, name, brace in heads]
    outer = tuple(v for v in variables if not any(v.at in extent for extent in extents))
    return [
        Function(
            name=tokens[name],
            is_static=any(tokens[at] in ("static", "inline") for at in range(first, name)),
            tokens=tokens,
            span=(tokens.spans[first][0], tokens.spans[extent.stop][1]),
            body=range(brace + 1, extent.stop),
            variables=tuple(v for v in variables if v.at in extent),
            outer=outer,
        )
        for (first, name, brace), extent in zip(heads, extents)
    ]


def _heads(tokens: Tokens, first: int, end: int) -> Iterator[tuple[int, int, int]]:
    """The positions of each definition's first token, name and opening brace."""
    for at in tokens.level(first, end):
        if tokens[at] == ";":
            first = at + 1
        elif tokens[at] == "{" and at in tokens.partner:
            head = list(tokens.level(first, at))
            words = [tokens[k] for k in head]
            if "(" in words and "=" not in words and "operator" not in words:
                yield first, head[words.index("(")] - 1, at
            elif "namespace" in words or "extern" in words:
                yield from _heads(tokens, at + 1, tokens.partner[at])
            first = tokens.partner[at] + 1
