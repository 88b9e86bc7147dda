"""Which file is which face, settled for a whole deck at once."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from pathlib import PurePosixPath
from typing import Any

import attrs

from cardfx.art.loading.file_names import NOISE, Reading, readings_of, words_of
from cardfx.common.validation import shown, suggest
from cardfx.entities.face import Face

_RED = frozenset({"red", "r", "color", "colour", "colored", "coloured", "rouge", "rot", "rojo"})
_BLACK = frozenset({"black", "b", "bw", "mono", "noir", "schwarz", "negro"})
_COLOURS = {"blue", "navy", "green", "yellow", "purple", "orange", "gray", "grey", "white", "gold"}
_COLOURS |= _RED | _BLACK | {"dark", "light", "default"}
_JOKERS = frozenset({"joker", "jokers", "comodin"})
_BACKS = frozenset({"back", "backs", "backside", "dos", "dorso", "ruckseite", "rueckseite"})
_JOKER_CODE = re.compile(r"[12]j|[jx][12rb]?|[rb]j|jk[12]?")
_BACK_CODE = re.compile(r"\db|b\d")


@attrs.define
class Naming:
    """The outcome: a file for each face, the files passed over and why, and what is at fault."""

    faces: dict[str, str] = attrs.Factory(dict)
    ignored: dict[str, str] = attrs.Factory(dict)
    problems: list[str] = attrs.Factory(list)


def name_files(files: Iterable[str], mapping: Mapping[Any, Any] | None = None) -> Naming:
    """Give each file its face. `mapping` settles the ones that it names, and wins."""
    naming = Naming()
    files = list(files)
    chosen = _read_mapping({} if mapping is None else mapping, files, naming)
    taken = {*chosen.values(), *naming.ignored}
    rest = [file for file in files if file not in taken]

    claims: dict[str, list[str]] = defaultdict(list)
    cards, house_words = _settle_cards(rest, naming)
    for file, reading in cards.items():
        claims[reading.face].append(file)
    rest = [file for file in rest if file not in cards and file not in naming.ignored]
    in_codes = any(reading.form[0] == "letter" for reading in cards.values())
    own_words = {
        file: [word for word in words_of(_stem(file)) if word not in NOISE | house_words]
        for file in rest
    }
    jokers = _settle_jokers(own_words, in_codes, claims)
    for file in rest:
        if file not in jokers:
            face = Face(_stem(file))
            if face.is_joker and face.name in claims:
                naming.ignored[file] = "a third joker"
            else:
                claims[face.name].append(file)
    if "back" not in claims and (back := _default_back(own_words, in_codes, len(cards) >= 13)):
        claims["back"].append(back)

    for name, rivals in claims.items():
        if name in chosen:
            naming.ignored |= dict.fromkeys(rivals, f"the mapping gives {name!r} another file")
            continue
        naming.faces[name] = rivals[0]
        if len(rivals) > 1:
            naming.problems.append(_clash(name, rivals))
    naming.faces |= chosen
    used = set(naming.faces.values())
    naming.ignored = {file: why for file, why in naming.ignored.items() if file not in used}
    return naming


def _stem(file: str) -> str:
    path = PurePosixPath(file)
    return path.stem.strip() or path.name


def _clash(name: str, files: list[str]) -> str:
    listed = " and ".join(map(repr, files[:4])) + (" and more" if len(files) > 4 else "")
    apart = len({PurePosixPath(file).parent for file in files}) > 1
    mend = "load one subfolder" if apart else "remove one"
    return f"{listed} are each the face {name!r}; {mend}, or choose with mapping="


def _read_mapping(mapping: Mapping[Any, Any], files: list[str], naming: Naming) -> dict[str, str]:
    """Faces and their files, from pairs written either way round."""
    if not isinstance(mapping, Mapping):
        raise ValueError(f"mapping must be a dict of faces and files, not {shown(mapping)}")
    # The whole path is the surest match, then the file's name, then either without its extension.
    indexes: list[dict[str, list[str]]] = [defaultdict(list) for _ in range(4)]
    for file in files if mapping else ():
        path = PurePosixPath(file)
        for index, key in zip(
            indexes, (file, path.name, file.removesuffix(path.suffix), path.stem), strict=True
        ):
            index[key].append(file)

    def find(side: object) -> tuple[int, list[str]]:
        text = unicodedata.normalize("NFC", str(side)).replace("\\", "/").removeprefix("./")
        return next(((n, i[text]) for n, i in enumerate(indexes) if text in i), (4, []))

    chosen: dict[str, str] = {}
    for key, value in mapping.items():
        (by_value, values), (by_key, keys) = find(value), find(key)
        is_reversed = value is None or by_key // 2 < by_value // 2
        if not is_reversed and by_value > 1 and re.search(r"\.[A-Za-z]{3,4}$", str(key)):
            is_reversed = True  # a mistyped file, before a face that happens to be a stem
        elif by_value == 4 and re.search(r"\.[A-Za-z]{3,4}$", str(value)):
            is_reversed = False
        face, written, found = (value, key, keys) if is_reversed else (key, value, values)
        if not found:
            hint = suggest(str(written), files)
            raise ValueError(f"the mapping names {shown(str(written))}, which is not there{hint}")
        if len(found) > 1:
            raise ValueError(
                f"the mapping names {shown(str(written))}, which may be {found[0]!r} or "
                f"{found[1]!r}; give its whole path within the deck"
            )
        if face is None:
            naming.ignored[found[0]] = "the mapping leaves it out"
        elif chosen.setdefault(name := Face(face).name, found[0]) != found[0]:
            raise ValueError(
                f"the mapping gives the face {name!r} both {chosen[name]!r} and {found[0]!r}; "
                "keep one"
            )
    return chosen


def _settle_cards(files: list[str], naming: Naming) -> tuple[dict[str, Reading], frozenset[str]]:
    """The files that are suited cards, and the words that the deck puts in all their names."""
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
                naming.problems.append(
                    f"{file!r} may be {best.face!r} or {other.face!r}; "
                    "rename it, or choose with mapping="
                )
                break

    # Beside "queen_of_hearts", "queen_of_hearts_revenge" is a card of the game's own.
    regular = {reading.face for reading in cards.values() if is_convention(reading)}
    cards = {f: r for f, r in cards.items() if is_convention(r) or r.face not in regular}

    for file in list(cards):  # "king_of_hearts2" is the illustrated "king_of_hearts"
        plain = re.sub(r"(?<=[A-Za-z])2(?=\.\w+$)", "", file)
        if plain != file and file in cards and plain in cards and cards[file].spelled_out:
            naming.ignored[plain] = f"{file!r} is the illustrated one"
            del cards[plain]

    counts = Counter(word for reading in cards.values() for word in set(reading.extra))
    house = {word for word, count in counts.items() if 2 * count > len(cards)}
    return cards, frozenset(house - _RED - _BLACK - _JOKERS - _BACKS)


def _in_folder(file: str, names: frozenset[str]) -> bool:
    words = [word for word in words_of(PurePosixPath(file).parent.name) if word not in NOISE]
    return len(words) == 1 and words[0] in names


def _settle_jokers(
    own_words: dict[str, list[str]], in_codes: bool, claims: dict[str, list[str]]
) -> set[str]:
    """Claim the two jokers, and return their files."""
    coloured: dict[str, str] = {}
    plain: dict[str, list[str]] = defaultdict(list)  # by the number in the name, if any
    for file, words in own_words.items():
        code = "".join(words)
        if code in ("rj", "bj") or (in_codes and _JOKER_CODE.fullmatch(code)):
            marks = list(re.sub("[jxk]", "", code))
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


def _default_back(own_words: dict[str, list[str]], in_codes: bool, is_deck: bool) -> str | None:
    """The most plainly named back."""
    backs = []
    for file, words in own_words.items():
        marks = [word for word in words if word not in _BACKS]
        odd = sum(not (word.isdigit() or word in _COLOURS) for word in marks)
        if _in_folder(file, _BACKS) or (in_codes and _BACK_CODE.fullmatch("".join(words))):
            backs.append((0, len(marks), file))
        # Among a game's own cards, "back_stab" is a face.
        elif len(marks) < len(words) and (is_deck or not odd):
            backs.append((odd, len(marks), file))
    return min(backs)[2] if backs else None
