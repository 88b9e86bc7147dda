"""What a card shows, and the notations that people write it in."""

import re
import unicodedata
from collections.abc import Container, Iterable, Iterator, Mapping
from functools import lru_cache
from numbers import Integral

import attrs

__all__ = ["Face", "as_face", "as_faces", "exact_face", "standard_deck"]

_RANKS = "A23456789TJQK"
_SUITS = "shdc"
_RANK_NAMES = "ace two three four five six seven eight nine ten jack queen king"
_RANK_CODES = {rank.lower(): rank for rank in _RANKS} | {"10": "T", "0": "T"}
_RANK_WORDS = dict(zip(_RANK_NAMES.split(), _RANKS, strict=True))
_RANK_WORDS |= {"deuce": "2", "trey": "3", "knave": "J"}
_SUIT_CODES = dict(zip("shdc♠♥♦♣♤♡♢♧❤", _SUITS * 3 + "h", strict=True))
_SUIT_WORDS = {
    word + plural: word[0] for word in ("spade", "heart", "diamond", "club") for plural in ("", "s")
}
# The block's white joker is the second of a pair whose first is black.
_UNICODE_JOKERS = {"\U0001f0bf": "RJ", "\U0001f0cf": "BJ", "\U0001f0df": "RJ"}
_KNIGHTS = {chr(0x1F0AC + 16 * row) for row in range(4)}

_UNSEEN = re.compile(r"[\s\ufe0e\ufe0f\ufeff\u200b]+|(?<=\w)[-_](?=\w)")
_RANK, _SUIT = "(?:10|[02-9atjqk])", f"[{''.join(_SUIT_CODES)}]"
_RANK_FIRST = re.compile(f"{_RANK}{_SUIT}|[rb]j|[\U0001f0a1-\U0001f0df]")
_EITHER_FIRST = re.compile(f"{_RANK_FIRST.pattern}|{_SUIT}{_RANK}")


@lru_cache(maxsize=1)
def _spellings() -> dict[str, str]:
    """Every notation, in lower case and without spaces, with the face that it means."""
    known = {"joker": "RJ", **_UNICODE_JOKERS}
    for colour, name in (("red", "RJ"), ("black", "BJ")):
        known |= dict.fromkeys((name.lower(), f"{colour}joker", f"joker{colour}"), name)
    for rank_text, rank in (_RANK_CODES | _RANK_WORDS).items():
        for suit_text, suit in (_SUIT_CODES | _SUIT_WORDS).items():
            # A word beside a lone letter is no notation: "kings" and "stwo" name no spade.
            if rank_text in _RANK_WORDS and suit_text in _SUITS:
                continue
            known[rank_text + suit_text] = known[suit_text + rank_text] = rank + suit
            if suit_text not in _SUITS:
                known[f"{rank_text}of{suit_text}"] = rank + suit
    for row, suit in enumerate(_SUITS):
        for column, rank in enumerate("A23456789TJ QK", start=1):
            if rank != " ":
                known[chr(0x1F0A0 + 16 * row + column)] = rank + suit
    return known


def _squeeze(text: str) -> str:
    return _UNSEEN.sub("", unicodedata.normalize("NFKC", text)).lower()


def _playing_card(text: str) -> str | None:
    return _spellings().get(_squeeze(text))


def _canonical(name: object) -> str:
    if isinstance(name, Face):
        return name.name
    if not isinstance(name, str) or not name.strip():
        raise ValueError(
            f"{name!r:.60} is not a face; write a card such as 'Th', or the name of a custom face"
        )
    return _playing_card(name) or unicodedata.normalize("NFC", str(name).strip())


def rank_or_suit(text: str) -> str | None:
    """A rank as its capital or figure, or a suit as its small letter; None if it names neither."""
    return (_RANK_CODES | _RANK_WORDS | _SUIT_CODES | _SUIT_WORDS).get(text.strip().lower())


def _is_suited(name: str) -> bool:
    return len(name) == 2 and name[0] in _RANKS and name[1] in _SUITS


@attrs.frozen(eq=False, repr=False)
class Face:
    """What a card shows: a playing card, a joker, or a game's own picture.

    A face equals its canonical string and hashes as it, so `card.face == "Th"` works.
    """

    name: str = attrs.field(converter=_canonical)
    """`"Th"`, `"As"`, `"RJ"`, `"BJ"`, or the name of a custom face."""

    @classmethod
    def parse(cls, text: str) -> "Face":
        """Read a playing card in any notation: `"Th"`, `"10♥"`, `"ten of hearts"`, `"joker"`.

        Case and spaces are ignored. Anything that is no playing card is a `ValueError`.
        """
        written = text.name if isinstance(text, Face) else text
        if isinstance(written, str):
            if name := _playing_card(written):
                return _face(name)
            if _squeeze(written) in _KNIGHTS:
                raise ValueError(
                    f"{text!r} is a knight, which a 52-card deck lacks; "
                    "the jack comes before it in Unicode and the queen after"
                )
        raise ValueError(
            f"{text!r:.60} is not a playing card; write a rank (A, 2-10, J, Q, K) and a suit "
            "(s, h, d, c), as in 'Th', '10♥' or 'ten of hearts', or 'joker'"
        )

    @property
    def rank(self) -> str | None:
        """`"A"`, `"2"` to `"9"`, `"T"`, `"J"`, `"Q"` or `"K"`; `None` without a suit."""
        return self.name[0] if _is_suited(self.name) else None

    @property
    def suit(self) -> str | None:
        """`"s"`, `"h"`, `"d"` or `"c"`; `None` for jokers and custom faces."""
        return self.name[1] if _is_suited(self.name) else None

    @property
    def number(self) -> int | None:
        """The rank from ace 1 to king 13; `None` for jokers and custom faces."""
        return _RANKS.index(self.name[0]) + 1 if _is_suited(self.name) else None

    @property
    def is_red(self) -> bool:
        """True for hearts, diamonds and the red joker."""
        return self.suit in ("h", "d") or self.name == "RJ"

    @property
    def is_joker(self) -> bool:
        """True for the red and the black joker."""
        return self.name in ("RJ", "BJ")

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"Face({self.name!r})"

    def __format__(self, spec: str) -> str:
        return format(self.name, spec)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Face):
            return self.name == other.name
        return self.name == other if isinstance(other, str) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.name)


@lru_cache(maxsize=16384)
def _face(name: str) -> Face:
    return exact_face(_canonical(name))


@lru_cache(maxsize=16384)
def exact_face(name: str) -> Face:
    """The face of exactly this name, even one such as `"Joker"` that spells a playing card."""
    face = object.__new__(Face)
    object.__setattr__(face, "name", name)
    return face


def plain_spaces(name: str) -> str:
    """A name with plain spaces for its no-break ones, which look the same."""
    return name if name.isascii() else re.sub("[\u00a0\u2007\u202f]", " ", name)


def as_face(face: Face | str | None, exact: Container[str] = ()) -> Face | None:
    """Read one face. A name that is no playing card is a custom face, and `None` stays `None`.

    A name in `exact` is a custom face, whatever it spells.
    """
    if face is None or isinstance(face, Face):
        return face
    if not isinstance(face, str):
        return Face(face)
    if (spaced := plain_spaces(face)) in exact:
        return exact_face(str(spaced))
    return exact_face(str(face)) if face in exact else _face(face)


def as_faces(
    faces: str | Iterable[Face | str | None], exact: Container[str] = ()
) -> list[Face | None]:
    """Read a list of faces, or a string of them: `"As Kd"`, `"As,Kd"` or `"AsKd"`.

    In a string, custom names that hold spaces need commas between the faces.
    """
    if isinstance(faces, Face):
        return [faces]
    if isinstance(faces, str):
        return [as_face(name, exact) for name in _split(faces, exact)]
    if isinstance(faces, bytes | Mapping) or not isinstance(faces, Iterable):
        raise ValueError(
            f"{faces!r:.60} is not a list of faces; write ['As', 'Kd'] or the string 'As Kd'"
        )
    if exact:
        return [as_face(face, exact) for face in faces]
    return [
        _face(face) if type(face) is str else face if type(face) is Face else as_face(face)
        for face in faces
    ]


def standard_deck(jokers: int = 0) -> list[Face]:
    """The 52 cards in order (spades, hearts, diamonds, clubs; ace to king), then any jokers."""
    count: object = jokers
    if not isinstance(count, Integral) or jokers < 0:
        raise ValueError(f"jokers must be a whole number, 0 or more, not {jokers!r}")
    suited = [_face(rank + suit) for suit in _SUITS for rank in _RANKS]
    return suited + [_face(("RJ", "BJ")[i % 2]) for i in range(jokers)]


def _split(text: str, exact: Container[str]) -> Iterator[str]:
    text = text.strip()
    if text in exact:
        yield text
        return
    if text[:1] + text[-1:] == "[]":  # as hand histories write a board
        text = text[1:-1]
    pieces = re.split(r"[,;\n]", text)
    for piece in pieces:
        if name := piece.strip() if piece.strip() in exact else _playing_card(piece):
            yield name
            continue
        names = list(_split_words(piece.split(), exact))
        if len(pieces) > 1 and not all(map(_playing_card, names)):
            yield piece
        else:
            yield from names


def _split_words(words: list[str], exact: Container[str]) -> Iterator[str]:
    at = 0
    while at < len(words):
        for length in (1, 2, 3):  # "Th", "red joker", "ten of hearts"
            phrase = words[at : at + length]
            names: tuple[str, ...] = (" ".join(phrase),)
            if names[0] in exact or (names := _run("".join(phrase), alone=length > 1)):
                break
        else:
            length, names = 1, (words[at],)
        yield from names
        at += length


@lru_cache(maxsize=1024)
def _run(word: str, alone: bool) -> tuple[str, ...]:
    """The playing cards written without a gap in `word`; with `alone`, one at most."""
    if name := _playing_card(word):
        return (name,)
    if alone:
        return ()
    # Suit-first codes spell plain words ("cast", "hack"), which are custom names.
    is_prose = word.isalpha() and (word.islower() or word.istitle())
    squeezed = _squeeze(word)
    codes = (_RANK_FIRST if is_prose else _EITHER_FIRST).findall(squeezed)
    if "".join(codes) != squeezed:
        return ()
    return tuple(_spellings().get(code, code) for code in codes)
