"""Runs clang-tidy on each of the build's units that holds one of the given files.

Nearly all of clang-tidy's time goes on the headers of LLVM, GoogleTest and the standard library.
Reading them once for a unit, not once for a file, makes the check several times faster.
"""

import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


@dataclass
class Unit:
    file: Path
    command: str

    def sources(self) -> set[Path]:
        """CMake writes a unit of several sources as a list of includes."""
        if self.file.parent.name != "Unity":
            return {self.file.resolve()}
        names = re.findall(r'#include "(.*)"', self.file.read_text())
        return {Path(name).resolve() for name in names}

    def portable_flags(self) -> list[str]:
        """The flags that decide how code parses, without g++'s precompiled header."""
        words = shlex.split(self.command)
        flags = [word for word in words if word.startswith(("-D", "-I", "-std="))]
        for word, following in zip(words, words[1:]):
            if word == "-isystem":
                flags += [word, following]
        return flags


def passes(unit: Unit) -> bool:
    command = ["clang-tidy-19", "--quiet", f"--header-filter=^{re.escape(str(ROOT))}/"]
    command += [f"--config-file={ROOT / '.clang-tidy'}", str(unit.file), "--"]
    result = subprocess.run(command + unit.portable_flags(), capture_output=True, text=True)
    name = os.path.relpath(os.path.commonpath(list(unit.sources())), ROOT)
    print(f"clang-tidy {name}: {'failed' if result.returncode else 'clean'}", flush=True)
    if result.returncode:
        print(result.stdout + result.stderr, flush=True)
    return result.returncode == 0


def main() -> int:
    wanted = {Path(name).resolve() for name in sys.argv[1:] if name.endswith(".cpp")}
    entries = json.loads((ROOT / "build/compile_commands.json").read_text())
    units = [Unit(Path(entry["file"]), entry["command"]) for entry in entries]
    units = [unit for unit in units if unit.sources() & wanted]
    unbuilt = wanted.difference(*(unit.sources() for unit in units))
    for source in sorted(unbuilt):
        print(f"{source} belongs to no build target. Add it to one, or delete it.")
    units.sort(key=lambda unit: -len(unit.sources()))
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        results = list(pool.map(passes, units))
    return 0 if all(results) and not unbuilt else 1


if __name__ == "__main__":
    sys.exit(main())
