"""Plants faults in C and C++ source text, without a compiler.

    for function in find_functions(text):
        for edit in list_edits(function):
            faulty = apply_edits(text, [edit])

It reads declarations to keep each edit well typed, and leaves alone what it cannot classify.
"""

from .classic import classic_edits
from .edit import CLASSIC_KINDS, Edit, Kind, Place, apply_edits
from .functions import Function, find_functions
from .slips import slip_edits

__all__ = [
    "CLASSIC_KINDS",
    "Edit",
    "Function",
    "Kind",
    "Place",
    "apply_edits",
    "find_functions",
    "list_edits",
]


def list_edits(function: Function) -> list[Edit]:
    """Every distinct edit of the function's body, in source order."""
    edits: dict[tuple[int, int, str], Edit] = {}
    for edit in (*classic_edits(function), *slip_edits(function)):
        edits.setdefault((edit.start, edit.end, edit.replacement), edit)
    return [edits[key] for key in sorted(edits)]
