"""How a row of a card list becomes a face."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Any

import attrs

from cardfx.art.templates.layers import (
    ColorBox,
    ImageBox,
    PaintFunction,
    Stat,
    TemplateLayer,
    TextBox,
)
from cardfx.art.text.rich_text import field_name
from cardfx.art.theme import parse_font_families
from cardfx.common.validation import pair, shown, whole

__all__ = ["Template"]

BUILTIN_SIZE = (140, 196)


@attrs.frozen(init=False, eq=False)
class Template:
    """The layers of a card's face, from the back to the front. With none, the built-in ones.

    Attributes:
        size: The card's width and height at scale 1, and the units of every box.
        icons: A folder of pictures for `{name}` in text, found from the list's folder.
        keywords: Words that are bold in text, each with its explanation for the tooltip.
        defaults: Values for the fields that a row leaves empty, or that have no column.
        font: A family, a font's file or a list of them, for layers that name none.
    """

    layers: tuple[TemplateLayer, ...]
    size: tuple[int, int]
    icons: str | None
    keywords: Mapping[str, str]
    defaults: Mapping[str, Any]
    font: tuple[str, ...]

    def __init__(
        self,
        *layers: TemplateLayer,
        size: tuple[int, int] = BUILTIN_SIZE,
        icons: str | os.PathLike[str] | None = None,
        keywords: Mapping[str, str] | None = None,
        defaults: Mapping[str, Any] | None = None,
        font: str | Sequence[str] = "Liberation Sans",
    ) -> None:
        for layer in layers:
            if not isinstance(layer, ImageBox | ColorBox | TextBox | Stat):
                raise ValueError(
                    f"a layer is an ImageBox, ColorBox, TextBox or Stat, not {shown(layer)}; "
                    "pass a list of them as Template(*layers)"
                )
        width, height = pair("size", "(width, height)", size)
        size = whole("size's width", width, 1, 4096), whole("size's height", height, 1, 4096)
        if not layers and size != BUILTIN_SIZE:
            raise ValueError("the built-in template is 140×196; scale the cards, or give layers")
        if icons is not None and not isinstance(icons, str | os.PathLike):
            raise ValueError(f"icons is the path of a folder, not {shown(icons)}")
        keywords = _by_name("keywords", keywords)
        for word, meaning in keywords.items():
            if not isinstance(meaning, str):
                raise ValueError(f"the keyword {word!r} needs text, not {shown(meaning)}")
        defaults = {field_name(name): v for name, v in _by_name("defaults", defaults).items()}
        self.__attrs_init__(
            layers or self.builtin_layers(),
            size,
            None if icons is None else os.fspath(icons),
            MappingProxyType(keywords),
            MappingProxyType(defaults),
            parse_font_families(font),
        )

    @staticmethod
    def builtin_layers(art: str | PaintFunction = "{art}") -> tuple[TemplateLayer, ...]:
        """The built-in template's layers, to add to. `art` is its picture, as for `ImageBox`.

        A card for which `art` gives nothing gets an emblem.
        """
        from cardfx.art.templates.builtin.design import builtin_layers

        return builtin_layers(art)


def _by_name(what: str, mapping: Mapping[str, Any] | None) -> dict[str, Any]:
    if mapping is None:
        return {}
    if not isinstance(mapping, Mapping) or not all(
        isinstance(name, str) and name.strip() for name in mapping
    ):
        raise ValueError(f"{what} is a dict whose keys are words, not {shown(mapping)}")
    return {name.strip(): value for name, value in mapping.items()}
