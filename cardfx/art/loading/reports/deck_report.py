"""What a deck's files are taken for, in words, for `cardfx deck`."""

import os
import re
import statistics
import textwrap
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping

import attrs

from cardfx.art.card_art_impl import Deck
from cardfx.art.loading.deck_loader import CheckedFile, assemble, check_files, name_deck
from cardfx.art.loading.naming.mapping import MappingOrFile
from cardfx.art.loading.naming.name_resolver import Naming
from cardfx.entities.face import standard_deck

_LISTED = 60


@attrs.frozen
class DeckReport:
    """What `CardArt.load` makes of a deck. `str(report)` gives it in plain text."""

    path: str
    faces: Mapping[str, str]
    """The file of each face and back that was recognised."""
    missing: tuple[str, ...]
    """Those of the 52 cards that it lacks; none for a set with no playing cards at all."""
    lost: Mapping[str, str]
    """The files that name a face which another file has, and why."""
    ignored: Mapping[str, str]
    """Why each unused file was passed over."""
    problems: tuple[str, ...]
    """What stops the deck from loading."""
    notes: tuple[str, ...]
    """What loads, but may surprise."""
    card_size: tuple[int, int] | None
    """In logical pixels, if any face could be read."""
    is_french: bool
    """False for a tarot, an Italian deck or the like, whose cards go by their files' names."""

    def __str__(self) -> str:
        suited = [face.name for face in standard_deck() if face in self.faces and self.is_french]
        usual = [name for name in ("RJ", "BJ", "back") if name in self.faces]
        others = [name for name in self.faces if name not in suited and name not in usual]
        lines = [self.path, f"Recognised: {len(suited)} of the 52 playing cards"]
        lines += _indented(f"{name:<4}  {self.faces[name]}" for name in suited)
        for title, names in (("Jokers and back", usual), ("Named after their files", others)):
            width = min(max([4, *map(len, names)]), 28)
            lines += section(title, [f"{name:<{width}}  {self.faces[name]}" for name in names])
        if self.missing:
            lines += [f"Missing: {len(self.missing)}"]
            lines += _indented(textwrap.wrap(" ".join(self.missing), 76))
        for title, files in (("Lost to another file", self.lost), ("Ignored", self.ignored)):
            lines += section(title, [f"{file}: {why}" for file, why in files.items()])
        if self.card_size:
            lines += [f"Card size: {self.card_size[0]} x {self.card_size[1]}"]
        lines += section("Notes", self.notes)
        lines += section("Problems that stop it loading", self.problems)
        return printable(lines)


def section(title: str, entries: Collection[str], most: int | None = _LISTED) -> list[str]:
    """A report's lines for a heading and its entries; none if there are none."""
    lines = [line for entry in entries for line in re.split(r"\n(?=  )", entry)]
    return [f"{title}: {len(entries)}", *_indented(lines, most)] if entries else []


def printable(lines: Iterable[str]) -> str:
    """The lines as one text. A name may hold control characters, or bytes that are no text."""
    return "\n".join(
        "".join(c if c.isprintable() else ascii(c)[1:-1] for c in line) for line in lines
    )


def _indented(lines: Iterable[str], most: int | None = _LISTED) -> list[str]:
    listed = [f"  {line}" for line in lines]
    over = 0 if most is None else len(listed) - most
    return listed if over <= 1 else [*listed[:most], f"  and {over:,} more"]


def inspect_deck(path: str | os.PathLike[str], *, mapping: MappingOrFile = None) -> DeckReport:
    """Look through a deck as `CardArt.load` does, and list every fault where that stops at one.

    A path that cannot be read at all, or is past a limit, is a `ValueError`.
    """
    listing, naming = name_deck(path, mapping)
    if naming.decks:  # a mixture of them would say nothing of any
        naming = Naming(problems=naming.problems)
    problems = list(naming.problems)
    notes: list[str] = []
    checked: dict[str, CheckedFile] = {}
    for file, outcome in check_files(listing, naming):
        if isinstance(outcome, CheckedFile):
            checked[file] = outcome
        else:
            fault = file + str(outcome).removeprefix(listing.images[file].label)
            (notes if file in naming.lost else problems).append(fault)
    card_size = None
    if not checked.keys().isdisjoint(naming.faces.values()):
        deck = assemble(naming, checked)
        card_size = deck.card_size
        notes += _notes(naming, deck, checked)
    missing = tuple(face.name for face in standard_deck() if face not in naming.faces)
    return DeckReport(
        path=str(listing.root),
        faces=naming.faces,
        missing=missing if len(missing) < 52 and not naming.has_other_suits else (),
        lost=naming.lost,
        ignored=dict(sorted((listing.ignored | naming.ignored).items())),
        problems=tuple(problems),
        notes=tuple(notes),
        card_size=card_size,
        is_french=not naming.has_other_suits,
    )


def _notes(naming: Naming, deck: Deck, checked: Mapping[str, CheckedFile]) -> Iterable[str]:
    faces = naming.faces
    if naming.has_other_suits:
        yield "its suits or ranks are not the French ones, so each card goes by its file's name"
    if "back" not in faces:
        yield "it has no back, so the built-in one is used"
    if "RJ" in faces and faces["RJ"] == faces.get("BJ"):
        yield "its one joker serves as both RJ and BJ"
    shapes = Counter(face.shape for face in deck.faces.values())
    for shape, word in (("oval", "round"), ("alpha", "cut out")):
        if shapes[shape]:
            yield f"{word}, with shadows and picking to match: {shapes[shape]} of its pictures"
    if any(
        face.shape == "card" and checked[faces[name]].silhouette == "ink"
        for name, face in deck.faces.items()
    ):
        yield "its cards are ink on a clear ground, so they are put on card stock"
    sources = {file: checked[file].source for file in faces.values() if file in checked}
    usual = statistics.median_high(source.aspect for source in sources.values())
    odd: dict[tuple[int, int], list[str]] = defaultdict(list)
    for file, source in sources.items():
        if abs(source.aspect / usual - 1) > 0.1:
            odd[source.size].append(file)
    for (width, height), files in odd.items():
        more = f" (and {len(files) - 1} more)" if len(files) > 1 else ""
        yield f"{files[0]}{more} is {width} x {height}, another shape, and will be stretched"
