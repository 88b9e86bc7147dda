"""`QuestionStrip`: the open question's prompt, buttons, sliders and time left."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from cardfx.entities.pose import Bounds
from cardfx.motion.steps.tween import Tween
from cardfx.questions.answer import Answer
from cardfx.questions.asker import QuestionDisplay
from cardfx.table.table import table_impl
from cardfx.table.zone import Zone, zone_impl
from cardfx.ui.containers.container import Container
from cardfx.ui.widgets import Arrow
from cardfx.views.questions import strip_place
from cardfx.views.questions.controls import Controls
from cardfx.views.questions.strip_place import IN_SIGHT, OFFERED, Obstacle
from cardfx.world import world_impl

if TYPE_CHECKING:
    from cardfx.entities.card import Card
    from cardfx.motion.runtime.playback import Playback
    from cardfx.questions.question import QuestionImpl
    from cardfx.ui.hud import Hud
    from cardfx.ui.widgets import Bar, Label, Widget
    from cardfx.views.manager import CardManager

_Z = 1e5  # over resting cards and the game's widgets, and under a dragged card
_PADDING, _GAP = (18, 10), (14, 8)
_PANEL: dict[str, Any] = {"panel": True, "padding": _PADDING, "blocking": False, "z": _Z}
_CAPTION = _PANEL | {"border_color": (0, 0, 0, 0), "radius": 8}  # a frame would look like a button
_PROMPT_WIDTH = 240.0  # the least, alone or over buttons, so that most strips are of one width
_REBUILD_GROWTH = 1.3
_BAR_STEPS = 160  # the time left is redrawn this often in all, not at every frame
_HURRY, _HURRY_COLOR = 0.25, (240, 84, 70)
_SHAPES = (("row", 1.0, 0), ("column", 1.0, 6), ("row", 0.8, 240), ("column", 0.8, 246))
"""The flows and scales that it tries, each with its cost in pixels of distance from the seat."""


class QuestionStrip(QuestionDisplay):
    """Builds each question's strip from the manager's public widgets, and places it."""

    def __init__(self, manager: CardManager, hud: Hud) -> None:
        self._ui, self._hud, self._world = manager, hud, world_impl(manager.world)
        self._question: QuestionImpl | None = None
        self._root: Container | None = None
        self._line: Container | None = None
        """Holds the prompt and the controls, side by side or one over the other."""
        self._controls: Controls | None = None
        self._prompt: Label | None = None
        self._bar: Bar | None = None
        self._foot: tuple[object, tuple[float, float] | None] = None, None
        """The canvas on which a strip was last placed, and the middle of its lower edge."""
        self._placed_for: tuple[object, ...] = ()
        self._built_for = 1.0
        """The width at which its words and buttons were wrapped."""
        self._fade: Playback | None = None
        self._leaving: tuple[Container, Playback] | None = None
        self._reason: Any = None
        self._last_name: str | None = None

    def show(self, question: QuestionImpl | None) -> None:
        if question is not self._question:
            if self._question is not None and (answer := self._question.result()):
                self._last_name = answer.name
            self._take_down()
            self._question = question
            if question is not None:
                self._build(question)
        elif self._controls is not None and self._controls.has_closed_offer():
            self._rebuild()

    def update(self) -> None:
        if self._root is None or (question := self._question) is None:
            return
        if self._bar is not None and (timeout := question.terms.timeout):
            share = round((question.time_left or 0) / timeout * _BAR_STEPS) / _BAR_STEPS
            if share != self._bar.value:
                self._bar.value = share
                self._bar.color = _HURRY_COLOR if share <= _HURRY else self._ui.theme.accent
        if self._placed_for == (surroundings := self._surroundings()):
            return
        if not 0.99 <= self._widest() / self._built_for <= _REBUILD_GROWTH:
            self._rebuild()
        else:
            # Cards that come and go move it only if it is in their way.
            self._place(may_stay=surroundings[:2] == self._placed_for[:2])

    def take_focus(self) -> None:
        if self._controls is not None:
            self._controls.take_focus(self._last_name)

    def show_selection(self, cards: list[Card]) -> None:
        if self._controls is not None:
            self._controls.select(cards)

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
        if self._controls is not None:
            self._controls.point_out(answer)

    # Building.

    def _build(self, question: QuestionImpl, former: Controls | None = None) -> None:
        ui, terms = self._ui, question.terms
        controls = self._controls = Controls(ui, self._hud, question)
        has_prompt = terms.prompt is not None and str(terms.prompt) != ""
        stacked = terms.at is not None and terms.at.flow == "column"
        parts: list[Widget] = list(controls.lines(self._widest(), stacked=stacked))
        look = {} if terms.at is not None else _PANEL if parts else _CAPTION
        self._built_for = self._widest()
        if former is not None:
            controls.take_over(former)
        if not (parts or has_prompt or terms.timeout):
            return
        if has_prompt:
            style: dict[str, Any] = {"font": ui.theme.title_font, "color": ui.theme.accent}
            self._prompt = ui.label(terms.prompt, size=24, bold=True, wrap=self._widest(), **style)
            parts.insert(0, self._prompt)
        make_line = ui.row if controls.fit_one_line else ui.column
        if terms.timeout and parts:
            self._line, self._bar = make_line(*parts, gap=_GAP), ui.bar(height=6)
            self._root = ui.column(self._line, self._bar, gap=8, align="stretch", **look)
        else:
            self._bar = ui.bar(width=160, height=6) if terms.timeout else None
            self._root = self._line = make_line(
                *parts, *filter(None, [self._bar]), gap=_GAP, **look
            )
        if stacked:
            self._line.align = terms.at.align
        if terms.at is not None:
            terms.at.children = [*terms.at.children, self._root]
        self._place()
        self._hud.lay_out()  # while it is new, so that nothing in it glides
        self._fade_in(self._root)

    def _rebuild(self) -> None:
        """Make the strip again, for other offers or another width, as the player had set it."""
        question, former = self._question, self._controls
        self._take_down()
        if question is not None and former is not None:
            self._build(question, former)

    def _widest(self) -> float:
        return max(self._ui.canvas[0] - 2 * _PADDING[0] - 40, 60)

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
        if self._controls is not None:
            self._controls.close()
        self._controls = self._prompt = None
        if self._fade is not None:
            self._fade.cancel()
        if root is not None:
            self._leaving = root, self._world.fade(self._fading(0, root.remove).on(root))

    def _fading(self, opacity: float, then: Callable[[], None] | None = None) -> Tween:
        return Tween(opacity=opacity, duration=self._world.timing.feel.hover, on_complete=then)

    # Placing.

    def _surroundings(self) -> tuple[object, ...]:
        """A value that changes when the strip may have to move."""
        table = self._ui.table
        zones = () if table is None else table_impl(table).zones
        return self._hud.canvas, self._hud.hint, [zone.geometry.version for zone in zones]

    def _place(self, *, may_stay: bool = False) -> None:
        root, line, question = self._root, self._line, self._question
        self._placed_for = self._surroundings()
        if root is None or line is None or question is None:
            return
        one_line = self._controls is not None and self._controls.fit_one_line
        if question.terms.at is not None:
            if one_line:
                line.flow = "row"
                line.flow = "row" if line.width <= self._widest() else "column"
            return
        root.layer, seat, obstacles = self._survey(question, root)
        if may_stay and not strip_place.is_in_the_way(root.bounds, obstacles):
            return
        room = self._hud.room_for(root)
        middle = (room.left + room.right) / 2
        seat = seat or Bounds(middle, middle, room.bottom, room.bottom)
        tried: list[tuple[float, str, float, strip_place.Place]] = []
        can_stack = len(line.children) > 1 or self._prompt is not None or not one_line
        flows = ["row"] * one_line + ["column"] * can_stack
        foot = self._foot[1] if self._foot[0] == self._hud.canvas else None
        for flow, scale, cost in _SHAPES:
            if flow not in flows or (tried and min(tried)[0] <= cost):
                continue
            self._shape(line, flow)
            size = root.width * scale, root.height * scale
            place = strip_place.best_place(size, seat, room, obstacles, foot)
            tried.append((place.cost + cost, flow, scale, place))
        _, flow, scale, (_, x, y) = min(tried)
        if flow != line.flow:
            self._shape(line, flow)
        root.scale, root.x, root.y = scale, x, y
        self._foot = self._hud.canvas, (x, y - root.height * scale / 2)

    def _shape(self, line: Container, flow: str) -> None:
        """Lay the strip out in a row, or in a column whose prompt wraps to its controls."""
        line.flow = flow
        if (prompt := self._prompt) is not None:
            controls = [each.width for each in line.children[1:]]
            least = min(max([_PROMPT_WIDTH, *controls]), self._widest())
            is_short = len(prompt.text) * prompt.size < 6 * least  # about three lines
            prompt.wrap = least if flow == "column" and is_short else self._widest()
            prompt.width = None
            if flow == "column" or not controls:
                prompt.width = max(prompt.width or 0, least)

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
                hand = table.hands[table.bottom]
                layer, seat = hand.layer, strip_place.seat_box(hand)
        ours = root, self._reason, self._leaving and self._leaving[0]
        for widget in self._hud.widgets:
            is_free = widget.container is None and widget.parent is None and widget not in ours
            # The "table" layer has the table's own plates and tags, which are counted above.
            is_seen = is_free and widget.visible and widget.layer in ("hud", "screen")
            if is_seen and not isinstance(widget, Arrow):
                obstacles.append(Obstacle(widget.bounds, IN_SIGHT))
        return layer, seat, tuple(obstacles)
