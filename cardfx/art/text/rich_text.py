"""Reads `*bold*`, `_italic_`, `{icon}`, `[red]colour[/]`, and the HTML that card lists often hold.

What is no markup stays as typed.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Container, Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from cardfx.common.colors import parse_rgba

RGBA = tuple[int, int, int, int]

_ESCAPE = re.compile(r"\\[\\*_{}\[\]<&]")
PLACEHOLDER = re.compile(rf"{_ESCAPE.pattern}|\{{(\w[\w -]{{0,63}})\}}")
"""Matches `{name}`, with the name as group 1, or else an escape, which hides a brace."""
# The stars of a creature's size, as in */* or 1+*/4 or +*/+*, are no marks.
_SIZE = r"(?:(?:\d{1,3}[-+])?\*(?:[-+]\d{1,3})?|\d{1,3}|X)"
_BONUS = r"[-+](?:\*|\d{1,3}|X)"
_TOKEN = re.compile(
    rf"{PLACEHOLDER.pattern}|\[(/[a-zA-Z]*|#?\w{{3,24}})\]"
    r"|(?i:<(/?)(b|strong|i|em)>|(</?br ?/?> *\n?))|(\\n)|(&#?\w{2,31};)"
    rf"|(?<![\w*])(?:{_SIZE}/{_SIZE}|{_BONUS}/{_BONUS})(?![\w*])|\*+|_+|\n"
)
_NAME, _COLOR, _CLOSES, _TAG, _BREAK, _TYPED_BREAK, _ENTITY = range(1, 8)
_SPECIAL = re.compile(r"[\\*_{}\[\]<&]")
_MARKUP_LIKE = re.compile(r"</?[a-zA-Z][^<>\n]{0,80}>|\[/\w{0,24}\]|\{[^{}\n]{1,24}\}|&\w{2,31};")


class Span(NamedTuple):
    """A stretch of text in one style, or one icon, whose name is then the `text`."""

    text: str
    bold: bool = False
    italic: bool = False
    color: RGBA | None = None
    icon: bool = False


_BOLD, _ITALIC = {"*", "**", "b", "strong"}, {"_", "i", "em"}
_TEXT, _STYLE = itemgetter(0), itemgetter(1, 2, 3, 4)


@lru_cache(maxsize=1024)
def field_name(written: str) -> str:
    """A header, field or icon as it is looked up: `Rules Text` is `rules_text`."""
    words = re.findall(r"[^\s_\-\u2010-\u2015\u200b\ufeff]+", unicodedata.normalize("NFC", written))
    return "_".join(words).lower()


def field_text(value: object) -> str:
    """A field as a card shows it."""
    if isinstance(value, float):
        return f"{value:.12g}"
    if isinstance(value, list | tuple):
        return ", ".join(map(field_text, value))
    return "" if value is None else str(value)


def escape(text: str) -> str:
    """Rich text that shows `text` as it is."""
    return _SPECIAL.sub(r"\\\g<0>", text)


def plain(spans: Iterable[Span]) -> str:
    """The text without its styles. An icon is written `{name}`."""
    return "".join([f"{{{span.text}}}" if span.icon else span.text for span in spans])


def quoted_names(text: str) -> list[str]:
    """Each `{name}` in a text, as a field is looked up."""
    return [field_name(name) for name in PLACEHOLDER.findall(text) if name]


def parse(
    text: str,
    *,
    icons: Container[str] = (),
    fields: Mapping[str, object] | None = None,
    keywords: Iterable[str] = (),
    highlights: Mapping[str, RGBA] | None = None,
) -> tuple[Span, ...]:
    """`text` as spans. `{name}` is one of `fields`, or else of `icons`; `keywords` are bold.

    `highlights` has a colour for each field that is to stand out.
    """
    tokens = list(_TOKEN.finditer(text)) if _SPECIAL.search(text) else []
    paired = _paired(tokens, text)
    spans: list[Span] = []
    opened: set[str] = set()  # marks, and HTML's tags
    colors: list[RGBA | None] = [None]
    style: tuple[bool, bool, RGBA | None] = False, False, None
    done = 0
    for token in tokens:
        spans.append(Span(text[done : token.start()], *style))
        done, written = token.end(), token[0]
        if token[_TAG]:
            (opened.discard if token[_CLOSES] else opened.add)(token[_TAG].lower())
        elif token.start() in paired and token[_COLOR]:
            if written[1] == "/":
                colors.pop()
            else:
                colors.append(_color(token[_COLOR]))
        elif token.start() in paired:
            opened ^= {written}
        elif not token[_NAME]:
            spans.append(Span(_unescaped(token), *style))
        else:
            name = field_name(token[_NAME])
            if fields and name in fields and (fields[name] is not None or name not in icons):
                span = Span(field_text(fields[name]), *style)
                color = highlights and highlights.get(name)
                spans.append(span._replace(bold=True, color=color) if color else span)
            else:
                spans.append(Span(name, *style, True) if name in icons else Span(written, *style))
        style = bool(opened & _BOLD), bool(opened & _ITALIC), colors[-1]
    spans.append(Span(text[done:], *style))
    whole = merged(spans)
    return merged(_with_keywords(whole, words)) if (words := tuple(keywords)) else whole


def unknown_markup(text: str) -> list[str]:
    """What looks like markup, such as `<u>` or `{W/U}`, and would be drawn as typed."""
    if not _SPECIAL.search(text):
        return []
    # Escapes are meant, and whether a {name} is known depends on the card.
    found = _MARKUP_LIKE.findall(plain(parse(PLACEHOLDER.sub("x", text).replace("&lt;", "x"))))
    opened = {mark[1:].partition(" ")[0].rstrip(">") for mark in found}
    return [mark for mark in found if not (mark.startswith("</") and mark[2:-1] in opened)]


def _unescaped(token: re.Match[str]) -> str:
    if token[_BREAK] or token[_TYPED_BREAK]:
        return "\n"
    if token[_ENTITY]:
        import html.entities

        # `unescape` alone would find "&not" in "&nothing;".
        is_known = token[0][1] == "#" or token[0][1:] in html.entities.html5
        return html.unescape(token[0]) if is_known else token[0]
    return token[0].removeprefix("\\")


def find_keywords(text: str, keywords: Iterable[str]) -> list[str]:
    """The keywords that `text` holds as whole words in any letter case, in order, each once."""
    if not (words := tuple(keywords)):
        return []
    known = {word.casefold(): word for word in words}
    found = (known.get(match.casefold()) for match in _keyword_pattern(words).findall(text))
    return list(dict.fromkeys(filter(None, found)))


def is_wide(character: str) -> bool:
    """Whether it belongs to a script that puts no spaces between words, as Chinese does."""
    return unicodedata.east_asian_width(character) in "WF"


def _in_word(character: str) -> bool:
    return character.isalnum() and not is_wide(character)


def _paired(tokens: list[re.Match[str]], text: str) -> set[int]:
    """Where the marks start that have a partner. Bold and italic end with their line."""
    paired: set[int] = set()
    opened: dict[str, int] = {}
    colors: list[int] = []
    for token in tokens:
        mark, at = token[0], token.start()
        if mark == "\n":
            opened.clear()
        elif mark in ("*", "**", "_"):
            # A mark within a word opens nothing, so 2*3*4 and snake_case_name stay as typed.
            before, after = text[at - 1 : at] or " ", text[token.end() : token.end() + 1] or " "
            if mark in opened and not before.isspace() and not (mark == "_" and _in_word(after)):
                start = opened.pop(mark)
                if text[start + 1 : at] not in ("/", "/+", "/-"):
                    paired |= {start, at}
            elif not after.isspace() and not _in_word(before):
                opened[mark] = at
        elif token[_COLOR] and mark[1] != "/":
            if _color(token[_COLOR]):
                colors.append(at)
        elif token[_COLOR] and colors and (mark == "[/]" or _color(token[_COLOR][1:])):
            paired |= {colors.pop(), at}
    return paired


def _color(name: str) -> RGBA | None:
    try:
        return parse_rgba(name)
    except ValueError:
        return None


def merged(spans: Iterable[Span]) -> tuple[Span, ...]:
    """The same text, with neighbours of one style joined."""
    joined: list[Span] = []
    for style, alike in groupby(filter(_TEXT, spans), _STYLE):
        if style[-1]:
            joined += alike
        else:
            joined.append(Span("".join(map(_TEXT, alike)), *style))
    return tuple(joined)


@lru_cache(maxsize=16)
def _keyword_pattern(keywords: tuple[str, ...]) -> re.Pattern[str]:
    choices = (
        re.escape(word) if is_wide(word[0]) else rf"(?<!\w){re.escape(word)}(?!\w)"
        for word in sorted(keywords, key=len, reverse=True)
    )
    return re.compile(f"({'|'.join(choices)})", re.IGNORECASE)


def _with_keywords(spans: Iterable[Span], keywords: tuple[str, ...]) -> Iterator[Span]:
    for span in spans:
        pieces = [span.text] if span.icon else _keyword_pattern(keywords).split(span.text)
        for index, piece in enumerate(pieces):
            yield span._replace(text=piece, bold=span.bold or index % 2 == 1)
