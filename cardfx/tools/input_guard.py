"""Keeps a command from writing over a file that it, or the game that it ran, has read.

Python's audit events tell of every file that is opened, so no loader has to report its own.
"""

from __future__ import annotations

import contextlib
import functools
import os
import sys
from collections.abc import Iterator
from typing import Any

from cardfx.tools.errors import UserError

_FileId = tuple[int, int]
"""A device and an inode, which are the same through any link or spelling of a path."""


class _Command:
    """What one command has done with the files that it is to write."""

    def __init__(self) -> None:
        self.outputs: dict[_FileId, str] = {}
        self.read: set[_FileId | None] = set()
        self.written: set[_FileId | None] = set()


_command: _Command | None = None


@contextlib.contextmanager
def guarding_inputs() -> Iterator[None]:
    """Run one command. Outside this block, the functions below do nothing."""
    global _command
    _command = _Command()
    try:
        yield
    finally:
        _command = None


def watch_output(path: str | os.PathLike[str]) -> None:
    """From now on, notice if the file at `path` is read."""
    if _command and (file := _file_id(path)):
        _command.outputs[file] = os.fspath(path)
        _install_hook()


def check_outputs() -> None:
    """Refuse to go on if a file that is to be written has been read."""
    if not _command or not _command.outputs:
        return
    # A module that comes from its cached bytecode is never opened.
    sources = (
        getattr(module, "__dict__", {}).get("__file__") for module in [*sys.modules.values()]
    )
    read = _command.read | {_file_id(source) for source in sources if isinstance(source, str)}
    for file, path in _command.outputs.items():
        if file in read:
            raise UserError(f"cannot write {path}: this command reads it; choose another name")


@contextlib.contextmanager
def writing(path: str | os.PathLike[str]) -> Iterator[None]:
    """Replace `path` within the block, unless this command has read it or written it already."""
    check_outputs()
    old = _file_id(path)
    if _command and old in _command.written:
        raise UserError(f"cannot write {path} twice; give each output a name of its own")
    yield
    if _command:
        _command.outputs.pop(old or (0, 0), None)
        _command.written |= {_file_id(path)} - {None}


def _file_id(path: Any) -> _FileId | None:
    if not os.path.isfile(path):
        return None
    status = os.stat(path)
    return status.st_dev, status.st_ino


@functools.cache
def _install_hook() -> None:
    """A hook cannot be removed and slows Python a little, so only an output that exists adds it."""

    def on_event(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and _command and not arguments[2] & os.O_WRONLY:
            with contextlib.suppress(OSError):
                _command.read.add(_file_id(arguments[0]))

    sys.addaudithook(on_event)
