"""Prints recipe expressions as C."""

import ast
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from random import Random

from . import notation
from .code import Code, Definition
from .style import Style

# C precedence, loosest first.
TERNARY, LOGIC, COMPARISON, SUM, PRODUCT, UNARY, ATOM = range(7)

_OPERATORS: dict[type[ast.AST], tuple[str, int]] = {
    ast.Add: ("+", SUM),
    ast.Sub: ("-", SUM),
    ast.Mult: ("*", PRODUCT),
    ast.Div: ("/", PRODUCT),
    ast.FloorDiv: ("/", PRODUCT),
    ast.Mod: ("%", PRODUCT),
    ast.And: ("&&", LOGIC),
    ast.Or: ("||", LOGIC),
    ast.Lt: ("<", COMPARISON),
    ast.LtE: ("<=", COMPARISON),
    ast.Gt: (">", COMPARISON),
    ast.GtE: (">=", COMPARISON),
    ast.Eq: ("==", COMPARISON),
    ast.NotEq: ("!=", COMPARISON),
}

Printed = tuple[str, int]


def symbol(operator: ast.AST) -> str:
    return _OPERATORS[type(operator)][0]


def _wrap(printed: Printed, level: int) -> str:
    return printed[0] if printed[1] >= level else f"({printed[0]})"


@dataclass
class Printer:
    """Printing may first write temporaries to `code`, so use the result on the next line."""

    function: str
    style: Style
    rng: Random
    code: Code
    spelling: dict[str, str]  # recipe name to C name, where they differ
    strides: dict[str, str]  # array to the C name of its stride
    indices: set[str]
    helpers: list[Definition] = field(default_factory=list)
    position: tuple[str, int] = ("i", 0)  # `i` is this variable (or nothing) plus this number
    pointers: dict[str, str] = field(default_factory=dict)  # array to a pointer to its x[i]
    hoisting: bool = True

    def for_helper(self, taken: set[str]) -> "Printer":
        """A printer for the body of another function, with the same names and style."""
        taken = {*taken, *self.spelling.values(), *self.strides.values()}
        return replace(self, code=Code(self.rng, taken), indices=set(self.indices))

    def helper_name(self) -> str:
        return f"{self.function}_{len(self.helpers) + 1}"

    def name(self, name: str) -> str:
        return self.spelling.get(name, name)

    def is_index(self, node: ast.expr) -> bool:
        return notation.is_index(node, self.indices)

    def element_type(self, array: str) -> str:
        return self.style.element if array in notation.INPUTS else self.style.value

    @contextmanager
    def at(self, variable: str, shift: int = 0) -> Iterator[None]:
        before, self.position = self.position, (variable, shift)
        yield
        self.position = before

    @contextmanager
    def inline(self) -> Iterator[None]:
        """No temporaries: for code that runs conditionally or repeatedly."""
        before, self.hoisting = self.hoisting, False
        yield
        self.hoisting = before

    def show(self, node: ast.expr, level: int = TERNARY) -> str:
        """`node` in its own type, in brackets if it binds more loosely than `level`."""
        return _wrap(self._print(node), level)

    def value(self, node: ast.expr, level: int = TERNARY, cast: bool = False) -> str:
        """`node` where data is expected."""
        if not self.is_index(node):
            return self.show(node, level)
        if not notation.names(node) and not isinstance(node, ast.BinOp):
            return self.literal(ast.literal_eval(node))
        if cast or self.style.index == "size_t" or (self.style.casts and not self.style.integral):
            return f"({self.style.value}){self.show(node, UNARY)}"
        return self.show(node, level)

    def literal(self, number: float) -> str:
        if self.style.integral:
            return str(int(number))
        return repr(float(number)) + ("f" if self.style.value == "float" else "")

    def library(self, name: str) -> str:
        return name + ("f" if self.style.value == "float" else "")

    def place(self, node: ast.Subscript) -> str:
        """An array element as an lvalue."""
        array, shift = notation.array_of(node), notation.offset(node.slice)
        if array in self.pointers and shift is not None:
            return f"{self.pointers[array]}[{shift}]" if shift else f"*{self.pointers[array]}"
        if isinstance(node.slice, ast.Tuple):
            row, column = node.slice.elts
            index = f"{self.show(row, PRODUCT)} * {self.name('n')} + {self.show(column, PRODUCT)}"
        elif array in self.strides:
            index, stride = self.show(node.slice, PRODUCT), self.strides[array]
            index = {"0": "0", "1": stride}.get(index, f"{index} * {stride}")
        else:
            index = self.show(node.slice)
        return f"{self.name(array)}[{index}]"

    def simple(self, node: ast.expr) -> ast.expr:
        """`node`, or a temporary that holds it: for a value that is used twice."""
        trivial = isinstance(node, ast.Name | ast.Constant | ast.Subscript)
        if trivial or not self.hoisting:
            return node
        return ast.Name(self._temporary(node))

    def _temporary(self, node: ast.expr) -> str:
        text, name = self.value(node), self.code.fresh("tmp", "val", "cur", "item")
        self.code.line(f"{self.style.value} {name} = {text};")
        return name

    def _print(self, node: ast.expr) -> Printed:
        shift = notation.offset(node)
        if shift is not None:
            variable, shift = self.position[0], self.position[1] + shift
            if variable and shift:
                return f"{variable} {'+' if shift > 0 else '-'} {abs(shift)}", SUM
            return variable or str(shift), ATOM if " " not in variable else SUM
        match node:
            case ast.Constant(int(number)):
                return str(number), ATOM
            case ast.Constant(float(number)):
                return self.literal(number), ATOM
            case ast.Name(name):
                return self.name(name), ATOM
            case ast.Subscript():
                if self.element_type(notation.array_of(node)) != self.style.value:
                    return f"({self.style.value}){self.place(node)}", UNARY
                return self.place(node), UNARY
            case ast.UnaryOp(ast.USub(), operand):
                text = self.show(operand, UNARY)
                return f"-({text})" if text.startswith("-") else f"-{text}", UNARY
            case ast.BinOp(base, ast.Pow(), ast.Constant(int(power))):
                return self._power(base, power)
            case ast.BinOp(left, op, right) | ast.Compare(left, [op], [right]):
                return self._binary(left, op, right)
            case ast.BoolOp(op, values):
                with self.inline():
                    return f" {symbol(op)} ".join(self.show(v, COMPARISON) for v in values), LOGIC
            case ast.IfExp(test, yes, no):
                condition = self.show(test, LOGIC)
                with self.inline():
                    return f"{condition} ? {self.value(yes, LOGIC)} : {self.value(no)}", TERNARY
            case ast.Call(ast.Name(name), arguments):
                return self._call(name, arguments)
        raise ValueError(f"not in the recipe notation: {ast.unparse(node)}")

    def _binary(self, left: ast.expr, op: ast.AST, right: ast.expr) -> Printed:
        sign, level = _OPERATORS[type(op)]
        whole = self.is_index(left) and self.is_index(right)
        if whole and not isinstance(op, ast.Div):
            return f"{self.show(left, level)} {sign} {self.show(right, level + 1)}", level
        return f"{self.value(left, level, whole)} {sign} {self.value(right, level + 1)}", level

    def _power(self, base: ast.expr, power: int) -> Printed:
        if not self.style.integral and (power > 4 or self.rng.random() < 0.15):
            return f"{self.library('pow')}({self.value(base)}, {self.literal(power)})", ATOM
        if self.style.temporaries or power > 2:
            base = self.simple(base)
        return " * ".join([self.value(base, UNARY, cast=True)] * power), PRODUCT

    def _call(self, name: str, arguments: list[ast.expr]) -> Printed:
        if name == "sign":
            text = self.value(self.simple(arguments[0]), SUM)
            return f"({self.style.value})(({text} > 0) - ({text} < 0))", UNARY
        if name in ("abs", "min", "max"):
            if self.style.choice != "library" or (self.style.integral and name != "abs"):
                return self._choose(name, arguments)
            if not self.style.integral:
                name = f"f{name}"
            elif self.style.value == "long":
                name = "labs"
        return f"{self.library(name)}({', '.join(map(self.value, arguments))})", ATOM

    def _choose(self, name: str, arguments: list[ast.expr]) -> Printed:
        """abs, min or max without the library."""
        first: ast.expr
        branch = self.style.choice == "if" and self.hoisting
        first = ast.Name(self._temporary(arguments[0])) if branch else self.simple(arguments[0])
        if name == "abs":
            other: ast.expr = ast.UnaryOp(ast.USub(), first)
            test = ast.Compare(first, [ast.Lt()], [ast.Constant(0)])
        else:
            other = self.simple(arguments[1])
            test = ast.Compare(other, [ast.Lt() if name == "min" else ast.Gt()], [first])
        if not branch:
            return self._print(ast.IfExp(test, other, first))
        self.code.line(f"if ({self.show(test)}) {self.show(first)} = {self.value(other)};")
        return self._print(first)
