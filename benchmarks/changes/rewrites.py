"""Changes that leave what a function computes as it was, but for rounding."""

import re
from collections.abc import Callable, Iterator

from datasets.generator.mutator import Function

# Each gives the whole file, once for each place where it applies.
Rewrite = Callable[[Function], Iterator[str]]

_OPERAND = r"[A-Za-z_]\w*(?:(?:\.|->)\w+|\[[^][;]*\])*"
_TERM = rf"{_OPERAND}(?:\s*\*\s*{_OPERAND})*"
_LOOP = re.compile(r"for\s*\([^;()]*;\s*(\w+\s*<=?[^;]+);\s*(\w+\+\+|\+\+\w+)\s*\)\s*(?=\{|\w)")


def _matches(function: Function, pattern: str | re.Pattern[str]) -> Iterator[re.Match[str]]:
    """Those in the body that start at a token, and so in no comment or directive."""
    tokens = function.tokens
    starts = {tokens.spans[at][0] for at in range(function.body.start - 1, function.body.stop)}
    found = re.compile(pattern).finditer(tokens.source, min(starts), function.span[1])
    return (match for match in found if match.start() in starts)


def _replaced(match: re.Match[str], text: str) -> str:
    return match.string[: match.start()] + text + match.string[match.end() :]


def _reordered_sum(function: Function) -> Iterator[str]:
    """The first term goes last, which rounds otherwise where there are three or more."""
    pattern = rf"((?:(?<![<>!=])=|return\b)\s*)({_TERM})\s*\+\s*({_TERM}(?:\s*[-+]\s*{_TERM})*)\s*;"
    for match in _matches(function, pattern):
        yield _replaced(match, f"{match[1]}{match[3]} + {match[2]};")


def _renamed_variable(function: Function) -> Iterator[str]:
    """A parameter, with a statement that does nothing, as a new name alone leaves nothing to check."""
    tokens = function.tokens
    for variable in function.variables:
        text = tokens.source
        for at in reversed(range(variable.at, function.body.stop)):
            start, end = tokens.spans[at]
            if tokens[at] == variable.name and tokens[at - 1] not in (".", "->"):
                text = f"{text[:end]}_renamed{text[end:]}"
            if at == function.body.start:
                text = f"{text[:start]}int unused = 0; {text[start:]}"
        if variable.at < function.body.start:
            yield text


def _unrolled_loop(function: Function) -> Iterator[str]:
    tokens = function.tokens
    ends = {span[1]: at for at, span in enumerate(tokens.spans)}
    for match in _matches(function, _LOOP):
        last = tokens.statement_end(ends[match.start() + len(match[0].rstrip())] + 1)
        end = tokens.spans[last][1]
        body = tokens.source[match.end() : end]
        if not re.search(r"\b(continue|goto|static)\b|#", body):
            twice = f"{{ {body} {match[2]}; if (!({match[1]})) break; {body} }}"
            yield tokens.source[: match.end()] + twice + tokens.source[end:]


def _extracted_helper(function: Function) -> Iterator[str]:
    """A product of two variables of one type moves into a function above."""
    source = function.tokens.source
    head = source.rfind("\n\n", 0, function.span[0]) + 1
    pattern = r"((?:(?<![<>!=])=|[-+]=|return\b|\()\s*)([a-z]\w*)\s*\*\s*([a-z]\w*)(?=\s*[-+;)])"
    for match in _matches(function, pattern):
        own = source[function.span[0] : function.span[1]]
        kinds = {
            declaration[1] if declaration else None
            for name in (match[2], match[3])
            for declaration in [re.search(rf"\b(double|float|int|T)\s+(?:\w+\s*,\s*)*{name}\b", own)]
        }
        if len(kinds) == 1 and (kind := kinds.pop()):
            start = "template <class T> inline" if kind == "T" else "static inline"
            helper = f"{start} {kind} product_of({kind} a, {kind} b) {{ return a * b; }}"
            text = _replaced(match, f"{match[1]}product_of({match[2]}, {match[3]})")
            yield text[:head] + helper + text[head:]


def _mirrored_comparison(function: Function) -> Iterator[str]:
    for match in _matches(function, rf"(if\s*\(\s*)({_OPERAND})\s*([<>])(=?)\s*({_OPERAND})\s*\)"):
        mirror = {"<": ">", ">": "<"}[match[3]] + match[4]
        yield _replaced(match, f"{match[1]}{match[5]} {mirror} {match[2]})")


REWRITES: dict[str, Rewrite] = {
    "reordered sum": _reordered_sum,
    "renamed variable": _renamed_variable,
    "unrolled loop": _unrolled_loop,
    "extracted helper": _extracted_helper,
    "mirrored comparison": _mirrored_comparison,
}
