"""`ImageWidget`: a picture."""

from __future__ import annotations

from dataclasses import KW_ONLY
from typing import Any

from cardfx.art.images.picture import Picture
from cardfx.common.validation import not_negative
from cardfx.render.ui.primitives import Icon, Primitive
from cardfx.ui import checks
from cardfx.ui.checks import Color, Length
from cardfx.ui.options import option
from cardfx.ui.widgets.widget import COORDINATE, WIDTH, Widget

__all__ = ["ImageWidget"]


class ImageWidget(Widget):
    """A picture about (x, y), painted for the screen's resolution. Made by `image`."""

    picture: Any = option(lambda _, picture: picture)
    """A path, a resource handle, a Pillow image or an `arcade.Texture`. An SVG file stays sharp."""
    x: float = COORDINATE
    y: float = COORDINATE
    _: KW_ONLY
    width: Length = WIDTH
    """In canvas pixels. The picture keeps its shape, and fits inside the sides that are given."""
    height: Length = option(
        checks.optional(not_negative),
        default=None,
        limits=checks.NOT_NEGATIVE,
        read=lambda image: image._settled_size()[1],
    )
    """Likewise. With neither, each of its pixels is one of the canvas."""
    color: Color = option(checks.color, default=(255, 255, 255))
    """Multiplies its colours."""

    def _set_up(self) -> None:
        self._picture = Picture.read(self.picture, "the picture")

    def _assign(self, name: str, value: Any) -> None:
        if name == "picture":
            self._picture, vars(self)[name] = Picture.read(value, "the picture"), value
            self._restyle()
        else:
            super()._assign(name, value)

    def _picture_size(self) -> tuple[float, float]:
        sides, given = self._picture.size, (vars(self)["width"], vars(self)["height"])
        scales = (each / side for each, side in zip(given, sides, strict=True) if each is not None)
        scale = min(scales, default=1.0)
        return sides[0] * scale, sides[1] * scale

    def _measure(self) -> tuple[float, float]:
        width, height = self._picture_size()
        return self._given("width", width), self._given("height", height)

    def _primitives(self) -> list[Primitive]:
        picture, size = self._picture, self._picture_size()
        return [Icon(picture, picture.render, 0, 0, *size, self.color, pixels=picture.size)]
