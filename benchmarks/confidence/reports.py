"""Runs metarel on one build of a library, and reads its report."""

import json
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

Function = dict[str, Any]  # an entry of the report's "functions"


def analyse(command: Sequence[str], flags: str, root: Path) -> list[Function]:
    """The functions that got a verdict. A file that does not compile only adds none."""
    done = subprocess.run(
        [*command, "--no-cache", "--json", "-", "--", *flags.split()],
        cwd=root, capture_output=True, text=True, errors="replace",
    )  # fmt: skip
    if not done.stdout:
        sys.exit(f"metarel failed in {root}:\n{done.stderr}")
    return [
        function
        for function in json.loads(done.stdout)["functions"]
        if any(relation["verdict"] in ("held", "violated") for relation in function["relations"])
    ]


def identity(function: Function) -> str:
    return f"{Path(function['file']).name} {function['symbol']}"
