"""Every picture of a deck on one image, for `cardfx deck --sheet`."""

import math

from PIL import Image, ImageChops, ImageDraw

from cardfx.art.card_art import CardArt, art_impl
from cardfx.art.text import painting
from cardfx.art.text.text_layout import squeeze
from cardfx.entities.face import standard_deck

_SHEET_PIXELS = 24_000_000
_FELT, _INK, _GAP = (24, 62, 48), (226, 232, 222, 255), (52, 92, 76)


def contact_sheet(art: CardArt, *, by_suit: bool = True) -> Image.Image:
    """Every picture of `art` over its name, as one RGB image: a row a suit, then the rest.

    Without `by_suit` they are all in the order of `art.names`. A playing card that the deck
    lacks leaves an outline. Large sets are drawn smaller.
    """
    suited = [face.name for face in standard_deck() if by_suit]
    others = sorted(
        (name for name in art.names if name not in suited),
        key=lambda name: by_suit and name not in ("RJ", "BJ", "back"),
    )
    names = (suited if any(name in art for name in suited) else []) + others
    cards = art_impl(art).cards
    has_text = cards is not None  # which needs more pixels than pips do
    font = cards.template.font if cards else ("Liberation Sans",)
    columns = min(
        len(names),
        (6 if has_text else 13) * max(1, round(math.sqrt(len(names)) / (5 if has_text else 10))),
    )
    rows = -(-len(names) // columns)
    width, height = art.card_size
    scale = min(
        2 if has_text else 1,
        math.sqrt(_SHEET_PIXELS / (columns * rows * (width + 14) * (height + 38))),
    )
    width, height = size = max(1, round(width * scale)), max(1, round(height * scale))
    gap, text = max(2, round(14 * scale)), max(8, round(15 * scale))
    across, down = width + gap, height + gap + round(1.5 * text)

    sheet = Image.new("RGB", (columns * across + gap, rows * down + gap), _FELT)
    draw = ImageDraw.Draw(sheet)
    outline = Image.new("L", (4 * width, 4 * height))
    radius = art.corner * width
    ImageDraw.Draw(outline).rounded_rectangle(
        (0, 0, 4 * width - 1, 4 * height - 1), 4 * radius, 255
    )
    outline = outline.reduce(4)
    for at, name in enumerate(names):
        x, y = gap + at % columns * across, gap + at // columns * down
        if name in art:
            image = art_impl(art).image(name, size)
            sheet.paste(image, (x, y), ImageChops.darker(image.getchannel("A"), outline))
        else:
            draw.rounded_rectangle((x, y, x + width - 1, y + height - 1), radius, None, _GAP, 2)
        label = squeeze(name.encode(errors="replace").decode(), font, text, False, width)
        caption, left, top = painting.paint(label, 1, _INK)
        corner = x + round((width - label.width) / 2) + left, y + height + round(text / 8) + top
        sheet.paste(caption, corner, caption)
    return sheet
