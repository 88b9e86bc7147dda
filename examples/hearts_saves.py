"""Keeps a game of Hearts between runs."""

from __future__ import annotations

import contextlib
import json
import os
from pathlib import Path

import pyglet

from cardfx.examples.hearts_rules import Game


def save_file() -> Path:
    """In the folder that CARDFX_SAVES names, or else where the system keeps programs' data."""
    folder = os.environ.get("CARDFX_SAVES") or pyglet.resource.get_data_path("cardfx")
    return Path(folder, "hearts.json")


def save(game: Game) -> None:
    """Replace the file whole, so that a crash leaves the last one. A full disk stops no game."""
    path = save_file()
    with contextlib.suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.with_suffix(".new").write_text(json.dumps(game.to_dict()), "utf-8")
        path.with_suffix(".new").replace(path)


def load() -> Game | None:
    """The saved game, if there is one that can be read."""
    try:
        return Game.from_dict(json.loads(save_file().read_text("utf-8")))
    except (OSError, ValueError):
        return None
