"""The ways of visiting each position of an array."""

import ast
from collections.abc import Callable, Sequence

from . import notation
from .printer import Printer

Body = Callable[[int], None]  # writes one visit; the argument is the lane of an unrolled loop


def width(printer: Printer, nodes: Sequence[ast.expr]) -> int:
    """How many positions one iteration visits. Nobody unrolls a long body by hand."""
    short = sum(len(ast.unparse(node)) for node in nodes) <= 40
    return {"unroll2": 2, "unroll4": 4}.get(printer.style.loop, 1) if short else 1


def visit(
    printer: Printer, nodes: Sequence[ast.expr], body: Body, skip: int = 0, forward: bool = False
) -> None:
    """Runs `body` wherever the subscripts in `nodes` are in bounds, but for the first `skip`."""
    first, spare = notation.margins(*nodes)
    first += skip
    code, style, n = printer.code, printer.style, printer.name("n")
    # `p[-1]` is no neighbour in a strided array.
    adjacent = not printer.strides or notation.margins(*nodes) == (0, 0)
    if style.loop == "pointer" and notation.is_walkable(*nodes) and first + spare <= 1 and adjacent:
        _walk(printer, nodes, body, first, spare)
        return

    def inside(i: str, ahead: int) -> str:
        if ahead and style.index != "size_t":
            return f"{i} < {n} - {ahead}"
        return f"{i} + {ahead} < {n}" if ahead else f"{i} < {n}"

    lanes = width(printer, nodes)
    if style.loop == "down" and not forward and spare <= 1:
        end = f"{n} - 1" if spare else n
        head = f"i = {n} - {spare + 1}; i >= {first}; i--"
        if style.index == "size_t":
            head = f"i = {end}; i-- > {first};"
        with code.block(f"for ({style.index} {head})"):
            body(0)
    elif style.loop == "while" or lanes > 1:
        i = code.fresh("pos", "idx")
        code.line(f"{style.index} {i} = {first};")
        if lanes > 1:
            with code.block(f"for (; {inside(i, spare + lanes - 1)}; {i} += {lanes})"):
                for lane in range(lanes):
                    with printer.at(i, lane):
                        body(lane)
        keyword = "if" if lanes == 2 else "while"
        with code.block(f"{keyword} ({inside(i, spare)})"), printer.at(i):
            body(0)
            if keyword == "while":
                code.line(f"{i}++;")
    else:
        with code.block(f"for ({style.index} i = {first}; {inside('i', spare)}; i++)"):
            body(0)


def _walk(printer: Printer, nodes: Sequence[ast.expr], body: Body, first: int, spare: int) -> None:
    code, n = printer.code, printer.name("n")
    moving = (s for s in notation.subscripts(*nodes) if notation.offset(s.slice) is not None)
    pointers, steps = {}, []
    for array in sorted({notation.array_of(s) for s in moving}):
        pointer = pointers[array] = code.fresh("p", "q", "ptr", "it")
        stride = printer.strides.get(array)
        start = printer.name(array) + (f" + {stride or 1}" if first else "")
        const = "const " if array in notation.INPUTS else ""
        code.line(f"{const}{printer.element_type(array)} *{pointer} = {start};")
        steps.append(f"{pointer} += {stride}" if stride else f"{pointer}++")
    lead = next(iter(pointers))
    if lead in printer.strides or printer.rng.random() < 0.4:
        left = code.fresh("left", "todo")
        code.line(f"{printer.style.index} {left} = {n}{' - 1' if first + spare else ''};")
        condition = f"{left}-- > 0"
    else:
        end = f"{printer.name(lead)} + {n}{' - 1' if spare else ''}"
        condition = f"{pointers[lead]} {printer.rng.choice(['<', '!='])} {end}"
    printer.pointers = pointers
    with code.block(f"while ({condition})"):
        body(0)
        for step in steps:
            code.line(f"{step};")
    printer.pointers = {}
