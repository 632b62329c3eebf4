"""Splits source text into tokens, and pairs their brackets."""

import re
from collections.abc import Iterator

_TOKEN = re.compile(
    r"""(?P<skipped>//[^\n]*|/\*.*?\*/|^[ \t]*\#(?:\\\n|[^\n])*)
      | "(?:\\.|[^"\\\n])*" | '(?:\\.|[^'\\\n])*'
      | \.?\d(?:[eEpP][+-]|[\w.'])*
      | \w+(?:::\w+)*
      | <<=|>>=|<=>|->|\+\+|--|<<|&&|\|\||[-+*/%&|^<>=!]=|\S""",
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
_OPENING = {")": "(", "]": "[", "}": "{"}
_TEMPLATE = re.compile(r"\w+::.*|\w+_cast|template|vector|array|span|pair|numeric_limits")


def is_name(text: str) -> bool:
    return text[:1].isalpha() or text.startswith("_")


def is_number(text: str) -> bool:
    return text.lstrip(".")[:1].isdigit()


class Tokens:
    """Comments and preprocessor lines are left out. `std::abs` is one token, and `>>` is two."""

    def __init__(self, source: str) -> None:
        matches = [match for match in _TOKEN.finditer(source) if not match["skipped"]]
        self.source = source
        self.spans = [match.span() for match in matches]
        self._texts = [match[0] for match in matches]
        self.partner: dict[int, int] = {}  # of each bracket, a template's `<` and `>` included
        self._pair_brackets()
        self._pair_templates()

    def __len__(self) -> int:
        return len(self._texts)

    def __getitem__(self, at: int) -> str:
        """The token's text; empty beyond either end."""
        return self._texts[at] if 0 <= at < len(self._texts) else ""

    def text(self, first: int, last: int) -> str:
        return self.source[self.spans[first][0] : self.spans[last][1]]

    def level(self, first: int, end: int) -> Iterator[int]:
        """The positions from `first` up to `end` that are inside no bracket opened on the way."""
        while first < end:
            yield first
            first = max(first, self.partner.get(first, first)) + 1

    def seek(self, first: int, *stops: str) -> int:
        """The next of `stops` on this level, or else the bracket that closes the level."""
        for at in self.level(first, len(self)):
            if self[at] in stops or self.partner.get(at, at) < at:
                return at
        return len(self)

    def enclosing(self, at: int) -> Iterator[int]:
        """The opening brackets around a position, innermost first."""
        while at > 0:
            at -= 1
            partner = self.partner.get(at, at)
            if partner > at:
                yield at
            at = min(at, partner)

    def statement_end(self, first: int) -> int:
        """The last token of the statement that starts at `first`."""
        if self[first] == "{":
            return self.partner.get(first, first)
        if self[first] not in ("if", "for", "while", "switch") or first + 1 not in self.partner:
            return self.seek(first, ";")
        end = self.statement_end(self.partner[first + 1] + 1)
        return (
            self.statement_end(end + 2) if (self[first], self[end + 1]) == ("if", "else") else end
        )

    def _pair_brackets(self) -> None:
        opened: list[int] = []
        for at, text in enumerate(self._texts):
            if text in _OPENING.values():
                opened.append(at)
            elif opened and _OPENING.get(text) == self[opened[-1]]:
                self.partner[at] = opened.pop()
                self.partner[self.partner[at]] = at

    def _pair_templates(self) -> None:
        opened: list[int] = []
        for at, text in enumerate(self._texts):
            if text == "<" and _TEMPLATE.fullmatch(self[at - 1]):
                opened.append(at)
            elif text == ">" and opened:
                self.partner[at] = opened.pop()
                self.partner[self.partner[at]] = at
            elif not (is_name(text) or is_number(text) or text in ",*&"):
                opened.clear()
