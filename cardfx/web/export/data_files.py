"""Chooses which of the files beside a game are published with it.

A folder may hold anything, so a file is taken only for a reason: the game read it in rehearsal, its
code or another taken file names it or its folder, or the user asked for it.
"""

from __future__ import annotations

import fnmatch
import os
import re
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path, PurePosixPath

from cardfx.tools.errors import UserError

EXPORT_FOLDER = "cardfx-files"
"""The folder of a site that holds all but its page."""

_NEVER = ("__pycache__", "node_modules", "site-packages", EXPORT_FOLDER)
_NOT_WITHIN = ("pyvenv.cfg", "conda-meta", EXPORT_FOLDER)  # marks of environments and old exports
_SAVE = re.compile(
    r"(^|/)(saves?|saved?[-_ ]?games?)/|\.(sav|save)$|(^|/)cardfx-settings\.json"
    r"|(^|/)(auto)?save(d|s|game|file)?([-_ \d][^/]*)?\.(json|dat|pkl|pickle)$",
    re.IGNORECASE,
)
_CODE = (".py", ".pyw", ".pyc", ".pyi")
_MAY_NAME_FILES = (".csv", ".tsv", ".json", ".toml", ".xml", ".tmx", ".tsx", ".tmj", ".glsl")
_WORD_IN_DATA = re.compile(r"""[^"',;\t\r\n<>=\[\]{}]+\.\w{2,5}""")
_FILLED_IN = re.compile(r"\{[^{}]*\}|%\d*[sd]|\*+")
_LONGEST_PATH = 260


def candidates(root: Path, private: Collection[Path] = (), *, code: bool = False) -> list[str]:
    """Each data file under `root` that may be published, by its path from there.

    Args:
        private: Files and folders that never are, by their real paths.
        code: Whether to list Python's files instead.
    """
    paths = (path for path in _files(root, root, private) if not _SAVE.search(path))
    return sorted(path for path in paths if path.endswith(_CODE) == code)


def _files(folder: Path, root: Path, private: Collection[Path]) -> Iterator[str]:
    try:
        entries = list(folder.iterdir())
    except OSError:
        return
    if folder != root and any(entry.name in _NOT_WITHIN for entry in entries):
        return
    for entry in entries:
        real = Path(os.path.realpath(entry))
        # A link is judged by where it leads too, and one to a folder above would never end.
        shared = sum(1 for above in (root, *root.parents) if real.is_relative_to(above))
        names = entry.name, *real.parts[shared:]
        if real in private or any(name.startswith(".") or name in _NEVER for name in names):
            continue
        if entry.is_dir():
            if not any(above.resolve().is_relative_to(real) for above in entry.parents):
                yield from _files(entry, root, private)
        elif entry.is_file():
            yield entry.relative_to(root).as_posix()


def choose(
    root: Path, files: list[str], strings: Iterable[str], read: Iterable[str], include: list[str]
) -> list[str]:
    """The `files` that are `read`, that `strings` name, or that a pattern is to `include`."""
    taken = set(read).intersection(files) | _named(files, strings)
    for pattern in include:
        if not (matches := matching(files, pattern)):
            raise UserError(
                f"--include {pattern} matches no data file in {root}; "
                "dotfiles, environments and saves are never taken"
            )
        taken.update(matches)
    unread = set(taken)
    while unread:
        lists = [root / path for path in unread if path.lower().endswith(_MAY_NAME_FILES)]
        texts = (content_of(file).decode(errors="ignore") for file in lists)
        unread = _named(files, (word for t in texts for word in _WORD_IN_DATA.findall(t))) - taken
        taken |= unread
    return sorted(taken)


def matching(files: list[str], pattern: str) -> list[str]:
    """Those that a path, a folder or a pattern such as ``levels/*.json`` stands for."""
    glob = PurePosixPath(pattern.replace("\\", "/")).as_posix()
    return fnmatch.filter(files, glob) + [f for f in files if f"{f}/".startswith(f"{glob}/")]


def content_of(file: Path) -> bytes:
    try:
        return file.read_bytes()
    except OSError as error:
        raise UserError(f"cannot read {file}: {error.strerror}") from None


def _named(files: list[str], strings: Iterable[str]) -> set[str]:
    """The files whose path has a string as a run of whole names, or ends as a pattern does."""
    names, patterns = set(), []
    for text in {each.strip() for each in strings if len(each) < _LONGEST_PATH}:
        text = re.sub(r"^(:\w+:|\.{0,2}/)+", "", text.replace("\\", "/")).rstrip("/").casefold()
        parts = _FILLED_IN.split(text)
        if len(parts) == 1:
            names.add(text)
        # "{}.png" and "art/{}" are about files, but "{}" and "{}s" are not.
        elif re.search(r"\.\w{2,5}$", parts[-1]) or re.search(r"\w/", parts[0]):
            patterns.append(".*".join(map(re.escape, parts)))
    pattern = re.compile(f"(^|/)({'|'.join(patterns) or '(?!)'})$")
    return {
        path
        for path in files
        if pattern.search(folded := path.casefold()) or not names.isdisjoint(_runs(folded))
    }


def _runs(path: str) -> Iterator[str]:
    parts = path.split("/")
    for end in range(1, len(parts) + 1):
        yield from ("/".join(parts[start:end]) for start in range(end))
