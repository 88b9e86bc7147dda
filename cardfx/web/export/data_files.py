"""Chooses which of the files beside a game are published with it.

A folder may hold anything, so a file is taken only for a reason: the game read it in rehearsal, its
code or another taken file names it or its folder, or the user asked for it.
"""

from __future__ import annotations

import contextlib
import csv
import fnmatch
import json
import os
import posixpath
import re
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePosixPath

from cardfx.art.loading.lists.pictures import PictureFinder
from cardfx.common.text_files import decode
from cardfx.tools.errors import UserError
from cardfx.web.export.mentions import Mention
from cardfx.web.export.private_files import MEDIA, WORKBOOKS
from cardfx.web.stand_ins.python_calamine import cell_texts

_MAY_NAME_FILES = (
    *(".csv", ".tsv", ".tab", ".json", ".toml", ".yaml", ".yml", ".xml"),
    *(".tmx", ".tsx", ".tmj", ".tsj", ".glsl"),
)
# What a folder gives. The rest of it is likely to be sources, notes and backups.
_GAME_DATA = (*MEDIA, *_MAY_NAME_FILES, *WORKBOOKS, ".txt", ".ini", ".vert", ".frag", ".mo")
_WORD_IN_DATA = re.compile(r"""[^"',;\t\r\n<>=\[\]{}:]+\.\w{2,5}""")
_QUOTED = re.compile(r'"(?:[^"\\\n]|\\.)*"')
_FILLED_IN = re.compile(r"\{[^{}]*\}|%\d*[sd]|\*+")
_LONGEST_PATH = 260


def choose(root: Path, files: list[str], mentions: Iterable[Mention], sure: set[str]) -> set[str]:
    """Those of `files` that are `sure` or mentioned, and then those that any of them names."""
    unread = taken = sure.intersection(files) | named(files, mentions)
    while unread:
        unread = named(files, (m for path in unread for m in _mentions_in(root, path))) - taken
        taken = taken | unread
    return taken


def matching(files: list[str], pattern: str) -> list[str]:
    """Those that a path, a folder or a pattern such as ``levels/*.json`` stands for."""
    glob = as_posix(pattern)
    return fnmatch.filter(files, glob) + [f for f in files if f"{f}/".startswith(f"{glob}/")]


def as_posix(path: str) -> str:
    return PurePosixPath(path.replace("\\", "/")).as_posix()


def content_of(file: Path) -> bytes:
    try:
        return file.read_bytes()
    except OSError as error:
        raise UserError(f"cannot read {file}: {error.strerror}") from None


def named(files: list[str], mentions: Iterable[Mention]) -> set[str]:
    """The files that the mentions stand for: by name, by folder or as a pattern."""
    by_ending: dict[str, list[str]] = {}
    by_folder: dict[str, list[str]] = {}
    for path in files:
        parts = path.casefold().split("/")
        for start in range(len(parts)):
            by_ending.setdefault("/".join(parts[start:]), []).append(path)
            for end in range(start + 1, len(parts)):
                by_folder.setdefault("/".join(parts[start:end]), []).append(path)
    found: set[str] = set()
    for mention in {each for each in mentions if len(each.text) < _LONGEST_PATH}:
        word = re.sub(r"^(:\w+:|\.{0,2}/)+", "", mention.text.strip().replace("\\", "/")).rstrip(
            "/"
        )
        text, home = word.casefold(), ("", mention.folder.casefold())
        if _FILLED_IN.search(text):
            found.update(_fitting(files, text, home))
            continue
        if mention.is_path or "." in text:
            # One beside the game or its namer is the one that is meant, not a server's or a backup.
            same = by_ending.get(text, [])
            found.update([f for f in same if f.casefold().removesuffix(text) in home] or same)
        inside = by_folder.get(text, [])
        if mention.is_path:
            found.update([f for f in inside if f.lower().endswith(_GAME_DATA)] or inside)
        else:
            found.update(f for f in inside if f.lower().endswith(MEDIA) and word in f.split("/"))
    return found


def _fitting(files: list[str], text: str, home: tuple[str, ...]) -> Iterator[str]:
    """The files that fit a pattern. ``{}.png`` and ``art/{}`` are ones, but ``{}s`` is not."""
    parts = _FILLED_IN.split(text)
    has_suffix = re.search(r"\.\w{2,5}$", parts[-1])
    if not (has_suffix or re.search(r"\w/", parts[0])):
        return
    if re.search(r"\w", posixpath.splitext("*".join(parts))[0]):
        pattern = "(.*/)?" + ".*".join(map(re.escape, parts))
    else:  # with no name of its own, it would fit every such file in every folder
        pattern = f"({'|'.join(map(re.escape, home))})" + "[^/]*".join(map(re.escape, parts))
    fits = re.compile(pattern).fullmatch
    yield from (
        f for f in files if fits(f.casefold()) and (has_suffix or f.lower().endswith(_GAME_DATA))
    )


def _mentions_in(root: Path, path: str) -> Iterator[Mention]:
    """The names of files in a list, a map or a workbook."""
    cells, folder = cells_of(root / path), path[: path.rfind("/") + 1]
    yield from (Mention(word, folder) for word in _WORD_IN_DATA.findall("\n".join(cells)))
    finder = PictureFinder(root / folder)
    for cell in cells:
        with contextlib.suppress(ValueError, OSError):  # it is no path, or one out of the folder
            if len(cell) < _LONGEST_PATH and (picture := finder.find(cell)):
                yield Mention(Path(os.path.normpath(picture)).relative_to(root).as_posix(), "")


def cells_of(file: Path) -> set[str]:
    """The texts in a data file. As its format is unknown, it is cut up in each likely way."""
    if file.suffix.lower() in WORKBOOKS:
        return set(cell_texts(content_of(file)))
    cells: set[str] = set()
    if file.suffix.lower() in _MAY_NAME_FILES:
        with contextlib.suppress(ValueError, csv.Error):
            lines = decode(content_of(file)).splitlines()
            for quoted in _QUOTED.findall("\n".join(lines)):
                with contextlib.suppress(ValueError):
                    cells.add(json.loads(quoted))
            for separator in ",;\t":
                cells.update(*csv.reader(lines, delimiter=separator))
    return cells
