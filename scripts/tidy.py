"""Runs clang-tidy on the given files, as one translation unit for each build target.

Nearly all of clang-tidy's time goes on the headers of LLVM, GoogleTest and the standard library.
Reading them once for a target, not once for a file, makes the check several times faster. The
price is that names in anonymous namespaces must be distinct within a target.
"""

import json
import os
import re
import shlex
import subprocess
import sys
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


@dataclass
class Target:
    flags: list[str] = field(default_factory=list)
    sources: list[Path] = field(default_factory=list)


def portable_flags(command: str) -> list[str]:
    """The flags that decide how code parses, without g++'s precompiled header."""
    words = shlex.split(command)
    flags = [word for word in words if word.startswith(("-D", "-I", "-std="))]
    for word, following in zip(words, words[1:]):
        if word == "-isystem":
            flags += [word, following]
    return flags


def targets_of(files: set[Path]) -> dict[str, Target]:
    targets: dict[str, Target] = defaultdict(Target)
    for entry in json.loads((ROOT / "build/compile_commands.json").read_text()):
        source = Path(entry["file"]).resolve()
        name = re.search(r" -o \S*CMakeFiles/([^/ ]+)\.dir/", entry["command"])
        if name and source in files:
            files.remove(source)
            targets[name[1]].flags += portable_flags(entry["command"])
            targets[name[1]].sources.append(source)
    return targets


def passes(name: str, target: Target) -> bool:
    unit = ROOT / "build/tidy" / f"{name}-{os.getpid()}.cpp"
    unit.parent.mkdir(exist_ok=True)
    unit.write_text("".join(f'#include "{source}"\n' for source in target.sources))
    command = ["clang-tidy-19", "--quiet", f"--header-filter=^{re.escape(str(ROOT))}/", str(unit)]
    result = subprocess.run([*command, "--", *target.flags], capture_output=True, text=True)
    unit.unlink()
    print(f"clang-tidy {name}: {'failed' if result.returncode else 'clean'}", flush=True)
    if result.returncode:
        print(result.stdout + result.stderr, flush=True)
    return result.returncode == 0


def main() -> int:
    unbuilt = {Path(name).resolve() for name in sys.argv[1:] if name.endswith(".cpp")}
    targets = targets_of(unbuilt)
    for source in sorted(unbuilt):
        print(f"{source} belongs to no build target. Add it to one, or delete it.")
    largest_first = sorted(targets.items(), key=lambda item: -len(item[1].sources))
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        results = list(pool.map(lambda item: passes(*item), largest_first))
    return 0 if all(results) and not unbuilt else 1


if __name__ == "__main__":
    sys.exit(main())
