"""Chooses among several files for one face, and notices a folder that holds several decks."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from pathlib import PurePosixPath

from cardfx.art.loading.naming.file_names import NOISE, rank_of, stem_of, suit_of, words_of
from cardfx.art.loading.naming.jokers_and_backs import ROLE_WORDS

# Lossless first, and SVG last, so that the choice is the same with or without its extra.
_FORMAT_ORDER = {".png": 0, ".webp": 1, ".svg": 3, ".svgz": 4}
_WHOLE = 0.75  # of all the faces


def precedence(file: str, support: int) -> tuple[int, ...]:
    """Lowest for the file nearest the top, in the commonest pattern, with the shortest name."""
    path = PurePosixPath(file)
    length = len(path.stem.replace("10", "T"))
    return len(path.parts), -support, length, _FORMAT_ORDER.get(path.suffix.lower(), 2)


def suit_folders(files: Collection[str]) -> set[PurePosixPath]:
    """Folders such as "cups" and "swords", whose files are named by rank alone and so clash."""
    stems: dict[PurePosixPath, set[str]] = defaultdict(set)
    for file in files:
        stems[PurePosixPath(file).parent].add(stem_of(file))
    ranked = {
        folder: names
        for folder, names in stems.items()
        if folder.name and len(names) <= 16 and 2 * sum(map(_is_rank, names)) >= len(names)
    }
    owners: dict[tuple[PurePosixPath, str], set[PurePosixPath]] = defaultdict(set)
    for folder, names in ranked.items():
        for name in names:
            owners[folder.parent, name].add(folder)
    return {folder for shared in owners.values() if len(shared) > 1 for folder in shared}


def _is_rank(stem: str) -> bool:
    return all(word.isdecimal() or rank_of(word) or word in NOISE for word in words_of(stem))


def whole_decks(claims: Mapping[str, list[str]], suits: Collection[PurePosixPath]) -> list[str]:
    """The folders that each hold nearly every face, if there is no choosing among them."""
    held: dict[PurePosixPath, dict[str, PurePosixPath]] = defaultdict(dict)
    # Faces that only one file claims, such as screenshots, say nothing about where decks are.
    contested = {name: files for name, files in claims.items() if len(files) > 1}
    if 2 * len(contested) <= len(claims) and len(contested) < 32:
        return []
    sizes = Counter(PurePosixPath(file).parent for files in contested.values() for file in files)
    parts = {
        folder
        for folder, size in sizes.items()
        if folder in suits or (size < _WHOLE * len(contested) and _is_part_of_deck(folder.name))
    }
    for name, files in contested.items():
        for path in map(PurePosixPath, files):
            held[path.parent.parent if path.parent in parts else path.parent].setdefault(name, path)
    whole = [folder for folder in sorted(held) if len(held[folder]) >= _WHOLE * len(contested)]
    whole = [folder for folder in whole if set(folder.parents).isdisjoint(whole)]
    # One deck exported as "png" and "svg" has the same names, and no format twice.
    formats = {held[folder][min(held[folder])].suffix.lower() for folder in whole}
    stems = [{path.stem for path in held[folder].values()} for folder in whole]
    if len(formats) == len(whole) and all(2 * len(each & stems[0]) > len(each) for each in stems):
        return []
    return [folder.as_posix() for folder in whole]


def _is_part_of_deck(folder: str) -> bool:
    """Whether a folder is named for a suit, a rank, the jokers or the backs."""
    words = [word for word in words_of(folder) if word not in NOISE]
    if len(words) != 1:
        return False
    is_rank = len(words[0]) > 2 and words[0].isalpha() and rank_of(words[0].removesuffix("s"))
    return bool(suit_of(words[0]) or is_rank or words[0] in ROLE_WORDS)
