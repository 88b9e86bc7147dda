"""Running a user's game up to its main loop, and taking over from there.

A user's file may make its own window and call `arcade.run()`. That call is caught, and the command
does its work inside it, so the code around it runs as it would under Python.
"""

from __future__ import annotations

import contextlib
import functools
import importlib
import inspect
import os
import sys
import types
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cardfx.tools import display
from cardfx.tools.errors import UserError
from cardfx.tools.patching import patched
from cardfx.tools.scenes.source import SceneSource
from cardfx.tools.scenes.view_lookup import named_view, only_view

if TYPE_CHECKING:
    import arcade


class SceneHost:
    """Runs a user's module, and calls `work` with its window in place of Arcade's main loop."""

    def __init__(
        self,
        source: SceneSource,
        size: tuple[int, int] | None,
        work: Callable[[arcade.Window], None],
        visible: bool,
    ) -> None:
        self._source = source
        self._size = size
        self._work = work
        self._visible = visible
        self._patches = contextlib.ExitStack()
        self._module = ""
        self._own_window: arcade.Window | None = None
        self._showing = False
        self._started = False

    def show(self, make: Callable[[], Any], title: str | None = None) -> None:
        """Start with the view or window that `make` returns; with a `title`, as `run` would."""
        import arcade

        from cardfx.views.program import adopt_window

        window = None
        if not (isinstance(make, type) and issubclass(make, arcade.Window)):
            window = display.current_window()
            if window is None:
                size = self._size or display.SIZE
                window = self._own_window = display.open_window(size, visible=self._visible)
            if title is not None:
                adopt_window(window, title)
        made = make()
        if isinstance(made, arcade.Window):
            window = made
        elif window is not None and isinstance(made, arcade.View):
            window.show_view(made)
        else:
            if not self._started:
                raise UserError(f"{self._source.name} gave no view; it must return an arcade.View")
            return
        self._start(window)

    def run(self) -> None:
        """Run the file, or import the module."""
        import arcade

        kind, where = self._source.kind, self._source.where
        with self._patches:
            self._patch(arcade.Window, "__init__", self._wrap_window_init(arcade.Window.__init__))
            self._patch(arcade, "run", self._on_run)
            # By its import, as `pyglet.app` may be only a proxy for the module.
            self._patch(
                importlib.import_module("pyglet.app"), "run", lambda *_, **__: self._on_run()
            )
            with self._as_program(kind, where):
                if kind == "file":
                    self._run_file(where)
                else:
                    self._import(where)
                self._on_run(ended=True)

    def _patch(self, owner: Any, name: str, replacement: Any) -> None:
        self._patches.enter_context(patched(owner, name, replacement))

    def _wrap_window_init(self, init: Any) -> Any:
        signature = inspect.signature(init)
        forced: dict[str, object] = {}
        if not self._visible:
            forced |= {"visible": False, "fullscreen": False, "antialiasing": False}
        if self._size is not None:
            forced |= dict(zip(("width", "height"), self._size, strict=True))

        @functools.wraps(init)
        def __init__(*arguments: Any, **options: Any) -> None:
            call = signature.bind(*arguments, **options)
            call.arguments.update(forced)
            if self._own_window is not None:  # a function that was named makes a window of its own
                self._own_window.close()
                self._own_window = None
            with display.opengl_errors():
                init(*call.args, **call.kwargs)

        return __init__

    @contextlib.contextmanager
    def _as_program(self, kind: str, where: str) -> Iterator[None]:
        folder = os.path.dirname(os.path.abspath(where)) if kind == "file" else os.getcwd()
        saved = sys.argv, sys.modules["__main__"]
        sys.argv = [where]
        if sys.path[:1] != [folder]:
            sys.path.insert(0, folder)
        try:
            yield
        except SystemExit as stop:
            # A game's own clean exit must not hide the command's verdict.
            if stop.code:
                raise
            if not self._started:
                raise UserError(f"{where} exited before it called arcade.run()") from None
        finally:
            sys.argv, sys.modules["__main__"] = saved

    def _run_file(self, where: str) -> None:
        try:
            source = Path(where).read_bytes()
        except OSError as error:
            raise UserError(f"cannot read {where}: {error.strerror}") from None
        stem = Path(where).stem
        named = f"_{stem}_scene" if stem in sys.modules else stem
        self._module = "__main__" if self._source.view is None else named
        module = sys.modules[self._module] = types.ModuleType(self._module)
        module.__file__ = os.path.abspath(where)
        exec(compile(source, module.__file__, "exec", dont_inherit=True), vars(module))

    def _import(self, where: str) -> None:
        self._module = where
        try:
            importlib.import_module(where)
        except ModuleNotFoundError as error:
            if not f"{where}.".startswith(f"{error.name}."):
                raise
            raise UserError(
                f"there is no module {where!r}; run from its folder, or give its file's path"
            ) from None

    def _on_run(self, view: arcade.View | None = None, *, ended: bool = False) -> None:
        import arcade

        if self._started:
            return
        window = display.current_window()
        if self._source.view is not None and not self._showing:
            self._showing = True
            self.show(named_view(sys.modules[self._module], self._source, self._source.view))
        elif window is not None and (
            view or window.current_view or not ended or type(window) is not arcade.Window
        ):
            if view is not None:
                window.show_view(view)
            self._start(window)
        else:
            self.show(only_view(sys.modules[self._module], self._source))

    def _start(self, window: arcade.Window) -> None:
        self._started = True
        self._patches.close()
        self._work(window)
