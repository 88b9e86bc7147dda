"""`TextBuffer`: a line of text with a caret and a selection, and the keys that edit it."""

from __future__ import annotations

import re
import unicodedata
from bisect import bisect_left, bisect_right
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from cardfx.input.control import Clipboard
    from cardfx.input.key_codes import Key

_BREAKS = re.compile("\r\n|[\t-\r\x85\u2028\u2029]")
# Control codes, lone surrogates, byte order marks, and marks that reverse the text after them.
_UNPRINTABLE = re.compile("[\0-\x1f\x7f-\x9f\ud800-\udfff\ufeff\u202a-\u202e\u2066-\u2069]")
_JOINERS = re.compile("[\u200d\U0001f3fb-\U0001f3ff]")
_FLAG_LETTER = re.compile("[\U0001f1e6-\U0001f1ff]")


def one_line(text: str) -> str:
    """Printable text: line breaks and tabs become spaces, and control codes go."""
    return _UNPRINTABLE.sub("", _BREAKS.sub(" ", text))


def caret_stops(text: str) -> list[int]:
    """Where a caret may rest: never before an accent, nor inside a joined emoji or a flag."""
    if text.isascii():
        return list(range(len(text) + 1))
    stops = [0]
    for index, character in enumerate(text[1:], 1):
        before = text[index - 1]
        is_flag = (
            index - stops[-1] == 1 and _FLAG_LETTER.match(before) and _FLAG_LETTER.match(character)
        )
        is_joined = before == "\u200d" or _JOINERS.match(character)
        if not (is_flag or is_joined or unicodedata.category(character)[0] == "M"):
            stops.append(index)
    return [*stops, len(text)]


class TextBuffer:
    """The selection lies between `anchor` and `caret`, which are indices into `text`."""

    def __init__(self, text: str, max_length: int) -> None:
        self.max_length = max_length
        self.reset(text)

    def reset(self, text: str) -> None:
        self.text, self.stops = text, caret_stops(text)
        self.caret = self.anchor = len(text)

    @property
    def selection(self) -> tuple[int, int]:
        return min(self.caret, self.anchor), max(self.caret, self.anchor)

    def move_to(self, index: int, *, select: bool = False) -> None:
        self.caret = index
        self.anchor = self.anchor if select else index

    def select_all(self) -> None:
        self.anchor, self.caret = 0, len(self.text)

    def select_word(self) -> None:
        """The word, or the run of spaces, at the caret."""
        for word in re.finditer(r"\S+|\s+", self.text):
            self.anchor, end = word.span()
            if end > self.caret or end == len(self.text):
                self.caret = end
                return

    def insert(self, typed: str) -> None:
        """Put in place of the selection as much of some text as there is room for."""
        start, end = self.selection
        room = self.max_length - len(self.text) + end - start
        typed = one_line(typed)[: room + 64]
        stops = caret_stops(typed)
        if typed := typed[: stops[bisect_right(stops, room) - 1]]:
            self._replace(typed)

    def press(self, key: Key, clipboard: Clipboard) -> bool:
        """Act on a key that moves the caret or edits, and say whether it was one."""
        name, (start, end) = key.name.removeprefix("num_"), self.selection
        if name in ("left", "right"):
            way = 1 if name == "right" else -1
            collapses = start < end and not (key.shift or key.ctrl)
            goal = (start, end)[way > 0] if collapses else self._next_stop(way, key)
            self.move_to(goal, select=key.shift)
        elif name in ("home", "end"):
            self.move_to(len(self.text) * (name == "end"), select=key.shift)
        elif name in ("backspace", "delete"):
            if start == end:
                self.move_to(self._next_stop(1 if name == "delete" else -1, key), select=True)
            self._replace("")
        elif not key.ctrl or key.alt or name not in ("a", "c", "x", "v"):
            return False  # on many keyboards, Ctrl with Alt types a letter
        elif name == "a":
            self.select_all()
        elif name == "v":
            self.insert(clipboard.read().strip("\r\n"))
        elif start < end:
            clipboard.write(self.text[start:end])
            if name == "x":
                self._replace("")
        return True

    def _next_stop(self, way: int, key: Key) -> int:
        """One character on from the caret, or with Ctrl or Alt, to the far end of a word."""
        stops = self.stops
        if key.ctrl or key.alt:
            edges = (word.span()[way > 0] for word in re.finditer(r"\S+", self.text))
            stops = [0, *edges, len(self.text)]
        if way > 0:
            return stops[min(bisect_right(stops, self.caret), len(stops) - 1)]
        return stops[max(bisect_left(stops, self.caret) - 1, 0)]

    def _replace(self, typed: str) -> None:
        start, end = self.selection
        self.reset(self.text[:start] + typed + self.text[end:])
        self.move_to(self.stops[bisect_left(self.stops, start + len(typed))])
