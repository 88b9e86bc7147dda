"""Running a scene's code afresh, inside the main loop that is already turning."""

from __future__ import annotations

import contextlib
import importlib
import linecache
import sys
import sysconfig
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import arcade
import pyglet

from cardfx.render import arcade_internals
from cardfx.tools.patching import patched
from cardfx.tools.scenes.scene import Scene
from cardfx.tools.scenes.source import SceneSource
from cardfx.views.manager import CardManager, manager_of
from cardfx.views.options import current_options, set_options


class _ReachedMainLoop(BaseException):
    """Stops a game's file at its `arcade.run()`, as what follows is for when the player quits."""

    def __init__(self) -> None:
        # Both are lost as it unwinds, since Python forgets a module whose import is cut short.
        self.options, self.modules = current_options(), dict(sys.modules)


def game_modules(source: SceneSource) -> dict[str, Path]:
    """The files of the game's own modules, by name: those in the scene's folder or package."""
    files = {
        name: Path(file).resolve()
        for name, module in list(sys.modules.items())
        if name != "__main__" and (file := getattr(module, "__dict__", {}).get("__file__"))
    }
    if source.kind == "example":
        return {name: file for name, file in files.items() if name.startswith("cardfx.examples")}
    if source.kind == "file":
        root = Path(source.where).resolve().parent
    else:
        top = files.get(source.where.partition(".")[0])
        root = top.parent if top else Path.cwd()
    # A virtual environment often lies in the game's folder.
    installed = {Path(folder).resolve() for folder in sysconfig.get_paths().values()}
    installed = {folder for folder in installed if not root.is_relative_to(folder)}
    return {
        name: file
        for name, file in files.items()
        if file.suffix == ".py"
        and file.is_relative_to(root)
        and name.partition(".")[0] != "cardfx"
        and not any(file.is_relative_to(folder) for folder in installed)
    }


def restart(scene: Scene, source: SceneSource, window: arcade.Window, visible: bool) -> None:
    """Run the scene again. If it fails, up to its first frame, the old one plays on as it was.

    A game with a window class of its own gets a new window, and the old one closes.
    """
    old_view, old_windows = window.current_view, set(pyglet.app.windows)
    old_manager, old_files = manager_of(old_view), game_modules(source)
    old_modules = {name: sys.modules.pop(name) for name in old_files}
    old_callbacks, old_options = arcade_internals.scheduled_callbacks(), current_options()
    importlib.invalidate_caches()
    linecache.checkcache()
    with _kept_whole(old_manager):
        window.hide_view()
    try:
        with _reusing(window):
            scene.play(_try_a_frame, visible=visible)
    except _ReachedMainLoop as reached:
        set_options(reached.options)
        sys.modules.update({n: m for n, m in reached.modules.items() if n not in sys.modules})
    except BaseException:
        set_options(old_options)
        _unschedule([f for f in arcade_internals.scheduled_callbacks() if f not in old_callbacks])
        for opened in set(pyglet.app.windows) - old_windows:
            opened.close()
        sys.modules.update(old_modules)
        _make_current(window)
        window.hide_view()
        if old_view is not None:
            window.show_view(old_view)
        raise
    new_window, files = arcade.get_window(), {*old_files.values(), Path(source.where).resolve()}
    _unschedule([f for f in old_callbacks if _file_of(f) in files])
    _make_current(window)
    if old_manager is not None:
        old_manager.release()
    if new_window is not window:
        _unschedule([f for f in old_callbacks if getattr(f, "__self__", None) is window])
        window.close()
        _make_current(new_window)


def _try_a_frame(window: arcade.Window) -> None:
    # Past the window's events, which may be queued, or guarded against errors.
    game = window.current_view or window
    game.on_resize(*window.get_size())
    game.on_update(1 / 60)
    game.on_draw()
    raise _ReachedMainLoop


@contextlib.contextmanager
def _kept_whole(manager: CardManager | None) -> Iterator[None]:
    """Hiding a view that is not resumable would otherwise cancel its scripts."""
    if manager is not None:
        before, manager.resumable = manager.resumable, True
        try:
            yield
        finally:
            manager.resumable = before
    else:
        yield


def _reusing(window: arcade.Window) -> contextlib.AbstractContextManager[object]:
    """Have `arcade.Window(...)` give the window that is open, where the player has put it."""

    def make(kind: type, *arguments: Any, **options: Any) -> Any:
        if kind is arcade.Window and type(window) is kind:
            return window
        return type.__call__(kind, *arguments, **options)

    return patched(type(arcade.Window), "__call__", make)


def _make_current(window: arcade.Window) -> None:
    arcade.set_window(window)
    window.switch_to()
    window.ctx.activate(window.ctx)


def _unschedule(callbacks: list[Any]) -> None:
    for callback in callbacks:
        pyglet.clock.unschedule(callback)


def _file_of(callback: Any) -> Path | None:
    code = getattr(getattr(callback, "func", callback), "__code__", None)  # a partial has a func
    return None if code is None else Path(code.co_filename).resolve()
