"""Knows which of the files beside a game must not be published."""

from __future__ import annotations

import os
import re
from collections.abc import Collection, Iterator
from pathlib import Path

from cardfx.common.validation import shown
from cardfx.web.stand_ins.python_calamine import read_sheets

EXPORT_FOLDER = "cardfx-files"
"""The folder of a site that holds all but its page."""

MEDIA = (
    *(".png", ".jpg", ".jpeg", ".jpe", ".jfif", ".webp", ".gif", ".bmp", ".tga", ".tif", ".tiff"),
    *(".svg", ".svgz", ".ttf", ".otf", ".ttc", ".otc"),
    *(".wav", ".ogg", ".oga", ".opus", ".mp3", ".flac", ".m4a", ".aac"),
)
WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
_NEVER = ("__pycache__", "node_modules", "site-packages", EXPORT_FOLDER)
_NOT_WITHIN = ("pyvenv.cfg", "conda-meta", EXPORT_FOLDER)  # marks of environments and old exports
_SAVE = re.compile(
    r"(^|/)(saves?|saved?[-_ ]?games?)/(?!.*\.py$)|\.(sav|save)$|(^|/)cardfx-settings\.json"
    r"|(^|/)(auto)?save(d|s|game|file)?([-_ \d][^/]*)?\.(json|dat|pkl|pickle)$",
    re.IGNORECASE,
)
_SECRET_NAME = re.compile(
    r"(?<![a-z])(credentials?|passw(or)?ds?|(api|private|access|auth|secret)[-_ ]?(keys?|tokens?)"
    r"|(api|app|client)[-_ ]?secrets?|service[-_]account|id_(rsa|ed25519))(?![a-z])"
    r"|(^|/)(private/|secrets?([./]|$)|token(\.txt|\.json)?$)"
    r"|\.(env|pem|key|p12|pfx|jks|keystore|kdbx)$",
    re.IGNORECASE,
)
_SECRET_TEXT = re.compile(
    rb"-----BEGIN [A-Z ]*PRIVATE KEY|\b(sk-[\w-]{40,}|sk_live_|AKIA[0-9A-Z]{16}\b|gh[pos]_\w{36})"
    rb"|discord(app)?\.com/api/webhooks/\d"
)


_SCORES = re.compile(
    r"(^|/)((high|hi|best|top)[-_ ]?scores?|scores|leaderboard)\.\w+$", re.IGNORECASE
)


def why_private(path: str, content: bytes) -> str | None:
    """It is named as keys are, holds one of a well-known form, or has a sheet that is hidden."""
    if path.lower().endswith(MEDIA):  # a game may well have a secret.png
        return None
    sheets = read_sheets(content).values() if path.lower().endswith(WORKBOOKS) else ()
    if hidden := [sheet.name for sheet in sheets if not sheet.visible and sheet.rows]:
        return f"has the hidden sheet {shown(hidden[0])}"
    return "looks private" if _SECRET_NAME.search(path) or _SECRET_TEXT.search(content) else None


def holds_scores(path: str) -> bool:
    """Whether it is named as a game's file of high scores is."""
    return bool(_SCORES.search(path)) and not path.lower().endswith(MEDIA)


def publishable(root: Path, private: Collection[Path] = ()) -> list[str]:
    """Each file under `root`, by its path from there, but dotfiles, environments and saves.

    Args:
        private: More files and folders to pass over, by their real paths.
    """
    return sorted(path for path in _files(root, root, private) if not _SAVE.search(path))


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
