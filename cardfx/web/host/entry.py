"""The functions that the page calls. An exception in any of them stops the game, and is shown."""

from __future__ import annotations

import functools
import gc
import importlib
import json
import os
import re
import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import cardfx_page as page

from cardfx.web import PAINTED
from cardfx.web.host import bytecode

if TYPE_CHECKING:
    import arcade

    from cardfx.web.host.events import Events
    from cardfx.web.host.frames import Frames

_frames: Frames
_events: Events


class _Started(BaseException):
    """Leaves `arcade.run()`, which cannot wait here, without running the code that follows it."""


def _guarded(function: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(function)
    def guarded(*arguments: Any) -> Any:
        try:
            return function(*arguments)
        except SystemExit as stop:
            page.stop(stop.code if isinstance(stop.code, str) else "The game has ended.")
        except BaseException as error:
            summary = traceback.format_exception_only(error)[0].strip()
            details = re.sub(r'File "/lib/\S*?site-packages/', 'File "', traceback.format_exc())
            page.stop(f"The game has stopped. {summary:.300}", details)
        return None

    return guarded


@_guarded
def prepare() -> None:
    """Load Arcade, and fit it and cardfx to the browser."""
    gc.disable()  # imports leave nothing to collect
    bytecode.install(page.bytecode.to_bytes())
    from cardfx.art import prepainted

    os.environ["CARDFX_SAVES"] = page.savesFolder
    sys.path.append(str(Path(__file__).parents[1] / "stand_ins"))
    prepainted.faces = Path(PAINTED)
    if os.path.isdir("/game"):  # so that the game's own fonts are found by their families
        os.symlink("/game", os.path.expanduser("~/.fonts"))
    for name in ("arcade_patches", "painting", "sound"):
        importlib.import_module(f"cardfx.web.host.{name}").install()


@_guarded
def start() -> bool:
    """Run the game up to its main loop."""
    from cardfx.tools.scenes.host import SceneHost
    from cardfx.tools.scenes.source import SceneSource

    manifest = json.loads(page.manifest)
    source = SceneSource(**manifest["scene"])
    os.chdir(manifest["folder"])
    host = SceneHost(source, None, _take_over, visible=True)
    try:
        if source.kind == "example":
            from cardfx.examples import NAMES, view_of

            for name in manifest["without"]:
                del NAMES[name]
            host.show(view_of(source.where), title=source.where.title())
        else:
            host.run()
    except _Started:
        gc.freeze()
    gc.enable()
    return True


def _take_over(window: arcade.Window) -> None:
    global _frames, _events
    from cardfx.web.host.events import Events
    from cardfx.web.host.frames import Frames

    _frames, _events = Frames(window), Events(window)
    raise _Started


def _forward(owner: Callable[[], object], name: str) -> Callable[..., Any]:
    return _guarded(lambda *arguments: getattr(owner(), name)(*arguments))


frame, resize, context_restored = (
    _forward(lambda: _frames, name) for name in ("frame", "resize", "context_restored")
)
mouse, touch, wheel, key, paste, is_typing, deactivate, send = (
    _forward(lambda: _events, name)
    for name in ("mouse", "touch", "wheel", "key", "paste", "is_typing", "deactivate", "send")
)
paint = _forward(lambda: sys.modules["cardfx.web.host.painting"].scheduler, "work")
new_bytecode = _guarded(bytecode.if_changed)
