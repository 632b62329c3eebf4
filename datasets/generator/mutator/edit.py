"""One change to source text."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum

from .functions import Function
from .tokens import Tokens, is_number


class Kind(Enum):
    ARITHMETIC = "arithmetic operator"
    COMPARISON = "comparison"
    OFF_BY_ONE = "off by one"
    CONSTANT = "constant"
    INITIAL_VALUE = "wrong initial value"
    VARIABLE = "wrong variable"
    INDEX = "wrong index"
    FUNCTION = "wrong library function"
    LOGIC = "wrong logical operator"
    DROPPED_ABS = "dropped absolute value"
    DROPPED_NEGATION = "dropped negation"
    DROPPED_CAST = "dropped cast"
    DROPPED_PARENTHESES = "dropped parentheses"
    DROPPED_STATEMENT = "dropped statement"
    LOST_ACCUMULATION = "lost accumulation"
    SKIPPED_TAIL = "skipped tail"


# The kinds that the literature on mutation testing uses.
CLASSIC_KINDS = frozenset({Kind.ARITHMETIC, Kind.COMPARISON, Kind.OFF_BY_ONE, Kind.CONSTANT})


class Place(Enum):
    """Where an edit lies. One in a subscript or a loop's head often crashes or hangs."""

    VALUE = "value"
    GUARD = "guard"  # in `if (...) return <constant>;`
    LOOP_HEAD = "loop head"
    SUBSCRIPT = "subscript"


@dataclass(frozen=True)
class Edit:
    kind: Kind
    place: Place
    line: int
    start: int  # offsets into the source text
    end: int
    original: str
    replacement: str

    def __str__(self) -> str:
        return f"line {self.line}: {self.kind.value}: `{self.original}` to `{self.replacement}`"


def replace_tokens(function: Function, kind: Kind, first: int, last: int, text: str) -> Edit:
    """The edit that puts `text` in the place of the tokens from `first` to `last`."""
    tokens = function.tokens
    start, end = tokens.spans[first][0], tokens.spans[last][1]
    line = tokens.source.count("\n", 0, start) + 1
    return Edit(kind, place_of(function, first), line, start, end, tokens.text(first, last), text)


def place_of(function: Function, at: int) -> Place:
    tokens = function.tokens
    for opening in tokens.enclosing(at):
        if tokens[opening] == "{":
            break
        if tokens[opening] == "[":
            return Place.SUBSCRIPT
        if tokens[opening - 1] in ("for", "while"):
            return Place.LOOP_HEAD
        if tokens[opening - 1] == "if" and _returns_constant(tokens, tokens.partner[opening] + 1):
            return Place.GUARD
    first = at - 2 if tokens[at - 1] == "-" else at - 1
    return (
        Place.GUARD
        if tokens[first - 1] == ")" and _returns_constant(tokens, first)
        else Place.VALUE
    )


def _returns_constant(tokens: Tokens, at: int) -> bool:
    rest = (tokens[k] for k in range(at + 1, tokens.seek(at, ";")))
    return tokens[at] == "return" and all(text in ("-", "NAN") or is_number(text) for text in rest)


def apply_edits(source: str, edits: Iterable[Edit]) -> str:
    """`source` with edits that do not overlap. Every line keeps its number."""
    for edit in sorted(edits, key=lambda edit: edit.start, reverse=True):
        lost_lines = "\n" * (edit.original.count("\n") - edit.replacement.count("\n"))
        source = _join(
            source[: edit.start], _join(edit.replacement + lost_lines, source[edit.end :])
        )
    return source


def _join(left: str, right: str) -> str:
    """Keeps two tokens from fusing, as in `a--b` or `a/*p`."""
    seam = left[-1:] + right[:1]
    fuses = seam in ("--", "++", "/*", "//") or (
        len(seam) == 2 and seam.replace("_", "a").isalnum()
    )
    return f"{left} {right}" if fuses else left + right
