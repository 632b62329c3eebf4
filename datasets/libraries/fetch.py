"""Unpacks Debian packages into a folder. It installs nothing, and needs no root."""

import getpass
import subprocess
import tempfile
from pathlib import Path

from .table import Library


def _source_entries() -> str:
    """The system's own Debian archives, as `deb-src` lines too."""
    listed = subprocess.run(
        ["apt-get", "indextargets", "--format", "$(REPO_URI) $(RELEASE)", "Origin: Debian"],
        capture_output=True, text=True, check=True,
    )  # fmt: skip
    archives = sorted(set(listed.stdout.splitlines()))
    return "".join(f"{kind} {one} main\n" for one in archives for kind in ("deb", "deb-src"))


def _apt(state: Path) -> list[str]:
    """The command for an apt with lists of its own, which it reads on first use."""
    settings = {
        "Dir::State::Lists": state / "lists",
        "Dir::Cache": state,
        "Dir::Etc::SourceList": state / "sources.list",
        "Dir::Etc::SourceParts": "/dev/null",
        "APT::Sandbox::User": getpass.getuser(),
    }
    apt = ["apt-get", "-qq", *(f"-o{name}={value}" for name, value in settings.items())]
    if not any(state.glob("lists/*Sources*")):
        (state / "lists" / "partial").mkdir(parents=True, exist_ok=True)
        (state / "sources.list").write_text(_source_entries())
        subprocess.run([*apt, "update"], check=True)
    return apt


def unpacked(library: Library, folder: Path) -> Path:
    """The library's files, at its recorded version. Raises `CalledProcessError`."""
    root = folder / f"{library.package}_{library.version}"
    if root.is_dir():
        return root
    apt = _apt(folder / "apt")
    with tempfile.TemporaryDirectory(dir=folder) as scratch:

        def run(*words: str | Path) -> None:
            subprocess.run(words, cwd=scratch, check=True, stdout=subprocess.DEVNULL)

        wanted = f"{library.package}={library.version}"
        if library.is_source:
            run(*apt, "source", "--download-only", wanted)
            run("dpkg-source", "--no-check", "-x", next(Path(scratch).glob("*.dsc")), "files")
        else:
            run(*apt, "download", wanted)
            run("dpkg-deb", "-x", next(Path(scratch).glob("*.deb")), "files")
        for archive in Path(scratch).glob("files/usr/src/*/*.tar.xz"):
            run("tar", "-xf", archive, "-C", "files", "--strip-components=1")
        (Path(scratch) / "files").rename(root)
    return root
