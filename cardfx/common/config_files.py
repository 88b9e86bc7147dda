"""Timing and theme files, read the same however an editor saved them."""

import difflib
import json
import math
import os
import re
import tomllib
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from numbers import Real
from pathlib import Path
from typing import Any, TypeVar

import attrs

from cardfx.common.text_files import decode, strict_json

__all__ = ["MissingFileError", "load_settings", "match_keys", "parse_duration", "structure"]

FORMAT_VERSION = 1
MAX_BYTES = 1 << 20
BARE_LIMIT = 20  # a bare number this large was almost surely meant as milliseconds

_T = TypeVar("_T")
_DURATION = re.compile(r"([-+]?(?:\d+[.,]?\d*|[.,]\d+)(?:e[-+]?\d{1,3})?)\s*([a-z]*)", re.ASCII)
_PER_SECOND = dict.fromkeys(("s", "sec", "secs", "second", "seconds"), 1)
_PER_SECOND |= dict.fromkeys(("ms", "msec", "msecs", "millisecond", "milliseconds"), 1000)
# tomllib spends quadratic memory on the parts of a dotted key.
_DEEP_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){32}""")


class MissingFileError(ValueError, FileNotFoundError):
    """A path that leads nowhere; it can be caught as either of its bases."""


def parse_duration(value: object, name: str = "duration") -> float:
    """Seconds from `0.32`, `"0.32s"`, `"0,32 s"` or `"320 ms"`. Errors call the value `name`."""
    mend = 'write seconds or give a unit, as in 0.32 or "320ms"'
    unit = ""
    if isinstance(value, str):
        text = unicodedata.normalize("NFKC", value).strip().lower().replace("−", "-")
        found = _DURATION.fullmatch(text) if len(text) < 64 else None
        if not found or (found[2] and found[2] not in _PER_SECOND):
            raise ValueError(f"{name} is {value!r:.60}, which is not a duration; {mend}")
        number, unit = found.groups()
        per_second = _PER_SECOND.get(unit, 1)
        if per_second > 1 and re.fullmatch(r"\+?[1-9]\d{0,2}[.,]\d{3}", number):
            whole = re.sub("[.,]", "", number)
            raise ValueError(
                f"{name} is {value!r}, where the mark may be for thousands or decimals; "
                f'write "{whole}ms", or seconds'
            )
        # Moving the point in the text makes "320ms" the very float that 0.32 is.
        digits, _, power = number.replace(",", ".").partition("e")
        seconds = float(f"{digits}e{int(power or 0) - (3 if per_second > 1 else 0)}")
    elif isinstance(value, Real) and not isinstance(value, bool):
        try:
            seconds = float(value)
        except OverflowError:
            seconds = math.inf
    else:
        raise ValueError(f"{name} is {value!r:.60}, which is not a duration; {mend}")
    if not math.isfinite(seconds) or seconds < 0:
        raise ValueError(f"{name} is {seconds:g} s, but a duration must be finite and 0 or more")
    if not unit and seconds >= BARE_LIMIT:
        raise ValueError(
            f"{name} is {seconds:g}, and a bare number is in seconds; "
            f'write "{seconds:g}ms", or "{seconds:g}s" if that long is meant'
        )
    return seconds + 0.0  # no negative zero


def _plain(key: str) -> str:
    return re.sub(r"[\s_-]+", "", unicodedata.normalize("NFKC", key)).casefold()


def _keys(cls: type) -> dict[str, "attrs.Attribute[Any]"]:
    return {field.alias: field for field in attrs.fields(cls) if field.init}


def _is_table(field: "attrs.Attribute[Any]") -> bool:
    return isinstance(field.type, type) and attrs.has(field.type)


def _unknown(key: object, cls: type, table: str) -> ValueError:
    prefix = f"{table}." if table else ""
    fields = _keys(cls)
    known = {_plain(name): prefix + name for name in fields}
    for name, field in fields.items():  # a key written above its table's heading
        for inner in _keys(field.type) if field.type and _is_table(field) else ():
            known.setdefault(_plain(inner), f"{prefix}{name}.{inner}")
    near = difflib.get_close_matches(_plain(str(key)[:60]), known, n=1)
    mend = f"did you mean {known[near[0]]!r}?" if near else f"the keys are {', '.join(fields)}"
    return ValueError(f"unknown key {prefix + str(key)[:60]!r}; {mend}")


def match_keys(values: Mapping[Any, Any], cls: type, table: str = "") -> dict[str, Any]:
    """Respell the keys of `values` as the attrs class `cls` has them.

    `deck_lift`, `deckLift` and `DECK-LIFT` are one key, and `"card.flip"` is `flip` in `card`.
    `table` is where the keys stand, for errors.
    """
    fields = _keys(cls)
    names = {_plain(name): name for name in fields}
    matched: dict[str, Any] = {}
    written: dict[str, str] = {}
    dotted: list[tuple[str, str, Any]] = []
    for key, value in values.items():
        head, dot, rest = str(key).partition(".")
        name = names.get(_plain(head))
        if name is None or (dot and not _is_table(fields[name])):
            raise _unknown(key, cls, table)
        if dot:
            dotted.append((name, rest, value))
        elif name in matched:
            where = f" in [{table}]" if table else ""
            raise ValueError(f"{written[name]!r} and {key!r}{where} are the same key; keep one")
        else:
            matched[name], written[name] = value, key
    for name, rest, value in dotted:
        inner = matched.get(name, {})
        if not isinstance(inner, Mapping) or rest in inner:
            raise ValueError(f"{f'{name}.{rest}'!r:.80} is set twice; keep one")
        matched[name] = {**inner, rest: value}
    return matched


def structure(values: Mapping[Any, Any], cls: type[_T], table: str = "") -> _T:
    """Build the attrs class `cls` from loosely spelled keys; its own converters come first."""
    # Imported here so that a game with no settings file never pays for it.
    import cattrs

    converter = cattrs.Converter(prefer_attrib_converters=True, detailed_validation=False)
    # cattrs would make "no" True and 3 "3"; such values go to the class's validators as written.
    for plain in (bool, int, float, str):
        converter.register_structure_hook(plain, lambda value, _: value)
    hook = cattrs.gen.make_dict_structure_fn(cls, converter, _cattrs_use_alias=True)
    return hook(match_keys(values, cls, table), cls)


def load_settings(path: str | os.PathLike[str], cls: type[_T], *, skip: Iterable[str] = ()) -> _T:
    """Read a TOML or JSON file into the attrs class `cls`. What it leaves out keeps its default.

    Top-level keys in `skip` are passed over. Every fault is a `ValueError` that names the file.
    """
    return read_table(path, lambda table: structure(table, cls), skip=skip)


def read_table(
    path: str | os.PathLike[str], build: Callable[[dict[str, Any]], _T], *, skip: Iterable[str] = ()
) -> _T:
    """What `build` makes of the keys in a TOML or JSON file. Its errors name the file too."""
    if not isinstance(path, str | os.PathLike):
        raise ValueError(f"{path!r:.60} is not a path; give the name of a TOML or JSON file")
    file = Path(os.path.expanduser(path))
    try:
        with file.open("rb") as stream:
            data = stream.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise ValueError("it is over the limit of 1 MiB; is it the right file?")
        return build(_body(_parse(decode(data), file.suffix.lower()), skip))
    except OSError as error:
        if isinstance(error, FileNotFoundError) and not file.exists():
            raise MissingFileError(f"{file}: there is no such file; check the path") from None
        cause = "it is a folder" if file.is_dir() else error.strerror or error
        raise ValueError(f"{file}: {cause}; give a readable TOML or JSON file") from None
    except RecursionError:
        raise ValueError(f"{file}: it is nested too deeply; settings are tables of keys") from None
    except (ValueError, TypeError, OverflowError) as error:
        raise ValueError(f"{file}: {error}") from None


def _no_twins(pairs: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    table: dict[str, Any] = {}
    for key, value in pairs:
        if key in table:
            raise ValueError(f"{key!r:.60} is set twice; keep one")
        table[key] = value
    return table


def _number(text: str) -> float | int:
    """Some writers put 255.0 for 255."""
    number = float(text)
    return int(number) if number.is_integer() and abs(number) < 1e15 else number


def _parse(text: str, suffix: str) -> object:
    # Copying from a web page brings odd spaces along.
    text = re.sub("[\u00a0\u2007\u202f]", " ", text)
    try:
        if text.lstrip().startswith(("{", "//", "/*")) or suffix in (".json", ".jsonc"):
            text = strict_json(text)
            return json.loads(text, object_pairs_hook=_no_twins, parse_float=_number)
        if _DEEP_KEY.search(text):
            raise RecursionError
        return tomllib.loads(text, parse_float=_number)
    except json.JSONDecodeError as error:
        raise _syntax("JSON", error, text) from None
    except tomllib.TOMLDecodeError as error:
        raise _syntax("TOML", error, text) from None


def _syntax(language: str, error: ValueError, text: str) -> ValueError:
    if not text.strip():
        return ValueError("it is empty; write {} to keep every default")
    lines = text.split("\n")
    number = re.search(r"line (\d+),? column", str(error))
    line = lines[int(number[1]) - 1 if number else -1].strip()
    if re.search("[“”„‘’]", line):
        mend = "use straight quotes"
    elif re.search("overwrite|twice", str(error)):
        mend = "set each key and table once"
    elif bare := re.fullmatch(r"""[\w."-]+ *[=:] *([^\s"'\[{][^"]*?),?""", line[:200]):
        mend = f'if the value is text or has a unit, quote it: "{bare[1]}"'
    else:
        mend = "check the quotes, commas and brackets there"
    place = f" in {line[:60]!r}" if line else ""
    return ValueError(f"it is not valid {language}: {error}{place}; {mend}")


def _body(document: object, skip: Iterable[str]) -> dict[str, Any]:
    """The settings in a parsed file, once its format version is checked."""
    if not isinstance(document, dict):
        raise ValueError("it must hold one table of keys, not a list or a lone value")
    body = {}
    for key, value in document.items():
        if key in ("$schema", *skip):  # the first is for editors
            continue
        if _plain(key) != "version":
            body[key] = value
        elif not re.fullmatch(r"[1-9]\d{0,8}(\.0)?", str(value)):
            raise ValueError(f"version is {value!r:.60}; write version = {FORMAT_VERSION}")
        elif float(value) > FORMAT_VERSION:
            raise ValueError(
                f"it is in format version {value}, and this cardfx reads version "
                f"{FORMAT_VERSION}; upgrade cardfx"
            )
    return body
