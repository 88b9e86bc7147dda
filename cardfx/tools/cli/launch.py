"""Opening a scene: `cardfx` and `cardfx run`, and the checks on every scene's flags."""

import math
import re
import sys
from pathlib import Path

from cardfx.tools import display, output
from cardfx.tools.console import saved
from cardfx.tools.errors import UserError
from cardfx.tools.scenes.scene import Scene
from cardfx.tools.scenes.source import GALLERY

LONGEST = 3600
"""Seconds of play in one recording or profile."""

_FALLBACK = Path("cardfx-deal.gif")


def gallery() -> None:
    if why := display.why_no_display():
        from cardfx.tools.record import recorder

        output.check_writable(_FALLBACK)
        print(f"There is no display ({why}), so the deal example is recorded instead.", flush=True)
        recorder.record(Scene(name="deal", size=(960, 540)), _FALLBACK, seconds=10)
        saved(_FALLBACK.resolve())
    else:
        _open(Scene(name=GALLERY))


def run(
    name: str,
    frames: int | None = None,
    screenshot: Path | None = None,
    seed: int | None = None,
    speed: float = 1.0,
    size: str | None = None,
    deck: str | None = None,
    theme: str | None = None,
    timing: str | None = None,
    mapping: str | None = None,
    watch: bool = False,
    autoplay: bool = False,
) -> None:
    scene = scene_of(name, seed, speed, size, deck, theme, timing, mapping, autoplay)
    if frames is None and screenshot is None:
        if why := display.why_no_display():
            raise UserError(
                f"there is no display to open a window on ({why}); "
                f"add --screenshot FILE.png, or use `cardfx record {name} -o FILE.gif`"
            )
        (_open_and_watch if watch else _open)(scene)
        return
    if watch:
        raise UserError("--watch needs a window; leave out --frames and --screenshot")
    frames = 60 if frames is None else frames
    within("--frames", frames, 0, 60 * 60 * LONGEST)
    from cardfx.tools.record import recorder

    recorder.screenshot(scene, frames, screenshot)
    if screenshot is not None:
        saved(screenshot)


def scene_of(
    name: str,
    seed: int | None,
    speed: float,
    size: str | None,
    deck: str | None,
    theme: str | None,
    timing: str | None,
    mapping: str | None,
    autoplay: bool,
) -> Scene:
    if mapping is not None and deck is None:
        raise UserError("--mapping names the files of a deck; add --deck PATH")
    within("--speed", speed, 0, 1000)
    if seed is not None and seed < 0:
        raise UserError(f"--seed cannot be negative, and is {seed}")
    sides = None
    if size is not None:
        match = re.fullmatch(r"\s*(\d{1,9})\s*[x×,]\s*(\d{1,9})\s*", size.lower())
        if match is None:
            raise UserError(f"--size takes a width and a height, as 1280x720, not {size!r}")
        sides = (int(match[1]), int(match[2]))
        for side in sides:
            within("each side of --size", side, 16, 8192)
    scene = Scene(
        name=name,
        seed=seed,
        speed=speed,
        size=sides,
        deck=deck,
        theme=theme,
        timing=timing,
        mapping=mapping,
        autoplay=autoplay,
    )
    scene.check()
    return scene


def _open(scene: Scene) -> None:
    scene.play(_main_loop, visible=True)


def _open_and_watch(scene: Scene) -> None:
    display.load_arcade(visible=True)
    from cardfx.tools.watch.live_reload import LiveReload

    LiveReload(scene).play(_main_loop)


def _main_loop(_: object) -> None:
    sys.modules["arcade"].run()


def within(name: str, value: float, least: float, most: float) -> None:
    if not least <= value <= most:
        low, high = (f"{end:,}" if end == math.floor(end) else f"{end:g}" for end in (least, most))
        raise UserError(f"{name} must be from {low} to {high}, and is {value}")
