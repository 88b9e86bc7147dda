"""Each row's problems in a card list, in words, for `cardfx deck`."""

import contextlib
import os

import attrs
from PIL import Image

from cardfx.art.card_art import CardArt, art_impl
from cardfx.art.card_art_impl import FaceArt
from cardfx.art.images.source import Size
from cardfx.art.loading.loader import deck_of
from cardfx.art.loading.reports.deck_report import printable, section
from cardfx.art.templates.card_set import CardSet


@attrs.frozen
class ListReport:
    """What `CardArt.load` makes of a card list. `str(report)` gives it in plain text."""

    cards: CardSet
    flaws: tuple[str, ...]
    """Everything that is wrong with any row, each with its place."""
    problems: tuple[str, ...]
    """The first fault that stops the list from loading, if any."""

    def __str__(self) -> str:
        cards = self.cards
        lines = [
            str(cards.path),
            f"Faces: {len(cards.rows):,}",
            f"Cards in the deck: {len(cards.deck()):,}",
            f"Fields: {', '.join(next(iter(cards.rows.values())))}",
            f"Card size: {cards.size[0]} x {cards.size[1]}",
        ]
        return printable(lines + (section("Problems", self.flaws, most=None) or ["Problems: none"]))

    def art(self) -> CardArt:
        """Every row, even those that stop the list from loading."""
        art = CardArt()
        faces = {name: FaceArt((_LenientRow(self.cards, name),)) for name in self.cards.rows}
        art_impl(art).adopt(attrs.evolve(deck_of(self.cards), faces=faces))
        return art


@attrs.frozen(eq=False)
class _LenientRow:
    """A row's face, with an emblem in place of a picture that cannot be read."""

    cards: CardSet
    name: str

    def render(self, size: Size | None) -> Image.Image:
        without_picture = {**self.cards.rows[self.name], self.cards.column("art"): None}
        for fields in (None, without_picture):
            with contextlib.suppress(ValueError):
                return self.cards.paint(self.name, size, fields)
        return Image.new("RGBA", size or self.cards.size)


def inspect_list(path: str | os.PathLike[str]) -> ListReport:
    """Look through a list as `CardArt.load` does, with the built-in template.

    A file that cannot be read as rows at all is a `ValueError`.
    """
    cards = CardSet.load(path, strict=False)
    flaws = tuple(
        f"{cards.place(name)} ({name}): {problem}"
        for name in cards.rows
        for problem in cards.problems(name)
    )
    try:
        CardSet.load(path)
    except ValueError as error:
        return ListReport(cards, flaws, (str(error).removeprefix(f"{cards.path}: "),))
    return ListReport(cards, flaws, ())
