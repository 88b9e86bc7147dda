"""The look of a table: its cloth, panels, glows, fonts and the built-in deck's options."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from functools import partial
from importlib import resources
from pathlib import Path
from typing import Any, TypeVar

import attrs

from cardfx.art.nine_slice import ThemePictures, from_folder
from cardfx.art.words import Words
from cardfx.common.colors import RGBA, parse_rgba
from cardfx.common.config_files import load_settings, match_keys, read_table, structure
from cardfx.common.validation import shown

__all__ = ["Theme"]

RGB = tuple[int, int, int]

_T = TypeVar("_T")
_FONT_KEYS = {"font", "title_font"}
_BACKS = ("sunburst", "fans", "lattice")


def parse_rgb(value: object) -> RGB:
    """Three channels from any way of writing an opaque colour, or a `ValueError`."""
    red, green, blue, alpha = parse_rgba(value)
    if alpha != 255:
        raise ValueError(f"{shown(value)} is translucent, but must be opaque; drop the alpha")
    return red, green, blue


def parse_font_families(value: object) -> tuple[str, ...]:
    """A tuple of font families from one name or several, or a `ValueError`."""
    families = (value,) if isinstance(value, str) else value
    if (
        not isinstance(families, Sequence)
        or not families
        or not all(isinstance(family, str) and family.strip() for family in families)
    ):
        raise ValueError(f"{shown(value)} names no font; give a family name, or a list of them")
    return tuple(families)


def _fonts_in(names: object, folder: Path) -> object:
    """A theme's font, or its list of them, with each that is a file in `folder` as its path."""
    if isinstance(names, list):
        return [_fonts_in(name, folder) for name in names]
    return (
        path
        if isinstance(names, str) and os.path.isfile(path := from_folder(names, folder))
        else names
    )


def _back(value: object) -> str:
    if not isinstance(value, str) or value.strip().lower() not in _BACKS:
        raise ValueError(f"unknown pattern {shown(value)}; use one of {', '.join(_BACKS)}")
    return value.strip().lower()


def _flag(value: object) -> bool:
    if not isinstance(value, bool):
        raise ValueError(f"{shown(value)} is not a switch; use true or false")
    return value


def _table(kind: type[_T], value: object) -> _T:
    if isinstance(value, kind):
        return value
    if not isinstance(value, Mapping):
        raise ValueError(f"{shown(value)} is not a table; give a {kind.__name__} or a dict")
    return kind(**match_keys(value, kind))


def _words(value: Words | Mapping[str, str]) -> Words:
    return _table(Words, value)


def _pictures(value: ThemePictures | Mapping[str, Any]) -> ThemePictures:
    return _table(ThemePictures, value)


def _convert(name: str, converter: Any, value: object) -> object:
    try:
        return converter(value)
    except ValueError as error:
        raise ValueError(f"{name}: {error}") from None


def _name_errors(_: type, fields: list[attrs.Attribute[Any]]) -> list[attrs.Attribute[Any]]:
    """Make each converter's errors begin with the name of its field."""
    return [f.evolve(converter=partial(_convert, f.name, f.converter)) for f in fields]


@attrs.frozen(kw_only=True, cache_hash=True, field_transformer=_name_errors)
class Theme:
    """The look of a table. `Theme()` is the built-in "emerald".

    A colour is 3 or 4 whole numbers from 0 to 255, "#rrggbb", "#rrggbbaa" or a CSS name.
    Only `panel` and `panel_border` may be translucent.

    Attributes:
        felt: The cloth, where the light falls on it.
        rail: The table's edge, and the bars round a letterboxed view.
        panel: The fill of hand panels and pile areas.
        panel_border: Their outline.
        accent: Titles, the gilt of widgets, and the seat whose turn it is.
        text: Labels and scores.
        muted_text: Hints.
        glow: The default glow of a card, and of a winning hand.
        drop_glow: A zone that would take the dragged card.
        focus_glow: The card that has the keyboard's focus.
        font: Font families for text; the first one installed is used.
        title_font: Font families for titles.
        back: The pattern on the card back: "sunburst", "fans" or "lattice".
        back_color: The ground of the card back.
        four_color: Blue diamonds and green clubs.
        large_indices: Large-print faces, which can be read on a phone.
        words: What cardfx itself says: a `Words`, or a mapping of those to change.
        pictures: Nine-slice pictures for buttons, panels and bars: a `ThemePictures`, or a mapping.
    """

    felt: RGB = attrs.field(default=(24, 112, 78), converter=parse_rgb)
    rail: RGB = attrs.field(default=(9, 20, 17), converter=parse_rgb)
    panel: RGBA = attrs.field(default=(3, 26, 19, 104), converter=parse_rgba)
    panel_border: RGBA = attrs.field(default=(222, 190, 120, 110), converter=parse_rgba)
    accent: RGB = attrs.field(default=(240, 204, 122), converter=parse_rgb)
    text: RGB = attrs.field(default=(247, 243, 230), converter=parse_rgb)
    muted_text: RGB = attrs.field(default=(184, 212, 196), converter=parse_rgb)
    glow: RGB = attrs.field(default=(255, 204, 84), converter=parse_rgb)
    drop_glow: RGB = attrs.field(default=(132, 240, 190), converter=parse_rgb)
    focus_glow: RGB = attrs.field(default=(128, 200, 255), converter=parse_rgb)
    font: tuple[str, ...] = attrs.field(default=("Liberation Sans",), converter=parse_font_families)
    title_font: tuple[str, ...] = attrs.field(
        default=("Liberation Serif",), converter=parse_font_families
    )
    back: str = attrs.field(default="sunburst", converter=_back)
    back_color: RGB = attrs.field(default=(128, 22, 40), converter=parse_rgb)
    four_color: bool = attrs.field(default=False, converter=_flag)
    large_indices: bool = attrs.field(default=False, converter=_flag)
    words: Words = attrs.field(factory=Words, converter=_words)
    pictures: ThemePictures = attrs.field(factory=ThemePictures, converter=_pictures)

    @staticmethod
    def names() -> tuple[str, ...]:
        """The names of the built-in themes, for `load`."""
        files = (resources.files("cardfx.resources") / "themes").iterdir()
        return tuple(sorted(Path(f.name).stem for f in files if f.name.endswith(".toml")))

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Theme:
        """Read a TOML or JSON file, or the built-in theme of that name.

        What a file leaves out keeps its default.
        """
        if isinstance(path, str):
            name, names = path.strip().lower(), cls.names()
            if name in names:
                built_in = resources.files("cardfx.resources") / "themes" / f"{name}.toml"
                with resources.as_file(built_in) as file:
                    return load_settings(file, cls)
            if not set(path) & set("./\\") and not os.path.exists(path):
                raise ValueError(
                    f"unknown theme {path!r}; use one of {', '.join(names)}, "
                    "or the path of a TOML or JSON file"
                )

        def build(table: dict[str, Any]) -> Theme:
            table, folder = match_keys(table, cls), Path(path).expanduser().absolute().parent
            paths = {"pictures": from_folder(table.get("pictures", {}), folder)}
            paths |= {key: _fonts_in(table[key], folder) for key in table.keys() & _FONT_KEYS}
            return structure(table | paths, cls)

        return read_table(path, build)
