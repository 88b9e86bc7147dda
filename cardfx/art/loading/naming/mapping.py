"""A user's own pairs of faces and files, which win over what the files' names say."""

import os
import re
import unicodedata
from collections import defaultdict
from collections.abc import Mapping
from pathlib import PurePosixPath
from typing import Any

from cardfx.art.resource_paths import resolve
from cardfx.common.config_files import read_table
from cardfx.common.validation import shown, suggest
from cardfx.entities.face import Face

MappingOrFile = Mapping[Any, Any] | str | os.PathLike[str] | None
ADVICE = "choose with mapping= (on the command line, --mapping FILE)"


def load_mapping(mapping: MappingOrFile) -> Mapping[Any, Any] | None:
    """The pairs themselves, or those in a TOML or JSON file."""
    if isinstance(mapping, str | os.PathLike):
        return read_table(resolve(mapping), _pairs)
    return mapping


def _pairs(table: Mapping[str, Any], prefix: str = "") -> dict[str, Any]:
    pairs: dict[str, Any] = {}
    for key, value in table.items():
        if isinstance(value, Mapping):  # TOML reads an unquoted 001.png as a table
            pairs |= _pairs(value, f"{prefix}{key}.")
        else:
            pairs[prefix + key] = None if value is False else value  # TOML has no null
    return pairs


def apply_mapping(mapping: Mapping[Any, Any], files: list[str]) -> tuple[dict[str, str], set[str]]:
    """The file of each face, from pairs written either way round, and the files left out."""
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
    left_out: set[str] = set()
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
            left_out.add(found[0])
        elif chosen.setdefault(name := Face(face).name, found[0]) != found[0]:
            raise ValueError(
                f"the mapping gives the face {name!r} both {chosen[name]!r} and {found[0]!r}; "
                "keep one"
            )
    return chosen, left_out
