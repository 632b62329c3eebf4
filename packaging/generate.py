"""Writes the man page and the shells' completions from the program's own --help.

Usage: generate.py PROGRAM FOLDER
"""

import gzip
import re
import shlex
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

ENVIRONMENT = {
    "METAREL_CACHE_DIR": "The cache's folder. The default is $XDG_CACHE_HOME/metarel, or "
    "~/.cache/metarel.",
    "METAREL_CACHE_SIZE": "The cache's rough limit, in megabytes.",
    "METAREL_CLANG": "The clang 19 that compiles the inputs.",
    "NO_COLOR": "If it is set, nothing is coloured.",
}
FILES = {"metarel.toml": "The settings, in the working directory or the nearest one above it."}
PATHS = ("FILE", "DIR", "MODEL")


@dataclass
class Flag:
    names: list[str]
    placeholder: str
    text: str

    def choices(self) -> list[str]:
        """The values of a flag whose text starts by listing them, as in `cfg, pdg or both`."""
        listed = re.match(r"[a-z][a-z-]*((, | or )[a-z-]+)+", self.text)
        return re.split(", | or ", listed[0]) if listed and self.placeholder else []


@dataclass
class Help:
    summary: str
    usage: str
    sections: dict[str, list[str]]

    def rows(self, section: str) -> list[tuple[str, str]]:
        """The two columns of a section, whose second may go on in further lines."""
        rows: list[tuple[str, str]] = []
        for line in self.sections[section]:
            if line.startswith("    "):
                rows[-1] = (rows[-1][0], f"{rows[-1][1]} {line.strip()}".strip())
            else:
                term, _, text = line.strip().partition("  ")
                rows.append((term, text.strip()))
        return rows

    def flags(self) -> list[Flag]:
        return [
            Flag(term.partition(" ")[0].split(","), term.partition(" ")[2], text)
            for section in self.sections
            for term, text in self.rows(section)
            if term.startswith("-")
        ]


def output_of(*command: str) -> str:
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def help_of(*command: str) -> Help:
    summary, _, rest = output_of(*command, "--help").partition("Usage: ")
    usage, *lines = rest.splitlines()
    sections: dict[str, list[str]] = {}
    section: list[str] = []
    for line in filter(None, lines):
        if line.startswith(" "):
            section.append(line)
        else:
            section = sections.setdefault(line.rstrip(":"), [])
    return Help(" ".join(summary.split()), usage, sections)


def roff(text: str) -> str:
    return r"\&" + text.replace("\\", r"\e").replace("-", r"\-").replace("'", r"\(aq")


def definitions(rows: list[tuple[str, str]]) -> list[str]:
    return [f".TP\n\\fB{roff(term)}\\fR\n{roff(text)}" for term, text in rows]


def examples(page: Help) -> list[str]:
    return [".PP", ".EX", *(roff(line.strip()) for line in page.sections["Examples"]), ".EE"]


def man_page(version: str, program: Help, commands: dict[str, Help]) -> str:
    first, *others = commands.values()
    common = [flag for flag in first.flags() if all(flag in page.flags() for page in others)]

    def described(flags: list[Flag]) -> list[str]:
        return definitions([(f"{', '.join(f.names)} {f.placeholder}".strip(), f.text) for f in flags])

    lines = [f'.TH METAREL 1 "" "{version}"', ".nh", ".ad l", ".SH NAME"]
    lines += [r"metarel \- find and check metamorphic relations of numeric C and C++ code"]
    lines += [".SH SYNOPSIS", roff("metarel COMMAND [OPTIONS] [INPUT...] [-- COMPILER_FLAGS]")]
    lines += [".SH DESCRIPTION", roff(program.summary), *examples(program)]
    lines += [".SH OPTIONS", "Every command takes these.", *described(common), ".SH COMMANDS"]
    for page in commands.values():
        lines += [f'.SS "{roff(page.usage)}"', roff(page.summary + ".")]
        if "Positionals" in page.sections:
            lines += definitions(page.rows("Positionals"))
        lines += described([flag for flag in page.flags() if flag not in common]) + examples(page)
    lines += ['.SH "EXIT STATUS"', *definitions(program.rows("Exit codes"))]
    lines += [".SH ENVIRONMENT", *definitions(list(ENVIRONMENT.items()))]
    lines += [".SH FILES", *definitions(list(FILES.items()))]
    lines += ['.SH "SEE ALSO"', "The full manual is in share/doc/metarel, below the same prefix."]
    return "\n".join(lines) + "\n"


def bash_completion(program: Help, commands: dict[str, Help]) -> str:
    def offer(words: list[str]) -> str:
        return f"words='{' '.join(words)}' ;;"

    def names(page: Help) -> list[str]:
        return [name for flag in page.flags() for name in flag.names]

    cases = []
    for command, page in commands.items():
        for flag in page.flags():
            if flag.placeholder and flag.placeholder not in PATHS:
                patterns = "|".join(f"{command}:{name}:*" for name in flag.names)
                cases.append(f"{patterns}) {offer(flag.choices())}")
        cases.append(f"{command}:*:-*) {offer(names(page))}")
    cases.append(f"*:$1:*) {offer([*commands, *names(program)])}")
    body = "\n    ".join(cases)
    return f"""\
_metarel() {{
  local words
  COMPREPLY=()
  case ${{COMP_WORDS[1]}}:$3:$2 in
    {body}
    *) return ;;
  esac
  compopt +o default 2>/dev/null
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2")
}}
complete -o default -F _metarel metarel
"""


def zsh_completion(commands: dict[str, Help]) -> str:
    def specification(name: str, flag: Flag) -> str:
        text = re.sub(r"([][\\:])", r"\\\1", flag.text)
        action = "_files" if flag.placeholder in PATHS else f"({' '.join(flag.choices())})"
        return shlex.quote(f"*{name}[{text}]" + (f":{flag.placeholder}:{action}" if flag.placeholder else ""))

    listed = " ".join(shlex.quote(f"{name}:{page.summary}") for name, page in commands.items())
    lines = ["#compdef metarel", f"local -a known=({listed})"]
    lines += ["if ((CURRENT == 2)); then _describe command known; return; fi"]
    lines += ["shift words", "((CURRENT--))", "case $words[1] in"]
    for command, page in commands.items():
        flags = " ".join(specification(name, flag) for flag in page.flags() for name in flag.names)
        lines.append(f"  {command}) _arguments -S {flags} '*:input:_files' ;;")
    return "\n".join([*lines, "esac", ""])


def fish_completion(commands: dict[str, Help]) -> str:
    lines = []
    for command, page in commands.items():
        lines.append(["-n", "__fish_use_subcommand", "-f", "-a", command, "-d", page.summary])
        for flag in page.flags():
            words = ["-n", f"__fish_seen_subcommand_from {command}", "-d", flag.text]
            for name in flag.names:
                words += ["-l" if name.startswith("--") else "-s", name.lstrip("-")]
            if flag.placeholder:
                words += ["-r"] if flag.placeholder in PATHS else ["-x", "-a", " ".join(flag.choices())]
            lines.append(words)
    return "".join(f"complete -c metarel {shlex.join(words)}\n" for words in lines)


def main(executable: str, destination: str) -> None:
    program = help_of(executable)
    commands = {name: help_of(executable, name) for name, _ in program.rows("Commands")}
    page = man_page(output_of(executable, "--version").strip(), program, commands)
    folder = Path(destination)
    (folder / "metarel.1.gz").write_bytes(gzip.compress(page.encode(), mtime=0))
    (folder / "metarel.bash").write_text(bash_completion(program, commands))
    (folder / "_metarel").write_text(zsh_completion(commands))
    (folder / "metarel.fish").write_text(fish_completion(commands))


if __name__ == "__main__":
    main(*sys.argv[1:])
