"""Keeps saves in the browser's local storage, and lets cardfx find the game's own fonts.

Python's files here last only until the page is closed. Local storage is written at once and whole,
so a reload straight after a save finds it.
"""

from __future__ import annotations

import errno
import os
import warnings
from pathlib import Path
from typing import Any

import js
from pyodide.ffi import JsException

from cardfx.web.host.import_hooks import after_import

_FOLDER = Path("/saves")
_PREFIX = "cardfx:"


def install() -> None:
    os.environ["CARDFX_SAVES"] = str(_FOLDER)
    after_import("cardfx.saves.save_file", _use_local_storage)
    if os.path.isdir("/game"):
        os.symlink("/game", Path.home() / ".fonts")


def _use_local_storage(module: Any) -> None:
    try:
        storage = js.localStorage
        storage.getItem(_PREFIX)
    except (JsException, AttributeError):
        warnings.warn("this browser refuses to store saves; they last until a reload", stacklevel=1)
        return
    read, write, set_aside, delete = (
        module._read,
        module._write,
        module._set_aside,
        module.SaveFile.delete,
    )

    def key_of(path: Path) -> str:
        return _PREFIX + os.path.relpath(path, _FOLDER)

    def store(path: Path, content: bytes) -> None:
        try:
            storage.setItem(key_of(path), content.decode(errors="replace"))
        except JsException:
            raise OSError(errno.ENOSPC, "the browser's storage is full", str(path)) from None

    def read_stored(path: Path) -> Any:
        # Each time, since another tab may have saved.
        if isinstance(text := storage.getItem(key_of(path)), str):
            write(path, text.encode(errors="replace"))
        else:
            path.unlink(missing_ok=True)
        return read(path)

    def write_stored(path: Path, content: bytes) -> None:
        store(path, content)
        write(path, content)

    def set_stored_aside(path: Path, error: Exception) -> None:
        number = 1
        while read_stored(aside := path.with_name(f"{path.name}.unreadable-{number}")) is not None:
            number += 1
        store(aside, path.read_bytes())
        storage.removeItem(key_of(path))
        set_aside(path, error)

    def delete_stored(save: Any) -> None:
        delete(save)
        storage.removeItem(key_of(save.path))

    module._read, module._write, module._set_aside = read_stored, write_stored, set_stored_aside
    module.SaveFile.delete = delete_stored
