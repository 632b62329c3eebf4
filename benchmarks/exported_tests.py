"""Measures exported tests: do they pass on correct code, and fail on source-level mutants?

    python3 -m benchmarks.exported_tests [SOURCE_OR_FOLDER...]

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
from itertools import cycle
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
# The compiler may reorder sums and turn divisions into products, as a correct rewrite might.
REORDERED = (
    "clang-19",
    "-O3 -march=native -fassociative-math -freciprocal-math -fno-signed-zeros -ffp-contract=fast",
)
SECONDS = 20


def run(
    command: Sequence[str | Path], folder: Path | None = None, limit: int = 1800, **settings: str
) -> str | None:
    """Its output, with libraries taken from `folder`. None if it crashes or hangs.

    The limit is in seconds of processor time, so a busy machine gives the same results.
    """
    done = subprocess.run(
        ["prlimit", f"--cpu={limit}", "--core=0", f"--as={1 << 31 if folder else 'unlimited'}", *command],
        env={**os.environ, "LD_LIBRARY_PATH": str(folder or ""), **settings},
        capture_output=True,
        errors="replace",
    )
    return done.stdout if done.returncode in (0, 1) else None


def build_library(source: Path, text: str, folder: Path, compiler: str, flags: str) -> bool:
    language = ["-xc"] if source.suffix == ".c" else ["-xc++", "-std=c++20"]
    folder.mkdir(exist_ok=True)
    command = [compiler, *language, *flags.split(), "-w", f"-I{source.parent}", "-shared", "-fPIC"]
    command += ["-", "-o", str(folder / "libsubject.so"), "-lstdc++", "-lm"]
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

    def prepare(self, with_six: bool) -> None:
        self.text = self.source.read_text(encoding="utf-8")
        self.original = self.folder / "original"
        if not build_library(self.source, self.text, self.original, "gcc", "-O0"):
            sys.exit(f"{self.source} does not compile")
        tests = self._export("all", "")
        functions = json.loads((self.folder / "all.json").read_text())["functions"]
        self.suite_of = {
            function["name"].split("::")[-1]: function["name"].replace("::", "_")
            for function in functions
            if function["exported"]
        }
        self.suites = {"all": self._suites(tests)}
        if self.suites["all"]:
            scope = re.findall(r"^namespace (metarel_\w+) \{", tests, re.MULTILINE)[0]
            entries = ",".join(f'{{"{s}", {s}_tests::subject}}' for s in self.suites["all"])
            flags = [f"-DSCOPE={scope}", f"-DSUBJECTS={entries}", f"-I{self.folder}"]
            self._link("all", ROOT / "benchmarks" / "fixtures" / "probe.cpp", flags)
        if with_six:
            ids = {r["id"] for f in functions for r in f["relations"] if "origin" not in r}
            ignored = json.dumps(sorted(ids - set(LITERATURE)))
            self.suites["six"] = self._suites(
                self._export("six", f'[function."*"]\nignore = {ignored}\n', "--no-discover")
            )
            if self.suites["six"]:
                self._link("six", self.folder / "six.cpp", ["-lgtest_main"])

    def _export(self, name: str, settings: str, *flags: str) -> str:
        stem = self.folder / name
        stem.with_suffix(".toml").write_text(settings)
        command = [str(self.metarel), "export", str(self.source), "-o", f"{stem}.cpp"]
        command += ["--json", f"{stem}.json", "--config", f"{stem}.toml", "--no-cache", *flags]
        done = subprocess.run(command, capture_output=True, errors="replace")
        if done.returncode not in (0, 1, 3):
            sys.exit(f"metarel export failed on {self.source}:\n{done.stderr}")
        return stem.with_suffix(".cpp").read_text() if stem.with_suffix(".cpp").exists() else ""

    @staticmethod
    def _suites(tests: str) -> Counter[str]:
        """The number of tests of each function that an object file exports."""
        return Counter(re.findall(r"^TEST\((\w+), \w+\) \{\n(?!  if)", tests, re.MULTILINE))

    def _link(self, name: str, file: Path, flags: Sequence[str]) -> None:
        command = ["clang++-19", "-O1", "-Wall", "-Wextra", "-Werror", str(file), *flags, "-lgtest"]
        libraries = [f"-L{self.original}", "-lsubject", "-pthread"]
        subprocess.run([*command, *libraries, "-o", self.folder / name], check=True)

    def failures(
        self, builds: Sequence[tuple[str, str]], seeds: range, **settings: str
    ) -> Iterator[str]:
        """The tests that fail on the original code. Each seed takes the next build."""
        for seed, build in zip(seeds if self.suites["all"] else (), cycle(builds)):
            library = self.folder / re.sub(r"\W", "", "".join(build))
            if not library.exists():
                build_library(self.source, self.text, library, *build)
            command = [f"{self.folder}/all", f"--gtest_random_seed={seed}", "--gtest_brief=1"]
            output = run(command, library, 600, **settings)
            pattern = r"^\[  FAILED  \] (\S+) \("
            failed = ["(crash)"] if output is None else re.findall(pattern, output, re.MULTILINE)
            for test in failed:
                yield f"{self.source.name}: {test}, {build[0]} {build[1][:3]}, seed {seed}"

    def outcomes(self, edits: int, rng: Random) -> Iterator[tuple[Function, Edit, list[str]]]:
        """What became of a sample of each function's classic edits, and of its other ones."""
        functions = [f for f in find_functions(self.text) if f.name in self.suite_of]
        for batch in _independent(functions, find_functions(self.text)):
            samples = [_sample(list_edits(function), edits, rng) for function in batch]
            references = {f.name: self._probe(self.suite_of[f.name], self.original) for f in batch}
            for turn in range(max(map(len, samples))):
                chosen = [(f, sample[turn]) for f, sample in zip(batch, samples) if sample[turn:]]
                text = apply_edits(self.text, [edit for _, edit in chosen])
                if not build_library(self.source, text, self.folder / "mutant", "clang-19", "-O0"):
                    print(f"{self.source.name}: a round of edits does not compile", file=sys.stderr)
                    continue
                for function, edit in chosen:
                    name = function.name
                    yield function, edit, self._judge(self.suite_of[name], references[name])

    def _probe(self, name: str, library: Path, *flags: str) -> str | None:
        if name not in self.suites["all"]:
            return None
        return run([self.folder / "all", "probe", name, *flags], library, limit=1)

    def _is_steady(self, name: str) -> bool:
        return self._probe(name, self.original) == self._probe(name, self.original, "again")

    def _judge(self, name: str, reference: str | None) -> list[str]:
        if reference is None:
            # There is no means of calling it, so each edit counts as a fault that was missed.
            return ["changed", "untested"]
        mutant = self.folder / "mutant"
        outputs = self._probe(name, mutant)
        if outputs is None:
            return ["crashed"]
        if not differs(reference, outputs):
            return ["unchanged"]
        if outputs != self._probe(name, mutant, "again") and self._is_steady(name):
            # It reads outside its input or leaves an output unwritten. Junk gives that away so
            # easily, and guard pages would so often crash it, that counting it would flatter.
            return ["junk"]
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


def _print_scores(counts: dict[str, Counter[str]], with_six: bool) -> None:
    heads = ["Edits", "Crash", "Depend on junk", "No change", "Change the output"]
    heads += ["Of a function with no test", "Exported tests fail"]
    heads += ["Literature's six fail"] if with_six else []
    print("| " + " | ".join(heads) + " |\n" + "|---" * len(heads) + "|")
    for name, count in counts.items():
        cells = [count[key] for key in ("crashed", "junk", "unchanged", "changed", "untested")]
        shares = [_share(count[key], count["changed"]) for key in ("all", "six")[: 1 + with_six]]
        print("| " + " | ".join(map(str, [name, *cells, *shares])) + " |")


def _parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    default = [ROOT / "datasets" / "held-out"]
    parser.add_argument("sources", nargs="*", type=Path, default=default, help="files or folders")
    parser.add_argument("--files", type=int, help="take a sample of this many files")
    parser.add_argument("--edits", type=int, default=8, help="classic edits for each function")
    parser.add_argument("--seeds", type=int, default=4, help="runs on the original code")
    parser.add_argument("--seed", type=int, default=1, help="chooses the files and the edits")
    parser.add_argument("--six", action="store_true", help="score the literature's six too")
    parser.add_argument("--survivors", action="store_true", help="list the faults that pass")
    parser.add_argument("--metarel", type=Path, default=ROOT / "build" / "metarel")
    parser.add_argument("--keep", type=Path, help="work in this new folder, and keep it")
    return parser.parse_args()


def main() -> int:
    options = _parse_options()
    rng = Random(options.seed)
    sources = [
        file
        for path in options.sources
        for file in (sorted(path.rglob("*.c*")) if path.is_dir() else [path])
        if file.suffix in (".c", ".cc", ".cpp")
    ]
    sources = rng.sample(sources, min(options.files or len(sources), len(sources)))
    seeds = range(2, 2 + options.seeds)
    counts: dict[str, Counter[str]] = {"Classic": Counter(), "Other slips": Counter()}
    suites: list[int] = []
    original: list[str] = []
    reordered: list[str] = []
    explored: list[str] = []
    for number, source in enumerate(sources):
        print(source, file=sys.stderr)
        with tempfile.TemporaryDirectory() as scratch:
            folder = (options.keep or Path(scratch)).resolve() / f"{number}-{source.stem}"
            folder.mkdir(parents=True)
            subject = Subject(source.resolve(), folder, options.metarel.resolve())
            subject.prepare(options.six)
            suites += subject.suites["all"].values()
            original += subject.failures(BUILDS, seeds)
            reordered += subject.failures([REORDERED], seeds[:1])
            explored += subject.failures(BUILDS, seeds[:2], METAREL_EXPLORE="1")
            for function, edit, classes in subject.outcomes(options.edits, rng):
                counts["Classic" if edit.kind in CLASSIC_KINDS else "Other slips"].update(classes)
                if options.survivors and "changed" in classes and "all" not in classes:
                    line = apply_edits(subject.text, [edit]).splitlines()[edit.line - 1].strip()
                    print(f"missed in {function.name}: {edit.original} to {edit.replacement}: {line}", flush=True)
    print(f"{sum(suites)} tests of {len(suites)} functions in {len(sources)} files.")
    for title, runs, failed in (
        ("the original code", len(seeds), original),
        ("code with reordered arithmetic", len(seeds[:1]), reordered),
        ("the original code with METAREL_EXPLORE=1", len(seeds[:2]), explored),
    ):
        print(f"Failures on {title}: {len(failed)} of {runs * sum(suites)}", *failed, sep="\n  ")
    _print_scores(counts, options.six)
    classic = counts["Classic"]
    return 0 if not original and classic["all"] >= 0.7 * classic["changed"] > 0 else 1


if __name__ == "__main__":
    sys.exit(main())
