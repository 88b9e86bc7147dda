"""The line of help along a view's bottom edge, with each [Key] drawn as a key cap."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, NamedTuple

from cardfx.art.text.text_layout import TextLayout, typeset
from cardfx.render.ui.primitives import Primitive, RoundedRect, TextRun

if TYPE_CHECKING:
    from cardfx.art.theme import Theme

_SIZES = (14, 13, 12, 11, 10, 9)
_WRAPPED_SIZE = 13
_MARGIN, _BOTTOM, _LINE = 12, 16, 24


class _Part(NamedTuple):
    """A key's name, or the text between two."""

    layout: TextLayout
    is_key: bool
    width: float


def hint_primitives(text: str, theme: Theme, width: float) -> list[Primitive]:
    """It shrinks to fit `width`; if that is not enough, it wraps at its double spaces."""
    text, room = text.replace("\n", " "), width - 2 * _MARGIN
    for size in _SIZES:
        if _width(parts := _parts(text, theme, size)) <= room:
            return _line(parts, theme, width, _BOTTOM)
    lines = [""]
    for phrase in re.findall(r".+?(?:\s{2,}|$)", text[:1000]):
        if lines[-1] and _width(_parts((lines[-1] + phrase).strip(), theme, _WRAPPED_SIZE)) > room:
            lines.append("")
        lines[-1] += phrase
    size = _WRAPPED_SIZE if len(lines) > 1 else _SIZES[-1]
    return [
        primitive
        for row, line in enumerate(reversed(lines))
        for primitive in _line(
            _parts(line.strip(), theme, size), theme, width, _BOTTOM + row * _LINE
        )
    ]


def hint_height(hint: list[Primitive]) -> float:
    """How much of the canvas's bottom it takes, with a gap over it."""
    return max((each.y + _LINE for each in hint), default=0.0)


def _parts(text: str, theme: Theme, size: float) -> list[_Part]:
    parts = []
    for index, piece in enumerate(re.split(r"\[([^][]{1,12})\]", text)):
        if piece:
            is_key = index % 2 == 1
            layout = typeset(piece, theme.font, size - 2 * is_key, is_key, "left")
            width = max(layout.width + 12, 20) + 2 if is_key else layout.width
            parts.append(_Part(layout, is_key, width))
    return parts


def _width(parts: list[_Part]) -> float:
    return sum(part.width for part in parts)


def _line(parts: list[_Part], theme: Theme, width: float, y: float) -> list[Primitive]:
    line: list[Primitive] = []
    x = (width - _width(parts)) / 2
    for layout, is_key, room in parts:
        if is_key:
            line.append(
                RoundedRect(x + room / 2, y, room - 2, 20, (0, 0, 0, 80), theme.panel_border, 5)
            )
        color = theme.text if is_key else theme.muted_text
        line.append(TextRun(layout, x + (room - layout.width) / 2, y, color))
        x += room
    return line
