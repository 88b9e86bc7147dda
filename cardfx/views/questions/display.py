"""`ViewDisplay`: shows the open question in a view. It fades the strip in, and places it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cardfx.entities.pose import Bounds
from cardfx.input.pointer import pointer_impl
from cardfx.motion.steps.tween import Tween
from cardfx.questions.asker import QuestionDisplay
from cardfx.table.table import table_impl
from cardfx.table.zone import Zone, zone_impl
from cardfx.ui.fade import Fade
from cardfx.ui.widgets import Arrow
from cardfx.views.questions import strip_place
from cardfx.views.questions.sprite_mark import SpriteMark
from cardfx.views.questions.strip import STRIP_Z, Strip, look_of
from cardfx.views.questions.strip_place import OFFERED, Obstacle
from cardfx.world import world_impl

if TYPE_CHECKING:
    from cardfx.entities.card import Card
    from cardfx.questions.answer import Answer
    from cardfx.questions.question import QuestionImpl
    from cardfx.ui.containers.container import Container
    from cardfx.ui.hud import Hud
    from cardfx.views.manager import CardManager

_FAINTEST = 0.01  # a widget takes no input at an opacity of 0
_SHAPES = (("row", 1.0, 0), ("column", 1.0, 6), ("row", 0.8, 240), ("column", 0.8, 246))
"""The flows and scales that it tries, each with its cost in pixels of distance from the seat."""


class ViewDisplay(QuestionDisplay):
    """It keeps the last strip, since most games ask in the same words turn after turn."""

    def __init__(self, manager: CardManager, hud: Hud) -> None:
        self._ui, self._hud, self._pointer = manager, hud, pointer_impl(manager.world.pointer)
        self._question: QuestionImpl | None = None
        self._strip: Strip | None = None
        """That of the open question."""
        self._last_strip: Strip | None = None
        """The same, or else one that is fading or has gone."""
        self._opacity = Fade(manager.world, self._faded)
        self._marks: list[SpriteMark] = []
        self._foot: tuple[object, tuple[float, float] | None] = None, None
        """The canvas on which a strip was last placed, and the middle of its lower edge."""
        self._placed_for: tuple[object, ...] = ()
        self._reason: Container | None = None
        self._last_name: str | None = None

    def show(self, question: QuestionImpl | None) -> None:
        former, self._question = self._question, question
        if former is not None and former is not question:
            self._close(former)
        if question is None:
            self._fade_out()
        elif former is not question:
            sprites = question.choices.picked_sprites()
            self._marks = [SpriteMark(self._hud, question, each) for each in sprites]
            self._open(question)
        elif self._strip is not None and not self._strip.suits(question):
            self._open(question)

    def update(self) -> None:
        for mark in self._marks:
            mark.follow()
        if (strip := self._strip) is None or (question := self._question) is None:
            return
        strip.show_time(question)
        if not strip.is_up_to_date(question):
            self._open(question)
        elif self._placed_for != (surroundings := self._surroundings()):
            # Cards that come and go move it only if it is in their way.
            self._place(strip, question, may_stay=surroundings[:2] == self._placed_for[:2])

    def take_focus(self) -> None:
        if marks := [each for each in self._marks if each.visible]:
            self._pointer.focus.set(marks[0])
        elif self._strip is not None:
            self._strip.controls.take_focus(self._last_name)

    def show_selection(self, cards: list[Card]) -> None:
        if self._strip is not None:
            self._strip.controls.select(cards)

    def show_reason(self, card: Card, reason: str) -> None:
        if self._reason is not None:
            self._reason.remove()
        ui, box = self._ui, card.bounds
        words = ui.label(reason, size=20, bold=True, wrap=min(ui.canvas[0] - 80, 420))
        note = ui.row(
            words, panel=True, padding=(14, 8), blocking=False, layer=card.layer, z=2 * STRIP_Z
        )
        self._reason, room = note, self._hud.room_for(note)
        (across, up), above = (note.width / 2, note.height / 2), box.top + note.height + 12
        note.x = min(max(card.x, room.left + across), room.right - across)
        note.y = above - up if above < room.top else box.bottom - 12 - up
        reading = 1.0 + len(reason) / 25
        leave = Tween(opacity=0, duration=0.3, delay=reading, on_complete=note.remove)
        world_impl(ui.world).fade(leave.on(note))

    def point_out(self, answer: Answer) -> None:
        for mark in self._marks:
            mark.point_out(answer)
        if self._strip is not None:
            self._strip.controls.point_out(answer)

    # Coming and going.

    def _open(self, question: QuestionImpl) -> None:
        """Put up a strip, at the opacity of any that it takes the place of."""
        former, strip = self._strip, self._last_strip
        if strip is not None and strip.suits(question):
            self._hud.add(strip.root)
            strip.controls.serve(question)
            strip.show_time(question)
        else:
            self._fade_out()
            if look_of(question) is None:
                return
            if strip is not None:
                strip.root.remove()
            strip = Strip(self._ui, self._hud, question)
            if former is not None:
                strip.controls.take_over(former.controls)
        self._strip = self._last_strip = strip
        self._place(strip, question)
        self._hud.lay_out()  # while it is new, so that nothing in it glides
        if self._opacity.value < 1:
            strip.root._end_glides()
        self._opacity.to(1.0, self._ui.world.timing.feel.hover)
        self._faded()

    def _close(self, question: QuestionImpl) -> None:
        while self._marks:
            self._marks.pop().close()
        if answer := question.result():
            self._last_name = answer.name
            if self._strip is not None:
                self._strip.controls.end_clicks()

    def _fade_out(self) -> None:
        if self._strip is not None:
            self._strip.controls.close()
            self._strip = None
            self._opacity.to(0.0, self._ui.world.timing.feel.hover)
            self._faded()

    def _faded(self) -> None:
        if self._last_strip is None:
            return
        root, opacity = self._last_strip.root, self._opacity.value
        if opacity or self._strip is not None:
            root.opacity = max(opacity, _FAINTEST)
        elif root.container is None:
            self._hud.remove(root)  # out of the tree, until it is needed again
        else:
            root.remove()

    # Placing.

    def _surroundings(self) -> tuple[object, ...]:
        """A value that changes when the strip may have to move."""
        table = self._ui.table
        zones = () if table is None else table_impl(table).zones
        return self._hud.canvas, self._hud.hint, [zone.geometry.version for zone in zones]

    def _place(self, strip: Strip, question: QuestionImpl, *, may_stay: bool = False) -> None:
        self._placed_for, root = self._surroundings(), strip.root
        if root.container is not None:
            strip.fit_container()
            return
        root.layer, seat, obstacles = self._survey(question, root)
        if may_stay and not strip_place.is_in_the_way(root.bounds, obstacles):
            return
        room = self._hud.room_for(root)
        middle = (room.left + room.right) / 2
        seat = seat or Bounds(middle, middle, room.bottom, room.bottom)
        tried: list[tuple[float, str, float, strip_place.Place]] = []
        foot = self._foot[1] if self._foot[0] == self._hud.canvas else None
        for flow, scale, cost in _SHAPES:
            if flow in strip.flows and not (tried and min(tried)[0] <= cost):
                width, height = strip.size_as(flow)
                size = width * scale, height * scale
                place = strip_place.best_place(size, seat, room, obstacles, foot)
                tried.append((place.cost + cost, flow, scale, place))
        _, flow, scale, (_, x, y) = min(tried)
        strip.shape(flow)
        root.scale, root.x, root.y = scale, x, y
        self._foot = self._hud.canvas, (x, y - strip.size_as(flow)[1] * scale / 2)

    def _survey(
        self, question: QuestionImpl, root: Container
    ) -> tuple[str, Bounds | None, tuple[Obstacle, ...]]:
        """The layer for the strip, the box of the bottom seat, and what it should keep off."""
        cards = question.choices.cards()
        named = (thing for offer in question.choices.offers for thing in offer.things())
        homes = {
            thing if isinstance(thing, Zone) else getattr(thing, "zone", None) for thing in named
        }
        layer, seat = cards[0].layer if cards else "screen", None
        obstacles = [Obstacle(card.bounds, OFFERED) for card in cards[:16] if card.zone is None]
        obstacles += [Obstacle(mark.bounds, OFFERED) for mark in self._marks[:16]]
        if self._ui.table is not None:
            table = table_impl(self._ui.table)
            obstacles += strip_place.table_obstacles(table, {zone_impl(z) for z in homes if z})
            if table.hands:
                hand = table.hands[table.bottom]
                layer, seat = hand.layer, strip_place.seat_box(hand)
        for widget in self._hud.widgets:
            is_free = widget.container is None and widget.parent is None
            # The "table" layer has the table's own plates and tags, which are counted above.
            is_seen = is_free and widget.visible and widget.layer in ("hud", "screen")
            if is_seen and widget not in (root, self._reason) and not isinstance(widget, Arrow):
                obstacles += strip_place.widget_obstacles(widget)
        return layer, seat, tuple(obstacles)
