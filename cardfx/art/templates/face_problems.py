"""What is wrong with one card: what would stop it from being painted, and what would look wrong."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from cardfx.art.templates.card_fields import check_length, filled, is_number
from cardfx.art.templates.face_painter import FacePainter
from cardfx.art.templates.layers import ImageBox, Stat, TemplateLayer, TextBox
from cardfx.art.text import fonts
from cardfx.art.text.rich_text import Span, field_text, quoted_names, unknown_markup
from cardfx.common.validation import shown, suggest

_LONGEST_SYMBOL = 3  # characters in a stat that is no number, such as "X+1"
_NO_VALUE = ("na", "n/a", "nan", "inf")  # what R and pandas write
_LEGIBLE = 7.0 / 196  # the smallest type that is, as a share of the card's height


def errors(painter: FacePainter, layers: Iterable[TemplateLayer]) -> Iterator[str]:
    """What would stop these layers from being painted. It is quick, as it sets no text."""
    fields = painter.fields.readable
    for layer in layers:
        try:
            if isinstance(layer, ImageBox) and (path := painter.picture_path(layer)):
                painter.pictures.picture(path)
            for name in ("color", "outline_color"):
                if isinstance(color := getattr(layer, name, None), str):
                    painter.color(color)
            for pattern in (layer.text, layer.footnote) if isinstance(layer, TextBox) else ():
                check_length(filled(pattern, fields), fields)
        except ValueError as error:
            yield str(error)


def flaws(painter: FacePainter) -> Iterator[str]:
    """What would be painted, but not as it was meant."""
    for layer in painter.layers():
        if isinstance(layer, Stat):
            value = painter.fields.now[layer.field]
            text = field_text(value)
            if not is_number(value) and (len(text) > _LONGEST_SYMBOL or text.lower() in _NO_VALUE):
                yield f"{layer.field} is {shown(value)}; write a number, or a sign such as X"
        elif isinstance(layer, TextBox) and not any(errors(painter, [layer])):
            for pattern in filter(None, (layer.text, layer.footnote)):
                yield from _drawn_raw(painter, pattern)
            yield from _ill_fitting(painter, layer)


def _drawn_raw(painter: FacePainter, pattern: str) -> Iterator[str]:
    fields, icons = painter.fields.readable, painter.icons
    text = filled(pattern, fields)
    for name in quoted_names(pattern):
        value = fields.get(name)
        if any(isinstance(each, dict) for each in (value if type(value) is list else [value])):
            yield f"{name} holds a JSON object; write text"
            return
    for name in quoted_names(text):
        if name not in fields and name not in icons:
            yield f"{{{name}}} is no icon or field{suggest(name, [*icons.names, *fields])}"
        elif name not in icons and fields[name] is None:
            yield f"the text quotes {{{name}}}, which is empty"
    for mark in unknown_markup(text):
        yield f"{shown(mark)} is no markup that is known, so it is drawn as typed"


def _ill_fitting(painter: FacePainter, layer: TextBox) -> Iterator[str]:
    blocks = [placed.layout for placed in painter.placed(layer)]
    texts = [spans for each in (layer.text, layer.footnote) if (spans := painter.spans(each))]
    runs = (run for layout in blocks for run in layout.runs if not run.icon)
    if lacking := dict.fromkeys("".join(fonts.lacks(r.text, r.font, r.bold) for r in runs)):
        yield f"no installed font has {shown(''.join(lacking))}; install or name one that does"
    if len(blocks) < len(texts):
        yield f"there is no room for {_start(texts[-1])}, so it is left out"
    for layout, spans in zip(blocks[:1], texts, strict=False):
        if layout.cut:
            yield f"the text {_start(spans)} does not fit, and is cut short; shorten it"
        elif layout.size < min(_LEGIBLE * painter.template.size[1], 0.75 * layer.size):
            yield f"the text {_start(spans)} shrank to {layout.size / layer.size:.0%}; shorten it"


def _start(spans: Iterable[Span]) -> str:
    text = "".join(span.text for span in spans)
    return shown(text if len(text) <= 32 else text[:24] + "…")
