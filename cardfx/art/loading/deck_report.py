"""What a deck folder holds, in words and on one sheet."""

import math
import os
import textwrap
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

import attrs
from PIL import Image, ImageChops, ImageDraw, ImageFont

from cardfx.art.card_art import CardArt
from cardfx.art.images.image_file import FileSource
from cardfx.art.loading.deck_loader import assemble, check_files, name_deck
from cardfx.art.resource_paths import bundled_fonts
from cardfx.entities.face import Face, standard_deck

__all__ = ["DeckReport", "contact_sheet", "inspect_deck"]

_LISTED = 60
_SHEET_PIXELS = 24_000_000
_FELT, _INK, _GAP = (24, 62, 48), (226, 232, 222), (52, 92, 76)


@attrs.frozen
class DeckReport:
    """What `CardArt.load` makes of a deck. `str(report)` gives it in plain text."""

    path: str
    faces: Mapping[str, str]
    """The file of each face and back that was recognised."""
    missing: tuple[str, ...]
    """Those of the 52 cards that it lacks; none for a set with no playing cards at all."""
    ignored: Mapping[str, str]
    """Why each unused file was passed over."""
    problems: tuple[str, ...]
    """What stops the deck from loading."""
    notes: tuple[str, ...]
    """What loads, but may surprise."""
    card_size: tuple[int, int] | None
    """In logical pixels, if any face could be read."""

    def __str__(self) -> str:
        suited = [face.name for face in standard_deck() if face in self.faces]
        lines = [self.path, f"Recognised: {len(suited)} of the 52 playing cards"]
        lines += _listed(f"{name:<4}  {self.faces[name]}" for name in suited)
        others = [name for name in self.faces if not Face(name).suit]
        usual = [name for name in ("RJ", "BJ", "back") if name in self.faces]
        for title, names in (
            ("Jokers and back", usual),
            ("Named after their files", [name for name in others if name not in usual]),
        ):
            if names:
                width = min(max(4, *map(len, names)), 28)
                lines += [f"{title}: {len(names)}"]
                lines += _listed(f"{name:<{width}}  {self.faces[name]}" for name in names)
        if self.missing:
            lines += [f"Missing: {len(self.missing)}"]
            lines += _listed(textwrap.wrap(" ".join(self.missing), 76))
        if self.ignored:
            lines += [f"Ignored: {len(self.ignored)}"]
            lines += _listed(f"{file}: {why}" for file, why in self.ignored.items())
        if self.card_size:
            lines += [f"Card size: {self.card_size[0]} x {self.card_size[1]}"]
        if self.notes:
            lines += ["Notes:", *_listed(self.notes)]
        if self.problems:
            lines += [f"Problems that stop it loading: {len(self.problems)}"]
            lines += _listed(self.problems)
        # A file's name may hold control characters, or bytes that are no text.
        return "\n".join(
            "".join(c if c.isprintable() else ascii(c)[1:-1] for c in line) for line in lines
        )


def _listed(lines: Iterable[str]) -> list[str]:
    listed = [f"  {line}" for line in lines]
    over = len(listed) - _LISTED
    return listed if over <= 1 else [*listed[:_LISTED], f"  and {over:,} more"]


def inspect_deck(
    path: str | os.PathLike[str], *, mapping: Mapping[Any, Any] | None = None
) -> DeckReport:
    """Look through a deck as `CardArt.load` does, and list every fault where that stops at one.

    A path that cannot be read at all, or is past a limit, is a `ValueError`.
    """
    listing, naming = name_deck(path, mapping)
    problems = list(naming.problems)
    pictures: dict[str, FileSource] = {}
    for file, outcome in check_files(listing, naming):
        if isinstance(outcome, ValueError):
            problems.append(file + str(outcome).removeprefix(listing.images[file].label))
        else:
            pictures[file] = outcome
    sound = {name: pictures[file] for name, file in naming.faces.items() if file in pictures}
    missing = tuple(face.name for face in standard_deck() if face not in naming.faces)
    return DeckReport(
        path=str(listing.root),
        faces=naming.faces,
        missing=missing if len(missing) < 52 else (),
        ignored=dict(sorted((listing.ignored | naming.ignored).items())),
        problems=tuple(problems),
        notes=tuple(_notes(naming.faces, pictures)) if sound else (),
        card_size=assemble(sound).card_size if sound else None,
    )


def _notes(faces: Mapping[str, str], pictures: Mapping[str, FileSource]) -> Iterable[str]:
    if "back" not in faces:
        yield "it has no back, so the built-in one is used"
    if "RJ" in faces and faces["RJ"] == faces.get("BJ"):
        yield "its one joker serves as both RJ and BJ"
    usual = sorted(picture.aspect for picture in pictures.values())[len(pictures) // 2]
    odd: dict[tuple[int, int], list[str]] = defaultdict(list)
    for file, picture in pictures.items():
        if abs(picture.aspect / usual - 1) > 0.1:
            odd[picture.size].append(file)
    for (width, height), files in odd.items():
        more = f" (and {len(files) - 1} more)" if len(files) > 1 else ""
        yield f"{files[0]}{more} is {width} x {height}, another shape, and will be stretched"


def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    """Pillow's own font has no accents, so Arcade's comes first."""
    folder = bundled_fonts()
    file = next(folder.glob("*Sans*Regular.ttf"), None) if folder else None
    return ImageFont.truetype(file, size) if file else ImageFont.load_default(size)


def contact_sheet(art: CardArt) -> Image.Image:
    """Every picture of `art` over its name, as one RGB image: a row a suit, then the rest.

    A playing card that the deck lacks leaves an outline. Large sets are drawn smaller.
    """
    suited = [face.name for face in standard_deck()]
    others = sorted(
        (name for name in art.names if name not in suited),
        key=lambda name: name not in ("RJ", "BJ", "back"),
    )
    names = (suited if any(name in art for name in suited) else []) + others
    columns = min(len(names), 13 * max(1, round(math.sqrt(len(names)) / 10)))
    rows = -(-len(names) // columns)
    width, height = art.card_size
    scale = min(1, math.sqrt(_SHEET_PIXELS / (columns * rows * (width + 14) * (height + 38))))
    width, height = size = max(1, round(width * scale)), max(1, round(height * scale))
    gap, text = max(2, round(14 * scale)), max(8, round(15 * scale))
    across, down = width + gap, height + gap + round(1.5 * text)

    sheet = Image.new("RGB", (columns * across + gap, rows * down + gap), _FELT)
    draw = ImageDraw.Draw(sheet)
    font = _font(text)
    outline = Image.new("L", (4 * width, 4 * height))
    radius = art.corner * width
    ImageDraw.Draw(outline).rounded_rectangle(
        (0, 0, 4 * width - 1, 4 * height - 1), 4 * radius, 255
    )
    outline = outline.reduce(4)
    for at, name in enumerate(names):
        x, y = gap + at % columns * across, gap + at // columns * down
        if name in art:
            image = art.image(name, size)
            sheet.paste(image, (x, y), ImageChops.darker(image.getchannel("A"), outline))
        else:
            draw.rounded_rectangle((x, y, x + width - 1, y + height - 1), radius, None, _GAP, 2)
        label = "".join(c if c.isprintable() else "?" for c in name[:60])
        while len(label) > 2 and draw.textlength(label, font) > width:
            label = label[:-2] + "…"
        draw.text((x + width / 2, y + height + text / 4), label, _INK, font, anchor="ma")
    return sheet
