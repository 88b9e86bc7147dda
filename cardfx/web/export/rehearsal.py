"""Plays a game off screen for a few seconds, to learn what reading its code cannot tell.

It runs in a process of its own, as ``python -m cardfx.web.export.rehearsal SCENE FOLDER``.
"""

from __future__ import annotations

import functools
import os
import pickle
import subprocess
import sys
import tempfile
from pathlib import Path
from threading import get_ident
from typing import TYPE_CHECKING, Any

import attrs

from cardfx.tools.errors import UserError
from cardfx.web.export.branches import browser_code
from cardfx.web.export.packs import Files
from cardfx.web.export.undo_log import CHANGES, UndoLog, is_for_writing

if TYPE_CHECKING:
    from types import FrameType

    import arcade

_SECONDS = 3  # of play
_PATIENCE = 120  # seconds of real time
_REPORT, _UNDO = "report", "undo"
_EVENTS = {"exec", *CHANGES}


@attrs.frozen
class Rehearsal:
    """What a game did, less what it does only on the desktop. Paths are absolute."""

    failure: str = ""
    """What it printed, if it did not get through."""
    title: str = ""
    read: list[str] = attrs.Factory(list)
    written: list[str] = attrs.Factory(list)
    """These have been put back as they were."""
    modules: dict[str, str] = attrs.Factory(dict)
    """The file of each module that it loaded."""
    pictures: Files = attrs.Factory(dict)
    """Its art, painted ahead."""


def rehearse(scene: str, root: Path) -> Rehearsal:
    """Play a scene from its folder. With no OpenGL to play it on, says so and goes on."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name).resolve()
        (folder / _UNDO).mkdir()
        command = [sys.executable, "-P", "-m", __name__, scene, str(folder)]
        env = os.environ | {"CARDFX_SAVES": str(folder / "saves"), "PYTHONDONTWRITEBYTECODE": "1"}
        try:
            done = subprocess.run(
                command, cwd=root, env=env, input=b"", capture_output=True, timeout=_PATIENCE
            )
        except subprocess.TimeoutExpired:
            raise UserError(
                f"{scene} did not play {_SECONDS} seconds within {_PATIENCE}; "
                "a browser needs a game that ends in cardfx.run() or arcade.run()"
            ) from None
        finally:
            written = UndoLog(folder / _UNDO).undo()
        if not (folder / _REPORT).exists():
            return Rehearsal(failure=done.stderr.decode(errors="replace") or "It exited.\n")
        report = pickle.loads((folder / _REPORT).read_bytes())
    if mistake := report.pop("mistake", None):
        if not mistake.startswith("OpenGL"):
            return Rehearsal(failure=f"{mistake}\n")
        print(f"The game was not tried, and its art is left for the browser: {mistake}")
    return Rehearsal(**report, written=written)


class _Watcher:
    """An audit hook that notes what a game reads and changes, and what only a desktop loads."""

    def __init__(self, root: str, undo_log: UndoLog) -> None:
        self.read: set[str] = set()
        self.desktop_modules: set[str] = set()
        self._root, self._undo_log = root + os.sep, undo_log
        self._busy: set[int] = set()  # the threads that are in this hook, which reads files too
        self._skipped_lines = functools.cache(lambda file: browser_code(Path(file))[1])

    def __call__(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event not in _EVENTS or get_ident() in self._busy:
            return
        self._busy.add(get_ident())
        try:
            self._undo_log.note(event, arguments)
            if self._is_skipped_in_a_browser(sys._getframe(1)):
                if event == "exec":
                    self.desktop_modules.add(getattr(arguments[0], "co_filename", ""))
            elif event == "open" and not (
                isinstance(arguments[0], int) or is_for_writing(arguments)
            ):
                self.read.add(os.path.abspath(os.fsdecode(arguments[0])))
        finally:
            self._busy.remove(get_ident())

    def _is_skipped_in_a_browser(self, frame: FrameType | None) -> bool:
        while frame is not None:
            file = frame.f_code.co_filename
            is_own = file.startswith(self._root) and "site-packages" not in file
            if is_own and (
                file in self.desktop_modules or frame.f_lineno in self._skipped_lines(file)
            ):
                return True
            frame = frame.f_back
        return False


def _play(scene: str, folder: Path) -> None:
    from cardfx.tools.scenes.scene import Scene
    from cardfx.web.export.painting_ahead import keeping_svgs, paint_faces

    watcher = _Watcher(os.getcwd(), UndoLog(folder / _UNDO))
    pictures: Files = {}

    def work(window: arcade.Window) -> None:
        from cardfx.tools.stepping.stepper import Stepper

        title = window.caption
        with Stepper(draw="never") as stepper:
            for _ in range(_SECONDS):
                stepper.step(60)
                stepper.screenshot()
            modules = {
                name: file
                for name, module in list(sys.modules.items())
                if isinstance(file := getattr(module, "__dict__", {}).get("__file__"), str)
                and file not in watcher.desktop_modules
            }
            faces = paint_faces()
        report(title=title, read=sorted(watcher.read), modules=modules, pictures=pictures | faces)

    def report(**found: object) -> None:
        (folder / _REPORT).write_bytes(pickle.dumps(found))

    sys.addaudithook(watcher)
    try:
        with keeping_svgs(pictures):
            Scene(name=scene, seed=0).play(work)
    except UserError as mistake:
        report(mistake=str(mistake))


if __name__ == "__main__":
    _play(sys.argv[1], Path(sys.argv[2]))
