"""Colours as users write them."""

from __future__ import annotations

import difflib
from numbers import Integral

import numpy as np

RGBA = tuple[int, int, int, int]


def parse_rgba(value: object) -> RGBA:
    """A colour from 3 or 4 whole numbers, "#rrggbb", "#rrggbbaa" or a CSS name."""
    if isinstance(value, str):
        from PIL import ImageColor  # here, as a server may never need Pillow

        try:
            channels = list(ImageColor.getrgb(value.strip()))
        except ValueError:
            close = difflib.get_close_matches(value[:40].lower(), ImageColor.colormap, n=1)
            mend = f"did you mean {close[0]!r}?" if close else "use '#rrggbb' or a CSS name"
            raise ValueError(f"unknown colour {value!r}; {mend}") from None
    elif np.iterable(value) and not isinstance(value, bytes | dict | set):
        channels = list(value)
    else:
        channels = []
    if len(channels) not in (3, 4) or not all(map(_is_channel, channels)):
        raise ValueError(
            f"{value!r} is not a colour; use 3 or 4 whole numbers from 0 to 255, "
            "'#rrggbb' or a CSS name"
        )
    red, green, blue, alpha, *_ = (*map(int, channels), 255)
    return red, green, blue, alpha


def _is_channel(value: object) -> bool:
    if type(value) is int:  # many times quicker than asking an abstract class
        return 0 <= value <= 255
    return isinstance(value, Integral) and not isinstance(value, bool) and 0 <= int(value) <= 255
