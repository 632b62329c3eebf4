"""The ways of folding an array into one number."""

import ast
from collections.abc import Sequence
from dataclasses import dataclass

from . import loops, notation
from .code import Definition, Parameter
from .printer import COMPARISON, Printer

_NAMES = {
    "sum": ("sum", "acc", "accum"),
    "prod": ("product", "acc"),
    "largest": ("top", "peak"),
    "smallest": ("bottom", "least"),
    "count": ("hits", "matches"),
    "any": ("found", "seen"),
    "all": ("ok", "valid"),
}
_EXTREMES = {"largest": "max", "smallest": "min"}
_COUNTING = ("count", "any", "all")
_LIMITS = {"double": "DBL", "float": "FLT", "int": "INT", "long": "LONG"}


@dataclass(frozen=True)
class Fold:
    kind: str
    term: ast.expr

    @staticmethod
    def of(node: ast.expr) -> "Fold":
        assert isinstance(node, ast.Call)
        name = notation.callee(node)
        return Fold(notation.SCANS.get(name, name), node.args[0])


def _has_fold(node: ast.expr) -> bool:
    return any(notation.callee(n) in notation.FOLDS for n in ast.walk(node))


def lower(printer: Printer, node: ast.expr) -> ast.expr:
    """Writes the code of every fold in `node`; returns `node` with their results in place."""
    while _has_fold(node):
        ready = {
            ast.dump(n): Fold.of(n)
            for n in ast.walk(node)
            if isinstance(n, ast.Call)
            and notation.callee(n) in notation.FOLDS
            and not _has_fold(n.args[0])
        }
        passes: dict[object, list[str]] = {}
        for key, fold in ready.items():
            passes.setdefault(
                notation.margins(fold.term) if printer.style.fuse else key, []
            ).append(key)
        results: dict[str, ast.expr] = {}
        for keys in passes.values():
            variables = _write_pass(printer, [ready[key] for key in keys])
            results.update(zip(keys, map(ast.Name, variables)))
        node = notation.rewrite(node, lambda n: results.get(ast.dump(n), n))
    return node


def _write_pass(printer: Printer, folds: Sequence[Fold]) -> list[str]:
    if len(folds) > 1 or printer.style.fold == "inline":
        return _write_loop(printer, folds)
    fold = folds[0]
    used = notation.names(fold.term)
    inner = printer.for_helper(used)
    name, parameters = printer.helper_name(), _parameters(printer, fold)
    if is_recursive(printer, fold):
        write_recursion(inner, fold, name, parameters)
    else:
        inner.code.line(f"return {_write_loop(inner, folds)[0]};")
    printer.helpers.append(
        Definition(name, _type(printer, fold), parameters, str(inner.code), True)
    )
    return [_declare(printer, fold, f"{name}({', '.join(p.name for p in parameters)})")]


def _parameters(printer: Printer, fold: Fold) -> tuple[Parameter, ...]:
    """What a helper needs to compute `fold`."""
    style, parameters = printer.style, []
    used = notation.names(fold.term) - {notation.callee(n) for n in ast.walk(fold.term)}
    for array in (a for a in notation.ARRAYS if a in used):
        element = f"const {printer.element_type(array)} *"
        parameters.append(Parameter(element, printer.name(array), "array"))
        if array in printer.strides:
            parameters.append(Parameter(style.index, printer.strides[array], "stride"))
    parameters.append(Parameter(style.index, printer.name("n"), "length"))
    for name in sorted(used - {*notation.ARRAYS, "i", "n"}):
        kind = style.index if name in printer.indices else style.value
        parameters.append(Parameter(kind, printer.name(name), "scalar"))
    return tuple(parameters)


def _type(printer: Printer, fold: Fold) -> str:
    return "int" if fold.kind in _COUNTING else printer.style.value


def _declare(printer: Printer, fold: Fold, start: str) -> str:
    name = printer.code.fresh(*_NAMES[fold.kind])
    printer.code.line(f"{_type(printer, fold)} {name} = {start};")
    if fold.kind in _COUNTING:
        printer.indices.add(name)
    return name


def start(printer: Printer, fold: Fold) -> str:
    """Declares an accumulator that holds the fold of no terms."""
    if fold.kind in _COUNTING:
        return _declare(printer, fold, "1" if fold.kind == "all" else "0")
    if fold.kind not in _EXTREMES:
        return _declare(printer, fold, printer.literal(fold.kind == "prod"))
    limit, lowest = _LIMITS[printer.style.value], fold.kind == "largest"
    if printer.style.integral:
        return _declare(printer, fold, f"{limit}_{'MIN' if lowest else 'MAX'}")
    if lowest and notation.callee(fold.term) == "abs":
        return _declare(printer, fold, printer.literal(0))
    return _declare(printer, fold, "-" * lowest + printer.rng.choice(["INFINITY", f"{limit}_MAX"]))


def update(printer: Printer, fold: Fold, total: str, may_break: bool = False) -> None:
    """Adds the term at the current position to the accumulator `total`."""
    code, term, branch = printer.code, fold.term, printer.style.choice == "if"
    if fold.kind == "count":
        test = printer.show(term)
        code.line(
            f"{total} += {test};"
            if printer.style.choice == "ternary"
            else f"if ({test}) {total}++;"
        )
    elif fold.kind in _COUNTING:
        test = printer.show(term) if fold.kind == "any" else f"!({printer.show(term)})"
        with code.block(f"if ({test})"):
            code.line(f"{total} = {int(fold.kind == 'any')};")
            if may_break:
                code.line("break;")
    elif fold.kind in _EXTREMES and branch:
        text = printer.value(printer.simple(term), COMPARISON + 1)
        code.line(f"if ({text} {'>' if fold.kind == 'largest' else '<'} {total}) {total} = {text};")
    elif fold.kind in _EXTREMES:
        code.line(f"{total} = {printer.value(_combine(fold, ast.Name(total), term))};")
    elif fold.kind == "sum" and isinstance(term, ast.IfExp) and ast.unparse(term.orelse) == "0":
        with code.block(f"if ({printer.show(term.test)})"):
            code.line(f"{total} += {printer.value(term.body)};")
    else:
        code.line(f"{total} {'+' if fold.kind == 'sum' else '*'}= {printer.value(term)};")


def _combine(fold: Fold, left: ast.expr, right: ast.expr) -> ast.expr:
    if fold.kind in _EXTREMES:
        return ast.Call(ast.Name(_EXTREMES[fold.kind]), [left, right], [])
    return ast.BinOp(left, ast.Mult() if fold.kind == "prod" else ast.Add(), right)


def _write_loop(printer: Printer, folds: Sequence[Fold]) -> list[str]:
    terms, style = [fold.term for fold in folds], printer.style
    extremes = all(fold.kind in _EXTREMES for fold in folds)
    seeded = (
        (style.seed_first or (extremes and printer.rng.random() < 0.6))
        and notation.margins(*terms) == (0, 0)
        and not any(fold.kind in _COUNTING for fold in folds)
    )
    with printer.at(""):
        totals = [
            _declare(printer, fold, printer.value(fold.term)) if seeded else start(printer, fold)
            for fold in folds
        ]
    lanes = loops.width(printer, terms)
    split = style.lanes and [fold.kind for fold in folds] == ["sum"]
    partial = [start(printer, folds[0]) for _ in range(lanes - 1)] if split else []

    def body(lane: int) -> None:
        for fold, total in zip(folds, totals):
            target = partial[lane - 1] if partial and lane else total
            update(printer, fold, target, may_break=len(folds) == 1 and lanes == 1)

    loops.visit(printer, terms, body, skip=int(seeded))
    if partial:
        printer.code.line(f"{totals[0]} += {' + '.join(partial)};")
    return totals


def is_recursive(printer: Printer, fold: Fold) -> bool:
    """Whether the style asks for recursion, and a term is the same within any subarray."""
    return (
        printer.style.fold in ("linear", "halving")
        and fold.kind not in _COUNTING
        and notation.is_walkable(fold.term)
        and "n" not in notation.names(fold.term)
        and all(notation.offset(s.slice) == 0 for s in notation.subscripts(fold.term))
    )


def write_recursion(
    printer: Printer, fold: Fold, name: str, parameters: Sequence[Parameter]
) -> None:
    """Writes the whole body of the function `name`, which computes `fold` by calling itself."""
    code, n = printer.code, printer.name("n")
    strides = {printer.name(array): stride for array, stride in printer.strides.items()}

    def call(skip: str, length: str) -> ast.expr:
        def argument(p: Parameter) -> str:
            if p.role != "array" or not skip:
                return length if p.role == "length" else p.name
            step = f"{skip} * {strides[p.name]}" if p.name in strides else skip
            return f"{p.name} + {step.removeprefix('1 * ')}"

        result = code.fresh("rest", "part", "sub")
        code.line(
            f"{printer.style.value} {result} = {name}({', '.join(map(argument, parameters))});"
        )
        return ast.Name(result)

    with code.block(f"if ({n} <= 1)"), printer.at(""):
        code.line(f"return {printer.value(fold.term)};")
    position = ""
    if printer.style.fold == "halving":
        half = code.fresh("half", "split")
        code.line(f"{printer.style.index} {half} = {n} / 2;")
        result = _combine(fold, call("", half), call(half, f"{n} - {half}"))
    elif printer.rng.random() < 0.5:
        result = _combine(fold, fold.term, call("1", f"{n} - 1"))
    else:
        result, position = _combine(fold, call("", f"{n} - 1"), fold.term), f"{n} - 1"
    with printer.at(position):
        code.line(f"return {printer.value(result)};")
