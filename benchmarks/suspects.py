"""Measures findings: how many faults get one, and how many correct functions are suspected.

    python3 -m benchmarks.suspects [--set tuning|scoring] [--list]

The tuning set is datasets/faults/tuning. The scoring set is datasets/faults/scoring with
datasets/held-out: nothing may be tuned on it. One-token faults are planted in a set's correct
functions by editing their text, and count where a separate program sees the output change.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

from datasets.generator.mutator import Edit, apply_edits, find_functions, list_edits

ROOT = Path(__file__).resolve().parent.parent
DATASETS = ROOT / "datasets"
COMPARER = ROOT / "benchmarks" / "fixtures" / "compare_builds.cpp"


@dataclass(frozen=True, order=True)
class Finding:
    kind: str
    relation: str
    on: tuple[str, ...]
    of: str

    def __str__(self) -> str:
        return f"{self.kind} {self.relation} on {', '.join(self.on)} of {self.of}"


Findings = dict[str, frozenset[Finding]]  # by function


@dataclass(frozen=True)
class Fault:
    title: str
    new_findings: frozenset[Finding]  # those that the correct function lacks


@dataclass(frozen=True)
class Checker:
    command: Sequence[str]

    def findings(self, source: Path) -> Findings:
        """Those of each function that other files can call."""
        done = subprocess.run([*self.command, str(source)], capture_output=True, text=True)
        if done.returncode not in (0, 1):
            sys.exit(f"metarel failed on {source}:\n{done.stderr}")
        public = {f.name for f in find_functions(_read(source)) if not f.is_static}
        return {
            function["name"]: frozenset(
                Finding(r["finding"], r["id"], tuple(r["on"]), r["of"])
                for r in function["relations"]
                if r["finding"]
            )
            for function in json.loads(done.stdout)["functions"]
            if _unqualified(function["name"]) in public
        }


class Comparer:
    """Tells whether edits to a source file change what its functions compute."""

    def __init__(self, source: Path, names: Sequence[str], folder: Path) -> None:
        self.source, self.names, self.folder = source, names, folder
        command = ["g++", "-std=c++20", "-O1", "-w", "-fpermissive", "-Drestrict=", str(COMPARER)]
        command += ["-include", str(source), f"-DSUBJECTS={','.join(names)}"]
        subprocess.run([*command, "-o", str(folder / "compare")], check=True)
        if not self._build(_read(source), "original.so"):
            sys.exit(f"{source} does not compile")

    def outcomes(self, text: str) -> dict[str, str]:
        """For each function: changed, unchanged or crashed. Empty if `text` does not compile."""
        if not self._build(text, "edited.so"):
            return {}
        command = [self.folder / name for name in ("compare", "original.so", "edited.so")]
        output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
        return dict(zip(self.names, output.split(), strict=True))

    def _build(self, text: str, library: str) -> bool:
        table = f"\nvoid *subjects[] = {{{', '.join(f'(void *){n}' for n in self.names)}}};\n"
        language = ["-xc"] if self.source.suffix == ".c" else ["-xc++", "-std=c++20"]
        command = ["clang-19", *language, "-w", "-shared", "-fPIC", "-", "-lstdc++", "-lm"]
        command += ["-o", str(self.folder / library)]
        done = subprocess.run(command, input=text + table, text=True, capture_output=True)
        return done.returncode == 0


def _read(source: Path) -> str:
    return source.read_text(encoding="utf-8")


def _unqualified(name: str) -> str:
    return name.rpartition("::")[2]


def _sources(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.suffix in (".c", ".cpp"))


def _suspects(findings: frozenset[Finding]) -> list[Finding]:
    return sorted(finding for finding in findings if finding.kind == "suspect")


def written_faults(checker: Checker, fixed: Path, correct: Findings) -> Iterator[Fault]:
    faulty = checker.findings(fixed.parent.parent / "faulty" / fixed.name)
    for name, findings in correct.items():
        yield Fault(f"{fixed.name}: {name}", faulty[name] - findings)


def _draw_edits(text: str, names: Sequence[str], count: int, seed: str) -> dict[str, list[Edit]]:
    """Leaves out functions that others call, so that a round plants one fault in each."""
    functions = {function.name: function for function in find_functions(text)}
    drawn: dict[str, list[Edit]] = {}
    for name in names:
        function = functions[_unqualified(name)]
        if not any(f is not function and f.mentions(function.name) for f in functions.values()):
            edits = list_edits(function)
            drawn[name] = Random(f"{seed} {name}").sample(edits, min(count, len(edits)))
    return drawn


def planted_faults(
    checker: Checker, source: Path, correct: Findings, count: int, seed: int, left_out: Counter[str]
) -> Iterator[Fault]:
    """Those that change the output. `left_out` counts the other edits."""
    text = _read(source)
    drawn = _draw_edits(text, list(correct), count, str(seed))
    with tempfile.TemporaryDirectory() as folder:
        comparer = Comparer(source, list(correct), Path(folder))
        for turn in range(count):
            edits = {name: edits[turn] for name, edits in drawn.items() if edits[turn:]}
            outcomes = comparer.outcomes(apply_edits(text, edits.values()))
            changing = {name: e for name, e in edits.items() if outcomes.get(name) == "changed"}
            left_out.update(outcomes.get(n, "not compiled") for n in edits if n not in changing)
            if not changing:
                continue
            edited = Path(folder) / source.name
            edited.write_text(apply_edits(text, changing.values()), encoding="utf-8")
            faulty = checker.findings(edited)
            for name, edit in changing.items():
                yield Fault(f"{source.name}: {name}: {edit}", faulty[name] - correct[name])


def _share(part: int, whole: int) -> str:
    return f"{part} ({100 * part / whole:.1f}%)" if whole else "-"


def _print_faults(groups: dict[str, list[Fault]], list_misses: bool) -> None:
    print("| Faults | Number | Get a new finding | Get a new `suspect` |\n|---|---|---|---|")
    for title, faults in groups.items():
        found = sum(bool(fault.new_findings) for fault in faults)
        suspected = sum(bool(_suspects(fault.new_findings)) for fault in faults)
        total = len(faults)
        print(f"| {title} | {total} | {_share(found, total)} | {_share(suspected, total)} |")
    for fault in (fault for faults in groups.values() for fault in faults if list_misses):
        if not _suspects(fault.new_findings):
            print("only fragile:" if fault.new_findings else "missed:", fault.title)


def _print_false_alarms(groups: dict[str, dict[Path, Findings]], list_alarms: bool) -> None:
    print("\n| Correct functions | Number | Get a `suspect` |\n|---|---|---|")
    alarms: list[str] = []
    for title, files in groups.items():
        suspects = {
            f"{path.name}: {name}": _suspects(findings)
            for path, functions in files.items()
            for name, findings in functions.items()
        }
        raised = [f"{name}: {'; '.join(map(str, each))}" for name, each in suspects.items() if each]
        print(f"| {title} | {len(suspects)} | {_share(len(raised), len(suspects))} |")
        alarms += raised
    for alarm in alarms if list_alarms else ():
        print("false alarm:", alarm)


def _parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--set", choices=("tuning", "scoring"), default="tuning")
    parser.add_argument("--list", action="store_true", help="list the misses and false alarms")
    parser.add_argument("--edits", type=int, default=4, help="faults to plant in each function")
    parser.add_argument("--correct", type=Path, help="another folder to count false alarms in")
    parser.add_argument("--seed", type=int, default=1, help="chooses the edits and the inputs")
    parser.add_argument("--model", type=Path, help="default: the built-in model")
    parser.add_argument("--metarel", type=Path, default=ROOT / "build" / "metarel")
    return parser.parse_args()


def main() -> None:
    options = _parse_options()
    command = [str(options.metarel), "check", "--json", "-", "--no-cache"]
    command += ["--seed", str(options.seed)]
    if options.model:
        command += ["--model", str(options.model)]
    checker = Checker(command)
    folders = {"Fixed twins": DATASETS / "faults" / options.set / "fixed"}
    if options.set == "scoring":
        folders["Held-out"] = DATASETS / "held-out"
    else:
        folders["Tempting"] = DATASETS / "faults" / "tuning" / "correct"
    if options.correct:
        folders[str(options.correct)] = options.correct
    correct = {
        title: {source: checker.findings(source) for source in _sources(folder)}
        for title, folder in folders.items()
    }
    written: list[Fault] = []
    for source, findings in correct["Fixed twins"].items():
        written += written_faults(checker, source, findings)
    planted: list[Fault] = []
    left_out: Counter[str] = Counter()
    hosts = correct["Held-out" if options.set == "scoring" else "Fixed twins"]
    for source, findings in hosts.items() if options.edits > 0 else ():
        print(f"Planting faults in {source.name}", file=sys.stderr)
        planted += planted_faults(checker, source, findings, options.edits, options.seed, left_out)
    _print_faults({"Written": written, "Planted": planted}, options.list)
    if left_out:
        print("\nEdits left out:", ", ".join(f"{n} {why}" for why, n in sorted(left_out.items())))
    _print_false_alarms(correct, options.list)


if __name__ == "__main__":
    main()
