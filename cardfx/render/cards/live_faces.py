"""`LiveFaces`: repaints the cards whose `fields` have changed."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Protocol

import attrs

from cardfx.render.paint_queue import is_live
from cardfx.table.moves.field_changes import FieldChange, FieldChanges

if TYPE_CHECKING:
    from cardfx.art.card_art_impl import CardArtImpl
    from cardfx.art.templates.face_painter import StatLabel
    from cardfx.art.templates.live_face import LiveFace
    from cardfx.entities.card import Card
    from cardfx.entities.world_impl import WorldImpl
    from cardfx.render.cards.face_variants import FaceVariant, FaceVariants
    from cardfx.render.cards.renderer import CardRenderer


class Digits(Protocol):
    """Shows stats' digits over the cards, so that a changed number needs no new picture."""

    def show(self, card: Card, face: LiveFace, before: tuple[StatLabel, ...]) -> None:
        """Show the digits of `face`. Those that are not in `before` are news to the player."""

    def remove(self, card: Card) -> None: ...


@attrs.define(eq=False)
class _Look:
    """How a card looks after a change. With no `face`, the printed one will do."""

    change: FieldChange
    face: LiveFace | None = None
    variant: FaceVariant | None = None
    is_painted: bool = True


class LiveFaces:
    """Follows a world's `FieldChanges` for one sprite list. An unchanged card costs nothing."""

    def __init__(self, world: WorldImpl, variants: FaceVariants) -> None:
        self._world, self._variants = world, variants
        self._changes = world.system(FieldChanges)
        self._shown: dict[int, _Look] = {}
        self._next: dict[int, _Look] = {}
        self._seen: tuple[object, ...] = ()
        self.digits: Digits | None = None
        """Without it, the digits are painted into the picture."""
        self.paints_first = True
        """Whether a live window keeps a card's old look until a thread has painted the new."""
        self.is_behind = False
        """Whether a picture is being painted, which moves on only while frames are drawn."""

    def refresh(self, art: CardArtImpl, renderer: Callable[[], CardRenderer] | None = None) -> None:
        """Catch up with the changes. Only with a `renderer` can pictures be painted ahead."""
        changes = self._changes
        changes.advance()
        if not (changes.shown or changes.waiting or self._shown):
            return
        stamps = self._world.store.flag_stamps
        state = art.cards, art.revision, stamps["shown"], stamps["id"], changes.version
        if state == self._seen and not self.is_behind:
            return
        if state[:2] != self._seen[:2]:
            self._start_over(art)
        for row, look in list(self._shown.items()) if state[:4] != self._seen[:4] else ():
            if not self._is_current(row, look.change):
                self._show(row, None)
        self._seen, self.is_behind = state[:4], False  # if a look raises, the rest follow next time
        due = {row: each for row, each in changes.shown.items() if self._is_news(row, each)}
        wanted = {row: queue[0] for row, queue in changes.waiting.items()} | due
        self._next = {row: look for row, look in self._next.items() if row in wanted}
        for row, change in wanted.items():
            look = self._look_after(row, change, art)
            if not look.is_painted and renderer and look.variant:
                look.is_painted = renderer().paint_variant(row, look.variant)
            self.is_behind |= not look.is_painted
            if look.is_painted and row in due:
                self._show(row, self._next.pop(row))
                self.is_behind |= row in changes.waiting  # its next look is yet to be painted
        self._seen = state

    def _start_over(self, art: CardArtImpl) -> None:
        """Make anew, as no news, the looks whose card list has been replaced."""
        self._next.clear()
        for row, look in list(self._shown.items()):
            cards = art.list_of(self._name(look.change))
            if cards is not (look.face and look.face.cards) and self._is_current(row, look.change):
                self._show(row, None)
                self._show(row, self._look_after(row, look.change, art), is_news=False)
                del self._next[row]

    def _is_current(self, row: int, change: FieldChange) -> bool:
        """Whether the card lives, and has not turned into another."""
        return change.card.alive and self._world.store.flags["shown"].item(row) in (0, change.face)

    def _is_news(self, row: int, change: FieldChange) -> bool:
        shown = self._shown.get(row)
        return (shown is None or shown.change is not change) and self._is_current(row, change)

    def _look_after(self, row: int, change: FieldChange, art: CardArtImpl) -> _Look:
        if (look := self._next.get(row)) is not None and look.change is change:
            return look
        name, shown = self._name(change), self._shown.get(row)
        if shown is None or shown.change.face != change.face:
            shown = _Look(change)
        # Should what follows raise, that is reported once, and the card stays as it is.
        look = self._next[row] = _Look(change, shown.face, shown.variant)
        if (cards := art.list_of(name)) is None:
            return look
        face = cards.live_face(name, change.fields, shown.face)
        if shown.face is None and face.looks_like(cards.live_face(name)):
            return look
        if not (self.digits and shown.face and face.key is shown.face.key):
            key = face.key if self.digits else (face.key, face.labels)
            look.variant = self._variants.find(key) or self._variants.add(
                key, change.face, face.source(digits=not self.digits)
            )
        look.face = face
        look.is_painted = look.variant is shown.variant or not (self.paints_first and is_live())
        return look

    def _show(self, row: int, look: _Look | None, *, is_news: bool = True) -> None:
        former = self._shown.pop(row, None)
        if look is not None:
            self._shown[row] = look
        self._variants.show(row, look.variant if look else None)
        self._world.touch()
        if self.digits and look and (face := look.face):
            before = (former and former.face) or face.cards.live_face(face.name)
            self.digits.show(look.change.card, face, (before if is_news else face).labels)
        elif self.digits and former:
            self.digits.remove(former.change.card)

    def _name(self, change: FieldChange) -> str:
        return self._world.store.names.items[change.face] or ""
