"""Sets plain or rich text in lines of positioned runs, and shrinks it or cuts it short to fit."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from cardfx.art.text import fonts, shaping
from cardfx.art.text.line_breaking import (
    ICON_SIDE,
    Word,
    advance,
    at_line_end,
    break_lines,
    characters_of,
    paragraphs_of,
    visible,
    word_widths,
    words_of,
)
from cardfx.art.text.rich_text import RGBA, Span, merged, plain

ALIGNS = {"left": 0.0, "center": 0.5, "right": 1.0}
LEADING = 1.3
"""The usual distance between lines, in ems."""
MIDDLE = 0.35
"""From the baseline up to the middle of capitals and digits, in ems."""
BASELINE = LEADING / 2 + MIDDLE
"""From the top of a line to its baseline, in ems. It puts capitals in the line's middle."""

_LONGEST = 10_000  # characters
_SHRINK_STEP = 0.96
_NARROW = 0.35  # ems; few lines of text are narrower for each character

Text = str | tuple[Span, ...]
"""A string, which is never read as markup, or the spans that `rich_text.parse` gives."""


class Run(NamedTuple):
    """Text in one font and colour, or one icon. `y` is its baseline, down from the layout's top."""

    text: str
    """As it is drawn: already shaped and ordered, where Pillow cannot do that."""
    x: float
    y: float
    width: float
    size: float
    font: str
    """The font's file."""
    bold: bool
    color: RGBA | None
    """`None` for the colour of the text as a whole."""
    icon: bool


class TextLayout(NamedTuple):
    """Lines of text, which fill a box of `width` and `height` from its top left corner."""

    runs: tuple[Run, ...]
    lines: tuple[str, ...]
    """What each line says, without its styles."""
    width: float
    height: float
    size: float
    align: float
    """Where the lines align, as a share of `width`."""
    cut: bool = False
    """Whether its end was left out, for an ellipsis."""


def icon_box(run: Run) -> tuple[float, float, float]:
    """The left, the top and the side of an icon's square."""
    return run.x, run.y - (MIDDLE + ICON_SIDE / 2) * run.size, ICON_SIDE * run.size


@lru_cache(maxsize=1024)
def typeset(
    text: Text,
    families: tuple[str, ...],
    size: float,
    bold: bool = False,
    align: str = "center",
    wrap: float | None = None,
    *,
    italic: bool = False,
    leading: float = LEADING,
) -> TextLayout:
    """Break `text` at its newlines, and wherever a line would be wider than `wrap`.

    Without `wrap`, the spaces at the end of a line count in its width.
    """
    paragraphs = paragraphs_of(_spans(text, bold, italic))
    if wrap is None:
        return _placed(paragraphs, families, size, align, leading)
    lines = break_lines(_words(paragraphs, families, wrap / size), families, wrap / size)
    return _placed(list(map(_joined, lines)), families, size, align, leading)


@lru_cache(maxsize=512)
def fit(
    text: Text,
    families: tuple[str, ...],
    size: float,
    room: tuple[float, float],
    *,
    bold: bool = False,
    italic: bool = False,
    align: str = "center",
    leading: float = LEADING,
    smallest: float = 4.0,
    most_lines: int = _LONGEST,
) -> TextLayout:
    """The largest layout, up to `size`, that fits `room`. At `smallest` it ends in an ellipsis."""
    width, height = room
    paragraphs = _words(paragraphs_of(_spans(text, bold, italic)), families, width / size)
    longest = max((word_widths(w, families)[0] for words in paragraphs for w in words), default=0)
    size = min(size, height / leading)
    smallest = min(size, smallest)
    while True:
        # Shrink to keep a long word whole, but not so far that breaking it would read better.
        if 0.6 * size * longest <= width < size * longest:
            size = max(0.999 * width / longest, smallest)
        lines = break_lines(paragraphs, families, width / size)
        most = max(1, int(min(height / (size * leading) + 1e-6, most_lines)))
        if len(lines) <= most or size <= smallest:
            break
        size = max(smallest, size * (_SHRINK_STEP if len(lines) < 3 * most else 0.75))
    if cut := len(lines) > most:
        # Where the line ended at a space, part of the next word may still fit.
        wrapped = not any(words and lines[most][:1] == words[:1] for words in paragraphs)
        rest = lines[most - 1] + lines[most] * wrapped
        lines[most - 1 :] = [_ellipsized(rest, families, width / size, Span("…", bold, italic))]
    elif align == "center" and len(paragraphs) < len(lines) <= 12:
        # Narrow the lines as far as adds none, so that no word is left alone on the last.
        for share in (0.92, 0.84, 0.76, 0.68, 0.6):
            narrow = share * width / size
            even = break_lines(paragraphs, families, narrow) if narrow >= longest else None
            if even is None or len(even) > len(lines):
                break
            lines = even
    return _placed(list(map(_joined, lines)), families, size, align, leading)._replace(cut=cut)


def squeeze(
    text: Text,
    families: tuple[str, ...],
    size: float,
    bold: bool,
    room: float,
    *,
    smallest: float = 0.8,
) -> TextLayout:
    """One line no wider than `room`: down to `smallest` times `size`, and then with an ellipsis."""
    if isinstance(text, str):
        text = " ".join(text[:400].split())
    else:
        text = tuple(span._replace(text=span.text.replace("\n", " ")) for span in text)
    if (layout := typeset(text, families, size, bold, "left")).width <= room:
        return layout
    box, least = (room, math.inf), smallest * size
    return fit(text, families, size, box, bold=bold, align="left", smallest=least, most_lines=1)


def _spans(text: Text, bold: bool, italic: bool) -> Sequence[Span]:
    if isinstance(text, str):
        return (Span(text[:_LONGEST], bold, italic),)
    if not bold and not italic:
        return text
    return [span._replace(bold=span.bold or bold, italic=span.italic or italic) for span in text]


def _words(
    paragraphs: list[list[Span]], families: tuple[str, ...], room: float
) -> list[list[Word]]:
    """Each paragraph's words. Most text needs no wrapping, and is then not searched for breaks."""
    whole = [[tuple(spans)] if spans else [] for spans in paragraphs]
    is_short = all(len(plain(spans)) * _NARROW < room for spans in paragraphs)
    if is_short and all(word_widths(each, families)[0] <= room for line in whole for each in line):
        return whole
    return list(map(words_of, paragraphs))


def _joined(line: Sequence[Word]) -> Sequence[Span]:
    return merged(at_line_end(tuple(span for word in line for span in word)))


def _ellipsized(line: list[Word], families: tuple[str, ...], room: float, dots: Span) -> list[Word]:
    """As many of a line's characters as fit before `dots`."""
    room -= word_widths((dots,), families)[0]
    characters = characters_of([span for word in line for span in word])
    kept = tuple(span for each in break_lines([characters], families, room)[0] for span in each)
    return [at_line_end(kept), (dots,)]


def _placed(
    lines: Sequence[Sequence[Span]],
    families: tuple[str, ...],
    size: float,
    align: str,
    leading: float,
) -> TextLayout:
    runs: list[Run] = []
    ends: list[tuple[int, float]] = []
    texts = tuple(map(plain, lines))
    leftward = shaping.reads_leftward(texts[0])  # a later line may start with a Latin word
    for number, line in enumerate(lines):
        x, y = 0.0, ((number + 0.5) * leading + MIDDLE) * size
        for text, bold, italic, color, icon in shaping.in_reading_order(line, leftward):
            if icon:
                runs.append(Run(text, x, y, ICON_SIDE * size, size, "", bold, color, True))
                x += ICON_SIDE * size
                continue
            usual = fonts.find(families, bold, italic)
            for font, piece in shaping.visual_runs(visible(text), usual, bold, leftward):
                length = advance(piece, font) * size
                if not piece.isspace():
                    runs.append(Run(piece, x, y, length, size, font, bold, color, False))
                x += length
        ends.append((len(runs), x))
    width, share, start = x, ALIGNS[align], 0
    if len(lines) > 1:
        width = max(length for _, length in ends)
        for end, length in ends:
            if shift := share * (width - length):
                runs[start:end] = [run._replace(x=run.x + shift) for run in runs[start:end]]
            start = end
    height = len(lines) * leading * size
    return TextLayout(tuple(runs), texts, width, height, size, share)
