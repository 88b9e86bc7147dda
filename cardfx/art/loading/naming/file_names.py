"""Every way in which one file's path could name a playing card."""

import re
import unicodedata
from collections.abc import Iterator
from pathlib import PurePosixPath

import attrs

from cardfx.entities.face import Face


def _table(**spellings: str) -> dict[str, str]:
    return {word: key.lstrip("_") for key, words in spellings.items() for word in words.split()}


# English, French, German and Spanish, without accents.
_SUIT_WORDS = _table(
    s="spade spades pikes pique piques pik picas ♠ ♤",
    h="heart hearts coeur coeurs herz corazones ♥ ♡ ❤",
    d="diamond diamonds tiles carreau carreaux karo diamantes ♦ ♢",
    c="club clubs clover clovers trefle trefles kreuz treboles ♣ ♧",
)
_RANK_WORDS = _table(
    A="ace as ass",
    _2="two deuce",
    _3="three trey",
    _4="four",
    _5="five",
    _6="six",
    _7="seven",
    _8="eight",
    _9="nine",
    T="ten",
    J="jack knave valet bube jota",
    Q="queen dame reina",
    K="king roi konig koenig rey",
)
_RANK_CODES = {letter.lower(): letter for letter in "ATJQK"} | {"one": "A", "0": "T"}
_RANK_CODES |= {
    f"{n:0{width}}": r for n, r in enumerate("A23456789TJQKA", 1) for width in (1, 2, 3)
}
_JOINERS = frozenset({"of", "de"})
NOISE = _JOINERS | {"card", "cards", "playing", "the", "copy", "front", "face", "img", "suit"}

_GLUED = "|".join(
    sorted(
        {*_SUIT_WORDS, *_RANK_WORDS, "of", "card", "playing", "joker", "back", "red", "black"}
        - {"as", "ass"},
        key=lambda word: (-len(word), word),
    )
)
_GLUED_WORD = re.compile(f"([atjqk]?)((?:{_GLUED})+)([atjqk]?)")
_GLUED_PART = re.compile(_GLUED)
# Thumbnails and exports: "540px-", ".svg" before ".png", "@2x", "_500x726".
_DECORATION = re.compile(r"^\d+px-|\.svg$|@\d(\.\d)?x|(?<!\d)\d{2,4}x\d{2,4}(?!\d)", re.IGNORECASE)
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})|(?<=[A-Z])(?=Of)")


@attrs.frozen
class Reading:
    """One way to see a playing card in a path."""

    face: str
    form: tuple[str, int]
    """How the suit is written, and where the rank stands from it. A deck keeps to one."""
    extra: tuple[str, ...]
    """The other words of the name."""
    spelled_out: bool = False
    """Whether it says so in words that can mean nothing else, as "ace of spades" does."""
    adjacent: bool = True
    """Whether nothing but "of" stands between the rank and the suit."""
    rank_word: str = ""
    """The rank as it is written."""


def stem_of(file: str) -> str:
    path = PurePosixPath(file)
    return path.stem.strip() or path.name


def suit_of(word: str) -> str | None:
    """The French suit that a word or a letter names."""
    return word if word in ("s", "h", "d", "c") else _SUIT_WORDS.get(word)


def rank_of(word: str) -> str | None:
    """The French rank that a word, a letter or a number names."""
    return _RANK_WORDS.get(word) or _RANK_CODES.get(word)


def words_of(text: str) -> list[str]:
    """The words, numbers and suit symbols of a name, in lower case and without accents."""
    text = unicodedata.normalize("NFKD", _DECORATION.sub(" ", text[:200])).replace("œ", "oe")
    text = _HUMP.sub(" ", "".join(c for c in text if not unicodedata.combining(c))).lower()
    words: list[str] = []
    for word in re.findall(r"[^\W\d_]+|\d+|[♠-♧❤]", text):
        if word not in NOISE and len(word) < 32 and (glued := _GLUED_WORD.fullmatch(word)):
            parts = _GLUED_PART.findall(glued[2])
            # A lone letter is a rank only beside a suit: "heartsk", but not "tace".
            if "".join(parts) == glued[2] and (word == glued[2] or _SUIT_WORDS.keys() & parts):
                words += filter(None, (glued[1], *parts, glued[3]))
                continue
        words.append(word)
    return words


def readings_of(name: str) -> list[Reading]:
    """The cards that the path could name: by its stem if that can, else with its folders."""
    path = PurePosixPath(name)
    words = words_of(path.stem)
    found = list(_in_words(words)) or list(_in_codes(words)) or list(_in_folders(path, words))
    if not found and (face := Face(path.stem.strip() or path.name)).suit:
        return [Reading(face.name, ("symbol", 0), (), spelled_out=True)]
    return found


def _extra(words: list[str], *used: int) -> tuple[str, ...]:
    return tuple(
        word
        for at, word in enumerate(words)
        if at not in used and word not in NOISE and not word.isdigit()
    )


def _in_words(words: list[str]) -> Iterator[Reading]:
    for suit_at, suit in enumerate(map(_SUIT_WORDS.get, words)):
        for rank_at, rank in enumerate(map(rank_of, words)) if suit else ():
            if not (rank and suit):
                continue
            between = words[min(rank_at, suit_at) + 1 : max(rank_at, suit_at)]
            adjacent = _JOINERS.issuperset(between)
            is_word = words[rank_at] in _RANK_WORDS and words[rank_at] != "as"
            yield Reading(
                rank + suit,
                ("word", rank_at - suit_at),
                _extra(words, rank_at, suit_at),
                spelled_out=adjacent and (rank_at < suit_at if between else is_word),
                adjacent=adjacent,
                rank_word=words[rank_at],
            )


def _in_codes(words: list[str]) -> Iterator[Reading]:
    for at, word in enumerate(words):
        pairs = [(word[0], word[1], (at, at))] if len(word) == 2 else []
        pairs += [(word, after, (at, at + 1)) for after in words[at + 1 : at + 2]]
        for first, second, used in pairs:
            for rank_text, suit, side in ((first, second, -1), (second, first, 1)):
                if suit in ("s", "h", "d", "c") and (rank := rank_of(rank_text)):
                    yield Reading(
                        rank + suit, ("letter", side), _extra(words, *used), rank_word=rank_text
                    )


def _in_folders(path: PurePosixPath, words: list[str]) -> Iterator[Reading]:
    for folder in map(words_of, reversed(path.parts[:-1])):
        suits = {_SUIT_WORDS[word] for word in folder if word in _SUIT_WORDS}
        bare = [word for word in folder if word not in NOISE]
        if bare in (["s"], ["h"], ["d"], ["c"]):
            suits = set(bare)
        if len(suits) == 1:
            suit = suits.pop()
            for at, rank in enumerate(map(rank_of, words)):
                if rank:
                    # "King of Hearts deck/2.png" is no suit's folder.
                    extra = _extra(words, at) + tuple(
                        word for word in _extra(bare) if word not in _SUIT_WORDS and word != suit
                    )
                    is_word = words[at] in _RANK_WORDS and not extra
                    yield Reading(rank + suit, ("folder", at), extra, is_word, False, words[at])
            return
        if len(bare) == 1 and (rank := rank_of(bare[0]) or rank_of(bare[0].removesuffix("s"))):
            for at, word in enumerate(words):
                if letter := suit_of(word):
                    yield Reading(rank + letter, ("rank folder", at), _extra(words, at))
            return
