"""`HoverBehavior`: a card rises to meet the pointer."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

import attrs
import numpy as np

from cardfx.common.arrays import Ints
from cardfx.entities.card import Card, row_of, world_of
from cardfx.entities.components.attaching import Behavior
from cardfx.entities.components.offsets import OffsetSet
from cardfx.entities.storage.store import IN_FRONT, ON_TABLE
from cardfx.feel.behaviors.behavior_system import (
    BehaviorSystem,
    true_or_false,
    turn_to,
    upright,
    within,
)
from cardfx.feel.wobbles import juice_shape
from cardfx.input.picking import Outline
from cardfx.motion.timing_curves import easing

if TYPE_CHECKING:
    from cardfx.entities.world_impl import WorldImpl
    from cardfx.motion.timing import Timing

_LIFT = 0.3


@attrs.frozen(kw_only=True)
class HoverBehavior(Behavior):
    """Raises the card that is under the pointer or has the focus, and lowers it again."""

    rise: float = attrs.field(default=5.0, validator=within(-10_000, 10_000))
    """Pixels up the canvas."""
    scale: float = attrs.field(default=1.05, validator=within(0.1, 10))
    """The raised card's size, as a multiple of its own."""
    juice: float = attrs.field(default=0.3, validator=within(0, 5))
    """The strength of the wobble on entry; 1 is that of `effects.juice()`."""
    front: bool = attrs.field(default=False, validator=true_or_false)
    """Whether it is drawn above its neighbours."""
    straighten: bool = attrs.field(default=False, validator=true_or_false)
    """Whether it turns out of its fan to stand straight."""
    preview: bool = attrs.field(default=False, validator=true_or_false)
    """Whether a view shows a large copy beside it, if it is face up."""


class _Ramp:
    """A level from 0 to 1, which turns round from wherever it has got to."""

    def __init__(self) -> None:
        self.level = self._start = self._goal = self._age = 0.0

    def advance(self, goal: float, dt: float, timing: Timing) -> None:
        if goal != self._goal:
            self._start, self._goal, self._age = self.level, goal, 0.0
        self._age += dt
        if self._age >= timing.feel.hover - 1e-9:
            self.level = goal
        else:
            eased = easing("lift", timing)(self._age / timing.feel.hover)
            self.level = self._start + (goal - self._start) * eased


class _Rise:
    """One card on its way up, raised, or on its way down."""

    def __init__(self, card: Card, behavior: HoverBehavior) -> None:
        self.card, self.behavior = card, behavior
        self.offsets = OffsetSet(world_of(card).store, np.array([row_of(card)]))
        self.upright = upright(card)
        self.hovered = False
        # A drag brings its own size and angle, but the card must not sink as it is grabbed.
        self.height, self.shape = _Ramp(), _Ramp()
        self.wobbled = math.inf
        self.written: tuple[float, ...] = ()


class HoverSystem(BehaviorSystem[HoverBehavior]):
    """Keeps a `_Rise` for each card that is off its place."""

    kind = HoverBehavior

    def __init__(self, world: WorldImpl) -> None:
        super().__init__(world)
        self._rises: dict[int, _Rise] = {}
        self._held: Card | None = None

    def update(self, dt: float) -> None:
        pointer = self.pointer
        card = self.nearest(pointer.hovered)
        behavior = self.of(card)
        if card is not None and behavior is not None:
            if row_of(card) not in self._rises:
                self._rises[row_of(card)] = _Rise(card, behavior)
            rise = self._rises[row_of(card)]
            rise.behavior = behavior
            # Starting a wobble over would jump, and a card just let go is not newly met.
            if not rise.hovered and rise.wobbled == math.inf and card is not self._held:
                rise.wobbled = 0.0
        self._held = pointer.drag.card if pointer.drag else None
        for row, rise in list(self._rises.items()):
            rise.hovered = rise.card is card and behavior is not None
            up = rise.hovered or rise.card is self._held
            rise.height.advance(float(up), dt, self.world.timing)
            rise.shape.advance(float(rise.hovered), dt, self.world.timing)
            self._pose(rise, dt)
            self._sort(row, front=rise.behavior.front and rise.hovered)
            if not (up or rise.height.level or rise.shape.level or rise.wobbled < math.inf):
                self._rises.pop(row).offsets.remove()

    def before_destroy(self, rows: Ints) -> None:
        super().before_destroy(rows)
        for row in [row for row in self._rises if row in rows]:
            self._rises.pop(row).offsets.remove()

    def _pose(self, rise: _Rise, dt: float) -> None:
        timing, behavior, level = self.world.timing, rise.behavior, rise.shape.level
        rise.wobbled += dt
        swell = twist = 0.0
        if rise.wobbled >= timing.effect.juice - 1e-9:
            rise.wobbled = math.inf
        elif not self.world.clock.reduced_motion:
            swell, twist = juice_shape(rise.wobbled / timing.effect.juice)
        scale = (behavior.scale - 1) * level + behavior.juice * swell
        angle = behavior.juice * twist * (1 if rise.card.id % 2 else -1)
        if behavior.straighten:
            angle += turn_to(rise.card.angle, rise.upright) * level
        values = (behavior.rise * rise.height.level, scale, scale, angle, _LIFT * level)
        if values != rise.written:
            rise.written = values
            for name, value in zip(
                ("y", "scale_x", "scale_y", "angle", "lift"), values, strict=True
            ):
                rise.offsets.write(name, value)

    def _sort(self, row: int, *, front: bool) -> None:
        # Any other band is the table's or a drag's, and wins.
        store = self.world.store
        if store.flags["band"].item(row) == (ON_TABLE if front else IN_FRONT):
            store.set_flag("band", row, IN_FRONT if front else ON_TABLE)

    def raised(self, card: Card, outline: Outline) -> Outline:
        if (behavior := self.of(card)) is None:
            return outline
        return outline._replace(
            y=outline.y + behavior.rise,
            width=outline.width * behavior.scale,
            height=outline.height * behavior.scale,
            angle=outline.angle + turn_to(card.angle, upright(card)) * behavior.straighten,
        )
