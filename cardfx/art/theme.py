"""The look of a table: its cloth, panels, glows, fonts and the built-in deck's options."""

from __future__ import annotations

import difflib
import os
from collections.abc import Iterable, Sequence
from importlib import resources
from numbers import Integral
from pathlib import Path

import attrs
from PIL import ImageColor

from cardfx.motion.settings import load_settings

__all__ = ["Theme"]

RGB = tuple[int, int, int]
RGBA = tuple[int, int, int, int]

BACKS = ("sunburst", "fans", "lattice")


def _channels(name: str, value: object) -> tuple[int, ...]:
    if isinstance(value, str):
        try:
            channels = list(ImageColor.getrgb(value.strip()))
        except ValueError:
            close = difflib.get_close_matches(value[:40].lower(), ImageColor.colormap, n=1)
            mend = f"did you mean {close[0]!r}?" if close else "use '#rrggbb' or a CSS name"
            raise ValueError(f"{name}: unknown colour {value!r}; {mend}") from None
    elif isinstance(value, Iterable) and not isinstance(value, bytes | dict | set):
        channels = list(value)
    else:
        channels = []
    if len(channels) not in (3, 4) or not all(
        isinstance(c, Integral) and not isinstance(c, bool) and 0 <= int(c) <= 255 for c in channels
    ):
        raise ValueError(
            f"{name}: {value!r} is not a colour; use 3 or 4 whole numbers from 0 to 255, "
            "'#rrggbb' or a CSS name"
        )
    return tuple(int(c) for c in channels)


def _rgba(name: str, value: object) -> RGBA:
    red, green, blue, alpha, *_ = (*_channels(name, value), 255)
    return red, green, blue, alpha


def _rgb(name: str, value: object) -> RGB:
    red, green, blue, alpha = _rgba(name, value)
    if alpha != 255:
        raise ValueError(f"{name}: {value!r} is translucent, but must be opaque; drop the alpha")
    return red, green, blue


def _families(name: str, value: object) -> tuple[str, ...]:
    families = (value,) if isinstance(value, str) else value
    if (
        not isinstance(families, Sequence)
        or not families
        or not all(isinstance(family, str) and family.strip() for family in families)
    ):
        raise ValueError(f"{name}: {value!r} names no font; give a family name, or a list of them")
    return tuple(families)


def _back(value: object) -> str:
    if not isinstance(value, str) or value.strip().lower() not in BACKS:
        raise ValueError(f"back: unknown pattern {value!r}; use one of {', '.join(BACKS)}")
    return value.strip().lower()


def _flag(name: str, value: object) -> bool:
    if not isinstance(value, bool):
        raise ValueError(f"{name}: {value!r} is not a switch; use true or false")
    return value


@attrs.frozen(kw_only=True)
class Theme:
    """The look of a table. `Theme()` is the built-in "emerald".

    A colour is 3 or 4 whole numbers from 0 to 255, "#rrggbb", "#rrggbbaa" or a CSS name.
    Only `panel` and `panel_border` may be translucent.

    Attributes:
        felt: The cloth, where the light falls on it.
        rail: The table's edge, and the bars round a letterboxed view.
        panel: The fill of hand panels and pile areas.
        panel_border: Their outline.
        accent: Titles, and the seat whose turn it is.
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
        large_indices: Larger corner indices, for small cards and tight fans.
    """

    felt: RGB = attrs.field(default=(24, 112, 78), converter=lambda v: _rgb("felt", v))
    rail: RGB = attrs.field(default=(9, 20, 17), converter=lambda v: _rgb("rail", v))
    panel: RGBA = attrs.field(default=(3, 26, 19, 104), converter=lambda v: _rgba("panel", v))
    panel_border: RGBA = attrs.field(
        default=(222, 190, 120, 110), converter=lambda v: _rgba("panel_border", v)
    )
    accent: RGB = attrs.field(default=(240, 204, 122), converter=lambda v: _rgb("accent", v))
    text: RGB = attrs.field(default=(247, 243, 230), converter=lambda v: _rgb("text", v))
    muted_text: RGB = attrs.field(
        default=(184, 212, 196), converter=lambda v: _rgb("muted_text", v)
    )
    glow: RGB = attrs.field(default=(255, 204, 84), converter=lambda v: _rgb("glow", v))
    drop_glow: RGB = attrs.field(default=(132, 240, 190), converter=lambda v: _rgb("drop_glow", v))
    focus_glow: RGB = attrs.field(
        default=(128, 200, 255), converter=lambda v: _rgb("focus_glow", v)
    )
    font: tuple[str, ...] = attrs.field(
        default=("Liberation Sans",), converter=lambda v: _families("font", v)
    )
    title_font: tuple[str, ...] = attrs.field(
        default=("Liberation Serif",), converter=lambda v: _families("title_font", v)
    )
    back: str = attrs.field(default="sunburst", converter=_back)
    back_color: RGB = attrs.field(default=(128, 22, 40), converter=lambda v: _rgb("back_color", v))
    four_color: bool = attrs.field(default=False, converter=lambda v: _flag("four_color", v))
    large_indices: bool = attrs.field(default=False, converter=lambda v: _flag("large_indices", v))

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
        return load_settings(path, cls)
