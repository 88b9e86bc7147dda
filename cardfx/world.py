"""`World`: the cards, and the clock that moves them."""

from __future__ import annotations

import math
from collections import abc
from collections.abc import Callable, Coroutine, Iterable, Mapping, Sequence
from typing import Any, ClassVar

from cardfx.common.copying import NotCopyable
from cardfx.common.near_miss import WarnsOfNearMisses
from cardfx.common.validation import finite, not_negative, pair, positive, shown
from cardfx.entities.card import Card
from cardfx.entities.events import Event, NextEvent, NextEventImpl
from cardfx.entities.face import Face, as_face, as_faces
from cardfx.entities.group import CardGroup
from cardfx.entities.world_impl import WorldImpl
from cardfx.input import keys
from cardfx.input.pointer import Pointer
from cardfx.input.pointer_system import PointerSystem
from cardfx.motion.runtime.awaitable import Awaitable
from cardfx.motion.runtime.playback import Playback
from cardfx.motion.runtime.scripts import Join, JoinImpl, Script, check_coroutine
from cardfx.motion.runtime.sleep import Sleep
from cardfx.motion.steps.step import Step, step_impl
from cardfx.motion.timing import Timing


class World(WarnsOfNearMisses, NotCopyable):
    """Holds cards, and plays steps and scripts on them. It needs no window.

    Args:
        timing: Every named duration and curve; the defaults if None.
        card_size: A card's width and height in pixels, at scale 1, unless it has a `size`.
        rows: The fields of each face in a card list, such as `CardArt.rows`, for `Card.fields`.
    """

    __cardfx_limits__: ClassVar = {"speed": (0.0, math.inf)}

    def __init__(
        self,
        timing: Timing | None = None,
        card_size: tuple[float, float] = (140, 196),
        *,
        rows: Mapping[str, Mapping[str, Any]] | None = None,
    ) -> None:
        width, height = pair("card_size", "(width, height)", card_size)
        size = positive("a card's width", width), positive("a card's height", height)
        self._impl = WorldImpl(self, Timing() if timing is None else _checked(timing), size)
        self._impl.rows = {} if rows is None else _checked_rows(rows)
        self._clock = self._impl.clock
        self._input = self._impl.system(PointerSystem)
        self._pointer = Pointer(self._input)

    @property
    def pointer(self) -> Pointer:
        """The mouse, keyboard and controller: what they are on, and the events that they raise."""
        return self._pointer

    @property
    def focus(self) -> Card | None:
        """The card chosen by keyboard or controller. Moving the mouse clears it."""
        card = self._input.focus.card
        return card if card is not None and card.alive else None

    @focus.setter
    def focus(self, card: Card | None) -> None:
        if card is not None:
            if not isinstance(card, Card):
                raise ValueError(f"the focus is a card or None, not {shown(card)}")
            self._impl.rows_of(card)
        with self._input.event():
            keys.set_focus(self._input, card)

    @property
    def card_size(self) -> tuple[float, float]:
        """The `size` that cards start with: a width and a height in pixels, at scale 1."""
        return self._impl.card_size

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
        """2 is twice as fast, and 0 pauses. Behaviours and unscaled playbacks ignore it."""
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
        self._impl.store.sway_on = not reduced

    @property
    def busy(self) -> bool:
        """Whether anything finite has yet to end. Loops and behaviours do not count."""
        return self._clock.finite > 0

    @property
    def playing(self) -> list[Playback]:
        """The live playbacks, oldest first."""
        return [playback.handle() for playback in self._clock.playbacks]

    @property
    def cards(self) -> CardGroup:
        """All of the live cards that the game has made, in spawn order."""
        return self._impl.all_cards()

    def spawn(self, face: Face | str | None = None, *, data: Any = None, **properties: Any) -> Card:
        """Make a card, with any of `Card`'s properties: ``spawn("Th", x=100, face_up=False)``.

        `face` is a playing card in any notation, the name of a custom face, or None if not known.
        """
        impl = self._impl
        card = impl.card(impl.spawn([as_face(face, impl.rows)], properties).item())
        card.data = data
        return card

    def spawn_many(self, faces: str | Iterable[Face | str | None], **properties: Any) -> CardGroup:
        """Make a card for each face. A property is one value for all, or one for each."""
        return self._impl.group(self._impl.spawn(as_faces(faces, self._impl.rows), properties))

    def card_at(self, x: float, y: float) -> Card | None:
        """The topmost card at a point, of those that are `pickable` and can be seen.

        A card that a table move has yet to set down is passed over.
        """
        row = self._input.picker.pick(finite("x", x), finite("y", y))
        return self._impl.card(row) if row else None

    def update(self, dt: float) -> None:
        """Let `dt` seconds pass. How they are split over calls changes nothing."""
        self._impl.update(not_negative("dt", dt))

    def play(self, step: Step, *, unscaled: bool = False) -> Playback:
        """Play a step whose tweens are bound with `.on()`.

        An `unscaled` one runs in real seconds: at any `speed`, and while a dialog pauses the world.
        """
        if not isinstance(step, Step):
            raise ValueError(f"play() takes a tween, spring, effect or timeline, not {shown(step)}")
        playback = self._clock.play(step_impl(step), None, unscaled=bool(unscaled))
        return playback.handle()  # type: ignore[no-any-return]

    def start(self, coroutine: Coroutine[Any, Any, Any]) -> Script:
        """Run a coroutine on the world's clock: at once, up to its first `await`."""
        return self._clock.start(coroutine).handle()  # type: ignore[no-any-return]

    def sleep(self, seconds: float) -> Playback:
        """Something to await for `seconds` of the world's time."""
        return Sleep(self._clock, not_negative("the time to sleep", seconds)).handle()  # type: ignore[no-any-return]

    def gather(self, *parts: abc.Awaitable[Any]) -> Join:
        """Await all of some playbacks, scripts or coroutines. It gives a list of their results."""
        return JoinImpl(self._clock, self._started(parts), race=False).handle()  # type: ignore[no-any-return]

    def race(self, *parts: abc.Awaitable[Any]) -> Join:
        """Await the first of several to end. It gives that one; the others play on."""
        if not parts:
            raise ValueError("race() needs at least one thing to wait for")
        return JoinImpl(self._clock, self._started(parts), race=True).handle()  # type: ignore[no-any-return]

    def post(self, fn: Callable[[], object]) -> None:
        """Have the next `update` call `fn`, even at speed 0. It is safe from any thread."""
        if not callable(fn):
            raise ValueError(f"post() needs a function that takes no arguments, not {shown(fn)}")
        self._clock.posts.append(fn)

    def listen(self, kind: str, listener: Callable[[Event], object]) -> Callable[[], None]:
        """Have `listener` called with each `Event` of a kind. Gives a function that stops that."""
        if not callable(listener):
            raise ValueError(
                f"listen() needs a function that takes an event, not {shown(listener)}"
            )
        return self._impl.events.listen(_event_kind(kind), listener)

    def next(self, *kinds: str) -> NextEvent:
        """Something to await for the next `Event` of any of these kinds, such as ``"click"``."""
        if not kinds:
            raise ValueError("next() needs at least one kind of event, such as 'click'")
        checked = [_event_kind(kind) for kind in kinds]
        return NextEventImpl(self._impl.events, checked).handle()  # type: ignore[no-any-return]

    def emit(self, kind: str, card: Card | None = None, zone: Any = None) -> None:
        """Raise an event of the game's own, or one of cardfx's, now. It calls no hook."""
        if card is not None:
            if not isinstance(card, Card):
                raise ValueError(f"an event's card is a card or None, not {shown(card)}")
            self._impl.rows_of(card)
        self._impl.events.emit(_event_kind(kind), card, zone)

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
        cards, playing = len(self.cards), len(self._clock.playbacks)
        return f"<World at {self.time:.3g} s: {cards} cards, {playing} playing>"

    def _started(self, parts: Sequence[Any]) -> list[Awaitable]:
        for part in parts:
            if not isinstance(part, Awaitable):
                if not isinstance(part, Coroutine):
                    raise ValueError(
                        f"only playbacks, scripts and coroutines can be awaited, not {shown(part)}"
                    )
                check_coroutine(part)
        return [self.start(part) if isinstance(part, Coroutine) else part for part in parts]


def world_impl(world: World) -> WorldImpl:
    """The internal side of a world."""
    return world._impl  # noqa: SLF001


def _checked(timing: Timing) -> Timing:
    if not isinstance(timing, Timing):
        raise ValueError(f"timing must be a Timing (see Timing.load), not {shown(timing)}")
    return timing


def _checked_rows(rows: object) -> Mapping[str, Mapping[str, Any]]:
    if not isinstance(rows, Mapping):
        raise ValueError(f"rows maps each face's name to its fields, and is not {shown(rows)}")
    for name, fields in rows.items():
        if not isinstance(name, str) or not name.strip():
            raise ValueError(f"a row's name is some text, not {shown(name)}")
        if not isinstance(fields, Mapping):
            raise ValueError(f"the row {name!r} must map names to values, not be {shown(fields)}")
    return rows


def _event_kind(kind: str) -> str:
    if not isinstance(kind, str) or not kind:
        raise ValueError(f"an event's kind is a name such as 'land', not {shown(kind)}")
    return kind
