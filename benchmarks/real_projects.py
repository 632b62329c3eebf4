"""Measures how much of five real libraries metarel can analyse with no configuration.

    python3 -m benchmarks.real_projects [--only newlib|cglm|boost|imath|glm]... [--list]

It needs Debian's newlib-source, libcglm-dev, libboost-dev, libimath-dev and libglm-dev. It exits
with 1 if a target is missed.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NotRequired, TypedDict

ROOT = Path(__file__).resolve().parent.parent
NEWLIB_MATH = "newlib/libm/math"
NEWLIB_FLAGS = ["--", "-Inewlib/libm/common", "-Inewlib/libc/include"]
WITHOUT_NUMBERS = ("no numeric input", "no numeric output")

# Boost 1.74's norms.hpp calls `isfinite` without its namespace, which <math.h> allows.
BOOST_HEADER = """#include <math.h>
#include <boost/math/statistics/bivariate_statistics.hpp>
#include <boost/math/statistics/univariate_statistics.hpp>
#include <boost/math/tools/norms.hpp>
#include <vector>
"""

# What the mathematics gives, for each function and target. Every other built-in relation is false.
ANY_ORDER = "permutative.same reversal.same"
MONOTONE = "additive.rises multiplicative.rises invertive.falls"
LOCATION = f"{ANY_ORDER} {MONOTONE} additive.shifts multiplicative.scales negative.negates"
SPREAD = f"{ANY_ORDER} additive.same additive.rises multiplicative.squares negative.same"
ONE_SIDE = "additive.same additive.rises multiplicative.scales negative.negates linear.sums"
NORM = f"{ANY_ORDER} {MONOTONE} multiplicative.scales negative.same"
TRUTHS = {
    "statistics::mean": {"v": f"{LOCATION} compositional.same linear.sums"},
    "statistics::median": {"v": f"{LOCATION} compositional.same"},
    "statistics::variance": {"v": f"{SPREAD} {MONOTONE} compositional.same"},
    "statistics::covariance": {
        "u v": f"{SPREAD} compositional.same symmetric.same",
        "u": ONE_SIDE,
        "v": ONE_SIDE,
    },
    "tools::l2_norm": {"v": f"{NORM} inclusive.rises exclusive.falls"},
}


class Relation(TypedDict):
    id: str
    on: list[str]
    of: str
    probability: float | None
    verdict: str
    finding: str | None
    origin: NotRequired[str]


class Mutants(TypedDict):
    killed: int
    survived: int


class Function(TypedDict):
    name: str
    file: str
    status: str
    cause: NotRequired[str]
    relations: list[Relation]
    mutants: Mutants | None


class Error(TypedDict):
    file: str
    message: str


class Report(TypedDict):
    errors: list[Error]
    functions: list[Function]


@dataclass(frozen=True)
class Bench:
    program: Path
    folder: Path  # empty, so that no metarel.toml applies
    lists_names: bool

    def run(self, command: str, arguments: Sequence[str]) -> Report:
        done = subprocess.run(
            [str(self.program), command, "--no-cache", "--json", "-", *arguments],
            cwd=self.folder,
            capture_output=True,
            text=True,
        )
        for note in done.stderr.splitlines():
            if "templates did not compile" in note:
                print(note.removeprefix("metarel: note: ").split(", the first")[0])
        if not done.stdout:
            sys.exit(f"metarel {command} gave no report:\n{done.stderr}")
        report: Report = json.loads(done.stdout)
        return report

    def judge_share(self, title: str, functions: Sequence[Function], target: float) -> bool:
        rest = [(f["name"], why) for f in functions if (why := reason_for_no_verdict(f))]
        count = len(functions) - len(rest)
        share = count / max(len(functions), 1)
        is_met = conclude(
            f"{title}: {count} of {len(functions)} functions get verdicts ({share:.1%})",
            f"{target:.0%}",
            share >= target,
        )
        for reason, times in Counter(why for _, why in rest).most_common():
            names = [name for name, why in rest if why == reason]
            shown = names if self.lists_names or times <= 3 else [*names[:3], "..."]
            print(f"  {times:4}  {reason}: {', '.join(shown)}")
        return is_met


def conclude(result: str, target: str, is_met: bool) -> bool:
    print(f"{result}; target {target}: {'met' if is_met else 'MISSED'}")
    return is_met


def reason_for_no_verdict(function: Function) -> str | None:
    if function["status"] != "ok":
        return f"{function['status']}, {function.get('cause', 'no cause given')}"
    if any(relation["verdict"] in ("held", "violated") for relation in function["relations"]):
        return None
    return "run, but every relation is inconclusive"


def installed(pattern: str, package: str) -> Path:
    found = sorted(Path("/").glob(pattern))
    if not found:
        sys.exit(f"/{pattern} is missing. Install Debian's {package}.")
    return found[-1]


def unpack_newlib(folder: Path) -> None:
    archive = installed("usr/src/newlib/newlib-*.tar.xz", "newlib-source")
    unpack = ["tar", "-xf", str(archive), "--strip-components=1", "--wildcards"]
    subprocess.run([*unpack, "*/newlib/libm", "*/newlib/libc/include"], cwd=folder, check=True)


def imath_headers() -> list[Path]:
    """The package also holds the headers of its Python bindings."""
    folder = installed("usr/include/Imath", "libimath-dev")
    return sorted(path for path in folder.glob("*.h") if not path.name.startswith("Py"))


def measure_newlib(bench: Bench) -> bool:
    unpack_newlib(bench.folder)
    report = bench.run("predict", [NEWLIB_MATH, *NEWLIB_FLAGS])
    predicted = sum(
        any(relation["probability"] is not None for relation in function["relations"])
        for function in report["functions"]
    )
    broken = [error["file"] for error in report["errors"]]
    predicts = conclude(
        f"newlib: {predicted} of {len(report['functions'])} functions get predictions, "
        f"and reported as not compiling: {', '.join(broken) or 'nothing'}",
        "140, and one file",
        predicted >= 140 and len(broken) == 1,
    )

    report = bench.run("check", [NEWLIB_MATH, "newlib/libm/common", *NEWLIB_FLAGS])
    functions = [f for f in report["functions"] if f["file"].startswith(NEWLIB_MATH + "/")]
    return bench.judge_share("newlib", functions, 0.9) and predicts


def measure_cglm(bench: Bench) -> bool:
    report = bench.run("check", [str(installed("usr/include/cglm", "libcglm-dev"))])
    is_met = bench.judge_share("cglm", report["functions"], 0.8)
    if report["errors"]:
        print(f"  {len(report['errors'])} headers do not compile on their own")
    return is_met


def measure_boost(bench: Bench) -> bool:
    installed("usr/include/boost/math/statistics", "libboost-dev")
    (bench.folder / "statistics.hpp").write_text(BOOST_HEADER)
    names = {short: f"boost::math::{short}<std::vector<double>>" for short in TRUTHS}
    report = bench.run("check", ["statistics.hpp", *(f"--instantiate={n}" for n in names.values())])

    wrong = [error["message"] for error in report["errors"]]
    total = right = 0
    for short, targets in TRUTHS.items():
        verdicts = {
            (" ".join(relation["on"]), relation["id"]): relation["verdict"]
            for function in report["functions"]
            if function["name"] == names[short]
            for relation in function["relations"]
            if relation["of"] == "return" and "origin" not in relation
        }
        true = {(on, relation) for on, ids in targets.items() for relation in ids.split()}
        for on, relation in sorted(true | verdicts.keys()):
            expected = "held" if (on, relation) in true else "violated"
            verdict = verdicts.get((on, relation), "missing")
            total += 1
            right += verdict == expected
            if verdict != expected:
                wrong.append(f"{short}: {relation} on {on} is {verdict}, not {expected}")
    is_met = conclude(f"Boost.Math: {right} of {total} verdicts are right", "all", not wrong)
    for line in wrong:
        print(f"  {line}")
    return is_met


def measure_classes(bench: Bench, title: str, inputs: Sequence[Path]) -> bool:
    """Each instance of a template counts. A function whose types metarel cannot read counts too."""
    report = bench.run("check", [str(path) for path in inputs])
    numeric = [f for f in report["functions"] if f.get("cause") not in WITHOUT_NUMBERS]
    is_met = bench.judge_share(title, numeric, 0.85)
    suspects = sum(any(r["finding"] == "suspect" for r in f["relations"]) for f in numeric)
    print(
        f"  {len(report['functions']) - len(numeric)} more take or give no numbers, {suspects} "
        f"have a suspect, and {len(report['errors'])} headers do not compile on their own"
    )
    return is_met


def measure_imath(bench: Bench) -> bool:
    return measure_classes(bench, "Imath", imath_headers())


def measure_glm(bench: Bench) -> bool:
    return measure_classes(bench, "GLM", [installed("usr/include/glm", "libglm-dev")])


MEASURES: dict[str, Callable[[Bench], bool]] = {
    "newlib": measure_newlib,
    "cglm": measure_cglm,
    "boost": measure_boost,
    "imath": measure_imath,
    "glm": measure_glm,
}


def main() -> int:
    parser = argparse.ArgumentParser(description=(__doc__ or "").splitlines()[0])
    parser.add_argument("--metarel", type=Path, default=ROOT / "build" / "metarel")
    parser.add_argument("--only", choices=MEASURES, action="append", help="may be repeated")
    parser.add_argument("--list", action="store_true", help="name each function without verdicts")
    options = parser.parse_args()
    if not options.metarel.is_file():
        sys.exit(f"{options.metarel} is missing. Build it with scripts/build metarel.")
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(options.metarel.resolve(), Path(folder), options.list)
        results = [MEASURES[name](bench) for name in options.only or MEASURES]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
