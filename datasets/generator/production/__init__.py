"""Functions in the styles of production code, from the templates in the TOML files here."""

import tomllib
from collections.abc import Mapping
from pathlib import Path
from random import Random
from string import Template, ascii_lowercase
from typing import TypedDict

from ..corpus import FIRST_LINE

_DRAWS_FOR_A_FUNCTION = 8


class _Family(TypedDict):
    count: int
    code: str
    choose: dict[str, list[str] | list[dict[str, str]]]


def _draw(family: _Family, rng: Random) -> str:
    """A table is drawn twice. The keys of its second draw end in 2."""
    values: dict[str, str] = {}
    for key, options in family["choose"].items():
        for suffix in ("", "2"):
            option = options[rng.randrange(len(options))]
            parts: Mapping[str, str] = {key: option} if isinstance(option, str) else option
            values |= {name + suffix: text for name, text in parts.items()}
    text = family["code"]
    while (filled := Template(text).safe_substitute(values)) != text:
        text = filled
    return text


def production(seed: int) -> dict[str, str]:
    """File name to text. A family is one group, and no function in it repeats."""
    files = {}
    for path in sorted(Path(__file__).parent.glob("*.toml")):
        table = tomllib.loads(path.read_text(encoding="utf-8"))
        head = table.pop("head")
        for name, family in table.items():
            rng = Random(f"{name} {seed}")
            draws = (_draw(family, rng) for _ in range(_DRAWS_FOR_A_FUNCTION * family["count"]))
            texts = list(dict.fromkeys(draws))[: family["count"]]
            # Letters, as kin are found by the words of their names.
            stems = ("q" + "".join(rng.choices(ascii_lowercase, k=6)) for _ in texts)
            body = "".join(Template(text).substitute(F=stem) for text, stem in zip(texts, stems))
            marked = body.replace("//group", f"// metarel: group {name}")
            files[f"{name}.c"] = f"{FIRST_LINE}{head}\n{marked}"
    return files
