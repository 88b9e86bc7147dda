"""Plays a game off screen for a few seconds, to learn what reading its code cannot tell.

It runs in a process of its own, as ``python -m cardfx.web.export.rehearsal SCENE FOLDER``.
"""

from __future__ import annotations

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import TYPE_CHECKING, Any

import attrs

from cardfx.tools.errors import UserError
from cardfx.web.export.packs import Files

if TYPE_CHECKING:
    import arcade

_SECONDS = 3  # of play
_PATIENCE = 120  # seconds of real time
_REPORT = "report.json"


@attrs.frozen
class Rehearsal:
    """What a game did. Paths are absolute."""

    title: str = ""
    read: list[str] = attrs.Factory(list)
    written: list[str] = attrs.Factory(list)
    modules: dict[str, str] = attrs.Factory(dict)
    """The file of each module that it loaded."""
    pictures: Files = attrs.Factory(dict)
    """Its art, painted ahead."""


def rehearse(scene: str) -> Rehearsal:
    """Raises if the game does. With no OpenGL to play it on, says so and goes on."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        command = [sys.executable, "-P", "-m", __name__, scene, name]
        env = os.environ | {"CARDFX_SAVES": str(folder / "saves"), "PYTHONDONTWRITEBYTECODE": "1"}
        try:
            done = subprocess.run(
                command, env=env, input=b"", capture_output=True, timeout=_PATIENCE
            )
        except subprocess.TimeoutExpired:
            raise UserError(
                f"{scene} did not play {_SECONDS} seconds within {_PATIENCE}; "
                "a browser needs a game that ends in cardfx.run() or arcade.run()"
            ) from None
        if not (folder / _REPORT).exists():
            print(done.stderr.decode(errors="replace"), end="", file=sys.stderr)
            raise UserError(f"{scene} fails as it starts; `cardfx run {scene}` shows the same")
        report = json.loads((folder / _REPORT).read_text("utf-8"))
        if mistake := report.pop("mistake", None):
            if not mistake.startswith("OpenGL"):
                raise UserError(mistake)
            print(f"The game was not tried, and its art is left for the browser: {mistake}")
        pictures = {file.name: file.read_bytes() for file in folder.glob("*.png")}
        return Rehearsal(**report, pictures=pictures)


def _play(scene: str, folder: Path) -> dict[str, Any]:
    from cardfx.tools.scenes.scene import Scene
    from cardfx.tools.scenes.source import find_source

    report: dict[str, Any] = {}
    opened: dict[str, set[str]] = {"read": set(), "written": set()}

    def note(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and not isinstance(arguments[0], int):
            way = "written" if arguments[2] & (os.O_WRONLY | os.O_RDWR) else "read"
            opened[way].add(os.path.abspath(os.fsdecode(arguments[0])))

    def work(window: arcade.Window) -> None:
        from cardfx.tools.stepping.stepper import Stepper
        from cardfx.web.export.painting_ahead import paint_ahead

        title = window.caption
        with Stepper(draw="never") as stepper:
            for _ in range(_SECONDS):
                stepper.step(60)
                stepper.screenshot()
            files = {name: getattr(m, "__dict__", {}).get("__file__") for name, m in modules()}
            report.update({way: sorted(paths) for way, paths in opened.items()}, title=title)
            report["modules"] = {name: f for name, f in files.items() if isinstance(f, str)}
            paint_ahead(window, folder)

    def modules() -> list[tuple[str, object]]:
        return list(sys.modules.items())

    source = find_source(scene)
    if source.kind == "file":  # as in the browser, it runs in its own folder
        path = Path(source.where).resolve()
        scene = f"{path}:{source.view}" if source.view else str(path)
        os.chdir(path.parent)
    sys.addaudithook(note)
    try:
        Scene(name=scene, seed=0).play(work)
    except UserError as mistake:
        return {"mistake": str(mistake)}
    return report


if __name__ == "__main__":
    _report = json.dumps(_play(sys.argv[1], Path(sys.argv[2])))
    Path(sys.argv[2], _REPORT).write_text(_report, "utf-8")
