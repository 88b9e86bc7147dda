"""How a card list was read, and all that is wrong with it, in words, for `cardfx deck`."""

import contextlib
import os
import re
from collections.abc import Iterator
from pathlib import Path

import attrs
from PIL import Image

from cardfx.art.card_art import CardArt, art_impl
from cardfx.art.card_art_impl import FaceArt
from cardfx.art.images.source import Size
from cardfx.art.loading.lists.columns import likely_parts, part_named
from cardfx.art.loading.lists.options import ListOptions
from cardfx.art.loading.loader import deck_of
from cardfx.art.loading.reports.deck_report import printable, section
from cardfx.art.templates.card_set import CardSet
from cardfx.art.text.rich_text import field_name, quoted_names
from cardfx.common.validation import shown

_GAMES_OWN = "not shown; a field for the game"


@attrs.frozen
class ListReport:
    """What `CardArt.load` makes of a card list. `str(report)` gives it in plain text."""

    cards: CardSet
    uses: dict[str, str]
    """What each column is used for."""
    notes: tuple[str, ...]
    flaws: tuple[str, ...]
    """Everything that was dropped, guessed at or drawn raw, each with its place."""
    problems: tuple[str, ...]
    """The first fault that stops the list from loading, if any."""

    def __str__(self) -> str:
        cards, listed = self.cards, self.cards.listed
        lines = [str(cards.path), f"Read as: {', '.join(listed.log.form)}"]
        lines += section("Sheets", _two_columns(listed.log.sheets), most=None)
        lines += section("Columns", _two_columns(self.uses), most=None)
        if listed.languages:
            lines.append(f"Translations: {', '.join(listed.languages)}")
        lines += [
            f"Faces: {len(cards.rows):,}, named by {listed.named_by or 'their numbers'}",
            f"Cards in the deck: {sum(listed.counts.values()):,}",
            f"Card size: {cards.size[0]} x {cards.size[1]}",
            *section("Notes", self.notes),
        ]
        return printable(lines + (section("Problems", self.flaws, most=None) or ["Problems: none"]))

    def names_picture(self, file: Path) -> bool:
        """Whether any cell names it, even in a column that is not shown, such as ``art_de``."""
        name, stem = file.name.casefold(), file.stem.casefold()
        for row in self.cards.listed.rows.values():
            for column, cell in row.items():
                last = re.split(r"[/\\]", cell.casefold())[-1] if isinstance(cell, str) else None
                if last == name or (last == stem and part_named(column.split("_")[0]) == "art"):
                    return True
        return False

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


def inspect_list(path: str | os.PathLike[str], options: ListOptions) -> ListReport:
    """Look through a list as `CardArt.load` does, with the built-in template.

    A file that cannot be read as rows at all is a `ValueError`.
    """
    cards = CardSet.load(path, options=options, strict=False)
    uses, log = _uses(cards), cards.listed.log
    flaws = [*log.doubts, *_unused_columns(cards, uses, options), *_headings(cards)]
    for name in cards.rows:
        flaws += [f"{cards.place(name)} ({name:.60}): {each}" for each in cards.problems(name)]
    notes = (*log.notes, *_untranslated(cards))
    try:
        cards.check_rows()
    except ValueError as error:
        fault = str(error).removeprefix(f"{cards.path}: ")
        return ListReport(cards, uses, notes, tuple(flaws), (fault,))
    return ListReport(cards, uses, notes, tuple(flaws), ())


def _two_columns(entries: dict[str, str]) -> list[str]:
    width = min(max(map(len, entries), default=0), 28)
    return [f"{name:<{width}.60}  {what}" for name, what in entries.items()]


def _uses(cards: CardSet) -> dict[str, str]:
    listed = cards.listed
    uses = dict.fromkeys(listed.columns, _GAMES_OWN)
    worded = [cards.column(part) for part in ("title", "text", "flavor", "type")]
    texts = {str(row.get(column)) for row in cards.rows.values() for column in worded}
    quoted = {name for text in texts if "{" in text for name in quoted_names(text)}
    uses |= dict.fromkeys(quoted & uses.keys(), "quoted in text")
    for language, twins in listed.languages.items():
        uses |= {name: f"{base}, in {language}" for base, name in twins.items()}
    if listed.named_by:
        uses[listed.named_by] = "id"
    return uses | {column: part for part, column in listed.parts.items()}


def _unused_columns(cards: CardSet, uses: dict[str, str], options: ListOptions) -> Iterator[str]:
    listed = cards.listed
    settled = {*listed.parts, *options.columns, *["title"] * (listed.named_by is not None)}
    doubts = 0
    for column in (name for name, use in uses.items() if use == _GAMES_OWN):
        cells = [row[column] for row in listed.rows.values()]
        parts = [p for p in likely_parts(column, cells, settled) if p not in options.columns]
        if parts:
            doubts += 1
            yield (
                f"the column {shown(column)} is not used, and may be the {parts[0]}; if it is, "
                f"say so with --column {parts[0]}={column} or columns="
            )
        elif nested := _parts_within(cells) - settled:
            yield (
                f"the column {shown(column)} holds objects, so the {min(nested)} in them is not "
                "shown; give each card that key of its own"
            )
        elif (part := part_named(column)) and part not in settled:
            fit = "files, not links" if part == "art" else "numbers, not words"
            yield f"the column {shown(column)} is not used, as the {part} takes {fit}"
    if not doubts and not listed.parts.keys() - {"count"}:
        yield "no column is shown on the cards; name one with --column text=NAME, or use a template"


def _parts_within(cells: list[object]) -> set[str]:
    """The parts that are named within JSON objects, as in `"stats": {"attack": 2}`."""
    keys = {key for cell in cells if isinstance(cell, dict) for key in cell}
    return {part_named(field_name(key)) or "id" for key in keys} - {"id"}


def _headings(cards: CardSet) -> Iterator[str]:
    """Rows that look like a section's heading, or like a card that has been commented out."""
    rows = cards.listed.rows
    in_capitals = 2 * sum(map(str.isupper, rows)) > len(rows)
    for name, row in rows.items():
        is_alone = sum(cell is not None for key, cell in row.items() if key != "sheet") == 1
        stands_out = (name.isupper() and not in_capitals) or name.endswith((":", "--", "=="))
        if name.startswith(("# ", "//")) or (is_alone and stands_out and len(row) > 2):
            place = cards.place(name)
            yield f"{place} ({name:.60}): it is taken for a card; if it is a heading, delete it"


def _untranslated(cards: CardSet) -> Iterator[str]:
    for base, sources in cards.translating.items():
        lacking = [
            name
            for name, row in cards.listed.rows.items()
            if row[base] is not None and all(row[source] is None for source in sources)
        ]
        if lacking:
            more = f" and {len(lacking) - 1:,} more" * (len(lacking) > 1)
            yield f"{sources[0]} is empty in {cards.place(lacking[0])}{more}, so {base} is shown"
