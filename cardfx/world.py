"""`World`: the cards, and the clock that moves them."""

from __future__ import annotations

import math
from collections.abc import Callable, Coroutine, Iterable, Sequence
from typing import Any, TypeVar

import numpy as np

from cardfx.common.arrays import Ints
from cardfx.common.validation import finite, not_negative, pair, positive, shown, suggest
from cardfx.entities import flags
from cardfx.entities.card import Card
from cardfx.entities.components import System
from cardfx.entities.face import Face, as_face, as_faces
from cardfx.entities.group import CardGroup
from cardfx.entities.properties import FIELDS, column_values
from cardfx.entities.store import Store
from cardfx.input.pointer import Pointer
from cardfx.motion.runtime.awaitable import Pending
from cardfx.motion.runtime.clock import Clock
from cardfx.motion.runtime.playback import Playback
from cardfx.motion.runtime.scripts import Join, Script, check_coroutine
from cardfx.motion.steps.compiled_step import Step
from cardfx.motion.timing import Timing

_System = TypeVar("_System", bound=System)
_Awaitable = Pending | Coroutine[Any, Any, Any]


class World:
    """Holds cards, and plays steps and scripts on them. It needs no window.

    Args:
        timing: Every named duration and curve; the defaults if None.
        card_size: A card's width and height in pixels, at scale 1.
    """

    def __init__(
        self, timing: Timing | None = None, card_size: tuple[float, float] = (140, 196)
    ) -> None:
        width, height = pair("card_size", "(width, height)", card_size)
        self._card_size = positive("a card's width", width), positive("a card's height", height)
        self._clock = Clock(Timing() if timing is None else _checked(timing))
        self._store = Store(self._clock.tracks)
        self._handles: dict[int, Card] = {}
        self._all: tuple[int, CardGroup] | None = None
        self._systems: dict[type, Any] = {}
        self._check_face: Callable[[Face], None] | None = None
        """Raises for a face that cannot be drawn. A view sets it."""
        self._dt = 0.0
        self._zones: list[Any] = []
        """The zones of every table in the world, oldest first."""
        self._pointer = Pointer(self)

    @property
    def pointer(self) -> Pointer:
        """The mouse, keyboard and controller: what they are on, and the events that they raise."""
        return self._pointer

    @property
    def focus(self) -> Card | None:
        """The card chosen by keyboard or controller. Moving the mouse clears it."""
        card = self._pointer._focus.card
        return card if card is not None and card.alive else None

    @focus.setter
    def focus(self, card: Card | None) -> None:
        self._pointer._set_focus(card)

    @property
    def card_size(self) -> tuple[float, float]:
        """A card's width and height in pixels, at scale 1."""
        return self._card_size

    @property
    def timing(self) -> Timing:
        """The durations and curves that named curves, effects and table moves look up."""
        return self._clock.timing

    @timing.setter
    def timing(self, timing: Timing) -> None:
        self._clock.timing = _checked(timing)

    @property
    def time(self) -> float:
        """Seconds since the world began, scaled by `speed`."""
        return self._clock.tracks.now

    @property
    def speed(self) -> float:
        """2 is twice as fast, and 0 pauses. Behaviours take no notice of it."""
        return self._clock.speed

    @speed.setter
    def speed(self, speed: float) -> None:
        self._clock.speed = not_negative("the world's speed", speed)

    @property
    def reduced_motion(self) -> bool:
        """Turns off sway, shakes and juice, and makes table moves fade. Times stay the same."""
        return self._clock.reduced_motion

    @reduced_motion.setter
    def reduced_motion(self, reduced: bool) -> None:
        self._clock.reduced_motion = bool(reduced)
        self._store.sway_on = not reduced

    @property
    def busy(self) -> bool:
        """Whether anything finite has yet to end. Loops and behaviours do not count."""
        return self._clock.finite > 0

    @property
    def playing(self) -> list[Playback]:
        """The live playbacks, oldest first."""
        return list(self._clock.playbacks)

    @property
    def cards(self) -> CardGroup:
        """All of the live cards, in spawn order."""
        stamp = self._store.flag_stamps["id"]
        if self._all is None or self._all[0] != stamp:
            ids = self._store.flags["id"][: self._store.top]
            rows = np.flatnonzero(ids)
            self._all = stamp, self._group(rows[ids[rows].argsort(kind="stable")])
        return self._all[1]

    def spawn(self, face: Face | str | None = None, *, data: Any = None, **properties: Any) -> Card:
        """Make a card, with any of `Card`'s properties: ``spawn("Th", x=100, face_up=False)``.

        `face` is a playing card in any notation, the name of a custom face, or None if not known.
        """
        card = self._card(self._spawn([as_face(face)], properties).item())
        card.data = data
        return card

    def spawn_many(self, faces: str | Iterable[Face | str | None], **properties: Any) -> CardGroup:
        """Make a card for each face. A property is one value for all, or one for each."""
        return self._group(self._spawn(as_faces(faces), properties))

    def card_at(self, x: float, y: float) -> Card | None:
        """The topmost card at a point, of those that are `pickable` and can be seen.

        A card that a table move has yet to set down is passed over.
        """
        row = self._pointer._picker.pick(finite("x", x), finite("y", y))
        return self._card(row) if row else None

    def update(self, dt: float) -> None:
        """Let `dt` seconds pass. How they are split over calls changes nothing."""
        dt = not_negative("dt", dt)
        if not self.time + self._store.sway_time + dt * (1.0 + self.speed) < math.inf:
            raise ValueError(f"a dt of {dt:g} at speed {self.speed:g} would overflow the clock")
        self._clock.check_idle()
        self._dt = dt
        self._store.sway_time += dt
        self._clock.update(dt, self._run_systems)

    def play(self, step: Step) -> Playback:
        """Play a step whose tweens are bound with `.on()`."""
        if not isinstance(step, Step):
            raise ValueError(f"play() takes a tween, spring, effect or timeline, not {shown(step)}")
        return step._play(self._clock, None)

    def start(self, coroutine: Coroutine[Any, Any, Any]) -> Script:
        """Run a coroutine on the world's clock: at once, up to its first `await`."""
        return self._clock.start(coroutine)

    def sleep(self, seconds: float) -> Playback:
        """Something to await for `seconds` of the world's time."""
        return self._clock.sleep(not_negative("the time to sleep", seconds))

    def gather(self, *parts: _Awaitable) -> Join:
        """Await all of some playbacks, scripts or coroutines. It gives a list of their results."""
        return Join(self._clock, self._started(parts), race=False)

    def race(self, *parts: _Awaitable) -> Join:
        """Await the first of several to end. It gives that one; the others play on."""
        if not parts:
            raise ValueError("race() needs at least one thing to wait for")
        return Join(self._clock, self._started(parts), race=True)

    def post(self, fn: Callable[[], object]) -> None:
        """Have the next `update` call `fn`, even at speed 0. It is safe from any thread."""
        if not callable(fn):
            raise ValueError(f"post() needs a function that takes no arguments, not {shown(fn)}")
        self._clock.posts.append(fn)

    def cancel_all(self) -> None:
        """Cancel every playback, and close every script."""
        self._clock.cancel_all()

    def finish_all(self) -> None:
        """Finish the finite playbacks that are alive now, oldest first."""
        self._clock.finish_all()

    def clear(self) -> None:
        """Cancel everything, and destroy every card."""
        with self._clock:
            self._clock.nest(self.cancel_all)
            self.cards.destroy()

    def __repr__(self) -> str:
        return (
            f"<World at {self.time:.3g} s: {self._store.live} cards, {len(self.playing)} playing>"
        )

    def _system(self, kind: type[_System]) -> _System:
        if kind not in self._systems:
            self._systems[kind] = kind(self)
        return self._systems[kind]  # type: ignore[no-any-return]

    def _run_systems(self) -> None:
        for system in list(self._systems.values()):
            system.update(self._dt)

    def _started(self, parts: Sequence[_Awaitable]) -> list[Pending]:
        for part in parts:
            if not isinstance(part, Pending):
                if not isinstance(part, Coroutine):
                    raise ValueError(
                        f"only playbacks, scripts and coroutines can be awaited, not {shown(part)}"
                    )
                check_coroutine(part)
        return [part if isinstance(part, Pending) else self.start(part) for part in parts]

    def _card(self, row: int, card_id: int | None = None) -> Card:
        """The one handle on a card; a stale one if `card_id` is no longer the row's."""
        current = self._store.flags["id"].item(row)
        if card_id is not None and card_id != current:
            return Card._of(self, row, card_id)
        if row not in self._handles:
            self._handles[row] = Card._of(self, row, current)
        return self._handles[row]

    def _group(self, rows: Any) -> CardGroup:
        rows = np.asarray(rows, np.int64)
        return object.__new__(CardGroup)._fill(self, rows, self._store.flags["id"][rows])

    def _rows_of(self, cards: Card | Iterable[Card]) -> Ints:
        """The rows of a card or of some cards, which must be alive, ours and all different."""
        if isinstance(cards, CardGroup) and cards._home is self:
            return cards._rows
        rows = []
        for card in (
            cards if isinstance(cards, Iterable) and not isinstance(cards, str) else [cards]
        ):
            if not isinstance(card, Card):
                raise ValueError(f"expected a card, not {shown(card)}")
            if card._world is not self:
                raise ValueError(f"{card!r} belongs to another world")
            rows.append(card._live_row())
        if len(set(rows)) < len(rows):
            raise ValueError("the same card is given twice")
        return np.array(rows, np.int64)

    def _spawn(self, faces: list[Face | None], properties: dict[str, Any]) -> Ints:
        count = len(faces)
        self._store.check_room(count)
        settings = [("face", flags.face_numbers(self, faces))]
        values = []
        # `scale` before its halves, so that they override it.
        for name in sorted(properties, key=lambda name: name != "scale"):
            if name in FIELDS:
                values += column_values(name, properties[name], count)
            elif name in flags.FLAGS:
                settings.append((name, flags.encode(self, name, properties[name], count)))
            else:
                hint = suggest(name, (*FIELDS, *flags.FLAGS))
                if name in ("data", "overlay"):
                    hint = "; assign it to each card afterwards"
                raise ValueError(f"cards cannot be spawned with {name!r}{hint}")
        rows = self._store.add(count)
        where = rows.item() if count == 1 else rows
        for name, setting in settings:
            flags.write(self, name, where, setting)
        for column, value in values:
            self._store.assign(column, where, value)
        return rows

    def _destroy(self, rows: Ints) -> None:
        ids = self._store.flags["id"][rows]
        for system in list(self._systems.values()):
            system.forget(rows)
        losers = self._clock.stage.drop(ids)
        if len(rows) == self._store.live:
            self._handles.clear()
        elif self._handles:
            for row in rows.tolist():
                self._handles.pop(row, None)
        self._store.remove(rows)
        # Only now that the world is whole may the game's code run.
        with self._clock:
            self._clock.nest(lambda: self._clock.tell(losers))
            for system in list(self._systems.values()):
                self._clock.nest(system.recover)


class WorldImpl:
    """What the rest of cardfx needs of a world."""

    def __init__(self, world: World) -> None:
        self.store, self.clock, self.rows_of = world._store, world._clock, world._rows_of


def world_impl(world: World) -> WorldImpl:
    """The internal side of a world."""
    return WorldImpl(world)


def _checked(timing: Timing) -> Timing:
    if not isinstance(timing, Timing):
        raise ValueError(f"timing must be a Timing (see Timing.load), not {shown(timing)}")
    return timing
