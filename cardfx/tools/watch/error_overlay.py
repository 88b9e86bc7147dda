"""An error, shown over the game."""

from __future__ import annotations

import functools
import os
import traceback
from pathlib import Path

import arcade

from cardfx.tools.console import plain

_MARGIN = 14
_MOST_LINES, _LONGEST_LINE = 8, 400
_PANEL, _STRIPE, _TEXT = (28, 12, 16, 235), (240, 84, 84), (255, 226, 222)


def describe(error: BaseException, game_files: set[Path]) -> str:
    """The error, after the last line of the game's own code that led to it."""
    lines = [f"{type(error).__name__}: {error.msg if isinstance(error, SyntaxError) else error}"]
    places = [
        (frame.filename, frame.lineno, frame.line)
        for frame in traceback.extract_tb(error.__traceback__)
        if Path(frame.filename).resolve() in game_files
    ]
    if isinstance(error, SyntaxError):
        places.append((error.filename or "", error.lineno, error.text))
    for file, number, code in places[-1:]:
        lines += [f"{os.path.basename(file)}, line {number}:  {(code or '').strip()}"]
    return "\n".join(lines)


class ErrorOverlay:
    """A banner along the top of a window. It uses plain Arcade, so it suits any view."""

    def __init__(self) -> None:
        self._shown: tuple[object, ...] = ()
        self._text: arcade.Text | None = None

    def draw(self, window: arcade.Window, message: str) -> None:
        width, height = window.get_size()
        if self._text is None or self._shown != (window, width, height, message):
            self._shown = (window, width, height, message)
            self._text = _lay_out(message, width, height)
        bottom = height - self._text.content_height - 2 * _MARGIN
        window.ctx.screen.use()
        window.default_camera.use()
        arcade.draw_lrbt_rectangle_filled(0, width, bottom, height, _PANEL)
        arcade.draw_lrbt_rectangle_filled(0, 5, bottom, height, _STRIPE)
        self._text.draw()


@functools.cache
def _load_font() -> str:
    arcade.load_font(":system:fonts/ttf/Liberation/Liberation_Mono_Regular.ttf")
    return "Liberation Mono"


def _lay_out(message: str, width: int, height: int) -> arcade.Text:
    lines = [plain(line)[:_LONGEST_LINE] for line in message.splitlines()[:_MOST_LINES]]
    return arcade.Text(
        "\n".join(lines),
        _MARGIN + 5,
        height - _MARGIN,
        _TEXT,
        font_size=12,
        font_name=_load_font(),
        width=max(width - 2 * _MARGIN - 5, 1),
        multiline=True,
        anchor_y="top",
    )
