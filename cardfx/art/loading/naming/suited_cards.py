"""Decides which files are cards of the French suits, judging the set as a whole."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from pathlib import PurePosixPath

import attrs

from cardfx.art.loading.naming.file_names import Reading, readings_of, stem_of, suit_of, words_of
from cardfx.art.loading.naming.mapping import ADVICE


@attrs.frozen
class SuitedCards:
    """The files that are French-suited cards, each with the one reading that fits the deck."""

    readings: dict[str, Reading] = attrs.Factory(dict)
    support: dict[str, int] = attrs.Factory(dict)
    """How many faces are named in the same pattern as each file."""
    ambiguities: list[str] = attrs.Factory(list)
    has_other_suits: bool = False
    """Whether it is a tarot, an Italian deck or the like, whose names only look French."""


def find_suited_cards(files: list[str]) -> SuitedCards:
    readings = {file: found for file in files if (found := readings_of(file))}
    # The deck's convention is the pattern that accounts for the most faces.
    patterns: dict[object, set[str]] = defaultdict(set)
    for found in readings.values():
        for reading in found:
            patterns[reading.form, reading.extra].add(reading.face)

    def support(reading: Reading) -> int:
        return len(patterns[reading.form, reading.extra])

    def is_convention(reading: Reading) -> bool:
        faces = patterns[reading.form, reading.extra]
        return (
            not reading.extra
            or (len(faces) >= 4 and len({face[1] for face in faces}) >= 2)
            or (reading.adjacent and len(faces) >= 2 and 2 * len(faces) > len(files))
        )

    ambiguities: dict[str, str] = {}
    cards: dict[str, Reading] = {}
    for file, found in readings.items():
        scores = {r: (r.spelled_out, support(r), r.adjacent) for r in found}
        fitting = sorted(
            (r for r in found if r.spelled_out or is_convention(r)),
            key=scores.__getitem__,
            reverse=True,
        )
        if not fitting:
            continue
        best = cards[file] = fitting[0]
        for other in fitting:
            if other.face != best.face and (other.spelled_out or scores[other] == scores[best]):
                ambiguities[file] = (
                    f"{file!r:.200} may be {best.face!r} or {other.face!r}; rename it, or {ADVICE}"
                )
                break

    # Beside "queen_of_hearts", "queen_of_hearts_revenge" is a card of the game's own.
    regular = {reading.face for reading in cards.values() if is_convention(reading)}
    cards = {f: r for f, r in cards.items() if is_convention(r) or r.face not in regular}

    if _has_fourteen_ranks(cards) or _has_other_suits(cards, files):
        return SuitedCards(has_other_suits=True)
    # Among a game's own titles, a few may hold a rank and a suit by chance.
    if 2 * len(cards) <= len(files) and max(map(support, cards.values()), default=0) < 4:
        cards = {file: reading for file, reading in cards.items() if _is_bare(file, reading)}
    return SuitedCards(
        cards,
        {file: support(reading) for file, reading in cards.items()},
        [text for file, text in ambiguities.items() if file in cards],
    )


def plain_twins(cards: Mapping[str, Reading]) -> dict[str, str]:
    """Each "king_of_hearts" that has an illustrated "king_of_hearts2", with that file."""
    pairs = ((re.sub(r"(?<=[A-Za-z])2(?=\.\w+$)", "", file), file) for file in cards)
    return {
        plain: file
        for plain, file in pairs
        if plain != file and plain in cards and cards[file].spelled_out
    }


def _is_bare(file: str, reading: Reading) -> bool:
    """Whether the name says a rank and a suit, and nothing that a title would."""
    is_joined = reading.adjacent or reading.form[0] == "folder"
    return is_joined and not reading.extra and "the" not in words_of(stem_of(file))


def _has_fourteen_ranks(cards: Mapping[str, Reading]) -> bool:
    """Whether a suit counts from 1 to 14, so that those two are not both the ace."""
    numbers: dict[object, set[int]] = defaultdict(set)
    for file, reading in cards.items():
        if reading.rank_word.isdecimal():
            suit = PurePosixPath(file).parent, reading.form, reading.extra, reading.face[1]
            numbers[suit].add(int(reading.rank_word))
    return any(found >= {1, 11, 12, 13, 14} for found in numbers.values())


def _has_other_suits(cards: Mapping[str, Reading], files: list[str]) -> bool:
    """Whether many files are named as the cards are, but with another word for the suit."""
    if not cards:
        return False
    blanks = {
        blank
        for file, reading in cards.items()
        for word, blank in _blanked(file)
        if suit_of(word) == reading.face[1]
    }
    others = Counter(
        word
        for file in files
        if file not in cards
        for word, blank in _blanked(file)
        if blank in blanks and not suit_of(word)
    )
    french = Counter(reading.face[1] for reading in cards.values())
    count = sum(size >= max(3, max(french.values()) / 2) for size in others.values())
    # All four French suits with a fifth are still French.
    return count >= (4 if len(french) == 4 else 1)


def _blanked(file: str) -> list[tuple[str, tuple[str, ...]]]:
    """Each word of a path, with the path's words once that one is blanked out."""
    path = PurePosixPath(file)
    words = [
        piece
        for part in (*path.parts[-3:-1], path.stem)
        for word in words_of(part)
        for piece in (word if len(word) == 2 and word.isalpha() else [word])  # as in "KC"
    ]
    return [(word, (*words[:at], "", *words[at + 1 :])) for at, word in enumerate(words)]
