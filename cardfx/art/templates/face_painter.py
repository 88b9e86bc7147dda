"""Paints a template's layers for one card's fields."""

from __future__ import annotations

import math
import re
from collections.abc import Container, Hashable, Iterable, Iterator
from functools import lru_cache
from numbers import Real
from typing import Literal, NamedTuple

import attrs
import numpy as np
from PIL import Image, ImageChops

from cardfx.art.images.decoding import to_rgba
from cardfx.art.images.image_file import FileSource
from cardfx.art.images.source import MemorySource, Size, Source
from cardfx.art.loading.card_list_pictures import PictureFinder
from cardfx.art.relief import Relief
from cardfx.art.templates.layers import (
    Box,
    ColorBox,
    Fields,
    ImageBox,
    Stat,
    TemplateLayer,
    TextBox,
)
from cardfx.art.templates.template import Template
from cardfx.art.text import fonts, painting, text_layout
from cardfx.art.text.icons import Icons
from cardfx.art.text.rich_text import PLACEHOLDER, RGBA, Span, field_name, field_text, parse
from cardfx.art.text.text_layout import TextLayout
from cardfx.art.time_slicing import checkpoint
from cardfx.common.colors import parse_rgba
from cardfx.common.validation import shown, suggest

StatsShown = Literal["all", "icons", "none"]
Zoom = tuple[float, float]
"""Pixels to a unit of the template, across and down."""

WORSE, BETTER = (255, 112, 96, 255), (110, 245, 100, 255)
_STAT_OUTLINE = (22, 12, 18, 255)
_LONGEST_SYMBOL = 3  # characters in a stat that is no number, such as "X+1"
_LEADING = 1.14
# Sizes of type, as shares of the card's height.
_LEGIBLE, _SMALLEST = 7.0 / 196, 4.0 / 196
_ALIGNS = {"left": 0.0, "top": 0.0, "center": 0.5, "right": 1.0, "bottom": 1.0}


class StatLabel(NamedTuple):
    """A stat's bold digits, whose middle is `x` and `y` from the card's centre, with y up."""

    text: str
    x: float
    y: float
    size: float
    font: tuple[str, ...]
    color: RGBA
    outline: float
    outline_color: RGBA


class _PlacedText(NamedTuple):
    """A block of text, and where its top left corner lies in the template."""

    layout: TextLayout
    left: float
    top: float
    opacity: float = 1.0


@attrs.frozen
class FacePainter:
    """One card: its template, its `fields` now, and those `printed` in its row."""

    template: Template
    icons: Icons
    pictures: PictureFinder
    fields: Fields
    printed: Fields

    def layers(self) -> list[TemplateLayer]:
        """The layers that show."""
        return [layer for layer in self.template.layers if self._shows(layer)]

    def paint(self, size: Size, stats: StatsShown = "all") -> Image.Image:
        image = Image.new("RGBA", size)
        for layer in self.layers():
            self._paint_layer(image, self._zoom(size), layer, stats)
        return image

    def mask(self, name: str, size: Size) -> Image.Image:
        """Where the layers of that name are seen, less what covers them."""
        mask = Image.new("L", size)
        for layer in self.layers():
            alone = Image.new("RGBA", size)
            self._paint_layer(alone, self._zoom(size), layer, "icons")
            mask.paste(255 * (layer.name == name), mask=alone.getchannel("A"))
        return mask

    def picture_key(self, stat_fields: Container[str]) -> Hashable:
        """Equal for two states of a card if only their stats' digits differ."""
        parts: list[Hashable] = []
        for layer in (layers := self.layers()):
            if isinstance(layer, TextBox):
                parts += self.spans(layer.text), self.spans(layer.footnote)
            if isinstance(layer, TextBox | ColorBox):
                parts += self._color(layer.color), self._color(layer.outline_color)
            elif isinstance(layer, ImageBox) and isinstance(layer.picture, str):
                parts.append(self.picture_path(layer))
        if any(isinstance(layer, ImageBox) and callable(layer.picture) for layer in layers):
            parts += (repr(item) for item in self.fields.items() if item[0] not in stat_fields)
        return (*layers, *parts)

    def stat_label(self, stat: Stat) -> StatLabel:
        value = self.fields[stat.field]
        usual = self.fields.get(stat.against) if stat.against else self.printed.get(stat.field)
        color = self._color(stat.color)
        if isinstance(value, Real) and isinstance(usual, Real) and value != usual:
            color = WORSE if (value < usual) != stat.low_is_good else BETTER
        text = field_text(value)[:12]
        size = stat.size * min(1.0, 1.5 / len(text) ** 0.75)  # more digits stay on their icon
        width, height = self.template.size
        x, y = stat.at[0] - width / 2, height / 2 - stat.at[1]
        font = stat.font or self.template.font
        return StatLabel(text, x, y, size, font, color, size / 14, _STAT_OUTLINE)

    def spans(self, pattern: str) -> tuple[Span, ...]:
        """A layer's text, with its fields put in and the whole read as rich text."""
        text = self._filled(pattern)
        return parse(text, icons=self.icons, fields=self.fields, keywords=self.template.keywords)

    def picture_path(self, layer: ImageBox) -> str | None:
        """The file that it shows; `None` if it shows no file, or needs a field that is empty."""
        if not isinstance(layer.picture, str):
            return None
        empty = any(self.fields.get(name) is None for name in quoted_names(layer.picture))
        return None if empty else self._filled(layer.picture.replace("\\", "/"))

    def errors(self) -> Iterator[str]:
        """What would stop it from being painted. It is quick, as it sets no text."""
        for layer in self.template.layers:
            is_file = isinstance(layer, ImageBox) and isinstance(layer.picture, str)
            colors = [getattr(layer, name, None) for name in ("color", "outline_color")]
            patterns = [color for color in colors if isinstance(color, str)]
            if (is_file or patterns) and self._shows(layer):
                try:
                    if isinstance(layer, ImageBox) and (path := self.picture_path(layer)):
                        self.pictures.picture(path)
                    for pattern in patterns:
                        self._color(pattern)
                except ValueError as error:
                    yield str(error)

    def flaws(self) -> Iterator[str]:
        """What would be painted, but not as it was meant."""
        for layer in self.layers():
            if isinstance(layer, Stat):
                value = self.fields[layer.field]
                if not isinstance(value, Real) and len(field_text(value)) > _LONGEST_SYMBOL:
                    yield f"{layer.field} is {shown(value)}; write a number, or a sign such as X"
            if not isinstance(layer, TextBox):
                continue
            for pattern in (layer.text, layer.footnote):
                for name in quoted_names(self._filled(pattern)):
                    if name not in self.fields and name not in self.icons:
                        known = [*self.icons.names, *self.fields]
                        yield f"{{{name}}} is no icon or field{suggest(name, known)}"
            if not (spans := self.spans(layer.text)):
                continue
            layout, least = self._placed(layer)[0].layout, _LEGIBLE * self.template.size[1]
            start = shown("".join(span.text for span in spans)[:24] + "…")
            lacking = (
                fonts.lacks(run.text, run.font, run.bold) for run in layout.runs if not run.icon
            )
            if characters := "".join(dict.fromkeys("".join(lacking))):
                yield f"no installed font has {shown(characters)}; install or name one that does"
            if layout.cut:
                yield f"the text {start} does not fit, and is cut short; shorten it"
            elif layout.size < min(least, 0.75 * layer.size):
                yield f"the text {start} shrank to {layout.size / layer.size:.0%}; shorten it"

    def _shows(self, layer: TemplateLayer) -> bool:
        if isinstance(layer, Stat):
            value = self.fields.get(layer.field)
            if value is None or value == "" or (layer.hide_zero and value == 0):
                return False
        if isinstance(layer.when, str):
            return self.fields.get(layer.when) is not None
        return layer.when is None or bool(layer.when(self.fields))

    def _filled(self, pattern: str) -> str:
        def value(found: re.Match[str]) -> str:
            name = field_name(found[1] or "")
            return field_text(self.fields[name]) if name in self.fields else found[0]

        return PLACEHOLDER.sub(value, pattern)

    def _color(self, color: RGBA | str) -> RGBA:
        if not isinstance(color, str):
            return color
        return parse_rgba(written) if (written := self._filled(color)) else (0, 0, 0, 0)

    def _box(self, layer: ImageBox | ColorBox | TextBox) -> Box:
        return layer.box or (0, 0, *self.template.size)

    def _zoom(self, size: Size) -> Zoom:
        return size[0] / self.template.size[0], size[1] / self.template.size[1]

    def _paint_layer(
        self, image: Image.Image, zoom: Zoom, layer: TemplateLayer, stats: StatsShown
    ) -> None:
        checkpoint()
        across, down = zoom
        if isinstance(layer, ImageBox | ColorBox | TextBox) and layer.angle % 360:
            self._paint_turned(image, zoom, layer)
        elif isinstance(layer, ImageBox | ColorBox):
            left, top, width, height = self._box(layer)
            x, y = round(left * across), round(top * down)
            size = round((left + width) * across) - x, round((top + height) * down) - y
            if min(size) > 0 and (picture := self._box_picture(layer, size, down)):
                image.alpha_composite(picture, (x, y))
        elif isinstance(layer, TextBox):
            *ink, alpha = self._color(layer.color)
            for layout, left, top, opacity in self._placed(layer):
                color = ink[0], ink[1], ink[2], round(alpha * opacity)
                edge = layer.outline, self._color(layer.outline_color)
                self._paint_text(image, zoom, layout, left, top, color, *edge)
        elif isinstance(layer, Stat) and stats != "none":
            x_at, y_at = layer.at
            if layer.icon:
                side = max(1, round(1.7 * layer.size * min(across, down)))
                corner = round(x_at * across - side / 2), round(y_at * down - side / 2)
                image.alpha_composite(self.icons.image(layer.icon, side), corner)
            if stats == "all":
                label = self.stat_label(layer)
                layout = text_layout.typeset(label.text, label.font, label.size, bold=True)
                left, top = x_at - layout.width / 2, y_at - layout.height / 2
                edge = label.outline, label.outline_color
                self._paint_text(image, zoom, layout, left, top, label.color, *edge)

    def _paint_turned(
        self, image: Image.Image, zoom: Zoom, layer: ImageBox | ColorBox | TextBox
    ) -> None:
        """Paint it upright on a sheet of its own, where the card's edges cut nothing off."""
        (across, down), (left, top, width, height) = zoom, self._box(layer)
        margin = 2 / min(zoom) + (
            layer.size / 2 + layer.outline if isinstance(layer, TextBox) else 0
        )
        size = math.ceil(width + 2 * margin), math.ceil(height + 2 * margin)
        sheet = Image.new("RGBA", (math.ceil(size[0] * across), math.ceil(size[1] * down)))
        box = (size[0] - width) / 2, (size[1] - height) / 2, width, height
        self._paint_layer(sheet, zoom, attrs.evolve(layer, box=box, angle=0), "all")
        pivot = size[0] * across / 2, size[1] * down / 2
        middle = (left + width / 2) * across, (top + height / 2) * down
        cos, sin = math.cos(math.radians(layer.angle)), math.sin(math.radians(layer.angle))
        x = pivot[0] - middle[0] * cos - middle[1] * sin
        y = pivot[1] + middle[0] * sin - middle[1] * cos
        to_sheet = cos, sin, x, -sin, cos, y
        image.alpha_composite(
            sheet.transform(image.size, Image.Transform.AFFINE, to_sheet, Image.Resampling.BICUBIC)
        )

    def _paint_text(
        self,
        image: Image.Image,
        zoom: Zoom,
        layout: TextLayout,
        left: float,
        top: float,
        color: RGBA,
        outline: float,
        outline_color: RGBA,
    ) -> None:
        (across, down), least = zoom, min(zoom)
        picture, x, y = painting.paint(
            layout, least, color, icons=self.icons, outline=outline, outline_color=outline_color
        )
        # Type keeps its shape on a stretched card, about its own middle.
        x += round(left * across + layout.width * (across - least) / 2)
        y += round(top * down + layout.height * (down - least) / 2)
        image.alpha_composite(picture, (x, y))

    def _placed(self, layer: TextBox) -> list[_PlacedText]:
        """The text, and its footnote if both fit at a size that can be read."""
        left, top, width, height = self._box(layer)
        card_height = self.template.size[1]

        def fitted(spans: tuple[Span, ...], size: float, room: float, note: bool) -> TextLayout:
            return text_layout.fit(
                spans,
                layer.font or self.template.font,
                size,
                (width, room),
                bold=layer.bold and not note,
                italic=layer.italic or note,
                align=layer.align,
                leading=_LEADING,
                smallest=_SMALLEST * card_height,
            )

        text, note, gap = self.spans(layer.text), self.spans(layer.footnote), 0.25 * layer.size
        blocks = [(fitted(text, layer.size, height, False), 1.0)] if text else []
        if note and not text:
            blocks = [(fitted(note, 0.85 * layer.size, height, True), 0.8)]
        elif note:
            small = fitted(note, 0.62 * layer.size, 0.4 * height, True)
            large = fitted(text, layer.size, max(height - small.height - gap, height / 2), False)
            if large.size >= 0.78 * layer.size and small.size >= 0.55 * layer.size:
                blocks = [(large, 1.0), (small, 0.72)]
        total = sum(layout.height + gap for layout, _ in blocks) - gap
        y, placed = top + _ALIGNS[layer.valign] * (height - total), []
        for layout, opacity in blocks:
            x = left + _ALIGNS[layer.align] * (width - layout.width)
            placed.append(_PlacedText(layout, x, y, opacity))
            y += layout.height + gap
        return placed

    def _box_picture(
        self, layer: ImageBox | ColorBox, size: Size, zoom: float
    ) -> Image.Image | None:
        if isinstance(layer, ColorBox):
            picture = Image.new("RGBA", size, self._color(layer.color))
            if layer.outline:
                inner = _rounded(size, layer.radius * zoom, layer.outline * zoom)
                edge = Image.new("RGBA", size, self._color(layer.outline_color))
                picture = Image.composite(picture, edge, inner)
        elif isinstance(layer.picture, str):
            if (path := self.picture_path(layer)) is None:
                return None
            picture = _fitted_file(self.pictures.picture(path), size, layer.fit)
        else:
            given = layer.picture
            image = given if isinstance(given, Image.Image) else given(self.fields, size)
            if image is None:
                return None
            if not isinstance(image, Image.Image):
                raise ValueError(f"an ImageBox's function gave {shown(image)}, not a Pillow image")
            picture = image if image.mode == "RGBA" else to_rgba(image)
            if picture.size != size:
                picture = _fitted(
                    MemorySource(picture), image.width / image.height, size, layer.fit
                )
        if layer.radius:
            picture, corners = picture.copy(), _rounded(size, layer.radius * zoom, 0)
            picture.putalpha(ImageChops.multiply(picture.getchannel("A"), corners))
        return picture


def quoted_names(pattern: str) -> Iterable[str]:
    """Each `{name}` in a layer's text, path or colour."""
    return [field_name(name) for name in PLACEHOLDER.findall(pattern) if name]


def _fitted(source: Source, aspect: float, size: Size, fit: str) -> Image.Image:
    if fit == "stretch":
        return source.render(size)
    width, height = size
    tall = (max if fit == "cover" else min)(height, width / aspect)
    scaled = max(1, math.ceil(tall * aspect - 1e-6)), max(1, math.ceil(tall - 1e-6))
    left, top = (scaled[0] - width) // 2, (scaled[1] - height) // 2
    return source.render(scaled).crop((left, top, left + width, top + height))


@lru_cache(maxsize=8)  # frames are shared by many faces
def _fitted_file(picture: FileSource, size: Size, fit: str) -> Image.Image:
    return _fitted(picture, picture.aspect, size, fit)


@lru_cache(maxsize=16)
def _rounded(size: Size, radius: float, inset: float) -> Image.Image:
    box = (0, 0, *size)
    coverage = np.clip(0.5 - inset - Relief(box, size).rect(box, radius), 0, 1)
    return Image.fromarray((255 * coverage + 0.5).astype(np.uint8))
