"""Gives a recipe its C signature and puts the function together."""

import ast
from dataclasses import replace
from random import Random

from . import folds, notation
from .code import Code, Definition, Parameter
from .printer import Printer
from .statements import Statements
from .style import Style, draw_style

_SPELLINGS = {
    ("x", "y", "w"): (
        ("x", "y", "w"),
        ("xs", "ys", "ws"),
        ("data", "other", "weights"),
        ("in1", "in2", "in3"),
    ),
    ("n",): (("n",), ("n",), ("len",), ("size",)),
    ("out",): (("out",), ("dst",)),
    ("s",): (("work",), ("copy",), ("buf",)),
    ("A", "B"): (("mat", "mat2"), ("ma", "mb")),
}


def synthesise(name: str, source: str, rng: Random) -> list[Definition]:
    """The recipe `source` in a random style: its static helpers, then the function `name`."""
    tree = notation.parse(source)
    style = draw_style(rng, tree)
    style = replace(style, in_place=style.in_place and _works_in_place(tree))
    used = notation.names(tree)
    printer = _printer(name, style, rng, used)
    returned = [n.value for n in ast.walk(tree) if isinstance(n, ast.Return) and n.value]
    results = ["result"] if returned and style.result != "return" else []
    if returned and isinstance(returned[0], ast.Tuple):
        results = [f"result{k + 1}" for k in range(len(returned[0].elts))]
    status = bool(results) and style.result == "status"
    parameters = _parameters(printer, used, results)

    if style.guard:
        leave = "return -1;" if status else "return 0;" if returned and not results else "return;"
        test = "== 0" if style.index == "size_t" else rng.choice(["<= 0", "< 1"])
        printer.code.line(f"if ({printer.name('n')} {test}) {leave}")
    match tree.body:
        case [ast.Return(ast.Call() as call)] if not results and _recurses(printer, call):
            folds.write_recursion(printer, folds.Fold.of(call), name, parameters)
            returns = style.value
        case _:
            statements = Statements(printer, results, status)
            statements.write(tree.body)
            if not returned:
                statements.finish()
            if results or not returned:
                returns = "int" if status else "void"
            else:
                returns = "int" if statements.whole_result else style.value
    body = str(printer.code).removesuffix("\n    return;\n").rstrip("\n") + "\n"
    return [*printer.helpers, Definition(name, returns, parameters, body)]


def _recurses(printer: Printer, call: ast.Call) -> bool:
    calls = [n for n in ast.walk(call) if notation.callee(n) in notation.FOLDS]
    return calls == [call] and folds.is_recursive(printer, folds.Fold.of(call))


def _works_in_place(tree: ast.Module) -> bool:
    """Whether the last statement alone writes `out`, and reads only the element it replaces."""
    *before, last = tree.body
    return (
        isinstance(last, ast.Assign)
        and "x" in notation.names(tree)
        and "out" in notation.names(last) - notation.names(*before)
        and all(notation.offset(s.slice) == 0 for s in notation.subscripts(last))
    )


def _printer(name: str, style: Style, rng: Random, used: set[str]) -> Printer:
    spelling: dict[str, str] = {}
    for roles, options in _SPELLINGS.items():
        spelling.update(zip(roles, rng.choice(options)))
    if used.isdisjoint(notation.INPUTS) and rng.random() < 0.6:
        spelling.update(a="x", b="y", c="z", d="w")
    strided = [array for array in ("x", "y", "w") if array in used and style.strided]
    strides = {a: "stride" if len(strided) == 1 else f"inc_{spelling[a]}" for a in strided}
    if style.in_place:
        spelling["out"] = spelling["x"]
        if strides:
            strides["out"] = strides["x"]
    code = Code(rng, {*(used - set(notation.FOLDS)), *spelling.values()})
    for scalar in notation.SCALARS:
        code.declare(scalar)
    return Printer(name, style, rng, code, spelling, strides, set(notation.INDICES))


def _parameters(printer: Printer, used: set[str], results: list[str]) -> tuple[Parameter, ...]:
    style, arrays = printer.style, []
    for array in (a for a in notation.INPUTS if a in used):
        const = "" if style.in_place and array == "x" else "const "
        role = "matrix" if array in notation.MATRICES else "array"
        arrays.append(Parameter(f"{const}{style.element} *", printer.name(array), role))
        if array in printer.strides:
            arrays.append(Parameter(style.index, printer.strides[array], "stride"))
    sizes = [size for size in ("rows", "n") if size in used or (size == "n" and arrays)]
    lengths = [Parameter(style.index, printer.name(size), "length") for size in sizes]
    scalars = [
        Parameter(style.element, printer.name(s), "scalar") for s in notation.SCALARS if s in used
    ]
    outputs = [Parameter(f"{style.value} *", result, "result") for result in results]
    if "out" in used and not style.in_place:
        outputs.append(Parameter(f"{style.value} *", printer.name("out"), "output"))
    if style.order == "length_first":
        return (*lengths, *scalars, *arrays, *outputs)
    if style.order == "output_first":
        return (*outputs, *arrays, *scalars, *lengths)
    return (*arrays, *lengths, *scalars, *outputs)
