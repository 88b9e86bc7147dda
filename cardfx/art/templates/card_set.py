"""A card list joined to its template: the faces, and all that a view asks about them."""

from __future__ import annotations

import os
from collections.abc import Iterable
from itertools import chain
from typing import Self

import attrs
from PIL import Image

from cardfx.art.images.source import Size, Source
from cardfx.art.loading.lists.card_list import CardList, read_card_list
from cardfx.art.loading.lists.columns import PARTS
from cardfx.art.loading.lists.options import ListOptions
from cardfx.art.loading.lists.pictures import PictureFinder
from cardfx.art.templates.card_fields import MAX_TEXT, CardFields
from cardfx.art.templates.face_painter import FacePainter, StatsShown
from cardfx.art.templates.face_problems import errors, flaws
from cardfx.art.templates.layers import (
    Fields,
    Stat,
    TextBox,
    needed_by,
    quoted_by,
)
from cardfx.art.templates.list_rows import ListRows
from cardfx.art.templates.live_face import LiveFace
from cardfx.art.templates.template import Template
from cardfx.art.text.icons import BUILTIN_ICONS, Icons
from cardfx.art.text.rich_text import escape, field_text, find_keywords, plain, quoted_names
from cardfx.common.validation import shown, suggest


@attrs.frozen(eq=False)
class RowSource:
    """The picture of one row, painted when it is asked for."""

    cards: CardSet
    name: str
    stats: StatsShown = "all"
    fields: Fields | None = None

    def render(self, size: Size | None) -> Image.Image:
        return self.cards.paint(self.name, size, self.fields, stats=self.stats)


class CardSet:
    """The faces of a card list. It paints nothing until asked, and is safe from any thread.

    A method that takes `fields` answers for a card whose fields have changed in play; without
    them, for its row as printed.
    """

    def __init__(self, cards: CardList, template: Template, language: str | None = None) -> None:
        self.path, self.template, self.size = cards.path, template, template.size
        self.listed = cards
        self._rows = ListRows(cards, template.defaults, language)
        self.rows, self.column = self._rows.rows, self._rows.column
        self.translating = self._rows.sources
        self._pictures = PictureFinder(cards.path.parent)
        self.icons = BUILTIN_ICONS
        if (folder := template.icons) is not None:
            self.icons = Icons(folder if folder.startswith(":") else cards.path.parent / folder)
        stats = [layer for layer in template.layers if isinstance(layer, Stat)]
        self._stat_fields = self._both_names(n for s in stats for n in (s.field, s.against) if n)
        quoted = self._both_names(name for layer in template.layers for name in quoted_by(layer))
        self._unquoted_stats = self._stat_fields - quoted
        low_is_good = {"cost": True} | {stat.field: stat.low_is_good for stat in stats}
        self._low_is_good = self._both_names(name for name, low in low_is_good.items() if low)
        self._printed: dict[str, tuple[Fields, Fields]] = {}
        self._check_template({*cards.columns, *self._rows.defaults, *PARTS, *cards.parts})

    @classmethod
    def load(
        cls,
        path: str | os.PathLike[str],
        template: Template | None = None,
        options: ListOptions | None = None,
        *,
        strict: bool = True,
    ) -> Self:
        """Read a list. Unless `strict`, a row that cannot be painted is left to `problems`."""
        if template is not None and not isinstance(template, Template):
            raise ValueError(f"template must be a Template, not {shown(template)}")
        template, options = template or Template(), options or ListOptions()
        fields = {name for layer in template.layers for name in needed_by(layer)}
        cards = cls(read_card_list(path, options, fields), template, options.language)
        if strict:
            cards.check_rows()
        return cards

    def check_rows(self) -> None:
        """Raise a `ValueError` for the first row that cannot be painted."""
        # Most rows have the same few values in the fields that can spoil a picture or a colour.
        layers = self.template.layers
        risky = self._both_names(name for layer in layers for name in quoted_by(layer, text=False))
        risky.update(*(self.translating.get(name, ()) for name in [*risky]))
        sound: set[str] = set()
        is_short = self._texts_are_short() and risky.isdisjoint(("id", "emblem"))
        for name, row in self.rows.items():
            if (values := repr([*map(row.get, risky)])) in sound:
                continue
            painter = self._painter(name)
            if is_short and not any(errors(painter, layers)):
                sound.add(values)
                continue
            for error in errors(painter, painter.layers()):
                raise ValueError(f"{self.path}: {self.place(name)} ({shown(name)}): {error}")

    def place(self, name: str) -> str:
        """Where a row is in its file: `"line 4"`."""
        return self.listed.places[name]

    def deck(self) -> list[str]:
        """Each row's name, as many times as its count."""
        return [name for name, count in self.listed.counts.items() for _ in range(count)]

    def source(
        self, name: str, fields: Fields | None = None, *, stats: StatsShown = "all"
    ) -> RowSource:
        return RowSource(self, name, stats, fields)

    def paints(self, source: Source) -> bool:
        return isinstance(source, RowSource) and source.cards is self

    def check(self, name: str, fields: Fields) -> None:
        """Raise a `ValueError` if a card cannot be painted with these fields."""
        painter = self._painter(name, fields)
        for error in errors(painter, painter.layers()):
            raise ValueError(f"the fields of {shown(name)} cannot be shown: {error}")

    def paint(
        self,
        name: str,
        size: Size | None = None,
        fields: Fields | None = None,
        *,
        stats: StatsShown = "all",
    ) -> Image.Image:
        """A new RGBA face. With `stats="icons"` it lacks the digits that `live_face` gives."""
        return self._painter(name, fields).paint(size or self._own_size(), stats)

    def live_face(
        self, name: str, fields: Fields | None = None, before: LiveFace | None = None
    ) -> LiveFace:
        """The face for these fields. It is quicker given the same card's face `before` them."""
        painter = self._painter(name, fields)
        fields, layers = self.rows[name] if fields is None else fields, painter.layers()
        stats = [layer for layer in layers if isinstance(layer, Stat)]
        if before and layers == before.layers and self._only_digits_differ(fields, before.fields):
            key, old, column = before.key, before.fields, self.column
            labels = tuple(
                painter.stat_label(stat)
                if stat.against or fields[column(stat.field)] is not old[column(stat.field)]
                else label
                for stat, label in zip(stats, before.labels, strict=True)
            )
        else:
            key = self, name, painter.picture_key(self._stat_fields)
            labels = tuple(map(painter.stat_label, stats))
        return LiveFace(self, name, fields, layers, key, labels)

    def mask(self, box: str, size: Size | None = None, name: str | None = None) -> Image.Image:
        """White where the layer called `box` is seen on a row, by default the first."""
        names = {layer.name for layer in self.template.layers if layer.name}
        if box not in names:
            raise ValueError(f"the template has no layer {shown(box)}{suggest(box, sorted(names))}")
        return self._painter(name or next(iter(self.rows))).mask(box, size or self._own_size())

    def tooltip(self, name: str, fields: Fields | None = None) -> str:
        """Rich text with a line for each keyword on the face, and for those that they mention."""
        painter, meanings = self._painter(name, fields), self.template.keywords
        texts = (layer.text for layer in painter.layers() if isinstance(layer, TextBox))
        # A card called "Burn the Ships" does not thereby burn.
        rules = (text for text in texts if quoted_names(text) not in (["title"], ["name"]))
        words = find_keywords("\n".join(plain(painter.spans(text)) for text in rules), meanings)
        for word in words:  # grows as it goes
            words += [new for new in find_keywords(meanings[word], meanings) if new not in words]
        return "\n".join(f"*{escape(word)}*: {meanings[word]}" for word in words)

    def problems(self, name: str) -> list[str]:
        """What is wrong with a row: a missing picture, an unknown icon, text shrunk too far."""
        painter = self._painter(name)
        return list(dict.fromkeys([*errors(painter, painter.layers()), *flaws(painter)]))

    def _only_digits_differ(self, fields: Fields, before: Fields) -> bool:
        for name, value in fields.items():
            if isinstance(value, str) and "{" in value and self._quotes_a_stat(value):
                return False
            if name not in self._unquoted_stats and value is not before.get(name, self):
                return False
        return len(fields) == len(before)

    def _quotes_a_stat(self, text: str) -> bool:
        return not self._stat_fields.isdisjoint(quoted_names(text))

    def _own_size(self) -> Size:
        return 2 * self.size[0], 2 * self.size[1]

    def _painter(self, name: str, fields: Fields | None = None) -> FacePainter:
        if name not in self.rows:
            raise ValueError(f"the list has no card {shown(name)}{suggest(str(name), self.rows)}")
        if name not in self._printed:
            printed = self._rows.with_parts(name, self.rows[name])
            self._printed[name] = printed, self._rows.translated(name)
        printed, translated = self._printed[name]
        now = printed if fields is None else self._rows.with_parts(name, fields)
        card = CardFields(now, printed, translated, self._low_is_good)
        return FacePainter(self.template, self.icons, self._pictures, card)

    def _both_names(self, fields: Iterable[str]) -> set[str]:
        """These fields, and the columns that feed them."""
        return {name for field in fields for name in (field, self.column(field))}

    def _texts_are_short(self) -> bool:
        """Whether no text could pass the limit, even if it quoted the longest cell each time."""
        cells = chain(self._rows.defaults.values(), *(row.values() for row in self.rows.values()))
        texts = {field_text(cell) for cell in cells if cell and type(cell) is not int}
        longest = max(map(len, texts), default=0) + 20
        quotes = max((text.count("{") for text in texts), default=0)
        boxes = [layer for layer in self.template.layers if isinstance(layer, TextBox)]
        return all(
            len(pattern) + pattern.count("{") * longest * (1 + quotes) <= MAX_TEXT
            for box in boxes
            for pattern in (box.text, box.footnote)
        )

    def _check_template(self, known: set[str]) -> None:
        """A misspelt field would otherwise hide its layer on every card, and say nothing."""
        for layer in self.template.layers:
            if isinstance(layer, Stat) and layer.icon:
                self.icons.image(layer.icon, 1)
            for name in needed_by(layer):
                if name not in known and not (isinstance(layer, TextBox) and name in self.icons):
                    raise ValueError(
                        f"{self.path}: the template uses {name!r}, which is no column and has no "
                        f"default{suggest(name, self.listed.columns)}"
                    )
