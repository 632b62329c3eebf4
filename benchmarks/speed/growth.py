"""What ten times the size costs, in processor time, for shapes that invite worse."""

import json
from collections.abc import Callable, Iterator
from pathlib import Path

from .measure import Figure, measure

# Writes an input of that size into the folder, and gives the arguments that name it.
Writer = Callable[[Path, int], list[str]]


def _source(folder: Path, text: str) -> list[str]:
    (folder / "f.c").write_text(text)
    return ["f.c"]


def _parameters(folder: Path, count: int) -> list[str]:
    parameters = ", ".join(f"double p{at}" for at in range(count))
    terms = " + ".join(f"{at + 1} * p{at}" for at in range(count))
    return _source(folder, f"double f({parameters}) {{ return {terms}; }}\n")


def _arrays(folder: Path, count: int) -> list[str]:
    inputs = "".join(f"const double *p{at}, " for at in range(count))
    outputs = "".join(f"double *o{at}, " for at in range(count))
    body = "".join(f"o{at}[i] = 2 * p{at}[i]; " for at in range(count))
    loop = f"for (int i = 0; i < n; i++) {{ {body}}}"
    return _source(folder, f"void f({inputs}{outputs}int n) {{ {loop} }}\n")


def _diamonds(folder: Path, count: int) -> list[str]:
    lines = [
        f"double c{at}(double x) {{ return x > {at} ? c{at - 1}(x - 1) : c{at - 1}(x + 1); }}\n"
        for at in range(1, count)
    ]
    return _source(folder, "double c0(double x) { return 2 * x; }\n" + "".join(lines))


def _pasted_names(folder: Path, count: int) -> list[str]:
    (folder / "names.h").write_text("#define JOIN(a, b) a##_real_##b\n")
    names = [f"other{at}" for at in range(count)]
    for name in names:
        (folder / f"{name}.inc").write_text(f"double JOIN(vec, {name})(double x) {{ return 2 * x; }}")
        (folder / f"{name}.c").write_text(f'#include "names.h"\n#include "{name}.inc"\n')
    commands = [
        {"directory": str(folder), "file": f"{name}.c", "arguments": ["cc", "-c", f"{name}.c"]}
        for name in ["f", *names]
    ]
    (folder / "compile_commands.json").write_text(json.dumps(commands))
    callee = f"vec_real_{names[-1]}"
    text = f"double {callee}(double);\ndouble f(double x) {{ return 2 * {callee}(x); }}\n"
    return ["-p", ".", *_source(folder, text)]


def _baseline(folder: Path, count: int) -> list[str]:
    entry = {"file": "f.c", "relation": "additive.same", "on": ["x"], "of": "return"}
    entries = [entry | {"function": f"f{at}", "finding": "suspect"} for at in range(count)]
    (folder / "baseline.json").write_text(json.dumps({"format": 1, "accepted": entries}))
    return ["--baseline", "baseline.json", *_parameters(folder, 1)]


_SHAPES: list[tuple[str, str, Writer, int]] = [
    ("export", "parameters", _parameters, 4),
    ("mutate", "pairs of arrays", _arrays, 2),
    ("export", "pairs of arrays", _arrays, 2),
    ("check", "functions that each call the last twice", _diamonds, 5),
    ("check", "files with pasted names", _pasted_names, 4),
    ("check", "entries in a baseline", _baseline, 8000),
]


def growth(program: Path, folder: Path, repeats: int) -> Iterator[Figure]:
    for number, (command, what, write, size) in enumerate(_SHAPES):
        costs = []
        for count in (size, 10 * size):
            place = folder / f"growth-{number}-{count}"
            place.mkdir()
            output = ["-o", "/dev/null"] if command == "export" else []
            words = [str(program), command, *write(place, count), *output, "--no-cache"]
            costs.append(min(measure(words, place).processor_seconds for _ in range(repeats)))
        small, large = costs
        work, detail = f"`{command}`, {10 * size:,} {what}", f"{large:.2f} s against {small:.2f} s"
        yield Figure(work, large / small, f"times {size:,}", detail, at_most=15)
