"""Measures words, and breaks styled or plain text into lines. Widths are in ems."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby

from cardfx.art.text import fonts
from cardfx.art.text.rich_text import Span, is_wide

ALIGNS = {"left": 0.0, "center": 0.5, "right": 1.0}
ICON_SIDE = 1.2
_MEASURE = 128
CONTROLS = dict.fromkeys([*range(10), *range(11, 32), *range(127, 160)], " ") | {13: None}
"""For `str.translate`: control characters become spaces, but for the newline."""
_NEVER_FIRST = frozenset("、。，．：；！？）」』】〉》ー々ゃゅょっャュョッ.,:;!?)")
_NEVER_LAST = frozenset("（「『【〈《(")
WORD_PATTERN = re.compile(r"\n|[ \u200b\u3000]+|[^ \u200b\u3000\n]+")

Word = tuple[Span, ...]
"""What is never broken if it fits on a line, with the spaces after it."""


def paragraphs_of(spans: Sequence[Span], bold: bool, italic: bool) -> list[list[Word]]:
    """Each paragraph as the words between which it may break. A word keeps the spaces after it."""
    paragraphs: list[list[list[Span]]] = [[]]
    last = " "
    for span in spans:
        span = span._replace(bold=span.bold or bold, italic=span.italic or italic)
        for piece in [span.text] if span.icon else _pieces(span.text.translate(CONTROLS)):
            if piece == "\n":
                paragraphs.append([])
                continue
            first = "x" if span.icon else piece[0]
            words = paragraphs[-1]
            # An amount stays beside its icon, as in "3 {fire}".
            is_unit = span.icon and bool(words) and words[-1][0].text[-1].isdigit()
            if not words or (_may_break(last, first) and not is_unit):
                words.append([])
            words[-1].append(span._replace(text=piece))
            last = "x" if span.icon else piece[-1]
    return [[tuple(word) for word in words] for words in paragraphs]


def _may_break(before: str, after: str) -> bool:
    if after in " \u200b\u3000":
        return False
    if before in " \u200b\u3000":
        return True
    allowed = after not in _NEVER_FIRST and before not in _NEVER_LAST
    return allowed and (is_wide(before) or is_wide(after))


def _pieces(text: str) -> Iterator[str]:
    for word in WORD_PATTERN.findall(text):
        if word.isascii():
            yield word
            continue
        for wide, group in groupby(_clusters(word), key=lambda cluster: is_wide(cluster[0])):
            clusters = list(group)
            yield from clusters if wide else ["".join(clusters)]


def _clusters(text: str) -> list[str]:
    """The characters, each with the marks and joiners that belong to it."""
    clusters: list[str] = []
    for character in text:
        clings = unicodedata.category(character) in ("Mn", "Mc", "Me", "Cf")
        if clusters and (clings or clusters[-1][-1] == "\u200d"):
            clusters[-1] += character
        else:
            clusters.append(character)
    return clusters


def trimmed(word: Word) -> Word:
    while word and not word[-1].icon and not word[-1].text.strip():
        word = word[:-1]
    return word


def break_lines(
    paragraphs: list[list[Word]], families: tuple[str, ...], room: float
) -> list[list[Word]]:
    lines: list[list[Word]] = []
    for words in paragraphs:
        lines.append([])
        used = 0.0
        for whole in words:
            fits = word_width(trimmed(whole), families) <= room
            for word in [whole] if fits else _broken(whole):
                ink = word_width(trimmed(word), families)
                if lines[-1] and ink and used + ink > room:
                    lines.append([])
                    used = 0.0
                lines[-1].append(word)
                used += word_width(word, families)
    return lines


def _broken(word: Word) -> list[Word]:
    """A word too long for any line, a character at a time."""
    return [
        (span._replace(text=piece),)
        for span in word
        for piece in ([span.text] if span.icon else _clusters(span.text))
    ]


def wrap_plain(text: str, families: tuple[str, ...], bold: bool, room: float) -> list[str]:
    """The lines of text that has no styles."""
    lines = break_lines(paragraphs_of([Span(text)], bold, False), families, room)
    return ["".join(span.text for word in line for span in word).rstrip() for line in lines]


@lru_cache(maxsize=8192)
def word_width(word: Word, families: tuple[str, ...]) -> float:
    total = 0.0
    for span in word:
        if span.icon:
            total += ICON_SIDE
        else:
            pieces = fonts.runs(span.text, fonts.find(families, span.bold, span.italic), span.bold)
            total += sum(advance(piece, font) for font, piece in pieces)
    return total


@lru_cache(maxsize=8192)
def advance(text: str, font: str) -> float:
    return fonts.sized(font, _MEASURE).getlength(text) / _MEASURE
