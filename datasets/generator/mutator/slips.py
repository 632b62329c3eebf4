"""Edits that resemble the slips in real bug reports."""

import re
from collections.abc import Iterator

from .declarations import Variable
from .edit import Edit, Kind, Place, place_of, replace_tokens
from .functions import CONTROL, Function
from .tokens import is_name, is_number

_ABSOLUTE = re.compile(r"(std::)?(fabs[fl]?|l{0,2}abs)")
_LIBRARY = re.compile(
    r"(std::)?(f?min|f?max|floor|ceil|round|trunc|sin|cos|log1p|expm1|log2)(f|_element)?"
)
_CONFUSED = {
    "min": "max",
    "max": "min",
    "fmin": "fmax",
    "fmax": "fmin",
    "floor": "trunc",
    "ceil": "floor",
    "round": "floor",
    "trunc": "floor",
    "sin": "cos",
    "cos": "sin",
    "log1p": "log",
    "expm1": "exp",
    "log2": "log",
}
_OPERATORS = (*"+-*/<>", "<=", ">=", "==", "!=")
_ASSIGNMENTS = ("=", "+=", "-=", "*=", "/=")
_SORTS = ("qsort", "std::sort", "std::stable_sort", "std::nth_element")


def slip_edits(function: Function) -> Iterator[Edit]:
    yield from _initial_values(function)
    for at in function.body:
        yield from _calls(function, at)
        yield from _signs(function, at)
        yield from _parentheses(function, at)
        yield from _variables(function, at)
        yield from _statements(function, at)
        yield from _tails(function, at)


def _initial_values(function: Function) -> Iterator[Edit]:
    """An accumulator starts at 0 rather than at the first element or a limit, or the reverse."""
    tokens = function.tokens
    for variable in function.variables:
        value = variable.initialiser
        updated = any(
            tokens[at] == variable.name and tokens[at + 1] in (*_ASSIGNMENTS, "++")
            for at in variable.scope
        )
        if variable.is_number and value and updated and place_of(function, value[0]) is Place.VALUE:
            is_zero = re.fullmatch(r"0\.?0*[fFL]?", tokens.text(value[0], value[-1]))
            text = "1" if is_zero else "0"
            yield replace_tokens(function, Kind.INITIAL_VALUE, value[0], value[-1], text)


def _calls(function: Function, at: int) -> Iterator[Edit]:
    tokens = function.tokens
    if tokens[at + 1] != "(" or tokens[at - 1] in (".", "->") or function.variable(at):
        return
    if _ABSOLUTE.fullmatch(tokens[at]):
        yield replace_tokens(function, Kind.DROPPED_ABS, at, at, "")
    elif (name := _LIBRARY.fullmatch(tokens[at])) and tokens[at + 2] != ")":
        text = f"{name[1] or ''}{_CONFUSED[name[2]]}{name[3] or ''}"
        if not any(variable.name == text for variable in function.variables):
            yield replace_tokens(function, Kind.FUNCTION, at, at, text)


def _signs(function: Function, at: int) -> Iterator[Edit]:
    text = function.tokens[at]
    if text == "-" and not function.ends_operand(at - 1) and function.tokens[at - 1] != "case":
        yield replace_tokens(function, Kind.DROPPED_NEGATION, at, at, "")
    elif text in ("&&", "||") and not any(v.at == at + 1 for v in function.variables):
        yield replace_tokens(function, Kind.LOGIC, at, at, "||" if text == "&&" else "&&")
    elif text in ("+=", "*=") and place_of(function, at) is Place.VALUE:
        if function.is_number_before(at):
            yield replace_tokens(function, Kind.LOST_ACCUMULATION, at, at, "=")


def _parentheses(function: Function, at: int) -> Iterator[Edit]:
    tokens = function.tokens
    if tokens[at] != "(" or at not in tokens.partner or tokens[at - 1] in CONTROL:
        return
    closing = tokens.partner[at]
    if function.is_cast(closing):
        in_template = any(tokens[k - 1].startswith("std::") for k in tokens.enclosing(at))
        divides = tokens[tokens.seek(closing + 1, "/", ";", ",", "+", "-")] == "/"
        if divides and tokens[closing - 1] in ("double", "float") and not in_template:
            yield replace_tokens(function, Kind.DROPPED_CAST, at, closing, "")
        return
    inside = list(tokens.level(at + 1, closing))
    sums = [k for k in inside if tokens[k] in ("+", "-") and function.ends_operand(k - 1)]
    is_factor = tokens[at - 1] in ("*", "/") or tokens[closing + 1] in ("*", "/")
    if sums and is_factor and not function.opens_arguments(at) and function.is_number_at(at):
        if not any(tokens[k] in ("?", "%") for k in inside):
            text = tokens.text(at + 1, closing - 1)
            yield replace_tokens(function, Kind.DROPPED_PARENTHESES, at, closing, text)


def _variables(function: Function, at: int) -> Iterator[Edit]:
    """Reads another variable of the same type, or the first element."""
    tokens = function.tokens
    variable = function.variable(at) if is_name(tokens[at]) else None
    if variable is None or variable not in function.variables:
        return
    is_array = tokens[at + 1] == "[" and at + 1 in tokens.partner
    last = tokens.partner[at + 1] if is_array else at
    if tokens[last + 1] in (*_ASSIGNMENTS, "++", "--") or tokens[at - 1] in ("&", "++", "--"):
        return
    is_index = place_of(function, at) is Place.SUBSCRIPT
    is_operand = tokens[at - 1] in (*_OPERATORS, *_ASSIGNMENTS) or tokens[last + 1] in _OPERATORS
    if not (is_array or variable.is_number) or not (is_operand or is_index):
        return
    for other in _alike(function, variable, at):
        yield replace_tokens(
            function, Kind.INDEX if is_index else Kind.VARIABLE, at, at, other.name
        )
    if is_array and not is_number(tokens[at + 2]):
        yield replace_tokens(function, Kind.INDEX, at + 2, last - 1, "0")


def _alike(function: Function, variable: Variable, at: int) -> Iterator[Variable]:
    """The other variables of its type that have a value at `at`."""
    tokens = function.tokens
    # A lambda may not have captured what lies outside it.
    lambdas = (k for k in function.body if tokens[k] == "[" and not function.ends_operand(k - 1))
    boundary = max((k for k in lambdas if k < at), default=0)
    visible = {other.name: other for other in function.variables if at in other.scope}
    for other in visible.values():
        is_parameter = other.at < function.body.start
        is_set = other.initialiser or (is_parameter and (other.const or other.is_number))
        alike = (other.type, other.depth) == (variable.type, variable.depth)
        # A length in the place of an index would only read out of bounds.
        if other.is_number and not other.is_real:
            alike &= is_parameter == (variable.at < function.body.start)
        if alike and is_set and other is not variable and other.at > boundary:
            yield other


def _statements(function: Function, at: int) -> Iterator[Edit]:
    """Drops a sort, or an update of a number that already has a value."""
    tokens = function.tokens
    starts = tokens[at - 1] in (";", "{", "}", "else") or (
        tokens[at - 1] == ")" and tokens[tokens.partner.get(at - 1, at) - 1] in CONTROL
    )
    if not starts or not is_name(tokens[at]) or place_of(function, at) is not Place.VALUE:
        return
    variable, end = function.variable(at), tokens.seek(at, ";")
    updates = (
        variable and variable.is_real and variable.initialiser and tokens[at + 1] in _ASSIGNMENTS
    )
    if (updates or tokens[at] in _SORTS) and tokens[end] == ";":
        yield replace_tokens(function, Kind.DROPPED_STATEMENT, at, end, "{}")


def _tails(function: Function, at: int) -> Iterator[Edit]:
    """Drops the statement that finishes what an unrolled loop left over."""
    tokens = function.tokens
    if tokens[at] not in ("for", "while") or at + 1 not in tokens.partner:
        return
    head = range(at + 2, tokens.partner[at + 1])
    tail = tokens.statement_end(at) + 1
    unrolled = any(
        tokens[k] in ("+=", "-=") and tokens[k + 1] in ("2", "3", "4", "5", "8", "16")
        for k in (head if tokens[at] == "for" else range(at, tail))
    )
    if unrolled and tokens[tail] in CONTROL:
        yield replace_tokens(function, Kind.SKIPPED_TAIL, tail, tokens.statement_end(tail), "{}")
