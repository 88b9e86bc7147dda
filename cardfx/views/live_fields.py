"""Shows what has changed in `card.fields`: stats as pinned labels, and the rest by repainting."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from typing import TYPE_CHECKING, Self

import attrs

from cardfx.art.card_art import art_impl
from cardfx.entities.card import live_row
from cardfx.entities.components.system import System
from cardfx.feel.effect import Effect, EffectContext
from cardfx.feel.hits import Hits
from cardfx.motion.steps.tween import Tween
from cardfx.motion.steps.values import keyframes
from cardfx.render.card_sprite_list import sprite_list_impl
from cardfx.render.paint_queue import is_live
from cardfx.ui.widget_methods import WidgetMethods
from cardfx.ui.widgets.label import Label
from cardfx.views.field_changes import FieldChange, FieldChanges
from cardfx.world import world_impl

if TYPE_CHECKING:
    from cardfx.art.card_art_impl import CardArtImpl
    from cardfx.art.templates.card_set import CardSet
    from cardfx.art.templates.face_painter import StatLabel
    from cardfx.art.templates.live_face import LiveFace
    from cardfx.common.arrays import Ints
    from cardfx.entities.card import Card
    from cardfx.entities.world_impl import WorldImpl
    from cardfx.render.card_sprite_list import CardSpriteList, CardSpriteListImpl
    from cardfx.render.cards.face_variants import FaceVariant
    from cardfx.ui.hud import Hud

_POP_SWELL = 0.9
_POP_PAUSE = 0.2  # seconds, so that a number that counts does not swell without end


def _pop(on: EffectContext) -> Tween:
    swell = keyframes(_POP_SWELL, 0)
    return Tween(scale=swell, duration=on.timing.effect.juice, ease="pop", additive=True)


_POP = Effect(_pop, _pop, decorative=("scale",))


@attrs.define(eq=False)
class _Look:
    """How a card looks after a change: its picture without the stats' digits, and those."""

    change: FieldChange
    face: LiveFace
    variant: FaceVariant
    is_painted: bool = False


@attrs.define(eq=False)
class _Digits:
    """The label of one stat."""

    label: Label
    stat: StatLabel
    popped_at: float = -_POP_PAUSE


class LiveFields(System):
    """Keeps the cards whose fields have changed. Others show their printed face, at no cost."""

    def __init__(self, world: WorldImpl) -> None:
        super().__init__(world)
        self._changes = FieldChanges(world)
        self._coming: dict[int, _Look] = {}
        self._shown: dict[int, _Look] = {}
        self._digits: dict[int, list[_Digits]] = {}
        self._popping: list[Label] = []
        self._checked_for: tuple[CardSet | None, int, int] = (None, 0, 0)
        self.is_behind = False
        """Whether a picture is being painted, or has yet to be drawn."""

    @classmethod
    def of(cls, hud: Hud, sprites: Callable[[], CardSpriteList]) -> Self:
        """The system of the HUD's world. `sprites` gives what draws it, which a game may assign."""
        system = world_impl(hud.world).system(cls)
        system.connect(hud, sprites)
        return system

    def connect(self, hud: Hud, sprites: Callable[[], CardSpriteList]) -> None:
        self._widgets, self._sprites_now = WidgetMethods(hud), sprites
        if self._art.cards:
            self.world.system(Hits)  # so that it hears the first hit

    @property
    def _sprites(self) -> CardSpriteListImpl:
        return sprite_list_impl(self._sprites_now())

    @property
    def _art(self) -> CardArtImpl:
        return art_impl(self._sprites_now().art)

    def show_at_once(self, card: Card) -> None:
        """Show a card's fields with no wait and no pop, as suits a new copy of another."""
        row = live_row(card)
        if changes := self._changes.by_row.pop(row, None):
            look = self._look_after(row, attrs.evolve(changes[-1], pops=False))
            self._coming.pop(row, None)
            if look is not None:
                self._show(row, look)

    def before_draw(self) -> None:
        self.is_behind = False
        self._catch_up(drawing=True)

    # What the world tells its systems.

    def update(self, dt: float) -> None:
        self._catch_up(drawing=False)

    def fields_changed(self, row: int) -> None:
        if self._art.cards:
            self._changes.record(row)

    def sizes_changed(self, rows: Ints) -> None:
        for row in self._shown.keys() & rows.tolist():
            self._remove_digits(row)
            self._set_digits(row, self._shown[row].face, self._shown[row].face.labels)

    def before_destroy(self, rows: Ints) -> None:
        if self._shown or self._changes.by_row:
            for row in {*self._shown, *self._changes.by_row}.intersection(rows.tolist()):
                self._forget(row)

    # Catching up.

    def _catch_up(self, *, drawing: bool) -> None:
        if self._shown:
            self._drop_outdated()
        for row in list(self._changes.by_row):
            change, is_due = self._changes.next_of(row)
            try:
                look = self._look_after(row, change)
            except Exception:
                self._changes.drop_next(row)  # it is reported once, and the card stays as it is
                raise
            if (look is None or self._is_painted(row, look, drawing)) and is_due:
                self._changes.drop_next(row)
                self._coming.pop(row, None)
                if look is not None:
                    self._show(row, look)
        if self._popping:
            labels, self._popping = self._popping, []
            self.world.handle.play(_POP.on(labels))

    def _drop_outdated(self) -> None:
        """Start over the cards that have turned into others, or whose art has been replaced."""
        art, store = self._art, self.world.store
        state = art.cards, art.revision, store.flag_stamps["shown"]
        if state == self._checked_for:
            return
        self._checked_for = state
        for row, look in list(self._shown.items()):
            face = look.change.face
            if store.flags["shown"].item(row) not in (0, face):
                self._show_printed(row)
            elif art.list_of(self._name(face)) is not look.face.cards:
                self._show_printed(row)
                again = FieldChange(face, look.change.fields, pops=False)
                self._changes.by_row.setdefault(row, deque()).appendleft(again)

    def _look_after(self, row: int, change: FieldChange) -> _Look | None:
        """None if the card's printed face will do."""
        if (look := self._coming.get(row)) is not None and look.change is change:
            return look
        name, shown = self._name(change.face), self._shown.get(row)
        if (cards := self._art.list_of(name)) is None:
            return None
        before = shown.face if shown and shown.change.face == change.face else None
        face = cards.live_face(name, change.fields, before)
        if before is None and face.looks_like(cards.live_face(name)):
            return None
        if shown and before and face.key is before.key:
            variant = shown.variant
        elif (found := self._sprites.variants.find(face.key)) is not None:
            variant = found
        else:
            variant = self._sprites.variants.add(face.key, change.face, face.source())
        is_shown = shown is not None and shown.variant is variant
        look = self._coming[row] = _Look(change, face, variant, is_shown)
        return look

    def _is_painted(self, row: int, look: _Look, drawing: bool) -> bool:
        """A live window keeps the old look until the new one has been painted between frames."""
        if look.is_painted or not is_live():
            return True
        if drawing:
            look.is_painted = self._sprites.renderer().paint_variant(row, look.variant)
        self.is_behind |= not look.is_painted
        return look.is_painted

    def _show(self, row: int, look: _Look) -> None:
        former, face = self._shown.get(row), look.face
        before = (former.face if former else face.cards.live_face(face.name)).labels
        self._shown[row] = look
        if former is None or former.variant is not look.variant:
            self._sprites.variants.show(row, look.variant)
            self.is_behind = True
        self._set_digits(row, face, before if look.change.pops else face.labels)

    def _show_printed(self, row: int) -> None:
        if self._shown.pop(row, None) is not None:
            self._sprites.variants.show(row, None)
            self._remove_digits(row)
            self.is_behind = True

    def _forget(self, row: int) -> None:
        self._changes.by_row.pop(row, None)
        self._coming.pop(row, None)
        self._show_printed(row)

    def _name(self, face: int) -> str:
        return self.world.store.names.items[face] or ""

    # The stats' digits.

    def _set_digits(self, row: int, face: LiveFace, before: tuple[StatLabel, ...]) -> None:
        """Make a card's labels say what `face` does. Those that say something new pop."""
        card, digits = self.world.card(row), self._digits.get(row, [])
        places = [(stat.x, stat.y, stat.font) for stat in face.labels]
        if places != [(d.stat.x, d.stat.y, d.stat.font) for d in digits if d.label.parent is card]:
            self._remove_digits(row)
            digits = self._digits[row] = [self._pin(card, face, stat) for stat in face.labels]
        now = self.world.clock.tracks.now
        for each, stat in zip(digits, face.labels, strict=True):
            label, old, each.stat = each.label, each.stat, stat
            if stat is old and stat in before:
                continue
            if stat.text != old.text:
                label.text = stat.text
            if stat.color != old.color:
                label.color = stat.color
            if stat.size != old.size:
                label.size, label.outline = stat.size, stat.outline
            if stat not in before and now >= each.popped_at + _POP_PAUSE:
                each.popped_at = now
                self._popping.append(label)

    def _pin(self, card: Card, face: LiveFace, stat: StatLabel) -> _Digits:
        across, down = (own / usual for own, usual in zip(card.size, face.cards.size, strict=True))
        label = self._widgets.label(
            stat.text,
            0,
            0,
            size=stat.size,
            font=stat.font,
            bold=True,
            color=stat.color,
            outline=stat.outline,
            outline_color=stat.outline_color,
        )
        card.pin(label, stat.x * across, stat.y * down, scale=min(across, down))
        return _Digits(label, stat)

    def _remove_digits(self, row: int) -> None:
        for each in self._digits.pop(row, ()):
            each.label.remove()
