"""The ways of sorting an array where it lies."""

from .code import Definition, Parameter
from .printer import Printer

_COMPARATORS = (
    "return ({l} > {r}) - ({l} < {r});",
    "return {l} < {r} ? -1 : {l} > {r};",
    "if ({l} < {r}) return -1;\n    return {l} > {r} ? 1 : 0;",
    "if ({l} == {r}) return 0;\n    return {l} < {r} ? -1 : 1;",
)
_PAIRS = (
    ("a", "b"),
    ("x", "y"),
    ("lhs", "rhs"),
    ("u", "v"),
    ("left", "right"),
    ("first", "second"),
)


def write_sort(printer: Printer, array: str) -> None:
    """Sorts the first n elements of the recipe's `array` into ascending order."""
    code, style = printer.code, printer.style
    name, n, stride = printer.name(array), printer.name("n"), printer.strides.get(array)

    def at(index: str) -> str:
        if stride:
            index = f"({index}) * {stride}" if " " in index else f"{index} * {stride}"
        return f"{name}[{index}]"

    def swap(one: str, other: str) -> None:
        code.line(f"{style.value} held = {at(one)};")
        code.line(f"{at(one)} = {at(other)};")
        code.line(f"{at(other)} = held;")

    if style.sort == "qsort" and not stride:
        code.line(f"qsort({name}, {n}, sizeof({style.value}), {_comparator(printer)});")
    elif style.sort == "selection":
        with code.block(f"for ({style.index} i = 0; i + 1 < {n}; i++)"):
            code.line(f"{style.index} pick = i;")
            with code.block(f"for ({style.index} j = i + 1; j < {n}; j++)"):
                code.line(f"if ({at('j')} < {at('pick')}) pick = j;")
            swap("i", "pick")
    elif style.sort == "bubble":
        with (
            code.block(f"for ({style.index} i = {n}; i > 1; i--)"),
            code.block(f"for ({style.index} j = 1; j < i; j++)"),
            code.block(f"if ({at('j - 1')} > {at('j')})"),
        ):
            swap("j - 1", "j")
    else:
        with code.block(f"for ({style.index} i = 1; i < {n}; i++)"):
            code.line(f"{style.value} key = {at('i')};")
            code.line(f"{style.index} j = i;")
            with code.block(f"for (; j > 0 && {at('j - 1')} > key; j--)"):
                code.line(f"{at('j')} = {at('j - 1')};")
            code.line(f"{at('j')} = key;")


def _comparator(printer: Printer) -> str:
    rng, kind, name = printer.rng, printer.style.value, printer.helper_name()
    pair, pointers = rng.choice(_PAIRS), rng.choice((("p", "q"), ("pa", "pb"), ("p1", "p2")))
    lines = [f"{kind} {v} = *(const {kind} *){p};" for v, p in zip(pair, pointers)]
    lines.append(rng.choice(_COMPARATORS).format(l=pair[0], r=pair[1]))
    parameters = tuple(Parameter("const void *", p, "array") for p in pointers)
    body = "".join(f"    {line}\n" for line in lines)
    printer.helpers.append(Definition(name, "int", parameters, body, static=True))
    return name
