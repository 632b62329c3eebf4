"""Plants faults in a copy of a library: edits that `mutate` saw to change a function's output."""

import os
import shutil
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

from .reports import Function, identity


class Edit(NamedTuple):
    file: str
    line: int
    column: int  # from 0, in bytes
    length: int
    text: str


class Host(NamedTuple):
    """A function that can take a fault."""

    identity: str
    name: str
    edits: Sequence[Edit]  # within its own lines
    reach: Sequence[str]  # each line of code that it runs, as "file:line"


def hosts_among(mutated: Iterable[Function], root: Path) -> list[Host]:
    hosts = []
    for function in mutated:
        mutants = (function["mutants"] or {"list": []})["list"]
        for place in (function, *mutants):
            place["file"] = os.path.relpath(root / place["file"], root)
        edits = [
            Edit(m["file"], m["line"], m["column"] - 1 + e["offset"], e["length"], e["text"])
            for m in mutants
            if (e := m.get("edit"))
            and m["class"] in ("killed", "survived")
            and m["file"] == function["file"]
            and function["line"] <= m["line"] <= function["last_line"]
            and not m["file"].startswith("..")
        ]
        reach = sorted({f"{m['file']}:{m['line']}" for m in mutants})
        hosts.append(Host(identity(function), function["name"], edits, reach))
    return hosts


def choose_faults(
    hosts: Sequence[Host], kin: Mapping[str, set[str]], seed: str
) -> list[tuple[Host, Edit]]:
    """As many as there can be, such that no host or kin of one runs another's fault."""
    reach_by_name: dict[str, set[str]] = defaultdict(set)
    for host in hosts:
        reach_by_name[host.name].update(host.reach)
    random = Random(seed)
    chosen = []
    edited: set[str] = set()
    watched: set[str] = set()
    for host in random.sample(hosts, len(hosts)):
        if not host.edits:
            continue
        edit = Edit(*random.choice(host.edits))
        reach = set(host.reach).union(*(reach_by_name[name] for name in kin.get(host.identity, ())))
        if f"{edit.file}:{edit.line}" not in watched and reach.isdisjoint(edited):
            chosen.append((host, edit))
            edited.add(f"{edit.file}:{edit.line}")
            watched |= reach
    return chosen


def copy_with_edits(root: Path, copy: Path, edits: Iterable[Edit]) -> None:
    shutil.copytree(root, copy, symlinks=True, copy_function=os.link)
    for edit in sorted(edits, reverse=True):
        path = copy / edit.file
        text = path.read_bytes()
        start = sum(map(len, text.splitlines(keepends=True)[: edit.line - 1])) + edit.column
        path.unlink()  # It is a link to the original.
        path.write_bytes(text[:start] + edit.text.encode() + text[start + edit.length :])
