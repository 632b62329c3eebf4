"""The recipe notation: Python syntax whose names have fixed roles (see ../README.md)."""

import ast
import copy
from collections.abc import Callable, Iterable

INPUTS = ("A", "B", "x", "y", "w")
MATRICES = ("A", "B")
ARRAYS = (*INPUTS, "s", "out")
SCALARS = ("a", "b", "c", "d", "t", "x1", "y1", "x2", "y2")
INDICES = frozenset("i j k n rows lo hi at run longest steps".split())
FOLDS = ("sum", "prod", "largest", "smallest", "count", "any", "all")
SCANS = {"cumsum": "sum", "cumprod": "prod", "cummax": "largest", "cummin": "smallest"}
_EXACT_CALLS = {*FOLDS, *SCANS, "abs", "min", "max", "sign", "sorted", "range"} - {
    "prod",
    "cumprod",
}


def expression(source: str) -> ast.expr:
    return ast.parse(source, mode="eval").body


def rewrite(node: ast.expr, change: Callable[[ast.expr], ast.expr]) -> ast.expr:
    """A copy of `node` with `change` applied to each subexpression, innermost first."""

    class Rewriter(ast.NodeTransformer):
        def visit(self, node: ast.AST) -> ast.AST:
            self.generic_visit(node)
            return change(node) if isinstance(node, ast.expr) else node

    result = Rewriter().visit(copy.deepcopy(node))
    assert isinstance(result, ast.expr)
    return result


def parse(source: str) -> ast.Module:
    """Parses a recipe. "; " ends a line, and a bare array `x` becomes `x[i]`."""

    class Elements(ast.NodeTransformer):
        def visit_Subscript(self, node: ast.Subscript) -> ast.expr:
            return node

        def visit_Name(self, node: ast.Name) -> ast.expr:
            return expression(f"{node.id}[i]") if node.id in ARRAYS else node

    tree = ast.parse(source.replace("; ", "\n"))
    Elements().visit(tree)
    return tree


def names(*nodes: ast.AST) -> set[str]:
    return {n.id for node in nodes for n in ast.walk(node) if isinstance(n, ast.Name)}


def callee(node: ast.AST) -> str:
    """The name of the function that `node` calls, or "" if it is no call."""
    return node.func.id if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) else ""


def subscripts(*nodes: ast.AST) -> list[ast.Subscript]:
    return [n for node in nodes for n in ast.walk(node) if isinstance(n, ast.Subscript)]


def array_of(node: ast.Subscript) -> str:
    assert isinstance(node.value, ast.Name)
    return node.value.id


def offset(node: ast.expr) -> int | None:
    """k if `node` is `i`, `i + k` or `i - k` for a whole number k."""
    match node:
        case ast.Name(id="i"):
            return 0
        case ast.BinOp(ast.Name(id="i"), ast.Add() | ast.Sub() as op, ast.Constant(int(k))):
            return k if isinstance(op, ast.Add) else -k
    return None


def margins(*nodes: ast.AST) -> tuple[int, int]:
    """How many positions a loop must skip at each end to keep `x[i ± k]` in bounds."""
    offsets = [0, *(offset(s.slice) or 0 for s in subscripts(*nodes))]
    return -min(offsets), max(offsets)


def is_walkable(*nodes: ast.AST) -> bool:
    """Whether `i` occurs only as `x[i ± k]`, so that pointers can replace it."""
    uses = sum(isinstance(n, ast.Name) and n.id == "i" for node in nodes for n in ast.walk(node))
    return 0 < uses == sum(offset(s.slice) is not None for s in subscripts(*nodes))


def is_index(node: ast.expr, indices: Iterable[str] = INDICES) -> bool:
    """Whether `node` is whole-number arithmetic on positions, lengths and counts alone."""
    match node:
        case ast.Constant(value):
            return isinstance(value, int)
        case ast.Name(name):
            return name in indices
        case ast.UnaryOp(ast.USub(), operand):
            return is_index(operand, indices)
        case ast.BinOp(left, op, right) if not isinstance(op, ast.Div | ast.Pow):
            return is_index(left, indices) and is_index(right, indices)
    return False


def needs_integers(tree: ast.Module) -> bool:
    """Whether the recipe applies `//` or `%` to data."""
    return any(
        isinstance(n, ast.BinOp) and isinstance(n.op, ast.FloorDiv | ast.Mod) and not is_index(n)
        for n in ast.walk(tree)
    )


def needs_reals(tree: ast.Module) -> bool:
    """Whether integer arithmetic would change the result, or overflow at ordinary magnitudes."""
    for node in ast.walk(tree):
        match node:
            case ast.Div() | ast.Constant(float()) | ast.AugAssign(op=ast.Mult()):
                return True
            case ast.BinOp(op=ast.Pow(), right=ast.Constant(int(power))) if power > 2:
                return True
            case ast.Call() if callee(node) not in _EXACT_CALLS:
                return True
    return False
