"""Measures what the proposed laws achieve in real libraries, with no configuration.

    python3 -m benchmarks.real_laws [--only newlib|cglm|imath|opus]... [--opus FOLDER]

It needs Debian's newlib-source, libcglm-dev and libimath-dev, and for opus the folder that
`apt-get source opus` leaves. It exits with 1 if a target is missed.
"""

import argparse
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from benchmarks import real_projects
from benchmarks.real_projects import ROOT, Bench, Function, conclude

OPUS_FOLDERS = "celt celt/x86 silk silk/x86"
OPUS_INCLUDES = ". include celt silk"
OPUS_MACROS = """OPUS_BUILD VAR_ARRAYS HAVE_LRINTF OPUS_HAVE_RTCD CPU_INFO_BY_C
OPUS_X86_MAY_HAVE_SSE OPUS_X86_MAY_HAVE_SSE2 OPUS_X86_MAY_HAVE_SSE4_1"""
# The folders and macros that each of its two builds adds.
OPUS_BUILDS = {"float": ("silk/float", ""), "fixed": ("silk/fixed silk/fixed/x86", "FIXED_POINT")}


def measure_score(bench: Bench, title: str, inputs: Sequence[str], target: float) -> bool:
    functions = bench.run("mutate", inputs)["functions"]
    counts = [mutants for function in functions if (mutants := function["mutants"])]
    killed = sum(one["killed"] for one in counts)
    scored = killed + sum(one["survived"] for one in counts)
    suspects = sum(has_broken_law(function) for function in functions)
    return conclude(
        f"{title}: {killed:,} of {scored:,} mutants are killed ({killed / scored:.1%}), "
        f"and a law makes {suspects} of {len(functions):,} functions a suspect",
        f"{target:.0%}",
        killed >= target * scored,
    )


def has_broken_law(function: Function) -> bool:
    return any(r["finding"] == "suspect" and r.get("origin") for r in function["relations"])


def is_compared(function: Function) -> bool:
    return any(
        relation["id"].startswith("agreement.") and relation["verdict"] in ("held", "violated")
        for relation in function["relations"]
    )


def measure_opus(bench: Bench, root: Path) -> bool:
    running: dict[str, bool] = {}
    for build, (own_folders, own_macros) in OPUS_BUILDS.items():
        folders = f"{OPUS_FOLDERS} {own_folders}".split()
        sources = [str(path) for one in folders for path in sorted((root / one).glob("*.c"))]
        flags = ["-msse4.1", *(f"-D{macro}" for macro in f"{OPUS_MACROS} {own_macros}".split())]
        flags += [f"-I{root / one}" for one in f"{OPUS_INCLUDES} {own_folders}".split()]
        report = bench.run("check", [*sources, "--function", "*_sse*", "--", *flags])
        for function in report["functions"]:
            if function["status"] == "ok":
                running[f"{function['name']} ({build})"] = is_compared(function)
    compared = sum(running.values())
    is_met = conclude(
        f"opus: {compared} of the {len(running)} SIMD functions that run are compared with a twin",
        "85%",
        compared >= 0.85 * len(running) > 0,
    )
    for name in (name for name, has_verdict in running.items() if not has_verdict):
        print(f"  not compared: {name}")
    return is_met


def measure(bench: Bench, name: str, opus: Path | None) -> bool:
    if name == "newlib":
        real_projects.unpack_newlib(bench.folder)
        inputs = [real_projects.NEWLIB_MATH, "newlib/libm/common", *real_projects.NEWLIB_FLAGS]
        return measure_score(bench, "newlib", inputs, 0.6)
    if name == "cglm":
        folder = real_projects.installed("usr/include/cglm", "libcglm-dev")
        return measure_score(bench, "cglm", [str(folder)], 0.75)
    if name == "imath":
        return measure_score(bench, "Imath", list(map(str, real_projects.imath_headers())), 0.75)
    if opus is None or not (opus / "celt").is_dir():
        sys.exit("Run `apt-get source opus`, and name the folder that it leaves with --opus.")
    return measure_opus(bench, opus.resolve())


def main() -> int:
    names = ["newlib", "cglm", "imath", "opus"]
    parser = argparse.ArgumentParser(description=(__doc__ or "").splitlines()[0])
    parser.add_argument("--metarel", type=Path, default=ROOT / "build" / "metarel")
    parser.add_argument("--only", choices=names, action="append", help="may be repeated")
    parser.add_argument("--opus", type=Path, metavar="FOLDER", help="without it, opus is left out")
    options = parser.parse_args()
    if not options.metarel.is_file():
        sys.exit(f"{options.metarel} is missing. Build it with scripts/build metarel.")
    chosen = options.only or [name for name in names if name != "opus" or options.opus]
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(options.metarel.resolve(), Path(folder), lists_names=False)
        results = [measure(bench, name, options.opus) for name in chosen]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
