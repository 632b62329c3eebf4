"""What a command costs, and the figures that follow."""

import os
import re
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

Command = Sequence[str | Path]


@dataclass(frozen=True)
class Cost:
    seconds: float
    # Of the command and all that it starts.
    processor_seconds: float
    peak_bytes: int


@dataclass(frozen=True)
class Figure:
    work: str
    value: float
    unit: str
    detail: str
    at_most: float | None = None
    at_least: float | None = None

    def is_met(self) -> bool:
        return (self.at_most is None or self.value <= self.at_most) and (
            self.at_least is None or self.value >= self.at_least
        )

    def __str__(self) -> str:
        target = ""
        if self.at_most is not None:
            target = f"at most {self.at_most:g}"
        elif self.at_least is not None:
            target = f"at least {self.at_least:g}"
        verdict = "" if self.is_met() else ": MISSED"
        return f"| {self.work} | {self.value:.2f} {self.unit} | {target}{verdict} | {self.detail} |"


def memory_of_tree(process: int) -> int:
    """The bytes that a process and its descendants use, with shared pages counted once."""
    try:
        rollup = Path(f"/proc/{process}/smaps_rollup").read_text()
        children = Path(f"/proc/{process}/task/{process}/children").read_text().split()
    except OSError:
        return 0
    own = re.search(r"^Pss:\s+(\d+)", rollup, re.MULTILINE)
    return (int(own[1]) * 1024 if own else 0) + sum(memory_of_tree(int(c)) for c in children)


def measure(command: Command, folder: Path | None = None, worst_code: int = 1) -> Cost:
    """Runs the command once. It may report findings, but must not fail."""
    ended = threading.Event()
    samples = [0]

    def sample_memory(process: int) -> None:
        while not ended.wait(2):
            samples.append(memory_of_tree(process))

    with tempfile.TemporaryFile() as errors:
        start = time.perf_counter()
        process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=errors)
        threading.Thread(target=sample_memory, args=[process.pid], daemon=True).start()
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        ended.set()
        process.returncode = os.waitstatus_to_exitcode(status)
        if not 0 <= process.returncode <= worst_code:
            errors.seek(0)
            sys.exit(f"{' '.join(map(str, command))} failed:\n{errors.read().decode()}")
    return Cost(seconds, usage.ru_utime + usage.ru_stime, max(*samples, usage.ru_maxrss * 1024))
