"""A card list joined to its template: the faces, and all that a view asks about them."""

from __future__ import annotations

import os
from collections.abc import Hashable, Mapping
from types import MappingProxyType
from typing import Self

import attrs
from PIL import Image

from cardfx.art.images.source import Size
from cardfx.art.loading.card_list import OTHER_NAMES, CardList, read_card_list
from cardfx.art.loading.card_list_pictures import PictureFinder
from cardfx.art.templates.face_painter import FacePainter, StatLabel, StatsShown, quoted_names
from cardfx.art.templates.layers import ColorBox, Fields, ImageBox, Stat, TextBox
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

    def render(self, size: Size | None) -> Image.Image:
        return self.cards.paint(self.name, size, stats=self.stats)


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

    def source(self, name: str, stats: StatsShown = "all") -> RowSource:
        return RowSource(self, name, stats)

    def paint(
        self,
        name: str,
        size: Size | None = None,
        fields: Fields | None = None,
        *,
        stats: StatsShown = "all",
    ) -> Image.Image:
        """A new RGBA face. With `stats="icons"` it lacks the digits that `stat_labels` gives."""
        return self._painter(name, fields).paint(size or self._own_size(), stats)

    def stat_labels(self, name: str, fields: Fields | None = None) -> list[StatLabel]:
        """The digits of each stat that shows, named by the list's own columns."""
        painter = self._painter(name, fields)
        labels = (painter.stat_label(stat) for stat in painter.layers() if isinstance(stat, Stat))
        return [label._replace(field=self.column(label.field)) for label in labels]

    def picture_key(self, name: str, fields: Fields | None = None) -> Hashable:
        """While this stays equal, the face without its stats' digits needs no repainting."""
        return name, self._painter(name, fields).picture_key(self._stat_fields)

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

    def _own_size(self) -> Size:
        return 2 * self.size[0], 2 * self.size[1]

    def _painter(self, name: str, fields: Fields | None = None) -> FacePainter:
        if name not in self.rows:
            raise ValueError(f"the list has no card {shown(name)}{suggest(str(name), self.rows)}")
        printed = self._with_usual_names(self.rows[name])
        live = printed if fields is None else self._with_usual_names(fields)
        return FacePainter(self.template, self.icons, self._pictures, live, printed)

    def _with_usual_names(self, fields: Fields) -> Fields:
        usual = {name: fields.get(self.column(name)) for name in OTHER_NAMES}
        return MappingProxyType({**fields, **usual})

    def _check_template(self, known: set[str]) -> None:
        """A misspelt field would otherwise hide its layer on every card, and say nothing."""
        for layer in self.template.layers:
            names = [layer.when] if isinstance(layer.when, str) else []
            if isinstance(layer, Stat):
                names += filter(None, (layer.field, layer.against))
                if layer.icon:
                    self.icons.image(layer.icon, 1)
            elif isinstance(layer, TextBox):
                quoted = quoted_names(layer.text + layer.footnote)
                names += (name for name in quoted if name not in self.icons)
            elif isinstance(layer, ImageBox) and isinstance(layer.picture, str):
                names += quoted_names(layer.picture.replace("\\", "/"))
            if isinstance(layer, TextBox | ColorBox | Stat) and isinstance(layer.color, str):
                names += quoted_names(layer.color)
            for name in names:
                if name not in known:
                    raise ValueError(
                        f"{self.path}: the template uses {name!r}, which is no column and has no "
                        f"default{suggest(name, self._list.columns)}"
                    )


def _with_defaults(row: Fields, defaults: Fields) -> Fields:
    missing = {name: value for name, value in defaults.items() if row.get(name) is None}
    return MappingProxyType({**row, **missing})
