"""From a SCENE on the command line to a window that shows it.

A user's file may make its own window and call `arcade.run()`. That call is caught, and the command
does its work inside it, so the code around it runs as it would under Python.
"""

from __future__ import annotations

import contextlib
import functools
import gc
import importlib
import inspect
import os
import random
import sys
import types
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import attrs

from cardfx.tools import display
from cardfx.tools.errors import UserError, user_errors

if TYPE_CHECKING:
    import arcade

    from cardfx.views.options import Options

GALLERY = "gallery"


@attrs.frozen(kw_only=True)
class Scene:
    """A scene's name as typed, and the flags that every scene takes."""

    name: str
    seed: int | None = None
    speed: float = 1.0
    size: tuple[int, int] | None = None
    deck: str | None = None
    theme: str | None = None
    timing: str | None = None

    def seeded(self) -> Scene:
        """The same, with seed 0 if it has none."""
        return self if self.seed is not None else attrs.evolve(self, seed=0)

    def check(self) -> None:
        """Refuse a name that is no example, file or module, before any window opens."""
        _source(self.name)

    def play(self, work: Callable[[arcade.Window], None], *, visible: bool = False) -> None:
        """Set the scene up, and call `work` once with its window."""
        with _uncollected():
            kind, where, attribute = _source(self.name)
            display.load_arcade()
            import numpy as np

            from cardfx.views.options import set_options

            example = _example(where) if kind == "example" else None
        set_options(self._options())
        if self.seed is not None:
            random.seed(self.seed)
            np.random.seed(self.seed % 2**32)
        host = _Host(self, attribute, work, visible)
        try:
            if example is not None:
                host.show(example)
            else:
                host.run(kind, where)
        finally:
            set_options(None)

    def _options(self) -> Options:
        from cardfx.art.card_art import CardArt
        from cardfx.art.theme import Theme
        from cardfx.motion.timing import Timing
        from cardfx.views.options import Options

        with user_errors():
            return Options(
                seed=self.seed,
                speed=self.speed,
                art=None if self.deck is None else CardArt.load(self.deck),
                theme=None if self.theme is None else Theme.load(self.theme),
                timing=None if self.timing is None else Timing.load(self.timing),
            )


def _source(name: str) -> tuple[str, str, str | None]:
    """The kind of scene (example, file or module), where it is, and the view's name."""
    where, _, attribute = name.rpartition(":")
    if not where or not attribute.isidentifier():
        where, attribute = name, ""
    if where.lower().endswith((".py", ".pyw")) or os.sep in where or "/" in where:
        path = os.path.expanduser(where)
        if os.path.isdir(path):
            raise UserError(f"{where} is a folder; name the game's .py file")
        if not os.path.exists(path):
            raise UserError(f"there is no file {where}; check the path")
        if not path.lower().endswith((".py", ".pyw")):
            raise UserError(f"{where} is not a Python file; name the game's .py file")
        return "file", path, attribute or None
    if attribute and all(part.isidentifier() for part in where.split(".")):
        return "module", where, attribute
    from cardfx.examples import NAMES

    if name in NAMES or name == GALLERY:
        return "example", name, None
    from cardfx.common.validation import shown, suggest

    known = [*NAMES, *(path.name for path in Path().glob(f"{name}.py") if name.isidentifier())]
    hint = suggest(name, known)
    raise UserError(
        f"unknown scene {shown(name)}{hint if hint.endswith('?') else hint + '.'} "
        "A scene is an example (see `cardfx list`), path/to/game.py[:View] or module:View"
    )


def _example(name: str) -> Any:
    from cardfx.examples import view_of

    return view_of(name)


@contextlib.contextmanager
def _uncollected() -> Iterator[None]:
    """Hold off the collector, which finds nothing in an import and takes a tenth of its time."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.enable()


class _Host:
    """Runs a user's module, and gets in between it and Arcade's window and loop."""

    def __init__(
        self,
        scene: Scene,
        attribute: str | None,
        work: Callable[[arcade.Window], None],
        visible: bool,
    ) -> None:
        self._scene = scene
        self._attribute = attribute
        self._work = work
        self._visible = visible
        self._hooks = contextlib.ExitStack()
        self._module = ""
        self._spare: arcade.Window | None = None
        self._showing = False
        self._started = False

    def show(self, make: Callable[[], Any]) -> None:
        import arcade

        window = None
        if not (isinstance(make, type) and issubclass(make, arcade.Window)):
            window = display.current_window()
            if window is None:
                size = self._scene.size or display.SIZE
                window = self._spare = display.open_window(size, visible=self._visible)
        made = make()
        if isinstance(made, arcade.Window):
            window = made
        elif window is not None and isinstance(made, arcade.View):
            window.show_view(made)
        else:
            if not self._started:
                raise UserError(f"{self._scene.name} gave no view; it must return an arcade.View")
            return
        self._start(window)

    def run(self, kind: str, where: str) -> None:
        import arcade
        import pyglet

        with self._hooks:
            self._swap(arcade.Window, "__init__", self._window_maker(arcade.Window.__init__))
            self._swap(arcade, "run", self._on_run)
            self._swap(pyglet.app, "run", lambda *_, **__: self._on_run())
            with self._as_program(kind, where):
                if kind == "file":
                    self._run_file(where)
                else:
                    self._import(where)
                self._on_run(ended=True)

    def _swap(self, owner: Any, name: str, stand_in: Any) -> None:
        self._hooks.callback(setattr, owner, name, getattr(owner, name))
        setattr(owner, name, stand_in)

    def _window_maker(self, init: Any) -> Any:
        signature = inspect.signature(init)
        forced: dict[str, object] = {}
        if not self._visible:
            forced |= {"visible": False, "fullscreen": False, "antialiasing": False}
        if self._scene.size is not None:
            forced |= dict(zip(("width", "height"), self._scene.size, strict=True))

        @functools.wraps(init)
        def __init__(*arguments: Any, **options: Any) -> None:
            call = signature.bind(*arguments, **options)
            call.arguments.update(forced)
            if self._spare is not None:  # a function that was named makes a window of its own
                self._spare.close()
                self._spare = None
            with display.opengl_errors():
                init(*call.args, **call.kwargs)

        return __init__

    @contextlib.contextmanager
    def _as_program(self, kind: str, where: str) -> Iterator[None]:
        folder = os.path.dirname(os.path.abspath(where)) if kind == "file" else os.getcwd()
        saved = sys.argv, sys.modules["__main__"]
        sys.argv = [where]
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
        self._module = "__main__" if self._attribute is None else named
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
        if self._attribute is not None and not self._showing:
            self._showing = True
            self.show(self._named(self._attribute))
        elif window is not None and (
            view or window.current_view or not ended or type(window) is not arcade.Window
        ):
            if view is not None:
                window.show_view(view)
            self._start(window)
        else:
            self.show(self._only_view())

    def _start(self, window: arcade.Window) -> None:
        self._started = True
        self._hooks.close()
        self._work(window)

    def _classes(self) -> dict[str, type]:
        """The module's own views and windows, less those that others in it build on."""
        import arcade

        own = {
            name: value
            for name, value in vars(sys.modules[self._module]).items()
            if isinstance(value, type)
            and issubclass(value, arcade.View | arcade.Window)
            and value.__module__ == self._module
        }
        bases = {base for kind in own.values() for base in kind.__mro__[1:]}
        return {name: kind for name, kind in own.items() if kind not in bases}

    def _only_view(self) -> Any:
        classes, name = self._classes(), self._scene.name
        if not classes:
            raise UserError(
                f"{name} has no view; define an arcade.View in it, or call arcade.run()"
            )
        if len(classes) > 1:
            raise UserError(
                f"{name} has several views ({', '.join(classes)}); "
                f"name one, as in {name}:{next(iter(classes))}"
            )
        return self._named(next(iter(classes)))

    def _named(self, attribute: str) -> Any:
        import arcade

        from cardfx.common.validation import suggest

        where = self._scene.name.removesuffix(f":{attribute}")
        made = getattr(sys.modules[self._module], attribute, None)
        if made is None:
            raise UserError(
                f"{where} has no view {attribute!r}{suggest(attribute, self._classes())}"
            )
        if isinstance(made, arcade.View | arcade.Window):
            return lambda: made
        if not callable(made) or (
            isinstance(made, type) and not issubclass(made, arcade.View | arcade.Window)
        ):
            raise UserError(f"{attribute} in {where} is not an arcade.View; name one that is")
        try:
            inspect.signature(made).bind()
        except TypeError as error:
            raise UserError(
                f"{attribute} in {where} needs arguments ({error}); "
                "name a function that makes the view"
            ) from None
        return made
