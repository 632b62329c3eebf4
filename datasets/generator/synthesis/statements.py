"""Writes recipe statements as C."""

import ast
from collections.abc import Sequence

from . import folds, loops, notation
from .printer import Printer, symbol
from .sorting import write_sort


class Statements:
    def __init__(self, printer: Printer, results: Sequence[str], status: bool) -> None:
        """`results` names the out-pointers; with none, the function returns its value."""
        self._printer, self._code = printer, printer.code
        self._results, self._status = results, status
        self._cleanup = ""
        self.whole_result = True  # every result so far was a count or a position

    def write(self, statements: Sequence[ast.stmt]) -> None:
        for statement in statements:
            self._write(statement)

    def finish(self) -> None:
        """Ends a function that has no `return` of its own."""
        if self._cleanup:
            self._code.line(self._cleanup)

    def _write(self, statement: ast.stmt) -> None:
        printer, code = self._printer, self._code
        match statement:
            case ast.Assign([ast.Subscript() as target], value) if "i" in notation.names(target):
                self._fill(target, folds.lower(printer, value))
            case ast.Assign([target], value):
                self._assign(target, "=", folds.lower(printer, value))
            case ast.AugAssign(target, op, value):
                self._assign(target, f"{symbol(op)}=", folds.lower(printer, value))
            case ast.Return(value) if value:
                self._return(folds.lower(printer, value))
            case ast.If(test, body, otherwise):
                with code.block(f"if ({printer.show(folds.lower(printer, test))})"):
                    self.write(body)
                if otherwise:
                    with code.block("else"):
                        self.write(otherwise)
            case ast.While(test, body):
                with printer.inline():
                    condition = printer.show(test)
                with code.block(f"while ({condition})"):
                    self.write(body)
            case ast.For(ast.Name(variable), ast.Call(args=bounds), body):
                self._for(variable, bounds, body)
            case ast.Break():
                code.line("break;")
            case _:
                raise ValueError(f"not in the recipe notation: {ast.unparse(statement)}")

    def _for(self, variable: str, bounds: list[ast.expr], body: list[ast.stmt]) -> None:
        """A third argument of `range` can only be -1."""
        printer, code = self._printer, self._code
        first, end = (
            ("0", printer.show(bounds[0])) if len(bounds) == 1 else map(printer.show, bounds[:2])
        )
        test, step = (">", "--") if len(bounds) == 3 else ("<", "++")
        kind = printer.style.index
        if printer.style.loop != "while":
            with code.block(
                f"for ({kind} {variable} = {first}; {variable} {test} {end}; {variable}{step})"
            ):
                self.write(body)
            return
        code.line(f"{kind + ' ' if code.declare(variable) else ''}{variable} = {first};")
        with code.block(f"while ({variable} {test} {end})"):
            self.write(body)
            code.line(f"{variable}{step};")

    def _assign(self, target: ast.expr, sign: str, value: ast.expr) -> None:
        printer, code = self._printer, self._code
        whole = printer.is_index(target)
        if isinstance(value, ast.IfExp) and printer.style.choice == "if":
            if isinstance(target, ast.Name) and code.declare(target.id):
                code.line(f"{printer.style.index if whole else printer.style.value} {target.id};")
            with code.block(f"if ({printer.show(value.test)})"):
                self._assign(target, sign, value.body)
            with code.block("else"):
                self._assign(target, sign, value.orelse)
            return
        text = printer.show(value) if whole else printer.value(value)
        place = printer.place(target) if isinstance(target, ast.Subscript) else printer.show(target)
        if isinstance(target, ast.Name) and code.declare(target.id):
            place = f"{printer.style.index if whole else printer.style.value} {place}"
        code.line(f"{place} {sign} {text};")

    def _fill(self, target: ast.Subscript, value: ast.expr) -> None:
        """`out = ...` or `s = ...`: an assignment at every position."""
        printer, array = self._printer, notation.array_of(target)
        if array == "s" and self._code.declare("s"):
            self._allocate()
        if isinstance(value, ast.Call) and notation.callee(value) == "sorted":
            source = value.args[0]
            if not isinstance(source, ast.Subscript) or printer.place(source) != printer.place(
                target
            ):
                self._fill(target, source)
            write_sort(printer, array)
            return
        scans = {
            ast.dump(n): folds.Fold.of(n)
            for n in ast.walk(value)
            if isinstance(n, ast.Call) and notation.callee(n) in notation.SCANS
        }
        totals = {key: folds.start(printer, scan) for key, scan in scans.items()}
        result = notation.rewrite(
            value, lambda n: ast.Name(totals[ast.dump(n)]) if ast.dump(n) in totals else n
        )

        def body(_: int) -> None:
            for key, scan in scans.items():
                folds.update(printer, scan, totals[key])
            self._assign(target, "=", result)

        ordered = bool(scans) or array in notation.names(value)
        loops.visit(printer, [target, value], body, forward=ordered)

    def _allocate(self) -> None:
        printer = self._printer
        kind, name, n = printer.style.value, printer.name("s"), printer.name("n")
        if printer.style.heap:
            self._code.line(f"{kind} *{name} = malloc({n} * sizeof({kind}));")
            self._cleanup = f"free({name});"
        else:
            self._code.line(f"{kind} {name}[{n}];")

    def _return(self, value: ast.expr) -> None:
        printer, code = self._printer, self._code
        if isinstance(value, ast.IfExp) and printer.style.choice != "ternary":
            with code.block(f"if ({printer.show(value.test)})"):
                self._return(value.body)
            self._return(value.orelse)
            return
        values = value.elts if isinstance(value, ast.Tuple) else [value]
        self.whole_result &= all(map(printer.is_index, values))
        if not self._results:
            text = printer.show(value)
            if self._cleanup:
                result = code.fresh("answer")
                code.line(f"{printer.style.value} {result} = {text};")
                text = result
            self.finish()
            code.line(f"return {text};")
            return
        for result, part in zip(self._results, values):
            code.line(f"*{result} = {printer.show(part)};")
        self.finish()
        code.line("return 0;" if self._status else "return;")
