"""Measures what `metarel monitor` costs a program, and how often it raises an alarm on shipped code.

    python3 -m benchmarks.monitoring [--only NAME]... [--repeats N] [--list]

A program's time runs from its start to its exit. The baseline is the same build with `--rate 0`.
Each takes the least of its repeats. It exits with 1 if a target is missed, or an output differs.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from datasets.libraries.fetch import unpacked
from datasets.libraries.table import LIBRARIES, Library

from .checkout import PACKAGES

HERE = Path(__file__).resolve().parent
MOST_OVERHEAD = 1.1
SPEECH = "debian/tests/input.wav"
SPEECH_REPEATS = 200


@dataclass(frozen=True)
class Program:
    name: str
    library: Library | None
    sources: str  # globs
    flags: str = ""
    arguments: str = ""
    is_timed: bool = True  # it runs long enough
    is_steady: bool = True  # it prints no times
    mains: str = ""  # globs, where each file is a program of its own


def _library(name: str) -> Library:
    (library,) = (one for one in LIBRARIES if one.name == name)
    return library


def _source_of(name: str) -> Library:
    return replace(_library(name), package=name.lower(), is_source=True)


def _opus(name: str, folder: str, macros: str) -> Program:
    return Program(
        name,
        _library("opus"),
        f"celt/[a-np-z]*.c silk/*.c {folder}/*.c src/[am]*.c src/opus.c src/opus_??coder.c "
        "src/repacketizer.c src/opus_demo.c",
        f"-I. -Iinclude -Icelt -Isilk -I{folder} -DOPUS_BUILD -DVAR_ARRAYS -DHAVE_LRINTF {macros}",
        "audio 48000 1 24000 {speech} /dev/stdout",
    )


def _speexdsp(program: str) -> Program:
    flags = _library("speexdsp").builds[0].flags
    return Program(f"speexdsp {program}", _library("speexdsp"),
                   f"libspeexdsp/[bfkmprs]*.c libspeexdsp/{program}.c", flags)


PROGRAMS = (
    _opus("opus_demo, float", "silk/float", ""),
    _opus("opus_demo, fixed point", "silk/fixed", "-DFIXED_POINT"),
    _speexdsp("testdenoise"),
    _speexdsp("testresample"),
    Program("kissfft tests", _library("kissfft"), "kiss_fft.c kiss_fftr.c", "-I.",
            is_timed=False, is_steady=False, mains="test/test_real.c test/twotonetest.c"),
    Program("libfixmath tests", _library("libfixmath"), "libfixmath/*.c tests/*.c", "-I.", is_timed=False),
    Program("Imath tests", _source_of("Imath"), "src/Imath/[hI]* src/ImathTest/main.cpp src/ImathTest/test*.cpp",
            "-Isrc/Imath -idirafter {imath}/usr/include/Imath", is_timed=False, is_steady=False),
    Program("GLM tests", _source_of("GLM"), "glm/glm.hpp", "-I.",
            is_timed=False, is_steady=False, mains="test/core/core_func_*.cpp"),
    *(Program(f"hot loop: {case}", None, "fixtures/hot_loops.cpp", "", case)
      for case in ("vectorised", "pairs", "short", "virtual", "large")),
)


@dataclass(frozen=True)
class Run:
    seconds: float
    output: bytes
    functions: list[dict[str, Any]]


def _files(program: Program, globs: str) -> tuple[Path, list[str]]:
    root = unpacked(program.library, PACKAGES) if program.library else HERE
    return root, [str(path.relative_to(root)) for glob in globs.split() for path in sorted(root.glob(glob))]


def run(metarel: Path, program: Program, folder: Path, *flags: str) -> Run:
    if program.mains:
        runs = [run(metarel, replace(program, mains="", sources=f"{main} {program.sources}"), folder, *flags)
                for main in _files(program, program.mains)[1]]
        return Run(sum(one.seconds for one in runs), b"".join(one.output for one in runs),
                   [function for one in runs for function in one.functions])
    root, sources = _files(program, program.sources)
    compiler_flags = program.flags.format(imath=unpacked(_library("Imath"), PACKAGES)).split()
    speech, report, stopwatch = folder / "speech", folder / "report.json", folder / "seconds"
    words = [f"--arg={word}" for word in program.arguments.format(speech=speech).split()]
    report.unlink(missing_ok=True)
    with speech.open("rb") as samples:
        done = subprocess.run(
            [str(metarel), "monitor", *sources, str(HERE / "fixtures/stopwatch.c"), *words, *flags,
             "--json", str(report), "--", *compiler_flags],
            cwd=root, stdin=samples, capture_output=True, env={**os.environ, "STOPWATCH": str(stopwatch)},
        )
    if done.returncode == 2:
        sys.exit(f"{program.name} failed:\n{done.stderr.decode()[-2000:]}")
    functions = json.loads(report.read_text())["functions"] if report.exists() else []
    return Run(float(stopwatch.read_text()), done.stdout, [f for f in functions if f.get("real_calls")])


def measure(metarel: Path, program: Program, folder: Path, repeats: int, lists: bool) -> bool:
    pairs = [(run(metarel, program, folder, "--rate", "0"), run(metarel, program, folder))
             for _ in range(repeats if program.is_timed else 1)]
    plain, watched = (min((pair[side] for pair in pairs), key=lambda one: one.seconds) for side in (0, 1))
    ratio = watched.seconds / plain.seconds
    relations = [(f["symbol"], r) for f in watched.functions for r in f["relations"] if r.get("real_pairs")]
    alarms = [(name, r["id"]) for name, r in relations if r["finding"]]
    is_same = not program.is_steady or plain.output == watched.output
    cells = [program.name, f"{ratio:.2f} (of {plain.seconds:.1f} s)" if program.is_timed else "",
             f"{len({f['symbol'] for f in watched.functions}):,}", f"{len(relations):,}", f"{len(dict(alarms))}"]
    print("| " + " | ".join(cells) + " |" + ("" if is_same else " OTHER OUTPUT"), flush=True)
    for name, relation in alarms if lists else []:
        print(f"    {name}: {relation}")
    return is_same and (not program.is_timed or ratio <= MOST_OVERHEAD)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--metarel", type=Path, default=HERE.parent / "build/metarel")
    parser.add_argument("--only", action="append", help="programs whose name holds this text")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--list", action="store_true", help="name each alarm")
    options = parser.parse_args()
    print("| Program | Time against the plain build | Functions | Relations | Functions with an alarm |")
    print("|---" * 5 + "|")
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        speech = (unpacked(_library("opus"), PACKAGES) / SPEECH).read_bytes()
        (folder / "speech").write_bytes(speech * SPEECH_REPEATS)
        results = [measure(options.metarel.resolve(), program, folder, options.repeats, options.list)
                   for program in PROGRAMS
                   if not options.only or any(text in program.name for text in options.only)]
    sys.exit(0 if all(results) else 1)


if __name__ == "__main__":
    main()
