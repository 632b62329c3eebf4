"""Makes faulty copies of the written training files."""

from collections.abc import Sequence
from pathlib import Path
from random import Random

from .mutator import Edit, Kind, Place, apply_edits, find_functions, list_edits

# How often a kind is chosen where a function offers it. Kinds that few functions offer weigh more.
_WEIGHTS = {
    Kind.SKIPPED_TAIL: 12,
    Kind.DROPPED_ABS: 6,
    Kind.INITIAL_VALUE: 4,
    Kind.OFF_BY_ONE: 4,
    Kind.VARIABLE: 3,
    Kind.INDEX: 3,
}
_USUAL_WEIGHT = 2


def variants(written: Path, seed: int, copies: int) -> dict[str, str]:
    """File name to text: `copies` versions of each source below `written`."""
    files: dict[str, str] = {}
    for path in sorted(path for path in written.rglob("*") if path.suffix in (".c", ".cpp")):
        name, source = path.relative_to(written), path.read_text(encoding="utf-8")
        rng = Random(f"variants {seed} {name.as_posix()}")
        supplies = [_draw(rng, edits, copies) for edits in _candidates(source)]
        for copy in range(copies):
            text = apply_edits(source, [supply[copy] for supply in supplies])
            target = name.with_stem(f"{name.stem}_{copy + 1}").as_posix()
            files[target] = f"// metarel: variant-of written/{name.as_posix()}\n{text}"
    return files


def _candidates(source: str) -> list[list[Edit]]:
    """The edits of each function. One that others call stays right, lest they have two faults."""
    functions = find_functions(source)
    candidates = (
        list_edits(function)
        for function in functions
        if not any(other is not function and other.mentions(function.name) for other in functions)
    )
    return [list(filter(_goes_unnoticed, edits)) or edits for edits in candidates if edits]


def _goes_unnoticed(edit: Edit) -> bool:
    """Whether it is likely to give wrong results, rather than a crash, a hang or the same ones."""
    if edit.kind is Kind.COMPARISON and edit.original[0] == edit.replacement[0]:
        return False
    if edit.place is Place.LOOP_HEAD:
        return edit.kind is Kind.OFF_BY_ONE and edit.replacement != ""
    return edit.place is Place.VALUE or (edit.place, edit.kind) == (Place.SUBSCRIPT, Kind.INDEX)


def _draw(rng: Random, edits: Sequence[Edit], count: int) -> list[Edit]:
    """`count` edits. None repeats until all are used."""
    drawn: list[Edit] = []
    left: list[Edit] = []
    while len(drawn) < count:
        left = left or list(edits)
        kinds = list(dict.fromkeys(edit.kind for edit in left))
        kind = rng.choices(kinds, [_WEIGHTS.get(kind, _USUAL_WEIGHT) for kind in kinds])[0]
        drawn.append(rng.choice([edit for edit in left if edit.kind is kind]))
        left.remove(drawn[-1])
    return drawn
