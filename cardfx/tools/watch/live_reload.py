"""Deciding what each save means for the running game, and surviving the broken ones."""

from __future__ import annotations

import contextlib
import os
import sys
import traceback
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import arcade
import pyglet

from cardfx.tools.console import complain, plain
from cardfx.tools.patching import patched
from cardfx.tools.scenes.scene import Scene
from cardfx.tools.scenes.source import find_source
from cardfx.tools.watch.error_overlay import ErrorOverlay, describe
from cardfx.tools.watch.file_watcher import FileWatcher
from cardfx.tools.watch.loaded_files import LoadedFile, recording_loads
from cardfx.tools.watch.restart import game_modules, restart

_POLL_SECONDS = 0.1
_CODE = Path()  # stands for all of the game's Python among the errors


class LiveReload:
    """Plays a scene, and keeps it up to date with its files."""

    def __init__(self, scene: Scene, *, visible: bool = True) -> None:
        self._scene = scene
        self._source = find_source(scene.name)
        self._visible = visible
        self._watcher = FileWatcher()
        self._overlay = ErrorOverlay()
        self._loaded: list[LoadedFile] = []
        self._code = {Path(self._source.where).resolve()} if self._source.kind == "file" else set()
        self.errors: dict[Path, str] = {}
        """What is on screen, by the file whose next good save clears it."""
        self._crashed = False
        self._watched_count = 0
        self._undo = contextlib.ExitStack()

    def play(self, main_loop: Callable[[arcade.Window], None]) -> None:
        """Set the scene up, and call `main_loop` with its window."""

        def start(window: arcade.Window) -> None:
            self._guard(window)
            self._watch()
            pyglet.clock.schedule_interval(self._poll, _POLL_SECONDS)
            self._undo.callback(pyglet.clock.unschedule, self._poll)
            main_loop(window)

        with self._undo, contextlib.closing(self._watcher), recording_loads(self._loaded.append):
            # Python would take cached bytecode for current after two saves in one second.
            self._undo.enter_context(patched(sys, "dont_write_bytecode", True))
            self._scene.play(start, visible=self._visible)

    def apply(self, changed: set[Path]) -> None:
        """Take in the files that have been saved."""
        # While the code is broken, the cure may be a file that it never got as far as importing.
        broken = _CODE in self.errors
        must_restart = any(
            path in self._code or (broken and path.suffix == ".py") for path in changed
        )
        for file in list(self._loaded):
            if any(map(file.depends_on, changed)):
                with self._showing_errors(file.path):
                    in_place = file.reload(arcade.get_window().current_view)
                    must_restart |= broken or not in_place
                    print(plain(f"Reloaded {file.path.name}"), flush=True)
        if must_restart:
            with self._showing_errors(_CODE):
                self._restart()
        self._watch()

    def _restart(self) -> None:
        window, old_count = arcade.get_window(), len(self._loaded)
        try:
            restart(self._scene, self._source, window, self._visible)
        except BaseException:
            del self._loaded[old_count:]
            raise
        del self._loaded[:old_count]
        self._crashed = False
        self.errors.clear()
        if arcade.get_window() is not window:
            self._guard(arcade.get_window())
        print(plain(f"Restarted {self._scene.name}"), flush=True)

    def _poll(self, _: float) -> None:
        if changed := self._watcher.changed():
            self.apply(changed)
        elif len(self._loaded) != self._watched_count:
            self._watch()
        # A view made since a reload may have been given the version that the game holds.
        for file in self._loaded:
            file.update(arcade.get_window().current_view)

    def _watch(self) -> None:
        self._code |= set(game_modules(self._source).values())
        self._watched_count = len(self._loaded)
        data = (folder for file in self._loaded for folder in file.folders())
        self._watcher.watch({*data, *(path.parent for path in self._code)})

    @contextlib.contextmanager
    def _showing_errors(self, path: Path) -> Iterator[None]:
        try:
            yield
        except (Exception, SystemExit) as error:
            self._show(path, error, "The last good version plays on.")
        else:
            self.errors.pop(path, None)

    def _show(self, path: Path, error: BaseException, outcome: str) -> None:
        if path == _CODE:
            traceback.print_exception(error)
            message = describe(error, self._code)
        else:
            complain(message := str(error).replace(f"{path.parent}{os.sep}", ""))
        self.errors[path] = f"{message}\n{outcome}"

    def _guard(self, window: arcade.Window) -> None:
        """Draw errors over the window, and stop the game, not the process, if it raises."""
        dispatch = window.dispatch_event

        def guarded(event: str, *arguments: Any) -> Any:
            handled = None
            try:
                if not (self._crashed and event in ("on_update", "on_fixed_update")):
                    handled = dispatch(event, *arguments)
            except Exception as error:
                if not self._crashed:
                    self._crashed = True
                    self._show(_CODE, error, "The game is stopped until its next save.")
            if event == "on_draw" and self.errors and not window.closed:
                self._overlay.draw(window, "\n".join(self.errors.values()))
            return handled

        self._undo.enter_context(patched(window, "dispatch_event", guarded))
