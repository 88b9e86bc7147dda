"""Reading a SCENE as typed: an example, a file or a module, and perhaps a view in it."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Literal, NamedTuple

from cardfx.tools.errors import UserError

GALLERY = "gallery"


class SceneSource(NamedTuple):
    """Where a scene's code is."""

    name: str
    """As it was typed."""
    kind: Literal["example", "file", "module"]
    where: str
    """The example's name, the file's path or the module's dotted name."""
    view: str | None
    """What followed the colon."""


def find_source(name: str) -> SceneSource:
    """Refuses a name that is no example, file or module."""
    where, _, view = name.rpartition(":")
    if not where or not view.isidentifier():
        where, view = name, ""
    if where.lower().endswith((".py", ".pyw")) or os.sep in where or "/" in where:
        path = os.path.expanduser(where)
        if os.path.isdir(path):
            raise UserError(f"{where} is a folder; name the game's .py file")
        if not os.path.exists(path):
            raise UserError(f"there is no file {where}; check the path")
        if not path.lower().endswith((".py", ".pyw")):
            raise UserError(f"{where} is not a Python file; name the game's .py file")
        return SceneSource(name, "file", path, view or None)
    if view and all(part.isidentifier() for part in where.split(".")):
        return SceneSource(name, "module", where, view)
    from cardfx.examples import NAMES

    if name in NAMES or name == GALLERY:
        return SceneSource(name, "example", name, None)
    from cardfx.common.validation import shown, suggest

    known = [*NAMES, *(path.name for path in Path().glob(f"{name}.py") if name.isidentifier())]
    hint = suggest(name, known)
    raise UserError(
        f"unknown scene {shown(name)}{hint if hint.endswith('?') else hint + '.'} "
        "A scene is an example (see `cardfx list`), path/to/game.py[:View] or module:View"
    )
