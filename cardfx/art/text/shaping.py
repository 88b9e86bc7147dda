"""Puts a line that holds Hebrew or Arabic in the order, and the letter forms, in which it is drawn.

Pillow does this itself within one font, but only where the system has FriBiDi. Elsewhere, as on
Windows, the `rtl` extra does it.
"""

from __future__ import annotations

import re
import unicodedata
import warnings
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from itertools import groupby

from PIL import features

from cardfx.art.text import fonts
from cardfx.art.text.rich_text import Span

_RTL = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]"
_RTL_PHRASE = re.compile(rf"({_RTL}(?:\W*?{_RTL})*)")
_ISOLATES = re.compile("[\u2066-\u2069]")
_CONTROLS = re.compile("[\u061c\u200c-\u200f]")
_LEFT_TO_RIGHT_MARK, _RIGHT_TO_LEFT_MARK = "\u200e", "\u200f"


def has_rtl(text: str) -> bool:
    """Whether any of `text` is in a script that is written from right to left."""
    return not text.isascii() and _RTL_PHRASE.search(text) is not None


def reads_leftward(text: str) -> bool:
    """Whether its first letter is of such a script, which sets the direction of all its lines."""
    return not text.isascii() and _is_rtl(text) is True


def visual_runs(line: str, font: str, bold: bool, leftward: bool = False) -> list[tuple[str, str]]:
    """One finished line as (font, piece), to be drawn each as a whole, from left to right.

    With `leftward`, it is part of a text that reads so, whatever its own first letter.
    """
    if not has_rtl(line):
        return fonts.runs(line, font, bold)
    mark = _RIGHT_TO_LEFT_MARK * (leftward and not _is_rtl(line))
    if not _pillow_shapes():
        return fonts.runs(_shaped(mark + line), font, bold)
    if len(runs := fonts.runs(line, font, bold)) == 1:
        return [(runs[0][0], mark + line)]
    return _reordered(runs, leftward or _is_rtl(line) is True)


def in_reading_order(spans: Sequence[Span], leftward: bool) -> Sequence[Span]:
    """Where Hebrew or Arabic changes style, its spans go from right to left."""
    if len(spans) < 2 or not any(has_rtl(span.text) for span in spans):
        return spans
    # The spaces at a span's ends would otherwise stay on the wrong side of it.
    spans = [
        span._replace(text=part)
        for span in spans
        for part in re.split(r"(^ +| +$)", span.text)
        if part
    ]
    own = [
        has_rtl(span.text) if not span.icon and any(map(str.isalpha, span.text)) else None
        for span in spans
    ]
    line_is_rtl = leftward or next((rtl for rtl in own if rtl is not None), False)
    return [spans[at] for at, _ in visual_order(own, line_is_rtl)]


def visual_order(own: Sequence[bool | None], line_is_rtl: bool) -> list[tuple[int, bool]]:
    """A line's pieces from left to right: each one's index, and whether it reads leftward.

    `own` is whether each does so of itself, or None for one with no letter.
    """

    def direction(at: int) -> bool:
        # Figures and punctuation go with their neighbours if those agree, or else with the line.
        before = next((rtl for rtl in own[at::-1] if rtl is not None), line_is_rtl)
        after = next((rtl for rtl in own[at:] if rtl is not None), line_is_rtl)
        return before if before == after else line_is_rtl

    phrases = [
        [(at, rtl) for at in places][:: -1 if rtl else 1]
        for rtl, places in groupby(range(len(own)), direction)
    ]
    return [piece for phrase in phrases[:: -1 if line_is_rtl else 1] for piece in phrase]


@cache
def _pillow_shapes() -> bool:
    return bool(features.check_feature("raqm"))


def _is_rtl(text: str) -> bool | None:
    """The direction of the first letter, if there is one."""
    kinds = (kind for kind in map(unicodedata.bidirectional, text) if kind in ("L", "R", "AL"))
    return next((kind != "L" for kind in kinds), None)


def _reordered(runs: list[tuple[str, str]], line_is_rtl: bool) -> list[tuple[str, str]]:
    """Order the pieces in different fonts, which Pillow sees only one at a time."""
    runs = [(font, part) for font, piece in runs for part in _RTL_PHRASE.split(piece) if part]
    own = [_is_rtl(piece) for _, piece in runs]
    # The mark tells Pillow at which end a piece's spaces and punctuation belong.
    marks = _RIGHT_TO_LEFT_MARK if line_is_rtl else _LEFT_TO_RIGHT_MARK, _RIGHT_TO_LEFT_MARK
    return [(runs[at][0], marks[rtl] + runs[at][1]) for at, rtl in visual_order(own, line_is_rtl)]


@lru_cache(maxsize=1024)
def _shaped(line: str) -> str:
    shape = _shaper()
    return line if shape is None else shape(line)


@cache
def _shaper() -> Callable[[str], str] | None:
    try:
        from arabic_reshaper import ArabicReshaper
        from bidi.algorithm import get_display
    except ImportError as error:
        warnings.warn(
            f"Hebrew and Arabic are drawn backwards and unjoined here ({error}); "
            'run: pip install "cardfx[rtl]"',
            RuntimeWarning,
            stacklevel=2,
        )
        return None
    reshaper = ArabicReshaper({"delete_harakat": False})

    def shape(line: str) -> str:
        # python-bidi refuses isolates and unassigned characters, which have no glyphs anyway.
        known = "".join(filter(unicodedata.bidirectional, _ISOLATES.sub("", line)))
        return _CONTROLS.sub("", get_display(reshaper.reshape(known)))

    return shape
