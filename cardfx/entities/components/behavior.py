"""`Behavior`, which offsets its cards once a frame, and the system that runs a game's own."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np

from cardfx.common.arrays import Floats, Ints
from cardfx.common.validation import one_or_each, suggest
from cardfx.entities.components.offsets import OffsetSet
from cardfx.entities.components.system import System
from cardfx.entities.schema import FIELDS
from cardfx.motion.steps.targets import NUMBER

if TYPE_CHECKING:
    from cardfx.entities.group import CardGroup
    from cardfx.entities.world_impl import WorldImpl


def _columns(name: str) -> tuple[Any, ...]:
    if name in ("lean_x", "lean_y"):
        return (name,)
    if name in FIELDS and FIELDS[name].kind == NUMBER:
        return FIELDS[name].channels
    known = [each for each, field in FIELDS.items() if field.kind == NUMBER]
    raise ValueError(
        f"a behaviour cannot offset {name!r}{suggest(name, [*known, 'lean_x', 'lean_y'])}"
    )


class Offsets:
    """What a `Behavior` adds to its cards' poses: any animatable number, `lean_x` or `lean_y`.

    Each reads as an array with a zero for each card. Assign one number, or one for each. Scale,
    opacity and brightness are fractions: ``offsets.scale = 0.1`` is a tenth larger.
    """

    __slots__ = ("_count", "_values")
    _count: int
    _values: dict[str, Floats]

    def __init__(self, count: int, values: dict[str, Floats]) -> None:
        object.__setattr__(self, "_count", count)
        object.__setattr__(self, "_values", values)

    def __getattr__(self, name: str) -> Floats:
        if name.startswith("_"):
            raise AttributeError(name)
        if name not in self._values:
            _columns(name)
            self._values[name] = np.zeros(self._count)
        return self._values[name]

    def __setattr__(self, name: str, value: Any) -> None:
        _columns(name)
        checked = one_or_each(f"offsets.{name}", value, self._count)
        self._values[name] = np.full(self._count, checked) if type(checked) is float else checked  # type: ignore[assignment]


class Behavior:
    """Moves cards once a frame, for as long as they have it. Subclass it, and override `update`.

    A card has one behaviour of each class: attaching another replaces it. A subclass of a built-in
    one, such as `HoverBehavior`, takes its place, and adds its own offsets to the built-in motion.
    """

    __slots__ = ()
    __cardfx_system__: ClassVar[Any]
    """The class of the system that runs it."""

    def update(self, cards: CardGroup, offsets: Offsets, dt: float) -> None:
        """Write this frame's offsets for all the cards that have it. They show in `pose` alone.

        `dt` is in seconds, and takes no notice of `world.speed`.
        """

    def attached(self, cards: CardGroup) -> None:
        """These cards have just been given it."""

    def detached(self, cards: CardGroup) -> None:
        """These cards have just lost it. Cards that are destroyed are not reported."""


def matches(behavior: Behavior | None, wanted: object) -> bool:
    """Whether `detach(wanted)` means this behaviour."""
    return isinstance(behavior, wanted) if isinstance(wanted, type) else behavior == wanted


class _Attachment:
    """One behaviour, and the cards that have it."""

    def __init__(self, behavior: Behavior) -> None:
        self.behavior = behavior
        self.rows: set[int] = set()
        self.cards: CardGroup | None = None
        """None from a change of `rows` until the next update."""
        self.offsets: OffsetSet | None = None
        self.written: set[str] = set()


class CustomBehaviors(System):
    """Calls a game's own behaviours, each once a frame for all of its cards."""

    def __init__(self, world: WorldImpl) -> None:
        super().__init__(world)
        self._attachments: dict[int, _Attachment] = {}

    def attach(self, rows: Ints, behavior: Behavior) -> None:
        mine = self._attachments.get(id(behavior))
        fresh = [row for row in rows.tolist() if not mine or row not in mine.rows]
        with self.world.clock:
            lost = self._take(set(fresh), lambda other: type(other) is type(behavior))
            if fresh:
                mine = self._attachments.setdefault(id(behavior), _Attachment(behavior))
                mine.rows.update(fresh)
                mine.cards = None
            self._report(lost + [(behavior.attached, self.world.group(fresh))] * bool(fresh))

    def detach(self, rows: Ints, wanted: object) -> None:
        with self.world.clock:
            self._report(self._take(set(rows.tolist()), lambda other: matches(other, wanted)))

    def before_destroy(self, rows: Ints) -> None:
        if self._attachments:
            self._take(set(rows.tolist()), lambda other: True)

    def update(self, dt: float) -> None:
        for key, each in list(self._attachments.items()):
            if self._attachments.get(key) is each:
                self.world.clock.nest(lambda each=each: self._update(each, dt))  # type: ignore[misc]

    def _update(self, each: _Attachment, dt: float) -> None:
        store = self.world.store
        if each.cards is None or each.offsets is None:
            rows = np.fromiter(each.rows, np.int64)
            rows = rows[store.flags["id"][rows].argsort()]
            if each.offsets:
                each.offsets.remove()
            each.cards, each.offsets = self.world.group(rows), OffsetSet(store, rows)
        offsets, values = each.offsets, dict[str, Floats]()
        totals: dict[str, Any] = {}
        try:
            each.behavior.update(each.cards, Offsets(len(each.cards), values), dt)
            # They may have been written in place, which nothing has checked.
            if bad := [name for name, array in values.items() if not np.isfinite(array).all()]:
                raise ValueError(f"offsets.{bad[0]} must hold finite numbers, not NaN or infinity")
            for name, array in values.items():
                for column in _columns(name):
                    totals[column] = totals[column] + array if column in totals else array
        finally:
            if each.rows:
                for column in each.written | totals.keys():
                    offsets.write(column, totals.get(column, 0.0))
                each.written = set(totals)

    def _take(self, rows: set[int], wanted: Any) -> list[tuple[Any, CardGroup]]:
        """Take rows from the `wanted` behaviours, and give the calls that they are owed."""
        owed = []
        for key, each in list(self._attachments.items()):
            if (gone := sorted(rows & each.rows)) and wanted(each.behavior):
                each.rows.difference_update(gone)
                each.cards = None
                if each.offsets and each.rows:
                    each.offsets.forget(np.array(gone))
                elif each.offsets:
                    each.offsets.remove()
                if not each.rows:
                    del self._attachments[key]
                owed.append((each.behavior.detached, self.world.group(gone)))
        return owed

    def _report(self, calls: list[tuple[Any, CardGroup]]) -> None:
        for hook, cards in calls:
            self.world.clock.call(lambda hook=hook, cards=cards: hook(cards))  # type: ignore[misc]


Behavior.__cardfx_system__ = CustomBehaviors
