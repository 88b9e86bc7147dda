"""Paths and Arcade's resource handles, resolved without importing Arcade."""

import importlib.util
import os
import re
import sys
from pathlib import Path

from cardfx.common.config_files import MissingFileError
from cardfx.common.validation import shown, suggest


def resolve(path: object) -> Path:
    """The absolute path of a file or folder, given plainly or as `":handle:path"`."""
    text = os.fspath(path) if isinstance(path, str | os.PathLike) else None
    if not isinstance(text, str) or not text.strip() or "\0" in text:
        raise ValueError(f"{shown(path)} is not a path; give a string or a pathlib.Path")
    if not (found := re.fullmatch(r":([^:/\\]+):[/\\]*(.*)", text.strip())):
        return Path(os.path.abspath(os.path.expanduser(text)))
    handles = _handles()
    if found[1] not in handles:
        raise ValueError(f"{text}: unknown resource handle{suggest(found[1], handles)}")
    for folder in reversed(handles[found[1]]):
        if os.path.exists(folder / found[2]):
            return folder / found[2]
    raise MissingFileError(f"{text}: Arcade has no such resource; check the path")


def _handles() -> dict[str, list[Path]]:
    """Arcade's handles. Importing it to ask would need a display."""
    if loaded := sys.modules.get("arcade.resources"):
        return dict(loaded.handles)
    spec = importlib.util.find_spec("arcade")
    if spec is None or spec.origin is None:
        return {}
    system, assets = (Path(spec.origin).parent / "resources" / f for f in ("system", "assets"))
    return {"resources": [system, assets], "assets": [assets], "system": [system]}


def bundled_fonts() -> Path | None:
    """The folder of the Liberation fonts that come with Arcade."""
    folders = (root / "fonts/ttf/Liberation" for root in _handles().get("system", ()))
    return next((folder for folder in folders if folder.is_dir()), None)
