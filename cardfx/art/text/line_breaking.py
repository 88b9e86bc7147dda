"""Measures words, and breaks spans into lines by Unicode's rules (UAX #14). Widths are in ems."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from cardfx.art.text import fonts
from cardfx.art.text.rich_text import Span

ICON_SIDE = 1.2
_MEASURE = 128
_SOFT_HYPHEN = "\u00ad"
_SPACES = " \u200b\u3000"
_CONTROLS = dict.fromkeys([*range(10), *range(11, 32), *range(127, 160)], " ") | {13: None}
_ICON = "\ue000"  # stands for an icon, and breaks as a letter does
_BEFORE_UNIT = re.compile(rf"(?<=\d) (?={_ICON})")

# The library takes 20 ms to import and 60 µs a character. So it is given stand-ins, a phrase at a
# time, and its answers are kept. It is not asked about a plain word, which never breaks. Phrases
# end where a line may always break: between words, after a hyphen, and between ideographs.
_STAND_INS = {"AL": "a", "HL": "א", "ID": "一", "H2": "가", "H3": "각"}
_PAST_LATIN = 0x250
_PHRASE_END = re.compile(r"(?<=[a0א.,:;!?%)”] )(?=[a0א(“+])|(?<=a-)(?=a)|(?<=[一가각])(?=[一가각])")
_PLAIN_WORD = re.compile(r"[(“]?\+?[a0א]+(?:['’\xa0][a0א]+)?(?:-|%?[.,:;!?]*[)”]?[.,:;!?]* *)")

Word = tuple[Span, ...]
"""What is never broken if it fits on a line, with the spaces after it."""


class _StandIns(dict[int, str]):
    """For `str.translate`: each letter becomes one that lines break round in the same way."""

    def __missing__(self, code: int) -> str:
        stand_in = character = chr(code)
        if "0" <= character <= "9":
            stand_in = "0"
        elif character in (_ICON, "×", "·") or (character.isalpha() and code < _PAST_LATIN):
            stand_in = "a"
        elif character.isalpha():
            from uniseg.linebreak import line_break

            stand_in = _STAND_INS.get(line_break(character).name, character)
        self[code] = stand_in
        return stand_in


_stand_ins = _StandIns()


def paragraphs_of(spans: Sequence[Span]) -> list[list[Span]]:
    """The spans between newlines. Other control characters become spaces."""
    paragraphs: list[list[Span]] = [[]]
    for span in spans:
        if span.text.isprintable():
            paragraphs[-1] += [span] if span.text else []
            continue
        for number, text in enumerate(span.text.translate(_CONTROLS).split("\n")):
            if number:
                paragraphs.append([])
            if text:
                paragraphs[-1].append(span._replace(text=text))
    return paragraphs


def words_of(paragraph: Sequence[Span]) -> list[Word]:
    """A paragraph, cut wherever a line may break. An amount stays by its icon, as in "3 {fire}"."""
    if len(paragraph) == 1 and not (span := paragraph[0]).icon:
        cuts = pairwise([0, *break_offsets(span.text)])
        return [(Span(span.text[a:b], span.bold, span.italic, span.color),) for a, b in cuts]
    text = "".join(_ICON if span.icon else span.text for span in paragraph)
    ends = break_offsets(_BEFORE_UNIT.sub("\u00a0", text))
    words: list[Word] = []
    word: list[Span] = []
    at = end = 0
    for span in paragraph:
        start, stop = at, at + (1 if span.icon else len(span.text))
        while at < stop:
            end = next(ends) if at == end else end
            piece = span.text if span.icon else span.text[at - start : end - start]
            word.append(Span(piece, *span[1:]))
            if (at := min(end, stop)) == end:
                words.append(tuple(word))
                word = []
    return words


def break_offsets(text: str) -> Iterator[int]:
    """Each offset at which a line may end, the text's length included."""
    at = 0
    for phrase in _PHRASE_END.split(text.translate(_stand_ins)):
        for length in _unit_lengths(phrase):
            at += length
            yield at


@lru_cache(maxsize=4096)
def _unit_lengths(phrase: str) -> tuple[int, ...]:
    if _PLAIN_WORD.fullmatch(phrase):
        return (len(phrase),)
    from uniseg.linebreak import line_break_units

    return tuple(map(len, line_break_units(phrase)))


@lru_cache(maxsize=256)
def _graphemes(text: str) -> tuple[str, ...]:
    """The characters, each with the marks and joiners that belong to it."""
    if text.isascii():
        return tuple(text)
    from uniseg.graphemecluster import grapheme_clusters

    return tuple(grapheme_clusters(text))


def characters_of(word: Sequence[Span]) -> list[Word]:
    """Each character or icon as a word of its own."""
    return [
        (Span(piece, *span[1:]),)
        for span in word
        for piece in ([span.text] if span.icon else _graphemes(span.text))
    ]


def at_line_end(word: Word) -> Word:
    """A word as it ends a line: without its spaces, and with a soft hyphen shown."""
    while word and not (last := word[-1]).icon:
        if text := last.text.rstrip(_SPACES):
            text = text[:-1] + "-" if text.endswith(_SOFT_HYPHEN) else text
            return word if text == last.text else (*word[:-1], last._replace(text=text))
        word = word[:-1]
    return word


def break_lines(
    paragraphs: Sequence[Sequence[Word]], families: tuple[str, ...], room: float
) -> list[list[Word]]:
    """Fill lines no wider than `room`. A word that is wider still is broken between characters."""
    lines: list[list[Word]] = []
    for words in paragraphs:
        lines.append([])
        used = 0.0
        for whole in words:
            ink, width = word_widths(whole, families)
            for word in (whole,) if ink <= room else characters_of(whole):
                if word is not whole:
                    ink, width = word_widths(word, families)
                if lines[-1] and ink and used + ink > room:
                    lines.append([])
                    used = 0.0
                lines[-1].append(word)
                used += width
    return lines


@lru_cache(maxsize=8192)
def word_widths(word: Word, families: tuple[str, ...]) -> tuple[float, float]:
    """Its width at the end of a line, and within one."""
    return _width(at_line_end(word), families), _width(word, families)


def _width(word: Word, families: tuple[str, ...]) -> float:
    total = 0.0
    for text, bold, italic, _, icon in word:
        if icon:
            total += ICON_SIDE
        else:
            pieces = fonts.runs(visible(text), fonts.find(families, bold, italic), bold)
            total += sum(advance(piece, font) for font, piece in pieces)
    return total


def visible(text: str) -> str:
    """Without the marks that only say where a line may break."""
    return text if text.isascii() else text.replace(_SOFT_HYPHEN, "").replace("\u200b", "")


@lru_cache(maxsize=8192)
def advance(text: str, font: str) -> float:
    """How far the pen moves over text that is all in one font."""
    return fonts.sized(font, _MEASURE).getlength(text) / _MEASURE
