"""The layers of a template. They only describe; `face_painter` paints them."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Self

import attrs
from PIL import Image

from cardfx.art.text.rich_text import RGBA, field_name, quoted_names
from cardfx.art.theme import parse_font_families
from cardfx.common.colors import parse_rgba
from cardfx.common.validation import finite, not_negative, one_of, pair, positive, shown

__all__ = ["ColorBox", "ImageBox", "Stat", "TemplateLayer", "TextBox"]

Fields = Mapping[str, Any]
Box = tuple[float, float, float, float]
PaintFunction = Callable[[Fields, tuple[int, int]], Image.Image | None]
Condition = str | Callable[[Fields], object]
Color = str | Sequence[int]


def _box(box: Sequence[float] | None) -> Box | None:
    if box is None:
        return None
    if not isinstance(box, Sequence) or len(box) != 4:
        raise ValueError(f"box is (left, top, width, height), not {shown(box)}")
    left, top = finite("a box's left", box[0]), finite("a box's top", box[1])
    return left, top, positive("a box's width", box[2]), positive("a box's height", box[3])


def _point(at: Sequence[float]) -> tuple[float, float]:
    x, y = pair("at", "(x, y) from the card's top left", at)
    return finite("at's x", x), finite("at's y", y)


def _field(name: str) -> str:
    if not isinstance(name, str) or not field_name(name):
        raise ValueError(f"{shown(name)} is not the name of a field; write one such as 'health'")
    return field_name(name.strip("{}"))


def _optional_field(name: str | None) -> str | None:
    return None if name is None else _field(name)


def _condition(when: Condition | None) -> Condition | None:
    if when is not None and not isinstance(when, str) and not callable(when):
        raise ValueError(f"when is a field's name or a function of the fields, not {shown(when)}")
    return _field(when) if isinstance(when, str) else when


def _color(color: Color) -> RGBA | str:
    """A colour, or a `"{field}"` that holds one."""
    return color if isinstance(color, str) and "{" in color else parse_rgba(color)


def _font(font: str | Sequence[str] | None) -> tuple[str, ...] | None:
    return None if font is None else parse_font_families(font)


def _picture(
    picture: str | os.PathLike[str] | Image.Image | PaintFunction,
) -> str | Image.Image | PaintFunction:
    if isinstance(picture, str | os.PathLike):
        return os.fspath(picture)
    if not isinstance(picture, Image.Image) and not callable(picture):
        raise ValueError(
            f"picture is a path, a Pillow image or a function that paints one, not {shown(picture)}"
        )
    return picture


def _one_of(*choices: str) -> Callable[[Any, Any, Any], object]:
    return lambda _, attribute, value: one_of(attribute.name, value, choices)


def _is_text(_: object, attribute: Any, value: Any) -> None:
    if not isinstance(value, str) and value is not attribute.default:
        raise ValueError(f"{attribute.name} must be a string, not {shown(value)}")


def _is_finite(_: object, attribute: Any, value: Any) -> None:
    finite(attribute.name, value)


def _is_positive(_: object, attribute: Any, value: Any) -> None:
    positive(attribute.name, value)


def _is_not_negative(_: object, attribute: Any, value: Any) -> None:
    not_negative(attribute.name, value)


@attrs.frozen(kw_only=True, eq=False)
class TemplateLayer:
    """What every layer of a template takes.

    A `box` is `(left, top, width, height)` in the template's `size`, and the whole card by
    default; its `angle` turns it about its middle, in degrees clockwise. A colour may be
    `"{field}"`, to take it from each row.

    Attributes:
        when: Shows the layer only if this field is neither empty nor false, or if this function
            of the card's fields is true.
        name: Lets a finish use the layer as its mask.
    """

    when: Condition | None = attrs.field(default=None, converter=_condition)
    name: str | None = attrs.field(default=None, validator=_is_text)

    def replace(self, **changes: Any) -> Self:
        """A copy with some options changed, as in `layer.replace(color="gold")`."""
        options = attrs.fields_dict(type(self))
        for name in changes:
            one_of(f"option of {type(self).__name__}", name, options)
        return attrs.evolve(self, **changes)


@attrs.frozen(eq=False)
class ImageBox(TemplateLayer):
    """A picture in a box.

    Attributes:
        picture: A path from the list's folder, such as `"art/{art}.png"`; a row in which
            that field is empty shows nothing. Or a Pillow image, or a function
            `paint(fields, (width, height))` that returns one for the box's size in pixels,
            or `None`.
        fit: `"cover"` crops it to fill the box, `"contain"` shows it whole, and `"stretch"`
            distorts it.
        radius: Rounds the box's corners.
    """

    picture: str | Image.Image | PaintFunction = attrs.field(converter=_picture)
    box: Box | None = attrs.field(default=None, converter=_box)
    fit: str = attrs.field(
        default="cover", kw_only=True, validator=_one_of("cover", "contain", "stretch")
    )
    radius: float = attrs.field(default=0.0, kw_only=True, validator=_is_not_negative)
    angle: float = attrs.field(default=0.0, kw_only=True, validator=_is_finite)


@attrs.frozen(eq=False)
class ColorBox(TemplateLayer):
    """A box of one colour, with corners rounded by `radius` and an `outline` within its edge."""

    box: Box | None = attrs.field(default=None, converter=_box)
    color: RGBA | str = attrs.field(default="white", converter=_color)
    radius: float = attrs.field(default=0.0, kw_only=True, validator=_is_not_negative)
    outline: float = attrs.field(default=0.0, kw_only=True, validator=_is_not_negative)
    outline_color: RGBA | str = attrs.field(default="black", kw_only=True, converter=_color)
    angle: float = attrs.field(default=0.0, kw_only=True, validator=_is_finite)


@attrs.frozen(eq=False)
class TextBox(TemplateLayer):
    """Rich text that wraps, and shrinks until it fits its box.

    Attributes:
        text: Each `{field}` in it is replaced by that field.
        size: The largest size of type, in the template's units.
        font: A family, a font's file or a list of them; the template's by default.
        align: `"left"`, `"center"` or `"right"`.
        valign: `"top"`, `"center"` or `"bottom"`.
        footnote: Smaller italic text under it, such as `"{flavor}"`, shown if there is room.
    """

    text: str = attrs.field(validator=_is_text)
    box: Box | None = attrs.field(default=None, converter=_box)
    size: float = attrs.field(default=14.0, kw_only=True, validator=_is_positive)
    color: RGBA | str = attrs.field(default="black", kw_only=True, converter=_color)
    font: tuple[str, ...] | None = attrs.field(default=None, kw_only=True, converter=_font)
    bold: bool = attrs.field(default=False, kw_only=True, converter=bool)
    italic: bool = attrs.field(default=False, kw_only=True, converter=bool)
    align: str = attrs.field(
        default="center", kw_only=True, validator=_one_of("left", "center", "right")
    )
    valign: str = attrs.field(
        default="center", kw_only=True, validator=_one_of("top", "center", "bottom")
    )
    outline: float = attrs.field(default=0.0, kw_only=True, validator=_is_not_negative)
    outline_color: RGBA | str = attrs.field(default="black", kw_only=True, converter=_color)
    footnote: str = attrs.field(default="", kw_only=True, validator=_is_text)
    angle: float = attrs.field(default=0.0, kw_only=True, validator=_is_finite)


@attrs.frozen(eq=False)
class Stat(TemplateLayer):
    """A number that changes in play, such as health. It is hidden while its field is `None`.

    It is red below the value that its row prints, and green above it.

    Attributes:
        at: Its middle, as `(x, y)` from the card's top left.
        icon: The name of an icon to show behind it.
        size: The size of its digits, in the template's units. The icon is 1.7 times that.
        hide_zero: Hides it, and its icon, at 0.
        against: A field to compare it with instead, such as `"max_health"`.
        low_is_good: Swaps red and green, as suits a cost.
    """

    field: str = attrs.field(converter=_field)
    at: tuple[float, float] = attrs.field(converter=_point)
    icon: str | None = attrs.field(default=None, kw_only=True, converter=_optional_field)
    size: float = attrs.field(default=18.0, kw_only=True, validator=_is_positive)
    color: RGBA | str = attrs.field(default="white", kw_only=True, converter=_color)
    font: tuple[str, ...] | None = attrs.field(default=None, kw_only=True, converter=_font)
    hide_zero: bool = attrs.field(default=False, kw_only=True, converter=bool)
    against: str | None = attrs.field(default=None, kw_only=True, converter=_optional_field)
    low_is_good: bool = attrs.field(default=False, kw_only=True, converter=bool)


def quoted_by(layer: TemplateLayer, *, text: bool = True) -> list[str]:
    """Each `{name}` in a layer's path and colours and, with `text`, in its text."""
    patterns = [getattr(layer, name, None) for name in ("color", "outline_color")]
    if isinstance(layer, TextBox) and text:
        patterns += layer.text, layer.footnote
    elif isinstance(layer, ImageBox) and isinstance(layer.picture, str):
        patterns.append(layer.picture.replace("\\", "/"))
    return [name for each in patterns if isinstance(each, str) for name in quoted_names(each)]


def needed_by(layer: TemplateLayer) -> list[str]:
    """Each field or icon that a layer names."""
    names = quoted_by(layer) + ([layer.when] if isinstance(layer.when, str) else [])
    return names + (
        [*filter(None, (layer.field, layer.against))] if isinstance(layer, Stat) else []
    )
