"""Runs the real compiler on generated text."""

import ctypes
import re
import subprocess
from pathlib import Path

from datasets.generator.mutator import apply_edits, find_functions, list_edits

ROOT = Path(__file__).parents[2]
WRITTEN = ROOT / "datasets" / "written"


def errors(source, suffix):
    """What clang rejects in `source`; empty if it compiles."""
    language = ["-xc"] if suffix == ".c" else ["-xc++", "-std=c++20"]
    command = ["clang-19", *language, "-fsyntax-only", "-ferror-limit=0", "-Wno-everything", "-"]
    strict = [
        "-Werror=int-conversion",
        "-Werror=implicit-function-declaration",
        "-Werror=c++11-narrowing",
    ]
    result = subprocess.run(command + strict, input=source, text=True, capture_output=True)
    return result.stderr if result.returncode else ""


def load(source, folder):
    """C `source` as a loaded library."""
    library = Path(folder) / "library.so"
    command = ["clang-19", "-xc", "-w", "-shared", "-fPIC", "-o", library, "-", "-lm"]
    subprocess.run(command, input=source, text=True, check=True)
    return ctypes.CDLL(str(library))


def every_mutant(source):
    """`source`, then a renamed copy of a function for each of its edits."""
    copies = []
    for function in find_functions(source):
        start, end = function.span
        for edit in list_edits(function):
            text = apply_edits(source, [edit])
            text = text[start : end + len(text) - len(source)]
            renamed = re.sub(rf"\b{function.name}\b", f"mutant{len(copies)}", text, count=1)
            copies.append(f"/* {edit.kind.name} */ {renamed}")
    return source + "\n".join(copies), len(copies)
