"""A theme's own pictures for buttons, panels and bars."""

from __future__ import annotations

import functools
import os
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

import attrs

from cardfx.art.resource_paths import resolve
from cardfx.common.config_files import match_keys
from cardfx.common.validation import not_negative, positive, shown

if TYPE_CHECKING:
    from cardfx.art.images.picture import Picture

__all__ = ["NineSlice", "ThemePictures"]


def _border(border: Any) -> tuple[float, ...] | None:
    if border is None:
        return None
    sides = tuple(border) if isinstance(border, list | tuple) else (border,) * 4
    if len(sides) != 4:
        raise ValueError(f"border is a number or (left, right, bottom, top), not {shown(border)}")
    return tuple(not_negative("border", side) for side in sides)


def _scale(scale: float) -> float:
    return positive("scale", scale)


def _file(file: str | os.PathLike[str]) -> str:
    return str(resolve(file))


@attrs.frozen(slots=False)
class NineSlice:
    """A picture whose corners keep their size, while its edges and its middle stretch.

    Attributes:
        file: A path or a resource handle. In a theme's file, a path starts from that file's folder.
        border: How many of its pixels the corners take: one number, or (left, right, bottom, top).
            By default, a third of its shorter side.
        scale: Canvas pixels to one of its own; 0.5 for a picture drawn at twice the size.
    """

    file: str = attrs.field(converter=_file)
    border: Any = attrs.field(default=None, converter=_border)
    scale: float = attrs.field(default=1.0, converter=_scale)

    def __attrs_post_init__(self) -> None:
        (width, height), (left, right, bottom, top) = self._picture.size, self._sides
        if left + right >= width or bottom + top >= height:
            raise ValueError(f"{self.file}: its border leaves no middle in {width}×{height} pixels")

    @functools.cached_property
    def _picture(self) -> Picture:
        from cardfx.art.images.picture import Picture  # a server may never need Pillow

        return Picture.read(self.file, self.file)

    @property
    def _sides(self) -> tuple[float, ...]:
        return self.border or (min(self._picture.size) // 3,) * 4

    def __getstate__(self) -> dict[str, Any]:
        return attrs.asdict(self)


def parts_of(nine: NineSlice) -> tuple[Picture, tuple[float, ...]]:
    """Its picture, and its four borders in that picture's pixels."""
    return nine._picture, nine._sides  # noqa: SLF001


def _nine_slice(value: Any, field: attrs.Attribute[Any]) -> NineSlice | None:
    try:
        if isinstance(value, Mapping):
            return NineSlice(**{"file": "", **match_keys(value, NineSlice)})
        return value if value is None or isinstance(value, NineSlice) else NineSlice(value)
    except ValueError as error:
        raise ValueError(f"{field.name}: {error}") from None


def _converted(_: type, fields: list[attrs.Attribute[Any]]) -> list[attrs.Attribute[Any]]:
    return [f.evolve(converter=functools.partial(_nine_slice, field=f)) for f in fields]


@attrs.frozen(kw_only=True, field_transformer=_converted)
class ThemePictures:
    """A theme's ``[pictures]`` table. Each is a path, a `NineSlice`, or a table of its arguments.

    Attributes:
        button: Every button, and every choice. A button's own `color` tints it.
        primary_button: In place of `button`, for a primary one.
        button_hover: Under the mouse or the focus. Without it, `button` is brightened.
        button_pressed: While it is held down. Without it, `button` is darkened.
        panel: Panels, and so dialogs and tooltips. A panel's own `color` tints it.
        bar: The track of a bar or a slider.
        bar_fill: Its filled part, which the bar's `color` tints; so draw it in white or grey.
    """

    button: NineSlice | None = None
    primary_button: NineSlice | None = None
    button_hover: NineSlice | None = None
    button_pressed: NineSlice | None = None
    panel: NineSlice | None = None
    bar: NineSlice | None = None
    bar_fill: NineSlice | None = None


def from_folder(pictures: Any, folder: Path) -> Any:
    """A ``[pictures]`` table as it was read, with its relative paths starting from `folder`."""
    if isinstance(pictures, Mapping):
        return {key: from_folder(value, folder) for key, value in pictures.items()}
    if isinstance(pictures, str) and pictures.strip() and not pictures.startswith((":", "~")):
        return str(folder / pictures.replace("\\", "/"))
    return pictures
