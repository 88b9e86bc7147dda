"""Finds the two jokers and the default back among the files that are no suited card."""

import re
from collections import defaultdict
from pathlib import PurePosixPath

from cardfx.art.loading.naming.file_names import NOISE, words_of

_RED = frozenset({"red", "r", "color", "colour", "colored", "coloured", "rouge", "rot", "rojo"})
_BLACK = frozenset({"black", "b", "bw", "mono", "noir", "schwarz", "negro"})
_COLOURS = {"blue", "navy", "green", "yellow", "purple", "orange", "gray", "grey", "white", "gold"}
_COLOURS |= _RED | _BLACK | {"dark", "light", "default"}
_JOKERS = frozenset({"joker", "jokers", "comodin"})
_BACKS = frozenset({"back", "backs", "backside", "dos", "dorso", "ruckseite", "rueckseite"})
_JOKER_CODE = re.compile(r"[12]j|[jx][12rb]?|[rb]j|jk[12]?|0?[12]z")
_BACK_CODE = re.compile(r"\db|b\d")

ROLE_WORDS = _JOKERS | _BACKS
COLOUR_WORDS = frozenset(_COLOURS)
JOKER_COLOURS = _RED | _BLACK


def _in_folder(file: str, names: frozenset[str]) -> bool:
    words = [word for word in words_of(PurePosixPath(file).parent.name) if word not in NOISE]
    return len(words) == 1 and words[0] in names


def claim_jokers(
    own_words: dict[str, list[str]], in_codes: bool, claims: dict[str, list[str]]
) -> set[str]:
    """Claim the two jokers, and return their files."""
    coloured: dict[str, str] = {}
    plain: dict[str, list[str]] = defaultdict(list)  # by the number in the name, if any
    for file, words in own_words.items():
        code = "".join(words)
        if code in ("rj", "bj") or (in_codes and _JOKER_CODE.fullmatch(code)):
            marks = list(re.sub("[jxkz]", "", code))
        elif _JOKERS.intersection(words) or _in_folder(file, _JOKERS):
            marks = [word for word in words if word not in _JOKERS]
        else:
            continue
        rest = [mark for mark in marks if not mark.isdigit()]
        if marks in (["a"], ["b"]) and len(code) > 2:
            plain[marks[0]].append(file)
        elif rest and (_RED.issuperset(rest) or _BLACK.issuperset(rest)):
            coloured[file] = "RJ" if rest[0] in _RED else "BJ"
        elif not rest:  # "greedy_joker" is a card of the game's own
            plain["".join(marks)].append(file)
    if len(plain) > 4:  # and so is a numbered set of them
        plain = {"": plain[""]} if "" in plain else {}
    for file, name in coloured.items():
        claims[name].append(file)
    used = set(coloured)
    for mark, files in sorted(plain.items()):
        # Decks that number their jokers put the black one first.
        free = [name for name in (("BJ", "RJ") if mark else ("RJ", "BJ")) if name not in claims]
        for name in free if len(plain) == 1 and not coloured else free[:1]:
            claims[name] += files
            used.update(files)
    return used


def find_backs(own_words: dict[str, list[str]], in_codes: bool, is_deck: bool) -> list[str]:
    """The files that are backs, the most plainly named first."""
    backs = []
    for file, words in own_words.items():
        marks = [word for word in words if word not in _BACKS]
        odd = sum(not (word.isdigit() or word in _COLOURS) for word in marks)
        if _in_folder(file, _BACKS) or (in_codes and _BACK_CODE.fullmatch("".join(words))):
            backs.append((0, len(marks), file.count("/"), file))
        # Among a game's own cards, "back_stab" is a face.
        elif len(marks) < len(words) and (is_deck or not odd):
            backs.append((odd, len(marks), file.count("/"), file))
    # An oddly named one is a back only for want of any other.
    return [file for at, (odd, *_, file) in enumerate(sorted(backs)) if not (odd and at)]
