"""The C text of one function, and the names that it has used."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from random import Random


@dataclass(frozen=True)
class Parameter:
    type: str
    name: str
    role: str  # array, matrix, output, result, length, stride or scalar

    def __str__(self) -> str:
        return f"{self.type}{'' if self.type.endswith('*') else ' '}{self.name}"


@dataclass(frozen=True)
class Definition:
    name: str
    returns: str
    parameters: tuple[Parameter, ...]
    body: str
    static: bool = False

    def __str__(self) -> str:
        head = f"{self.returns} {self.name}({', '.join(map(str, self.parameters))})"
        return f"{'static ' if self.static else ''}{head} {{\n{self.body}}}\n"


class Code:
    def __init__(self, rng: Random, taken: Iterable[str]) -> None:
        self._rng = rng
        self._taken = set(taken)
        self._lines: list[str] = []
        self._scopes: list[set[str]] = [set()]

    def __str__(self) -> str:
        return "".join(f"{line}\n" for line in self._lines)

    def line(self, text: str) -> None:
        self._lines.append("    " * len(self._scopes) + text)

    @contextmanager
    def block(self, head: str) -> Iterator[None]:
        if head == "else":
            self._lines[-1] += " else {"
        else:
            self.line(f"{head} {{")
        self._scopes.append(set())
        yield
        self._scopes.pop()
        self.line("}")

    def declare(self, name: str) -> bool:
        """Brings `name` into scope. False if it already was."""
        if any(name in scope for scope in self._scopes):
            return False
        self._scopes[-1].add(name)
        return True

    def fresh(self, *wishes: str) -> str:
        """An unused name: one of `wishes`, numbered if all are taken."""
        free = [wish for wish in wishes if wish not in self._taken]
        number = 2
        while not free:
            free = [name for wish in wishes if (name := f"{wish}{number}") not in self._taken]
            number += 1
        name = self._rng.choice(free)
        self._taken.add(name)
        return name
