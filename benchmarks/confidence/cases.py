"""Collects the examples: each function, whether it has a fault, and the clues of its leads."""

import json
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, NamedTuple

from datasets.libraries.fetch import unpacked
from datasets.libraries.table import Build, Library

from .planting import Host, choose_faults, copy_with_edits, hosts_among
from .reports import Function, analyse, identity

ROOT = Path(__file__).resolve().parents[2]
FIXTURES = ROOT / "tests" / "findings" / "fixtures"
TUNING = ROOT / "datasets" / "faults" / "tuning"
LAWS = ROOT / "tests" / "proposals" / "fixtures"
SLIPS_OF_LAWS = {"pairs.c": 10, "streams.cpp": 4, "named.cpp": 1}
EIGEN = "-I/usr/include/eigen3"
ROUNDS = 3
MOST_VARIABLES = 12

Kind = Literal["correct", "planted", "reported", "written"]


class Case(NamedTuple):
    name: str
    kind: Kind
    # By relation. Of a faulty function, only those that its correct twin lacks.
    leads: dict[str, dict[str, float]]


def _title(relation: dict[str, Any]) -> str:
    others = relation.get("with", ())
    return " ".join([relation["id"], *relation["on"], ">", relation["of"], *others])


def _case(function: Function, kind: Kind, correct: Function | None = None) -> Case:
    relations = correct["relations"] if correct else []
    broken = {_title(one) for one in relations if one["finding"] == "suspect"}
    leads = {
        _title(one): {clue["name"]: clue["value"] for clue in one["clues"]}
        for one in function["relations"]
        if one["finding"] == "suspect" and _title(one) not in broken
    }
    return Case(f"{Path(function['file']).name}: {function['name']}", kind, leads)


@dataclass(frozen=True)
class Collector:
    metarel: Path
    folder: Path  # It keeps each step's result, so that a later run can go on from there.

    def _kept(self, name: str, make: Callable[[], Sequence[Any]]) -> list[Any]:
        path = self.folder / f"{name}.json"
        if not path.exists():
            print(f"Collecting {name}", file=sys.stderr, flush=True)
            self.folder.mkdir(parents=True, exist_ok=True)
            path.write_text(json.dumps(make()), encoding="utf-8")
        return list(json.loads(path.read_text(encoding="utf-8")))

    def _check(self, words: Sequence[str], flags: str = "", root: Path = ROOT) -> list[Function]:
        return analyse([str(self.metarel), "check", "--min-confidence", "0", *words], flags, root)

    def _hosts(self, name: str, build: Build, root: Path, checked: list[Function]) -> list[Host]:
        # A codec's whole state has thousands of relations, and its mutants take minutes.
        small = {identity(one): one for one in checked if len(one["variables"]) <= MOST_VARIABLES}
        command = [str(self.metarel), "mutate", "--no-laws", *build.files(root)]
        command += sorted({f"--function={one['name']}" for one in small.values()})
        rows = self._kept(
            f"{name}.edits", lambda: hosts_among(analyse(command, build.flags, root), root)
        )
        return [host for row in rows if (host := Host(*row)).identity in small]

    def _of_build(self, name: str, build: Build, root: Path) -> Iterator[Case]:
        checked = self._check([*build.files(root), *build.options.split()], build.flags, root)
        yield from (_case(function, "correct") for function in checked)
        correct = {identity(function): function for function in checked}
        kin = {
            key: {other for relation in one["relations"] for other in relation.get("with", ())}
            for key, one in correct.items()
        }
        hosts = self._hosts(name, build, root, checked)
        for turn in range(ROUNDS):
            faults = choose_faults(hosts, kin, f"{name} {turn}")
            wanted = {host.identity for host, _ in faults}
            if not wanted:
                continue
            with tempfile.TemporaryDirectory(dir=root.parent) as scratch:
                copy = Path(scratch) / "copy"
                copy_with_edits(root, copy, (edit for _, edit in faults))
                names = [f"--function={host.name}" for host, _ in faults]
                for function in self._check([*build.files(copy), *names], build.flags, copy):
                    if identity(function) in wanted:
                        yield _case(function, "planted", correct[identity(function)])

    def of_library(self, library: Library, packages: Path) -> list[Case]:
        root = unpacked(library, packages)
        cases: list[Case] = []
        for number, build in enumerate(library.builds, 1):
            name = f"{library.name}-{number}"
            rows = self._kept(name, lambda: list(self._of_build(name, build, root)))
            cases += (Case(*row) for row in rows)
        return cases

    def _of_twins(self, fixed: Path, faulty: Path, *flags: str) -> Iterator[Case]:
        """The functions of the fixed source, and those of the faulty one with each of the flags."""

        def key(function: Function) -> tuple[str, int]:
            return function["name"], len(function["variables"])

        correct = {key(one): one for one in self._check([str(fixed)], f"{EIGEN} -DFAULT=0")}
        yield from (_case(function, "correct") for function in correct.values())
        for flag in flags or [""]:
            for function in self._check([str(faulty)], f"{EIGEN} {flag}"):
                yield _case(function, "written", correct.get(key(function)))

    def _reported(self) -> Iterator[Case]:
        for buggy in sorted(FIXTURES.glob("*/buggy.*")):
            cases = list(self._of_twins(buggy.with_stem("fixed"), buggy))
            yield from (case for case in cases if case.kind == "correct")
            # One bug may show in several functions of its file.
            leads = {
                f"{case.name} {title}": clues
                for case in cases
                if case.kind == "written"
                for title, clues in case.leads.items()
            }
            yield Case(buggy.parent.name, "reported", leads)
        faint = FIXTURES / "faint_names.cpp"
        for case in self._of_twins(faint, faint, "-DFAULT=1"):
            yield case._replace(kind="reported") if case.kind == "written" else case

    def _tuning(self) -> Iterator[Case]:
        for faulty in sorted((TUNING / "faulty").glob("*.c")):
            yield from self._of_twins(TUNING / "fixed" / faulty.name, faulty)
        for name, slips in SLIPS_OF_LAWS.items():
            flags = [f"-DFAULT={slip}" for slip in range(1, slips + 1)]
            cases = self._of_twins(LAWS / name, LAWS / name, *flags)
            yield from (case for case in cases if case.kind == "correct" or case.leads)
        tempting = (TUNING / "correct", FIXTURES / "alarms", LAWS / "by_design.cpp")
        for function in self._check(list(map(str, tempting))):
            yield _case(function, "correct")

    def reported(self) -> list[Case]:
        """The bugs from public reports, and their fixed twins."""
        return [Case(*row) for row in self._kept("reported", lambda: list(self._reported()))]

    def tuning(self) -> list[Case]:
        """The project's own faults, and correct functions that tempt a false alarm."""
        return [Case(*row) for row in self._kept("tuning", lambda: list(self._tuning()))]
