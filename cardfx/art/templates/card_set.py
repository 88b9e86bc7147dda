"""A card list joined to its template: the faces, and all that a view asks about them."""

from __future__ import annotations

import os
from collections.abc import Mapping
from types import MappingProxyType
from typing import Self

import attrs
from PIL import Image

from cardfx.art.images.source import Size, Source
from cardfx.art.loading.card_list import OTHER_NAMES, CardList, read_card_list
from cardfx.art.loading.card_list_pictures import PictureFinder
from cardfx.art.templates.face_painter import FacePainter, StatsShown, quoted_names
from cardfx.art.templates.layers import ColorBox, Fields, ImageBox, Stat, TemplateLayer, TextBox
from cardfx.art.templates.live_face import LiveFace
from cardfx.art.templates.template import Template
from cardfx.art.text.icons import BUILTIN_ICONS, Icons
from cardfx.art.text.rich_text import escape, find_keywords, plain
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

    def __init__(self, cards: CardList, template: Template) -> None:
        self.path, self.template, self.size = cards.path, template, template.size
        self._list = cards
        self._pictures = PictureFinder(cards.path.parent)
        self.icons = BUILTIN_ICONS
        if (folder := template.icons) is not None:
            self.icons = Icons(folder if folder.startswith(":") else cards.path.parent / folder)
        self._aliases = dict(cards.aliases)
        self._aliases.setdefault("title", self._aliases.get("id", "title"))
        defaults = {self.column(name): value for name, value in template.defaults.items()}
        self.rows: Mapping[str, Fields] = MappingProxyType(
            {name: _with_defaults(row, defaults) for name, row in cards.rows.items()}
        )
        stats = [layer for layer in template.layers if isinstance(layer, Stat)]
        names = {name for stat in stats for name in (stat.field, stat.against) if name}
        self._stat_fields = names | set(map(self.column, names))
        quoted = {name for layer in template.layers for name in self._quoted_by(layer)}
        self._unquoted_stats = self._stat_fields - quoted - set(map(self.column, quoted))
        self._columns = {name: self.column(name) for name in OTHER_NAMES}
        self._printed: dict[str, Fields] = {}
        self._check_template({*cards.columns, *defaults, *OTHER_NAMES})

    @classmethod
    def load(
        cls, path: str | os.PathLike[str], template: Template | None = None, *, strict: bool = True
    ) -> Self:
        """Read a list. Unless `strict`, a row that cannot be painted is left to `problems`."""
        if template is not None and not isinstance(template, Template):
            raise ValueError(f"template must be a Template, not {shown(template)}")
        cards = cls(read_card_list(path), template or Template())
        for name in cards.rows if strict else ():
            for error in cards._painter(name).errors():
                raise ValueError(f"{cards.path}: {cards.place(name)} ({shown(name)}): {error}")
        return cards

    def column(self, field: str) -> str:
        """The list's own name for a field that a template uses: `"hp"` for `"health"`."""
        return self._aliases.get(field, field)

    def place(self, name: str) -> str:
        """Where a row is in its file: `"line 4"`."""
        return self._list.places[name]

    def deck(self) -> list[str]:
        """Each row's name, as many times as its count."""
        return [name for name, count in self._list.counts.items() for _ in range(count)]

    def source(
        self, name: str, fields: Fields | None = None, *, stats: StatsShown = "all"
    ) -> RowSource:
        return RowSource(self, name, stats, fields)

    def paints(self, source: Source) -> bool:
        return isinstance(source, RowSource) and source.cards is self

    def check(self, name: str, fields: Fields) -> None:
        """Raise a `ValueError` if a card cannot be painted with these fields."""
        for error in self._painter(name, fields).errors():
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
        return list(dict.fromkeys([*painter.errors(), *painter.flaws()]))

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
        if (printed := self._printed.get(name)) is None:
            printed = self._printed[name] = self._with_usual_names(self.rows[name])
        live = printed if fields is None else self._with_usual_names(fields)
        return FacePainter(self.template, self.icons, self._pictures, live, printed)

    def _with_usual_names(self, fields: Fields) -> Fields:
        usual = {name: fields.get(column) for name, column in self._columns.items()}
        return MappingProxyType({**fields, **usual})

    def _quoted_by(self, layer: TemplateLayer) -> list[str]:
        """Each `{name}` in a layer's text, path and colours."""
        patterns: list[object] = []
        if isinstance(layer, TextBox):
            patterns += layer.text, layer.footnote
        if isinstance(layer, TextBox | ColorBox):
            patterns += layer.color, layer.outline_color
        elif isinstance(layer, Stat):
            patterns.append(layer.color)
        elif isinstance(layer, ImageBox) and isinstance(layer.picture, str):
            patterns.append(layer.picture.replace("\\", "/"))
        return [name for each in patterns if isinstance(each, str) for name in quoted_names(each)]

    def _check_template(self, known: set[str]) -> None:
        """A misspelt field would otherwise hide its layer on every card, and say nothing."""
        for layer in self.template.layers:
            names = self._quoted_by(layer) + ([layer.when] if isinstance(layer.when, str) else [])
            if isinstance(layer, Stat):
                names += filter(None, (layer.field, layer.against))
                if layer.icon:
                    self.icons.image(layer.icon, 1)
            for name in names:
                if name not in known and not (isinstance(layer, TextBox) and name in self.icons):
                    raise ValueError(
                        f"{self.path}: the template uses {name!r}, which is no column and has no "
                        f"default{suggest(name, self._list.columns)}"
                    )


def _with_defaults(row: Fields, defaults: Fields) -> Fields:
    missing = {name: value for name, value in defaults.items() if row.get(name) is None}
    return MappingProxyType({**row, **missing})
