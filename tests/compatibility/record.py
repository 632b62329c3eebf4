"""Usage: python3 -B -m tests.compatibility.record PROGRAM FOLDER

Stores in the new FOLDER what a released program makes of fixtures/project.
"""

import gzip
import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from .interface import CODE, observe

PROJECT = Path(__file__).parent / "fixtures/project"
STEPS = [
    f"label {CODE} -o corpus",
    "label sample.c --config /dev/null --shard 1/2 -o corpus-shards",
    "label sample.c --config /dev/null --shard 2/2 -o corpus-shards",
    "train corpus -o model.json",
    f"predict {CODE} --model model.json --json predicted.json",
    f"mutate {CODE} -f mean -f maximum --explain --shard 1/2 --json shard-1.json",
    f"mutate {CODE} -f mean -f maximum --explain --shard 2/2 --json shard-2.json",
    f"check {CODE} --write-baseline baseline.json",
]
LARGE = ["model.json", "predicted.json", "shard-1.json", "shard-2.json"]


def record(program, destination):
    with tempfile.TemporaryDirectory() as scratch:
        folder = shutil.copytree(PROJECT, Path(scratch, "project"))
        environment = {**os.environ, "METAREL_CACHE_DIR": f"{scratch}/cache"}
        for step in STEPS:
            if subprocess.run([program, *step.split()], cwd=folder, env=environment).returncode > 1:
                sys.exit(f"This failed: {step}")
        shutil.copytree(folder, destination)
        interface = observe(program, folder, environment)
    (destination / "interface.json").write_text(json.dumps(interface, indent=0) + "\n")
    for file in PROJECT.iterdir():
        (destination / file.name).unlink()
    for file in [destination / name for name in LARGE]:
        file.with_suffix(".json.gz").write_bytes(gzip.compress(file.read_bytes(), mtime=0))
        file.unlink()


if __name__ == "__main__":
    record(Path(sys.argv[1]).resolve(), Path(sys.argv[2]))
