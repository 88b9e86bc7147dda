"""The line of help along a view's bottom edge, with each [Key] drawn as a key cap."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from cardfx.art.text.text_layout import TextLayout, typeset
from cardfx.entities.pose import Bounds
from cardfx.render.ui.primitives import Primitive, RoundedRect, TextRun

if TYPE_CHECKING:
    from cardfx.art.theme import Theme

_SIZES = (14, 13, 12, 11, 10, 9)
_WRAPPED_SIZE = 13
_MARGIN, _BOTTOM, _LINE = 12, 16, 24
_SPARE = 4  # beside an entry, for a finger


class _Part(NamedTuple):
    """A key's name, or the text between two."""

    text: str
    layout: TextLayout
    is_key: bool
    width: float


def hint_primitives(text: str, theme: Theme, width: float) -> list[Primitive]:
    line: list[Primitive] = []
    for (_, layout, is_key, room), x, y in _placed(text, theme, width):
        if is_key:
            line.append(
                RoundedRect(x + room / 2, y, room - 2, 20, (0, 0, 0, 80), theme.panel_border, 5)
            )
        color = theme.text if is_key else theme.muted_text
        line.append(TextRun(layout, x + (room - layout.width) / 2, y, color))
    return line


def hint_height(hint: list[Primitive]) -> float:
    """How much of the canvas's bottom it takes, with a gap over it."""
    return max((each.y + _LINE for each in hint), default=0.0)


def hint_entries(text: str, theme: Theme, width: float) -> Iterator[tuple[str, Bounds]]:
    """Each key's name and its box, which takes in the words of a phrase that has no other key."""
    placed = list(_placed(text, theme, width))
    for index, (part, x, y) in enumerate(placed):
        if part.is_key:
            before = "".join(each.text for each, _, row in placed[:index] if row == y)
            after = [each for each, _, row in placed[index + 1 : index + 2] if row == y]
            right = x + part.width
            if after and not after[0].is_key and (not before or before.endswith("  ")):
                words = after[0].text.split("  ")[0].rstrip()
                right += typeset(words, theme.font, after[0].layout.size, False, "left").width
            reach = _BOTTOM if y == _BOTTOM else _LINE / 2
            yield part.text, Bounds(x - _SPARE, right + _SPARE, y - reach, y + reach)


def _placed(text: str, theme: Theme, width: float) -> Iterator[tuple[_Part, float, float]]:
    """Each part, with its left edge and its height."""
    for row, parts in enumerate(reversed(_lines(text, theme, width - 2 * _MARGIN))):
        x = (width - _width(parts)) / 2
        for part in parts:
            yield part, x, _BOTTOM + row * _LINE
            x += part.width


def _lines(text: str, theme: Theme, room: float) -> list[list[_Part]]:
    """It shrinks to fit `room`; if that is not enough, it wraps at its double spaces."""
    text = text.replace("\n", " ")
    for size in _SIZES:
        if _width(parts := _parts(text, theme, size)) <= room:
            return [parts]
    lines = [""]
    for phrase in re.findall(r".+?(?:\s{2,}|$)", text[:1000]):
        if lines[-1] and _width(_parts((lines[-1] + phrase).strip(), theme, _WRAPPED_SIZE)) > room:
            lines.append("")
        lines[-1] += phrase
    size = _WRAPPED_SIZE if len(lines) > 1 else _SIZES[-1]
    return [_parts(line.strip(), theme, size) for line in lines]


def _parts(text: str, theme: Theme, size: float) -> list[_Part]:
    parts = []
    for index, piece in enumerate(re.split(r"\[([^][]{1,12})\]", text)):
        if piece:
            is_key = index % 2 == 1
            layout = typeset(piece, theme.font, size - 2 * is_key, is_key, "left")
            width = max(layout.width + 12, 20) + 2 if is_key else layout.width
            parts.append(_Part(piece, layout, is_key, width))
    return parts


def _width(parts: list[_Part]) -> float:
    return sum(part.width for part in parts)
