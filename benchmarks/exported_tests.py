"""Measures exported tests: do they pass on correct code, and fail on source-level mutants?

    python3 -m benchmarks.exported_tests [SOURCE...]

Mutants come from editing the source text and compiling it again, so they share nothing with those
of `metarel mutate`. The tests are compiled once, and each build of a source is a shared library.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

from datasets.generator.mutator import (
    CLASSIC_KINDS,
    Edit,
    Function,
    apply_edits,
    find_functions,
    list_edits,
)

ROOT = Path(__file__).resolve().parent.parent
LITERATURE = """permutative.same additive.rises multiplicative.rises invertive.falls
    inclusive.rises exclusive.falls""".split()
BUILDS = [(compiler, level) for compiler in ("gcc", "clang-19") for level in ("-O0", "-O2")]
SECONDS = 5


def run(command: Sequence[str | Path], folder: Path | None = None, limit: int = 600) -> str | None:
    """Its output, with libraries taken from `folder`. None if it crashes or hangs."""
    environment = {**os.environ, "LD_LIBRARY_PATH": str(folder or "")}
    try:
        done = subprocess.run(
            command, env=environment, capture_output=True, errors="replace", timeout=limit
        )
    except subprocess.TimeoutExpired:
        return None
    return done.stdout if done.returncode in (0, 1) else None


def build_library(source: Path, text: str, folder: Path, compiler: str, level: str) -> bool:
    language = ["-xc"] if source.suffix == ".c" else ["-xc++", "-std=c++20"]
    folder.mkdir(exist_ok=True)
    command = [compiler, *language, level, "-w", f"-I{source.parent}", "-shared", "-fPIC", "-"]
    command += ["-o", str(folder / "libsubject.so"), "-lstdc++", "-lm"]
    return subprocess.run(command, input=text, text=True, capture_output=True).returncode == 0


def differs(first: str, second: str) -> bool:
    """Whether two probes' outputs differ by more than rounding."""
    for one, other in zip(first.splitlines(), second.splitlines()):
        if one != other and one != "outside":
            if other == "outside":
                return True
            (size, total), (other_size, other_total) = (map(float, x.split()) for x in (one, other))
            if not max(abs(size - other_size), abs(total - other_total)) <= 1e-4 * size + 1e-9:
                return True
    return False


@dataclass
class Subject:
    """One source file, and the programs that test it."""

    source: Path
    folder: Path
    metarel: Path

    def prepare(self) -> None:
        self.text = self.source.read_text(encoding="utf-8")
        self.original = self.folder / "original"
        if not build_library(self.source, self.text, self.original, "gcc", "-O0"):
            sys.exit(f"{self.source} does not compile")
        tests = self._export("all", "")
        report = json.loads((self.folder / "all.json").read_text())
        ids = {r["id"] for function in report["functions"] for r in function["relations"]}
        ignored = json.dumps(sorted(ids - set(LITERATURE)))
        six = self._export("six", f'[function."*"]\nignore = {ignored}\n')
        self.suites = {"all": self._suites(tests), "six": self._suites(six)}
        scope = re.findall(r"^namespace (metarel_\w+) \{", tests, re.MULTILINE)[:1]
        entries = ",".join(f'{{"{s}", {s}_tests::subject}}' for s in self.suites["all"])
        if scope:
            flags = [f"-DSCOPE={scope[0]}", f"-DSUBJECTS={entries}", f"-I{self.folder}"]
            self._link("all", ROOT / "benchmarks" / "fixtures" / "probe.cpp", flags)
        if self.suites["six"]:
            self._link("six", self.folder / "six.cpp", ["-lgtest_main"])

    def _export(self, name: str, settings: str) -> str:
        stem = self.folder / name
        stem.with_suffix(".toml").write_text(settings)
        command = [str(self.metarel), "export", str(self.source), "-o", f"{stem}.cpp"]
        run([*command, "--json", f"{stem}.json", "--config", f"{stem}.toml", "--jobs", "1"])
        return stem.with_suffix(".cpp").read_text() if stem.with_suffix(".cpp").exists() else ""

    @staticmethod
    def _suites(tests: str) -> Counter[str]:
        """The number of tests of each function that an object file exports."""
        return Counter(re.findall(r"^TEST\((\w+), \w+\) \{\n(?!  if)", tests, re.MULTILINE))

    def _link(self, name: str, file: Path, flags: Sequence[str]) -> None:
        command = ["clang++-19", "-O1", "-Wall", "-Wextra", "-Werror", str(file), *flags, "-lgtest"]
        libraries = [f"-L{self.original}", "-lsubject", "-pthread"]
        subprocess.run([*command, *libraries, "-o", self.folder / name], check=True)

    def false_alarms(self, seeds: range) -> Iterator[str]:
        """The tests that fail on the original code. Each seed takes the next build."""
        for build in BUILDS[: len(seeds)]:
            build_library(self.source, self.text, self.folder / "".join(build), *build)
        for seed in seeds if self.suites["all"] else ():
            build = BUILDS[(seed - seeds.start) % len(BUILDS)]
            command = [f"{self.folder}/all", f"--gtest_random_seed={seed}", "--gtest_brief=1"]
            output = run(command, self.folder / "".join(build))
            pattern = r"^\[  FAILED  \] (\S+) \("
            for test in (
                ["(crash)"] if output is None else re.findall(pattern, output, re.MULTILINE)
            ):
                yield f"{self.source.name}: {test}, {' '.join(build)}, seed {seed}"

    def outcomes(self, edits: int, rng: Random) -> Iterator[tuple[Function, Edit, list[str]]]:
        """What became of a sample of each function's classic edits, and of its other ones."""
        functions = [f for f in find_functions(self.text) if not f.is_static]
        for batch in _independent(functions, find_functions(self.text)):
            samples = [_sample(list_edits(function), edits, rng) for function in batch]
            references = {f.name: self._probe(f.name, self.original) for f in batch}
            for turn in range(max(map(len, samples))):
                chosen = [(f, sample[turn]) for f, sample in zip(batch, samples) if sample[turn:]]
                text = apply_edits(self.text, [edit for _, edit in chosen])
                if not build_library(self.source, text, self.folder / "mutant", "clang-19", "-O0"):
                    print(f"{self.source.name}: a round of edits does not compile", file=sys.stderr)
                    continue
                for function, edit in chosen:
                    yield function, edit, self._judge(function.name, references[function.name])

    def _probe(self, name: str, library: Path) -> str | None:
        if name not in self.suites["all"]:
            return None
        return run([self.folder / "all", "probe", name], library, limit=SECONDS // 2)

    def _judge(self, name: str, reference: str | None) -> list[str]:
        if reference is None:
            return ["untested"]
        mutant = self.folder / "mutant"
        outputs = self._probe(name, mutant)
        if outputs is None or "trespass" in outputs:
            return ["crashed"]
        if not differs(reference, outputs):
            return ["unchanged"]
        classes = ["changed"]
        for program in (program for program, suites in self.suites.items() if name in suites):
            command = [f"{self.folder}/{program}", f"--gtest_filter={name}.*", "--gtest_fail_fast"]
            output = run(command, mutant, limit=SECONDS)
            if output is None:
                return ["crashed"]
            classes += [program] if "[  FAILED  ]" in output else []
        return classes


def _sample(edits: Sequence[Edit], count: int, rng: Random) -> list[Edit]:
    classic = [edit for edit in edits if edit.kind in CLASSIC_KINDS]
    slips = [edit for edit in edits if edit.kind not in CLASSIC_KINDS]
    sample = rng.sample(classic, min(count, len(classic)))
    return sample + rng.sample(slips, min(count // 2, len(slips)))


def _independent(chosen: Sequence[Function], every: Sequence[Function]) -> list[list[Function]]:
    """Batches in which no function reaches another, so that one build can mutate them all."""
    reach = {f.name: {g.name for g in every if f.mentions(g.name)} | {f.name} for f in every}
    for _ in every:
        reach = {name: set().union(*map(reach.__getitem__, seen)) for name, seen in reach.items()}
    batches: list[list[Function]] = [[]]
    for f in chosen:
        for batch in batches:
            if not any(f.name in reach[g.name] or g.name in reach[f.name] for g in batch):
                batch.append(f)
                break
        else:
            batches.append([f])
    return [batch for batch in batches if batch]


def _share(part: int, whole: int) -> str:
    return f"{part} ({100 * part / whole:.0f}%)" if whole else "-"


def _print_scores(counts: dict[str, Counter[str]]) -> None:
    print("| Edits | Crash | No change | Function has no test | Change the output |", end="")
    print(" Exported tests fail | Literature's six fail |\n" + "|---" * 7 + "|")
    for name, count in counts.items():
        cells = [count[key] for key in ("crashed", "unchanged", "untested", "changed")]
        shares = [_share(count[key], count["changed"]) for key in ("all", "six")]
        print("| " + " | ".join(map(str, [name, *cells, *shares])) + " |")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("sources", nargs="*", type=Path, help="default: a sample of datasets/")
    parser.add_argument("--files", type=int, default=8, help="the size of that sample")
    parser.add_argument("--edits", type=int, default=8, help="classic edits for each function")
    parser.add_argument("--seeds", type=int, default=8, help="runs on the original code")
    parser.add_argument("--seed", type=int, default=1, help="chooses the files and the edits")
    parser.add_argument("--metarel", type=Path, default=ROOT / "build" / "metarel")
    parser.add_argument("--survivors", action="store_true", help="list the faults that pass")
    options = parser.parse_args()
    rng = Random(options.seed)
    written = sorted((ROOT / "datasets" / "written").rglob("*.c*"))
    counts: dict[str, Counter[str]] = {"Classic": Counter(), "Other slips": Counter()}
    suites: list[int] = []
    alarms: list[str] = []
    for source in options.sources or rng.sample(written, min(options.files, len(written))):
        print(source, file=sys.stderr)
        with tempfile.TemporaryDirectory() as folder:
            subject = Subject(source.resolve(), Path(folder), options.metarel)
            subject.prepare()
            suites += subject.suites["all"].values()
            alarms += subject.false_alarms(range(2, 2 + options.seeds))
            for function, edit, classes in subject.outcomes(options.edits, rng):
                counts["Classic" if edit.kind in CLASSIC_KINDS else "Other slips"].update(classes)
                if options.survivors and "changed" in classes and "all" not in classes:
                    print(f"survived: {function.name}: {edit}")
    print(f"{sum(suites)} tests of {len(suites)} functions, each run with {options.seeds} seeds.")
    print(f"Failures on the original code: {len(alarms)}", *alarms, sep="\n  ")
    _print_scores(counts)
    classic = counts["Classic"]
    return 0 if not alarms and classic["all"] >= 0.7 * classic["changed"] else 1


if __name__ == "__main__":
    sys.exit(main())
