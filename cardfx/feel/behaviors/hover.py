"""`HoverBehavior`: a card rises to meet the pointer."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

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
from cardfx.feel.behaviors.parting import Parting
from cardfx.feel.wobbles import juice_shape
from cardfx.input.picking import Outline
from cardfx.motion.steps.tween import Tween

if TYPE_CHECKING:
    from cardfx.entities.world_impl import WorldImpl

_LIFT = 0.3
_COLUMNS = ("y", "scale_x", "scale_y", "angle", "lift")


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
    part: bool | None = attrs.field(
        default=None, validator=attrs.validators.optional(true_or_false)
    )
    """Whether the cards beside it in a row or a fan slide clear. None follows `front`."""


class _Rise:
    """One card on its way up, raised, or on its way down. Playbacks move its three levels."""

    def __init__(self, card: Card, behavior: HoverBehavior) -> None:
        self.card, self.behavior = card, behavior
        self.offsets = OffsetSet(world_of(card).store, np.array([row_of(card)]))
        self.parting = Parting(card)
        self.upright = upright(card)
        # A drag brings its own size and angle, but the card must not sink as it is grabbed.
        self.height = self.shape = 0.0
        self.wobble = 1.0
        """How much of the wobble on entry is over."""
        self.goals = {"height": 0.0, "shape": 0.0}
        self.written: tuple[float, ...] = ()

    def remove(self) -> None:
        self.offsets.remove()
        self.parting.remove()


class HoverSystem(BehaviorSystem[HoverBehavior]):
    """Keeps a `_Rise` for each card that is off its place."""

    kind = HoverBehavior

    def __init__(self, world: WorldImpl) -> None:
        super().__init__(world)
        self._rises: dict[int, _Rise] = {}
        self._held: Card | None = None
        world.clock.before_advance.append(self._follow_pointer)

    def update(self, dt: float) -> None:
        self._follow_pointer()
        for row, rise in list(self._rises.items()):
            self._pose(rise)
            self._sort(row, front=rise.behavior.front and rise.goals["shape"] == 1)
            if not (rise.goals["height"] or rise.height or rise.shape or rise.wobble < 1):
                self._rises.pop(row).remove()

    def before_destroy(self, rows: Ints) -> None:
        super().before_destroy(rows)
        for row, rise in list(self._rises.items()):
            rise.parting.forget(rows)
            if row in rows:
                self._rises.pop(row).remove()

    def _follow_pointer(self) -> None:
        """Send the hovered card up, and the others down."""
        pointer, timing = self.pointer, self.world.timing
        if (card := self.nearest(pointer.hovered)) is None and not (
            self._rises or self._held or pointer.drag
        ):
            return
        if card is not None and (behavior := self.of(card)) is not None:
            if row_of(card) not in self._rises:
                self._rises[row_of(card)] = _Rise(card, behavior)
            rise = self._rises[row_of(card)]
            rise.behavior = behavior
            if behavior.front if behavior.part is None else behavior.part:
                rise.parting.measure(behavior.scale)
            # Starting a wobble over would jump, and a card just let go is not newly met.
            if not rise.goals["shape"] and rise.wobble == 1 and card is not self._held:
                rise.wobble = 0.0
                self.world.fade(
                    Tween(wobble=1, duration=timing.effect.juice, ease="linear").on(rise)
                )
        self._held = pointer.drag.card if pointer.drag else None
        for rise in self._rises.values():
            goals = {
                "height": float(rise.card in (card, self._held)),
                "shape": float(rise.card is card),
            }
            changes: Any = {name: goal for name, goal in goals.items() if goal != rise.goals[name]}
            if changes:
                rise.goals = goals
                self.world.fade(Tween(**changes, duration=timing.feel.hover, ease="lift").on(rise))

    def _pose(self, rise: _Rise) -> None:
        behavior, level = rise.behavior, rise.shape
        is_still = rise.wobble == 1 or self.world.clock.reduced_motion
        swell, twist = (0.0, 0.0) if is_still else juice_shape(rise.wobble)
        scale = (behavior.scale - 1) * level + behavior.juice * swell
        angle = behavior.juice * twist * (1 if rise.card.id % 2 else -1)
        if behavior.straighten:
            angle += turn_to(rise.card.angle, rise.upright) * level
        values = (behavior.rise * rise.height, scale, scale, angle, _LIFT * level)
        rise.parting.show(level)
        if values != rise.written:
            rise.written = values
            for name, value in zip(_COLUMNS, values, strict=True):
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
