"""The rows on a file of small functions, and on copies of it."""

import json
import re
import subprocess
import sys
from collections.abc import Iterator
from operator import attrgetter
from pathlib import Path

from datasets.generator.mutator import find_functions

from .measure import Command, Cost, Figure, measure

ROOT = Path(__file__).resolve().parents[2]
SOURCES = [
    "examples/stats.c",
    "datasets/written/statistics/dispersion.c",
    "datasets/written/signals/cumulative.c",
    "datasets/written/scalar/activations.c",
]
ONE_FUNCTION = """\
double mean(const double *x, unsigned long n) {
  double sum = 0;
  for (unsigned long i = 0; i < n; i++)
    sum += x[i];
  return sum / n;
}
"""
# The least that a test of one mutant does: one relation, on 200 pairs of inputs.
DRIVER = """\
double mean(const double *x, unsigned long n);
int main(void) {
  double x[16], y[16];
  int broken = 0;
  for (int pair = 0; pair < 200; pair++) {
    for (int i = 0; i < 16; i++)
      y[i] = 2 * (x[i] = (pair * 31 + i * 17) % 23);
    broken |= mean(y, 16) != 2 * mean(x, 16);
  }
  return broken;
}
"""
GIGABYTE = 1e9
FEW_FUNCTIONS = 1000
TRAINING_ROWS = 100_000


def renamed_copies(text: str, functions: int) -> str:
    """Copies of the source under new names, with at least this many functions in all."""
    names = [function.name for function in find_functions(text)]
    pattern = re.compile(rf"\b({'|'.join(names)})(?=\s*\()")
    copies = -(-functions // len(names))
    return "".join(pattern.sub(rf"\1_{copy}", text) for copy in range(copies))


def large_function(statements: int) -> str:
    """One loop whose statements all depend on each other, with a branch in every tenth."""
    lines = ["double large(const double *x, int n) {", "  double a = 0, b = 0, c = 0;"]
    lines.append("  for (int i = 0; i < n; i++) {")
    for index in range(statements):
        one, other = "abc"[index % 3], "abc"[(index + 1) % 3]
        guard = f"if (x[i] > {other}) " if index % 10 == 0 else ""
        lines.append(f"    {guard}{one} = 0.5 * ({one} + {other}) + x[i] / {index + 2};")
    return "\n".join([*lines, "  }", "  return a + b + c;", "}", ""])


class Bench:
    """Each public method is a row, and yields its figures."""

    def __init__(self, program: Path, folder: Path, repeats: int) -> None:
        self._program, self._folder, self._repeats = program, folder, repeats
        self._text = "\n".join((ROOT / source).read_text() for source in SOURCES)
        self._file = self._write("file.c", self._text)

    def predict_file(self) -> Iterator[Figure]:
        yield self._beside_compiler("`predict`, the file", "predict", self._file, 1)

    def predict_one(self) -> Iterator[Figure]:
        source = self._write("one.c", ONE_FUNCTION)
        yield self._beside_compiler("`predict`, one function", "predict", source, 2)

    def check_file(self) -> Iterator[Figure]:
        yield self._beside_compiler("`check`, the file", "check", self._file, 3)

    def laws(self) -> Iterator[Figure]:
        for functions in (100, FEW_FUNCTIONS):
            text = renamed_copies(self._text, functions)
            check = self._metarel("check", self._write("laws.c", text))
            own, base = self._fastest(check, [*check, "--no-laws"])
            work = f"`check` with laws, {len(find_functions(text)):,} functions"
            detail = f"{own.seconds:.2f} s against {base.seconds:.2f} s"
            yield Figure(work, own.seconds / base.seconds, "times `--no-laws`", detail, at_most=1.5)

    def mutate(self) -> Iterator[Figure]:
        report = self._folder / "mutate.json"
        measure(self._metarel("mutate", self._file, "--json", report))
        mutants = json.loads(report.read_text())["summary"]["mutants"]["total"]
        driver, test = self._folder / "driver.o", self._folder / "test"
        measure(["clang-19", "-c", self._write("driver.c", DRIVER), "-o", driver])
        rebuild = 'clang-19 -O0 -w "$1" "$2" -lm -o "$3" || exit 2; "$3"'
        own, one = self._fastest(
            self._metarel("mutate", self._file), ["sh", "-c", rebuild, "", self._file, driver, test]
        )
        yield Figure(
            "`mutate`, against a rebuild and run for each mutant",
            one.seconds * mutants / own.seconds,
            "times faster",
            f"{own.seconds:.2f} s against {mutants} x {one.seconds * 1000:.0f} ms; "
            f"{one.processor_seconds * mutants / own.processor_seconds:.1f} in processor time",
            at_least=30,
        )

    def threads_check(self) -> Iterator[Figure]:
        yield self._on_two_jobs("check")

    def threads_mutate(self) -> Iterator[Figure]:
        yield self._on_two_jobs("mutate")

    def threads_gram(self) -> Iterator[Figure]:
        program = self._program.parent / "benchmarks" / "metarel_benchmarks"
        if not program.exists():
            sys.exit(f"{program} is missing. Run scripts/test to build it.")
        flags = ["--benchmark_filter=^GramThreads", "--benchmark_format=json"]
        flags.append(f"--benchmark_repetitions={self._repeats}")
        runs = json.loads(subprocess.check_output([str(program), *flags]))["benchmarks"]
        one, two = (
            min(r["real_time"] for r in runs if r["run_type"] == "iteration" and name in r["name"])
            for name in ("GramThreads/1/", "GramThreads/2/")
        )
        detail = f"{two:.0f} ms against {one:.0f} ms"
        work = "Two threads, a Gram matrix of 1,000 functions"
        yield Figure(work, one / two, "times", detail, at_least=1.7)

    def scale_predict(self) -> Iterator[Figure]:
        return self._at_ten_times("predict")

    def scale_check(self) -> Iterator[Figure]:
        return self._at_ten_times("check")

    def train(self) -> Iterator[Figure]:
        sources, corpus = self._folder / "sources", self._folder / "corpus"
        generate = [sys.executable, "-B", "-m", "datasets.generator", "-o", str(sources)]
        subprocess.run(generate, cwd=ROOT, check=True)
        inputs = [ROOT / "datasets" / "written", sources / "generated", sources / "variants"]
        # With a compiler argument, a corpus keeps bitcode, and is not compiled again for each copy.
        measure([*self._metarel("label", *inputs, "-o", corpus), "--", "-w"])
        rows = len((corpus / "labels.csv").read_text().splitlines()) - 1
        copies = -(-TRAINING_ROWS // rows)
        cost = measure(self._metarel("train", *[corpus] * copies, "-o", self._folder / "model.json"))
        work = f"`train`, {copies * rows:,} rows"
        yield Figure(work, cost.peak_bytes / GIGABYTE, "GB", "", at_most=4)
        yield Figure(work, cost.seconds / 60, "minutes", "", at_most=10)

    def large_function(self) -> Iterator[Figure]:
        source, graph = self._write("large.c", large_function(800)), self._folder / "large.json"
        measure(self._metarel("graph", source, "-o", graph))
        nodes = len(json.loads(graph.read_text())["functions"][0]["nodes"])
        for command in ("predict", "check", "mutate"):
            work = f"`{command}`, one function of {nodes:,} nodes"
            yield self._beside_compiler(work, command, source, None)

    def cache(self) -> Iterator[Figure]:
        edited = "double edited(double x) {{ return x * {}; }}"
        source = self._write("edited.c", f"{self._text}\n{edited.format(-1)}")
        cold = measure([self._program, "mutate", source])
        warm = []
        for edit in range(self._repeats):
            self._write("edited.c", f"{self._text}\n{edited.format(edit)}")
            warm.append(measure([self._program, "mutate", source]).seconds)
        detail = f"{min(warm):.2f} s against {cold.seconds:.2f} s"
        work = "`mutate` again, after an edit to one function"
        yield Figure(work, cold.seconds / min(warm), "times faster", detail)

    def _write(self, name: str, text: str) -> Path:
        (self._folder / name).write_text(text)
        return self._folder / name

    def _metarel(self, *arguments: str | Path) -> Command:
        return [self._program, *arguments, "--no-cache"]

    def _fastest(self, *commands: Command, repeats: int | None = None) -> list[Cost]:
        rounds = [list(map(measure, commands)) for _ in range(repeats or self._repeats)]
        return [min(costs, key=attrgetter("seconds")) for costs in zip(*rounds)]

    def _beside_compiler(self, work: str, command: str, source: Path, most: int | None) -> Figure:
        compiler: Command = ["clang-19", "-O2", "-c", source, "-o", self._folder / "file.o"]
        own, base = self._fastest(self._metarel(command, source), compiler)
        detail = (
            f"{own.seconds * 1000:.0f} ms against {base.seconds * 1000:.0f} ms; "
            f"{own.processor_seconds / base.processor_seconds:.2f} in processor time"
        )
        return Figure(work, own.seconds / base.seconds, "times `clang -O2`", detail, at_most=most)

    def _on_two_jobs(self, command: str) -> Figure:
        one, two = self._fastest(*(self._metarel(command, self._file, "-j", n) for n in "12"))
        detail = f"{two.seconds:.2f} s against {one.seconds:.2f} s"
        work = f"Two jobs, `{command}`"
        return Figure(work, one.seconds / two.seconds, "times", detail, at_least=1.7)

    def _at_ten_times(self, command: str) -> Iterator[Figure]:
        few = renamed_copies(self._text, FEW_FUNCTIONS)
        count = len(find_functions(few))
        many = renamed_copies(self._text, count * 10)
        sources = self._write("few.c", few), self._write("many.c", many)
        report = self._folder / "scale.json"
        small, large = self._fastest(
            *(self._metarel(command, source, "--json", report) for source in sources),
            repeats=min(self._repeats, 2),
        )
        work = f"`{command} --json`, {count * 10:,} functions in one file"
        detail = (
            f"{large.seconds:.1f} s against {small.seconds:.1f} s; "
            f"{large.processor_seconds / small.processor_seconds:.1f} in processor time"
        )
        yield Figure(work, large.seconds / small.seconds, f"times {count:,}", detail, at_most=11)
        yield Figure(f"{work}, memory", large.peak_bytes / GIGABYTE, "GB", "peak", at_most=1)
