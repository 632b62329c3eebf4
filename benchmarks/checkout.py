"""A real library in a git repository of its own, to be edited."""

import json
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from datasets.generator.mutator import Function
from datasets.generator.mutator.declarations import declared
from datasets.generator.mutator.tokens import Tokens
from datasets.libraries.fetch import unpacked
from datasets.libraries.table import LIBRARIES

PACKAGES = Path(__file__).resolve().parent.parent / "build/libraries/packages"
# For each library, the folders that its first build reads.
TIMED = {
    "newlib": ("newlib/libm/math", "newlib/libm/common", "newlib/libc/include"),
    "opus": ("celt", "include", "silk", "src"),
    "Imath": ("usr/include/Imath",),
}


@dataclass(frozen=True, order=True)
class Definition:
    file: str
    line: int
    last_line: int


def definitions_in(report: dict[str, Any]) -> list[Definition]:
    """Each once, however many instances it has, and whether or not metarel can run it."""
    return sorted({Definition(f["file"], f["line"], f["last_line"]) for f in report["functions"]})


class Checkout:
    def __init__(self, name: str, program: Path, folder: Path) -> None:
        (library,) = (one for one in LIBRARIES if one.name == name)
        self.name, self.root, self._program = name, folder / name, program
        for part in TIMED[name]:
            shutil.copytree(unpacked(library, PACKAGES) / part, self.root / part)
        build = library.builds[0]
        self.flags = build.flags.split()
        self.inputs = [str(Path(one).relative_to(self.root)) for one in build.files(self.root)]
        author = ["-c", "user.name=metarel", "-c", "user.email="]
        for words in (["init", "-q"], ["add", "."], [*author, "commit", "-qm", "As shipped"]):
            subprocess.run(["git", *words], cwd=self.root, check=True)

    def files(self) -> list[str]:
        return [
            str(file.relative_to(self.root))
            for path in (self.root / one for one in self.inputs)
            for file in (sorted(path.glob("*.c")) if path.is_dir() else [path])
        ]

    def compiler(self, file: str) -> list[str]:
        language = "-xc++" if file.endswith(".h") and self.name == "Imath" else "-xc"
        return ["clang-19", "-O2", "-w", *self.flags, "-c", language, file]

    def command(self, *words: str) -> list[str]:
        return [str(self._program), *words, *self.inputs, "--", *self.flags]

    def report(self, *words: str) -> tuple[int, dict[str, Any]]:
        command = self.command(*words, "--json", "-")
        done = subprocess.run(command, cwd=self.root, capture_output=True, check=False)
        return done.returncode, json.loads(done.stdout)

    def function_at(self, definition: Definition) -> Function | None:
        """None where a macro holds its braces."""
        text = (self.root / definition.file).read_text(encoding="latin-1")
        tokens = Tokens(text)
        lines = text.split("\n")
        start = sum(len(line) + 1 for line in lines[: definition.line - 1])
        end = sum(len(line) + 1 for line in lines[: definition.last_line])
        inside = [at for at, (offset, _) in enumerate(tokens.spans) if start <= offset < end]
        brace = next((at for at in inside if tokens[at] == "{" and at in tokens.partner), None)
        if brace is None:
            return None
        last = tokens.partner[brace]
        variables = declared(tokens, 0, len(tokens))
        return Function(
            name=f"{definition.file}:{definition.line}",
            is_static=False,
            tokens=tokens,
            span=(start, tokens.spans[last][1]),
            body=range(brace + 1, last),
            variables=tuple(one for one in variables if inside[0] <= one.at < last),
            outer=(),
        )

    @contextmanager
    def edited(self, file: str, text: str) -> Iterator[None]:
        before = (self.root / file).read_bytes()
        (self.root / file).write_text(text, encoding="latin-1")
        try:
            yield
        finally:
            (self.root / file).write_bytes(before)
