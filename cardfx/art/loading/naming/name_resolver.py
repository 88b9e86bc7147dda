"""Which file is which face, settled for a whole deck at once."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from pathlib import PurePosixPath
from typing import Any

import attrs

from cardfx.art.loading.naming.duplicates import precedence, suit_folders, whole_decks
from cardfx.art.loading.naming.file_names import NOISE, Reading, stem_of, words_of
from cardfx.art.loading.naming.jokers_and_backs import (
    JOKER_COLOURS,
    ROLE_WORDS,
    claim_jokers,
    find_backs,
)
from cardfx.art.loading.naming.mapping import ADVICE, apply_mapping
from cardfx.art.loading.naming.suited_cards import find_suited_cards, plain_twins
from cardfx.entities.face import Face


@attrs.define
class Naming:
    """The outcome: a file for each face, the files passed over and why, and what is at fault."""

    faces: dict[str, str] = attrs.Factory(dict)
    aliases: dict[str, str] = attrs.Factory(dict)
    """Files by their stems, where those are not faces already."""
    backs: list[str] = attrs.Factory(list)
    """The files that are backs."""
    lost: dict[str, str] = attrs.Factory(dict)
    """Files that name a face which another file has, and why."""
    ignored: dict[str, str] = attrs.Factory(dict)
    problems: list[str] = attrs.Factory(list)
    decks: list[str] = attrs.Factory(list)
    """The subfolders that are each a whole deck, when there are several."""
    has_other_suits: bool = False


def name_files(files: Iterable[str], mapping: Mapping[Any, Any] | None = None) -> Naming:
    """Give each file its face. `mapping` settles the ones that it names, and wins."""
    files = sorted(files)
    chosen, left_out = apply_mapping({} if mapping is None else mapping, files)
    taken = {*chosen.values(), *left_out}
    rest = [file for file in files if file not in taken]
    cards = find_suited_cards(rest)
    naming = Naming(problems=list(cards.ambiguities), has_other_suits=cards.has_other_suits)
    naming.ignored = dict.fromkeys(left_out, "the mapping leaves it out")

    claims: dict[str, list[str]] = defaultdict(list)
    twins = plain_twins(cards.readings)
    for file, reading in cards.readings.items():
        if file in twins:
            naming.lost[file] = f"{twins[file]!r} is the illustrated one"
        else:
            claims[reading.face].append(file)
    rest = [file for file in rest if file not in cards.readings]
    suits = suit_folders(rest)
    _claim_others(rest, cards.readings.values(), suits, claims, naming)

    for name in claims.keys() & chosen.keys():
        naming.lost |= dict.fromkeys(claims.pop(name), f"the mapping gives {name!r} another file")
    naming.decks = whole_decks(claims, suits)
    for name, rivals in claims.items():
        ranks = {file: precedence(file, cards.support.get(file, 0)) for file in rivals}
        best = naming.faces[name] = min(rivals, key=ranks.__getitem__)
        tied = [file for file in rivals if ranks[file] == ranks[best]]
        if len(tied) > 1 and not naming.decks:
            naming.problems.append(_clash(name, tied))
        naming.lost |= {file: f"{best!r} is {name!r}" for file in rivals if file not in tied}
    naming.faces |= chosen

    used = set(naming.faces.values())
    naming.ignored = {file: why for file, why in naming.ignored.items() if file not in used}
    naming.lost = {file: why for file, why in sorted(naming.lost.items()) if file not in used}
    naming.aliases = _aliases(naming)
    return naming


def _claim_others(
    files: list[str],
    cards: Collection[Reading],
    suits: Collection[PurePosixPath],
    claims: dict[str, list[str]],
    naming: Naming,
) -> None:
    """Claim the jokers and the default back, and name every other file by its stem."""
    in_codes = any(reading.form[0] == "letter" for reading in cards)
    # Words that the deck puts in all its names, such as its title, mean nothing.
    counts = Counter(word for reading in cards for word in set(reading.extra))
    common = {word for word, count in counts.items() if 2 * count > len(cards)}
    noise = NOISE | (common - JOKER_COLOURS - ROLE_WORDS)
    words = {file: [w for w in words_of(stem_of(file)) if w not in noise] for file in files}
    jokers = claim_jokers(words, in_codes, claims)
    joker_names = claims.keys() & {"RJ", "BJ"}
    for file in files:
        if file not in jokers:
            folder = PurePosixPath(file).parent
            name = Face(f"{folder.name}/" * (folder in suits) + stem_of(file)).name
            if name in joker_names:
                naming.ignored[file] = "a third joker"
            else:
                claims[name].append(file)
    is_deck = len(cards) >= 13 or naming.has_other_suits
    naming.backs = find_backs(words, in_codes, is_deck)
    if naming.backs and "back" not in claims:
        claims["back"].append(naming.backs[0])


def _aliases(naming: Naming) -> dict[str, str]:
    """Name files by their stems, or by their paths where faces share a stem, as "hearts/10"."""
    winners: dict[str, list[str]] = defaultdict(list)
    for file in dict.fromkeys(naming.faces.values()):
        winners[stem_of(file)].append(file)
    aliases: dict[str, str] = {}
    for stem, files in winners.items():
        for file in files:
            name = stem if len(files) == 1 else str(PurePosixPath(file).with_suffix(""))
            aliases.setdefault(name, file)
    for file in sorted(naming.lost, key=lambda file: precedence(file, 0)):
        if stem_of(file) not in winners:
            aliases.setdefault(stem_of(file), file)
    # A stem that spells a playing card is that card, and so is settled already.
    faces = ((Face(name), file) for name, file in aliases.items())
    return {
        face.name: file
        for face, file in faces
        if not (face.name in naming.faces or face.suit or face.is_joker)
    }


def _clash(name: str, files: list[str]) -> str:
    listed = " and ".join(f"{file!r:.200}" for file in files[:4]) + (
        " and more" if len(files) > 4 else ""
    )
    apart = len({PurePosixPath(file).parent for file in files}) > 1
    mend = "load one subfolder" if apart else "remove one"
    return f"{listed} are each the face {name!r:.80}; {mend}, or {ADVICE}"
