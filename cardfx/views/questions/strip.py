"""`QuestionStrip`: the open question's prompt, buttons, sliders and time left."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

from cardfx.entities.pose import Bounds
from cardfx.motion.steps.tween import Tween
from cardfx.questions.answer import Answer
from cardfx.questions.asker import QuestionDisplay
from cardfx.questions.offers import AmountOffer, Offer, PickOffer, PlayOffer, SelectOffer
from cardfx.table.table import table_impl
from cardfx.table.zone import Zone, zone_impl
from cardfx.ui.containers.container import Container
from cardfx.ui.widgets import Arrow
from cardfx.views.questions import strip_place
from cardfx.views.questions.strip_place import IN_SIGHT, OFFERED, Obstacle
from cardfx.world import world_impl

if TYPE_CHECKING:
    from cardfx.entities.card import Card
    from cardfx.motion.runtime.playback import Playback
    from cardfx.questions.question import QuestionImpl
    from cardfx.ui.hud import Hud
    from cardfx.ui.widgets import Bar, Button, Slider, Widget
    from cardfx.views.manager import CardManager

_Z = 1e5  # over resting cards and the game's widgets, and under a dragged card
_PADDING, _GAP = (18, 10), 10
_BAR_STEPS = 160  # the time left is redrawn this often in all, not at every frame
_HURRY, _HURRY_COLOR = 0.25, (240, 84, 70)
_SHAPES = (("row", 1.0, 0), ("column", 1.0, 6), ("row", 0.8, 60), ("column", 0.8, 66))
"""The flows and scales that it tries, each with its cost in pixels of distance from the seat."""


class QuestionStrip(QuestionDisplay):
    """Builds each question's strip from the manager's public widgets, and places it."""

    def __init__(self, manager: CardManager, hud: Hud) -> None:
        self._ui, self._hud, self._world = manager, hud, world_impl(manager.world)
        self._question: QuestionImpl | None = None
        self._root: Container | None = None
        self._line: Container | None = None
        """Holds the prompt and the controls, side by side or one over the other."""
        self._buttons: dict[Offer, Button] = {}
        self._sliders: dict[Offer, Slider] = {}
        self._bar: Bar | None = None
        self._selected: list[Card] = []
        self._placed_for: object = None
        self._fade: Playback | None = None
        self._leaving: tuple[Container, Playback] | None = None
        self._reason: Any = None

    def show(self, question: QuestionImpl | None) -> None:
        if question is not self._question:
            self._take_down()
            self._question = question
            if question is not None:
                self._build(question)
        elif question is not None:
            for offer in self._buttons.keys() - question.choices.offers:
                self._buttons.pop(offer).remove()
            self._place()

    def update(self) -> None:
        if self._root is None or (question := self._question) is None:
            return
        if self._bar is not None and (timeout := question.terms.timeout):
            share = round((question.time_left or 0) / timeout * _BAR_STEPS) / _BAR_STEPS
            if share != self._bar.value:
                self._bar.value = share
                self._bar.color = _HURRY_COLOR if share <= _HURRY else self._ui.theme.accent
        if self._placed_for != self._surroundings():
            self._place()

    def show_selection(self, cards: list[Card]) -> None:
        self._selected = cards
        for offer, button in list(self._buttons.items()):
            if isinstance(offer, SelectOffer):
                button.enabled = offer.complete(self._answer_of(offer)) is not None

    def show_reason(self, card: Card, reason: str) -> None:
        if self._reason is not None:
            self._reason.remove()
        ui, box = self._ui, card.bounds
        words = ui.label(reason, size=20, bold=True, wrap=min(ui.canvas[0] - 80, 420))
        note = ui.row(
            words, panel=True, padding=(14, 8), blocking=False, layer=card.layer, z=2 * _Z
        )
        self._reason, room = note, self._hud.room_for(note)
        (across, up), above = (note.width / 2, note.height / 2), box.top + note.height + 12
        note.x = min(max(card.x, room.left + across), room.right - across)
        note.y = above - up if above < room.top else box.bottom - 12 - up
        reading = 1.0 + len(reason) / 25
        leave = Tween(opacity=0, duration=0.3, delay=reading, on_complete=note.remove)
        self._world.fade(leave.on(note))

    def point_out(self, answer: Answer) -> None:
        for offer, button in self._buttons.items():
            if offer.name == answer.name and offer.complete(answer):
                if offer in self._sliders:
                    self._sliders[offer].value = answer.amount
                    button.text = _amount_text(offer, answer.amount)
                button.primary = True
                if not self._ui.world.reduced_motion:
                    swell = Tween(scale=1.08, duration=0.18, repeat=1, yoyo=True, ease="sine.inOut")
                    self._world.fade(swell.on(button))
                return

    # Building.

    def _build(self, question: QuestionImpl) -> None:
        ui, terms, offers = self._ui, question.terms, question.choices.offers
        pressed = [each for each in offers if not isinstance(each, PickOffer | PlayOffer)]
        has_prompt = terms.prompt is not None and str(terms.prompt) != ""
        if not (pressed or has_prompt or terms.timeout):
            return
        parts: list[Widget] = []
        if has_prompt:
            style: dict[str, Any] = {"font": ui.theme.title_font, "color": ui.theme.accent}
            prompt = ui.label(terms.prompt, size=24, bold=True, wrap=self._widest(), **style)
            parts.append(prompt)
        if pressed:
            parts.append(self._controls(pressed, is_alone=len(offers) == 1))
        self._line = self._root = ui.row(*parts, gap=(18, 8))
        if terms.timeout:
            self._bar = ui.bar(width=None if parts else 160, height=6)
            self._root = ui.column(*[self._line] * bool(parts), self._bar, gap=8, align="stretch")
        if terms.at is not None:
            terms.at.children = [*terms.at.children, self._root]
        else:
            root = self._root
            root.panel, root.padding, root.blocking, root.z = True, _PADDING, False, _Z
            self._place()
        self._fade_in(self._root)

    def _widest(self) -> float:
        return max(self._ui.canvas[0] - 2 * _PADDING[0] - 40, 60)

    def _controls(self, offers: list[Offer], *, is_alone: bool) -> Widget:
        """The buttons and sliders, on as many lines as they need."""
        lines: list[list[Widget]] = [[]]
        used = 0.0
        for offer in offers:
            group = list(self._widgets_of(offer, is_alone))
            width = sum(each.bounds.width + _GAP for each in group)
            if used and used + width - _GAP > self._widest():
                lines.append([])
                used = 0.0
            lines[-1] += group
            used += width
        rows = [self._ui.row(*line, gap=_GAP) for line in lines]
        return rows[0] if len(rows) == 1 else self._ui.column(*rows, gap=_GAP)

    def _widgets_of(self, offer: Offer, is_alone: bool) -> Iterator[Widget]:
        ui, option = self._ui, offer.option
        is_amount, is_select = isinstance(offer, AmountOffer), isinstance(offer, SelectOffer)
        text = _amount_text(offer, option.high) if is_amount else option.label or ui.theme.words.ok
        button = self._buttons[offer] = ui.button(
            text,
            on_click=functools.partial(self._press, offer),
            key=option.key,
            primary=is_alone or is_amount or is_select,
            enabled=not is_select,
        )
        if is_amount:
            # As wide as its longest text, so that it stands still while the slider moves.
            widest = button.width
            for amount in (max(option.high - option.step, option.low), option.low):
                button.text = _amount_text(offer, amount)
                widest = max(widest, button.width)
            button.width = widest
        elif button.width < 96:
            button.width = 96
        yield button
        if is_amount and option.low < option.high:
            slider = self._sliders[offer] = ui.slider(
                width=170,
                low=option.low,
                high=option.high,
                step=option.step,
                on_change=lambda amount: setattr(button, "text", _amount_text(offer, amount)),
            )
            yield slider

    def _answer_of(self, offer: Offer) -> Answer:
        if isinstance(offer, AmountOffer):
            slider = self._sliders.get(offer)
            return Answer(offer.name, amount=offer.low if slider is None else slider.value)
        return Answer(offer.name, cards=self._selected if isinstance(offer, SelectOffer) else ())

    def _press(self, offer: Offer) -> None:
        if self._question is not None and self._question.refresh() and offer in self._buttons:
            self._question.try_answer(self._answer_of(offer))

    # Coming and going.

    def _fade_in(self, root: Container) -> None:
        """A strip that follows another takes over at that one's opacity, with no blink."""
        opacity = 0.0
        if self._leaving is not None:
            (former, fade), self._leaving = self._leaving, None
            opacity = former.opacity
            fade.cancel()
            former.remove()
        if opacity < 1:
            root.opacity = max(opacity, 0.01)  # at 0 it would take no input
            self._fade = self._world.fade(self._fading(1).on(root))

    def _take_down(self) -> None:
        root, self._root, self._line, self._bar = self._root, None, None, None
        for button in self._buttons.values():
            button.key = None
        self._buttons, self._sliders, self._selected = {}, {}, []
        if self._fade is not None:
            self._fade.cancel()
        if root is not None:
            self._leaving = root, self._world.fade(self._fading(0, root.remove).on(root))

    def _fading(self, opacity: float, then: Callable[[], None] | None = None) -> Tween:
        return Tween(opacity=opacity, duration=self._world.timing.feel.hover, on_complete=then)

    # Placing.

    def _surroundings(self) -> object:
        """A value that changes when the strip may have to move."""
        table = self._ui.table
        zones = () if table is None else table_impl(table).zones
        return self._hud.canvas, self._hud.hint, [zone.geometry.version for zone in zones]

    def _place(self) -> None:
        root, line, question = self._root, self._line, self._question
        self._placed_for = self._surroundings()
        if root is None or line is None or question is None or question.terms.at is not None:
            return
        root.layer, seat, obstacles = self._survey(question, root)
        room, tried = self._hud.room_for(root), []
        seat = seat or Bounds(*[(room.left + room.right) / 2] * 2, room.bottom, room.bottom)
        for flow, scale, cost in _SHAPES[:: 1 if len(line.children) > 1 else 2]:
            if tried and min(tried)[0] <= cost:
                break
            line.flow = flow
            size = root.width * scale, root.height * scale
            place = strip_place.best_place(size, seat, room, obstacles)
            tried.append((place.cost + cost, flow, scale, place))
        _, line.flow, root.scale, (_, root.x, root.y) = min(tried)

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
        if self._ui.table is not None:
            table = table_impl(self._ui.table)
            obstacles += strip_place.table_obstacles(table, {zone_impl(z) for z in homes if z})
            if table.hands:
                layer, seat = table.hands[table.bottom].layer, table.hands[table.bottom]
        ours = root, self._reason, self._leaving and self._leaving[0]
        for widget in self._hud.widgets:
            is_free = widget.container is None and widget.parent is None and widget not in ours
            is_seen = is_free and widget.visible and widget.layer != "window"
            if is_seen and not isinstance(widget, Arrow):
                obstacles.append(Obstacle(widget.bounds, IN_SIGHT))
        return layer, seat and strip_place.seat_box(seat), tuple(obstacles)


def _amount_text(offer: Offer, amount: Any) -> str:
    label = offer.option.label
    return str(label(amount)) if callable(label) else f"{label} {amount:,}"
