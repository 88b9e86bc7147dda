"""Paints a template's layers for one card's fields."""

from __future__ import annotations

import math
from collections.abc import Container, Hashable
from functools import lru_cache
from typing import Any, Literal, NamedTuple

import attrs
import numpy as np
from PIL import Image, ImageChops

from cardfx.art.images.decoding import to_rgba
from cardfx.art.images.image_file import FileSource
from cardfx.art.images.source import MemorySource, Size, Source
from cardfx.art.loading.lists.pictures import PictureFinder
from cardfx.art.relief import Relief
from cardfx.art.templates.card_fields import CardFields, check_length, filled, is_number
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
from cardfx.art.text import painting, text_layout
from cardfx.art.text.icons import Icons
from cardfx.art.text.rich_text import (
    PLACEHOLDER,
    RGBA,
    Span,
    field_text,
    parse,
    quoted_names,
)
from cardfx.art.text.text_layout import TextLayout
from cardfx.art.time_slicing import checkpoint
from cardfx.common.colors import parse_rgba
from cardfx.common.validation import shown

StatsShown = Literal["all", "icons", "none"]
Zoom = tuple[float, float]
"""Pixels to a unit of the template, across and down."""

WORSE, BETTER = (255, 112, 96, 255), (110, 245, 100, 255)
_ON_PAPER = (200, 16, 24, 255), (0, 128, 28, 255)  # the same, among dark letters
_STAT_OUTLINE = (22, 12, 18, 255)
_LEADING = 1.14
_SMALLEST = 4.0 / 196  # the smallest type, as a share of the card's height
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


class PlacedText(NamedTuple):
    """A block of text, and where its top left corner lies in the template."""

    layout: TextLayout
    left: float
    top: float
    opacity: float = 1.0


@attrs.frozen
class FacePainter:
    """One card: its template and its fields."""

    template: Template
    icons: Icons
    pictures: PictureFinder
    fields: CardFields

    def layers(self) -> list[TemplateLayer]:
        """The layers that show."""
        fields = self.fields.now
        return [layer for layer in self.template.layers if _shows(layer, fields)]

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
                parts += self._texts(layer)
            if isinstance(layer, TextBox | ColorBox):
                parts += self.color(layer.color), self.color(layer.outline_color)
            elif isinstance(layer, ImageBox) and isinstance(layer.picture, str):
                parts.append(self.picture_path(layer))
        if any(isinstance(layer, ImageBox) and callable(layer.picture) for layer in layers):
            parts += (repr(item) for item in self.fields.now.items() if item[0] not in stat_fields)
        return (*layers, *parts)

    def stat_label(self, stat: Stat) -> StatLabel:
        now, printed = self.fields.now, self.fields.printed
        value = now[stat.field]
        usual: Any = now.get(stat.against) if stat.against else printed.get(stat.field)
        color = self.color(stat.color)
        if is_number(value) and is_number(usual) and value != usual:
            color = WORSE if (value < usual) != stat.low_is_good else BETTER
        text = field_text(value)[:12]
        size = stat.size * min(1.0, 1.5 / len(text) ** 0.75)  # more digits stay on their icon
        width, height = self.template.size
        x, y = stat.at[0] - width / 2, height / 2 - stat.at[1]
        font = stat.font or self.template.font
        return StatLabel(text, x, y, size, font, color, size / 14, _STAT_OUTLINE)

    def spans(self, pattern: str, ink: RGBA | str = (0, 0, 0, 255)) -> tuple[Span, ...]:
        """A layer's text, with its fields put in and the whole read as rich text.

        Numbers that play has changed stand out among words, in shades that suit their `ink`.
        """
        if not pattern:
            return ()
        fields, improved = self.fields.readable, self.fields.improved
        shades = _ON_PAPER if improved and sum(self.color(ink)[:3]) < 384 else (WORSE, BETTER)
        has_words = improved and any(map(str.isalpha, PLACEHOLDER.sub("", pattern)))
        check_length(text := filled(pattern, fields, but=improved if has_words else ()), fields)
        return parse(
            text,
            icons=self.icons,
            fields=fields,
            keywords=self.template.keywords,
            highlights={name: shades[is_better] for name, is_better in improved.items()},
        )

    def picture_path(self, layer: ImageBox) -> str | None:
        """The file that it shows; `None` if it shows no file, or needs a field that is empty."""
        if not isinstance(layer.picture, str):
            return None
        fields, pattern = self.fields.readable, layer.picture.replace("\\", "/")
        empty = not all(field_text(fields.get(name)) for name in quoted_names(pattern))
        return None if empty else filled(pattern, fields)

    def color(self, color: RGBA | str) -> RGBA:
        if not isinstance(color, str):
            return color
        return parse_rgba(written) if (written := filled(color, self.fields.now)) else (0, 0, 0, 0)

    def _texts(self, layer: TextBox) -> tuple[tuple[Span, ...], tuple[Span, ...]]:
        return self.spans(layer.text, layer.color), self.spans(layer.footnote, layer.color)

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
            *ink, alpha = self.color(layer.color)
            for layout, left, top, opacity in self.placed(layer):
                color = ink[0], ink[1], ink[2], round(alpha * opacity)
                edge = layer.outline, self.color(layer.outline_color)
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

    def placed(self, layer: TextBox) -> list[PlacedText]:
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

        text, note, gap = *self._texts(layer), 0.25 * layer.size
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
            placed.append(PlacedText(layout, x, y, opacity))
            y += layout.height + gap
        return placed

    def _box_picture(
        self, layer: ImageBox | ColorBox, size: Size, zoom: float
    ) -> Image.Image | None:
        if isinstance(layer, ColorBox):
            picture = Image.new("RGBA", size, self.color(layer.color))
            if layer.outline:
                inner = _rounded(size, layer.radius * zoom, layer.outline * zoom)
                edge = Image.new("RGBA", size, self.color(layer.outline_color))
                picture = Image.composite(picture, edge, inner)
        elif isinstance(layer.picture, str):
            if (path := self.picture_path(layer)) is None:
                return None
            picture = _fitted_file(self.pictures.picture(path), size, layer.fit)
        else:
            given = layer.picture
            image = given if isinstance(given, Image.Image) else given(self.fields.now, size)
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


def _shows(layer: TemplateLayer, fields: Fields) -> bool:
    if (when := layer.when) and not (when(fields) if callable(when) else _is_set(fields.get(when))):
        return False
    if isinstance(layer, Stat):
        return _is_set(value := fields.get(layer.field)) and not (layer.hide_zero and value == 0)
    return True


def _is_set(value: object) -> bool:
    """A cost of 0 is, but an empty cell and an unticked box are not."""
    return value is not None and value is not False and value != "" and value != []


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
