"""Puts back what a game does to the disk in rehearsal, such as writing over its high scores."""

from __future__ import annotations

import contextlib
import hashlib
import json
import os
import shutil
from pathlib import Path
from typing import Any

_LOG = "log.jsonl"
CHANGES = {
    "open": 1,
    "os.mkdir": 1,
    "os.remove": 1,
    "os.rename": 2,
    "os.rmdir": 1,
    "os.truncate": 1,
    "shutil.rmtree": 1,
    "sqlite3.connect": 1,
}
"""The audit events that come before a change, and how many of their arguments are paths."""


class UndoLog:
    """Copies of files as they were, in a folder of its own. One process notes; another undoes."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._seen: set[Path] = set()

    def note(self, event: str, arguments: tuple[Any, ...]) -> None:
        """Take an audit event, and copy any file that it is about to change."""
        if event not in CHANGES or (event == "open" and not is_for_writing(arguments)):
            return
        for given in arguments[: CHANGES[event]]:
            if not isinstance(given, int):
                self._keep(
                    Path(os.path.realpath(os.fsdecode(given))),
                    whole=event in ("os.rename", "shutil.rmtree"),
                )
        if event == "os.rename":  # the files of a folder come into being at the other end
            old, new = (Path(os.path.realpath(os.fsdecode(each))) for each in arguments[:2])
            for path in sorted(old.rglob("*")):
                self._keep(new / path.relative_to(old))

    def undo(self) -> list[str]:
        """Returns the files that had been changed, made or removed."""
        log, changed = self._folder / _LOG, []
        entries = (
            [json.loads(line) for line in log.read_bytes().splitlines()] if log.exists() else []
        )
        for name, was in reversed(entries):
            path = Path(name)
            if was == "folder":
                path.mkdir(parents=True, exist_ok=True)
            elif was == "absent" and path.is_dir():
                with contextlib.suppress(OSError):
                    path.rmdir()
            elif was == "absent" and path.is_file():
                path.unlink()
                changed.append(name)
            elif isinstance(was, list) and _signature(path) != was:
                path.parent.mkdir(parents=True, exist_ok=True)
                shutil.copy2(self._copy_of(path), path)
                changed.append(name)
        return changed

    def _copy_of(self, path: Path) -> Path:
        return self._folder / hashlib.sha256(os.fsencode(path)).hexdigest()

    def _keep(self, path: Path, *, whole: bool = False) -> None:
        if whole and path.is_dir() and not self._folder.is_relative_to(path):
            for inner in sorted(path.rglob("*")):
                if not inner.is_symlink():
                    self._keep(inner)
        if path in self._seen or path.is_relative_to(self._folder.parent):
            return
        was = _signature(path) or (
            "folder" if path.is_dir() else "other" if path.exists() else "absent"
        )
        if isinstance(was, list):
            shutil.copy2(path, self._copy_of(path))
        self._seen.add(path)
        with (self._folder / _LOG).open("a") as log:
            print(json.dumps([str(path), was]), file=log)


def is_for_writing(arguments: tuple[Any, ...]) -> bool:
    """Of the audit event "open"."""
    return bool(arguments[2] & (os.O_WRONLY | os.O_RDWR))


def _signature(path: Path) -> list[int] | None:
    return [(status := path.stat()).st_size, status.st_mtime_ns] if path.is_file() else None
