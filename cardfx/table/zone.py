"""`Zone`: a place on the table that holds cards in order."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, Generic, TypeVar, overload

import numpy as np

from cardfx.common.validation import finite, positive, shown, whole
from cardfx.entities import components
from cardfx.entities.card import Card, row_of, set_holder
from cardfx.entities.card_targets import CardTargets
from cardfx.entities.face import Face, as_faces
from cardfx.entities.group import CardGroup
from cardfx.entities.pose import Bounds, Pose, bounds_of, pose_of
from cardfx.entities.store import MAX_CARDS
from cardfx.feel.effect import Effect
from cardfx.motion.runtime.playback import Playback
from cardfx.motion.steps.step import Step, StepImpl, step_impl
from cardfx.table.drop_target import ZoneTarget
from cardfx.table.layouts import Cascade, Fan, Grid, Layout, Row, Slot, Spread, Stack
from cardfx.table.seating import HEADER, PADDING, Seat

if TYPE_CHECKING:
    from cardfx.table.table import Table

_BUILT_IN = (Row, Fan, Grid, Stack, Cascade)


def check_layout(layout: Any) -> Layout:
    if isinstance(layout, type) or not callable(getattr(layout, "slots", None)):
        raise ValueError(
            "a layout is Row(), Fan(), Grid(rows, columns), Stack(), Cascade() or an object with "
            f"a slots(cards) method, not {shown(layout)}"
        )
    return layout  # type: ignore[no-any-return]


_CHECKS: dict[str, Callable[[Any], Any]] = {
    "x": lambda value: finite("a zone's x", value),
    "y": lambda value: finite("a zone's y", value),
    "angle": lambda value: finite("a zone's angle", value),
    "scale": lambda value: positive("a zone's scale", value),
    "layout": check_layout,
}


_Value = TypeVar("_Value")


class Property(Generic[_Value]):
    """A part of a zone's place. Assigning it lays the cards out again."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, zone: Any, owner: type) -> _Value:
        return self if zone is None else zone._get(self._name)  # type: ignore[return-value]

    def __set__(self, zone: Any, value: Any) -> None:
        zone._set(self._name, value)


class Zone(Sequence[Card]):
    """A sequence of cards, top card last. Tables make zones, and their moves change them.

    Change its place or its layout at any time: its cards follow, even those in flight.
    """

    x = Property[float]()
    """Pixels from the left of the canvas."""
    y = Property[float]()
    """Pixels from the bottom of the canvas."""
    angle = Property[float]()
    """Degrees clockwise, for the whole layout."""
    scale = Property[float]()
    """The size of its cards and of its layout."""
    layout = Property[Layout]()
    """Says where each card rests."""

    def __init__(self, table: Table, name: str, kind: str, **place: Any) -> None:
        self._place = {key: _CHECKS[key](value) for key, value in place.items()}
        self._table, self._world, self._queue = table, table._world, table._queue
        self._picture = table._dealer.picture
        self.name = name
        """What errors and reprs call it."""
        self.kind = kind
        """``"hand"``, ``"deck"``, ``"discard"``, ``"hold"``, ``"board"`` or ``"zone"``."""
        self.title: str | None = None
        """Text that a table view shows with it."""
        self.score: object = None
        """Text or a number that a table view shows beside the title."""
        self.active = False
        """Whether a table view lights it, as for the hand whose turn it is."""
        self.accepts: bool | Callable[[CardGroup], object] = True
        """Whether dragged cards may be dropped here, or a function of them that says so."""
        self._cards: list[Card] = []
        self._seen: list[Card] = []
        self._awaited = 0
        """How many moves that change it have yet to start."""
        self._shown_count = 0
        self._visible: bool | None = None
        self._behaviors: tuple[Any, ...] = ()
        self._seat: Seat | None = None
        self._chosen: set[str] = set()
        """What the game has set itself, and the table's seating must leave alone."""
        self._gap: tuple[list[Card], int] | None = None
        self._target = ZoneTarget(self)
        self._bounds = Bounds(0, 0, 0, 0)
        # Effects on the zone itself play on this row of the table's marks.
        self._mark = table._marks.add(1)

    def __len__(self) -> int:
        return len(self._cards)

    def __bool__(self) -> bool:
        return True

    def __iter__(self) -> Iterator[Card]:
        return iter(self._cards)

    def __contains__(self, card: object) -> bool:
        return card in self._cards

    @overload
    def __getitem__(self, index: int) -> Card: ...
    @overload
    def __getitem__(self, index: slice | Sequence[int]) -> CardGroup: ...
    def __getitem__(self, index: Any) -> Card | CardGroup:
        if isinstance(index, slice):
            return self._world.group([row_of(card) for card in self._cards[index]])
        if not isinstance(index, int | np.integer):
            group: CardGroup = self.cards[index]
            return group
        if not -len(self) <= index < len(self):
            raise IndexError(f"there is no card {index} in {self.name}, which has {len(self)}")
        return self._cards[index]

    def __repr__(self) -> str:
        return f"<Zone {self.name!r}: {len(self)} card{'' if len(self) == 1 else 's'}>"

    @property
    def cards(self) -> CardGroup:
        """Its cards as they are now."""
        return self[:]

    @property
    def visible(self) -> bool:
        """Whether it and its resting cards are drawn. The piles appear when they are first used."""
        if self._visible is None:
            return self._table._shows(self)
        return self._visible

    @visible.setter
    def visible(self, visible: bool) -> None:
        if (self._visible is False) == bool(visible):
            self._picture.show(self, bool(visible))
        self._visible = bool(visible)
        self._table._reseat()

    @property
    def behaviors(self) -> tuple[Any, ...]:
        """Behaviours and looping effects that cards have while they are here. Assign a list."""
        return self._behaviors

    @behaviors.setter
    def behaviors(self, behaviors: Iterable[Any]) -> None:
        behaviors = tuple(behaviors) if isinstance(behaviors, Iterable) else (behaviors,)
        for each in behaviors:
            if not isinstance(each, components.Behavior | Effect):
                raise ValueError(
                    f"a zone's behaviors are such as TiltBehavior(), or effects, not {shown(each)}"
                )
            if isinstance(each, Effect):
                step_impl(each).check(self._own_cast())  # cards enter one at a time
        self._dress(self._cards, on=False)
        self._behaviors = behaviors
        self._dress(self._cards, on=True)

    @property
    def bounds(self) -> Bounds:
        """The upright box round its cards' slots, or round its empty place."""
        return self._bounds

    @property
    def pose(self) -> Pose:
        """What the effects on the zone itself add up to: `x` and `y` are offsets."""
        return pose_of(self._table._marks, self._mark.item())

    def slot(self, index: int) -> Slot:
        """Where card `index` rests on the canvas, or would if the zone held that many."""
        index = whole("a slot's index", index, -MAX_CARDS, MAX_CARDS)
        if index < -len(self):
            raise IndexError(
                f"there is no slot {index} in {self.name}, which has {len(self)} cards"
            )
        missing = max(index + 1 - len(self), 0)
        if missing and not isinstance(self.layout, _BUILT_IN):
            raise IndexError(
                f"{self.name} has {len(self)} cards, so its layout has no slot {index}"
            )
        sides = [card.face_up for card in self] + [True] * missing
        return self._slots([*self._cards, *[None] * missing], sides)[index]

    def fill(self, faces: str | Iterable[Face | str | None], face_up: Any = False) -> CardGroup:
        """Replace the contents at once, with no animation: bottom card first.

        `face_up` is one side for all, or one for each. The cards that were here are destroyed.
        """
        faces = as_faces(faces)
        self._table._check_room(self, len(faces))
        group: CardGroup = self._world.handle.spawn_many(faces, face_up=face_up)
        cards = list(group)
        try:
            self._slots(cards, group.face_up.tolist())
        except Exception:
            group.destroy()
            raise
        old, self._cards = self.cards, cards
        for card in old:
            set_holder(card, None)
        for card in cards:
            set_holder(card, self._target)
        if cards:
            self._table._use(self)
        self._dress(cards, on=True)
        self._picture.fill(self, cards, replacing=old)
        old.destroy()
        return group

    @overload
    def attach(self, component: Step) -> Playback: ...
    @overload
    def attach(self, component: components.Behavior) -> None: ...
    def attach(self, component: Step | components.Behavior) -> Playback | None:
        """Play an effect on the zone itself, empty or not; anything else goes to its cards."""
        if not isinstance(component, Effect):
            return components.attach(self._world, self.__cardfx_targets__(), component)
        effect: Any = step_impl(component)
        on_zone = Effect(effect.on_zone(self.__cardfx_targets__()))
        return components.attach(self._world, self._own_cast(), on_zone)

    def detach(self, component: Any) -> None:
        """Stop a component on the zone and its cards: given itself, its type or its function."""
        self.cards.detach(component)
        self._stop_effects(lambda step: step.matches(component))

    # For the table.

    def _stop_effects(self, wanted: Callable[[StepImpl], bool]) -> None:
        for playback in self._world.clock.registry.playbacks_on(self._own_cast().keys):
            if playback.step is not None and wanted(playback.step):
                playback.cancel()

    def _shed(self, card: Card) -> None:
        """Take a card that is leaving out of the effects on the zone itself."""
        clock = self._world.clock
        runs = set(clock.registry.playbacks_on(self._own_cast().keys))
        if runs := {run for run in runs if run.duration == math.inf}:
            clock.drop(np.array([card.id]), runs.__contains__)

    def __cardfx_targets__(self) -> Any:
        return self.cards.__cardfx_targets__()

    def _own_cast(self) -> CardTargets:
        marks = self._table._marks
        return CardTargets(marks, self._mark, marks.flags["id"][self._mark])

    def _get(self, name: str) -> Any:
        return self._place[name]

    def _set(self, name: str, value: Any) -> None:
        former, self._place[name] = self._place[name], _CHECKS[name](value)
        try:
            self._slots(self._cards, [card.face_up for card in self])
        except Exception:
            self._place[name] = former
            raise
        self._chosen.add(name)
        if name == "layout":
            self._table._reseat()
        self._picture.arrange(self)

    def _dress(self, cards: Sequence[Card], *, on: bool) -> None:
        if cards and self._behaviors:
            group = CardGroup(cards)
            for behavior in self._behaviors:
                if on:
                    group.attach(behavior)
                else:
                    group.detach(behavior)

    @property
    def _minds_sides(self) -> bool:
        return not isinstance(self.layout, Row | Fan | Grid | Stack)

    def _slots(self, cards: Sequence[Any], sides: Sequence[bool]) -> list[Slot]:
        """The layout's slots for these cards, on the canvas."""
        place = self._place
        x, y, angle, scale = place["x"], place["y"], place["angle"], place["scale"]
        spread = Spread(cards)
        spread.card_size, spread.sides = self._world.card_size, sides
        across = 2 * min(x, self._table._canvas[0] - x) if not self._seat else self._seat.width
        down = y + spread.card_size[1] * scale / 2 - PADDING
        spread.room = (max(across - 2 * PADDING, 0.0) / scale or math.inf, down / scale)
        local = list(place["layout"].slots(spread)) if cards else []
        if not isinstance(place["layout"], _BUILT_IN):
            local = _checked_slots(place["layout"], local, len(cards))
        cos, sin = math.cos(math.radians(angle)) * scale, math.sin(math.radians(angle)) * scale
        return [
            Slot(x + dx * cos + dy * sin, y + dy * cos - dx * sin, angle + turn, scale * size)
            for dx, dy, turn, size in local
        ]

    def _seen_slots(self) -> tuple[list[Card], list[Slot]]:
        cards = self._seen
        if self._gap:
            guests = [card for card in self._gap[0] if card.alive]
            cards = [card for card in cards if card not in guests]
            cards[self._gap[1] : self._gap[1]] = guests
        sides = self._picture.sides
        try:
            slots = self._slots(cards, [sides.get(card, card.face_up) for card in cards])
        except Exception as error:
            # A game's own layout has failed, and the move that asked must still run its course.
            self._world.clock.defer_error(error)
            slots = [self._centre()] * len(cards)
        if self._gap:
            kept = [i for i, card in enumerate(cards) if self._picture.homes.get(card) is self]
            return [cards[i] for i in kept], [slots[i] for i in kept]
        return cards, slots

    def _laid_out(self, slots: Sequence[Slot]) -> None:
        self._bounds = self._box([*slots, *self._places()] or [self._centre()])

    def _centre(self) -> Slot:
        return Slot(self.x, self.y, self.angle, self.scale)

    def _box(self, slots: Sequence[Slot]) -> Bounds:
        width, height = self._world.card_size
        boxes = [bounds_of(x, y, width * size, height * size, turn) for x, y, turn, size in slots]
        left, right, bottom, top = zip(*boxes, strict=True)
        return Bounds(min(left), max(right), min(bottom), max(top))

    def _places(self) -> list[Slot]:
        """The places that the layout has whether or not they are filled."""
        layout = self.layout
        count = layout.rows * layout.columns if isinstance(layout, Grid) else 0
        return self._slots([None] * count, [True] * count)

    # For the view.

    def _markers(self) -> list[Slot]:
        """The slots to outline, under any cards."""
        if isinstance(self.layout, Stack):
            return [self._centre()] if self.layout.marker else []
        return self._places() or ([self._centre()] if isinstance(self.layout, Cascade) else [])

    def _frame(self) -> Bounds:
        """A hand's panel: round its cards, or round two, with a strip on top for its title."""
        boxes = [self._bounds]
        if isinstance(self.layout, Row | Fan):
            boxes.append(self._box(self._slots([None] * 2, [True] * 2)))
        left, right, bottom, top = zip(*boxes, strict=True)
        return Bounds(
            min(left) - PADDING,
            max(right) + PADDING,
            min(bottom) - PADDING,
            max(top) + PADDING / 2 + HEADER,
        )


def _checked_slots(layout: object, slots: Sequence[Any], count: int) -> list[Slot]:
    name = f"{type(layout).__name__}.slots()"
    if len(slots) != count:
        raise ValueError(f"{name} gave {len(slots)} slots for {count} cards")
    checked = []
    for slot in slots:
        if hasattr(slot, "x") and hasattr(slot, "y"):
            slot = (slot.x, slot.y, getattr(slot, "angle", 0.0), getattr(slot, "scale", 1.0))
        if not isinstance(slot, Sequence | np.ndarray) or not 2 <= len(slot) <= 4:
            raise ValueError(f"{name} must give a Slot or (x, y) for each card, not {shown(slot)}")
        checked.append(Slot(*(finite(f"each number from {name}", number) for number in slot)))
    return checked
