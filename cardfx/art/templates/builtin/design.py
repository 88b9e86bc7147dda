"""The built-in template, made of the same layers as a game's own."""

from __future__ import annotations

from PIL import Image

from cardfx.art.templates.builtin import frame
from cardfx.art.templates.builtin.emblem import paint_backdrop, paint_emblem
from cardfx.art.templates.layers import (
    Fields,
    ImageBox,
    PaintFunction,
    Stat,
    TemplateLayer,
    TextBox,
)
from cardfx.art.text.rich_text import quoted_names

_SERIF = "Liberation Serif"
_INK = "#24160e"


def builtin_layers(art: str | PaintFunction) -> tuple[TemplateLayer, ...]:
    def has_stats(fields: Fields) -> bool:
        return fields["attack"] is not None or fields["health"] is not None

    def title(left: float, with_cost: bool) -> TemplateLayer:
        return TextBox(
            "{title}",
            (left, 8.6, 128 - left, 18),
            size=13,
            font=_SERIF,
            bold=True,
            color="#fffaec",
            outline=0.9,
            outline_color="#140a10",
            when=lambda fields: (fields["cost"] is not None) == with_cost,
            name="title",
        )

    def type_line(y: float, with_rules: bool) -> TemplateLayer:
        return TextBox(
            "{type}",
            (39, y - 4.6, 62, 9.2),
            size=7.4,
            bold=True,
            color="#f6ead0",
            when=lambda fields: frame.has_rules(fields) == with_rules,
            name="type",
        )

    def rules(height: float, with_stats: bool) -> TemplateLayer:
        return TextBox(
            "{text}",
            (15, 121, 110, height),
            size=11.5,
            color=_INK,
            footnote="{flavor}",
            when=lambda fields: has_stats(fields) == with_stats,
            name="text",
        )

    return (
        *(layer for form in frame.WINDOWS for layer in _picture(art, *form)),
        ImageBox(frame.paint_frame, name="frame"),
        title(34, with_cost=True),
        title(12, with_cost=False),
        type_line(frame.TYPE_Y, with_rules=True),
        type_line(frame.TALL_TYPE_Y, with_rules=False),
        rules(45, with_stats=True),
        rules(57, with_stats=False),
        ImageBox(frame.paint_cost, frame.badge_box(frame.COST), when="cost"),
        ImageBox(frame.paint_attack, frame.badge_box(frame.ATTACK), when="attack"),
        ImageBox(frame.paint_health, frame.badge_box(frame.HEALTH), when="health"),
        Stat("cost", frame.COST, size=20, low_is_good=True, name="cost"),
        Stat("attack", frame.ATTACK, size=19, name="attack"),
        Stat("health", frame.HEALTH, size=19, name="health"),
    )


def _picture(art: str | PaintFunction, rules: bool, banner: bool) -> tuple[TemplateLayer, ...]:
    def suits(fields: Fields) -> bool:
        return (fields["title"] is not None) == banner and frame.has_rules(fields) == rules

    def paint_ground(fields: Fields, size: tuple[int, int]) -> Image.Image:
        # Under a picture there is only a backdrop, for one that is cut out.
        bare = isinstance(art, str) and any(fields.get(name) is None for name in quoted_names(art))
        return (paint_emblem if bare else paint_backdrop)(fields, size)

    def paint_picture(fields: Fields, size: tuple[int, int]) -> Image.Image:
        assert not isinstance(art, str)
        return art(fields, size) or paint_emblem(fields, size)

    box = frame.WINDOWS[rules, banner]
    return (
        ImageBox(paint_ground, box, when=suits, name="art"),
        ImageBox(art if isinstance(art, str) else paint_picture, box, when=suits, name="art"),
    )
