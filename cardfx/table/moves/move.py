"""`Move`: a playback that waits its turn, and then makes the picture catch up with the state."""

from __future__ import annotations

import functools
import math
from collections import deque
from collections.abc import Callable, Hashable, Sequence
from typing import TYPE_CHECKING

import attrs

from cardfx.entities.card import Card, row_of
from cardfx.entities.group import CardGroup
from cardfx.motion.runtime.awaitable import CANCELLED
from cardfx.motion.runtime.playback import Playback, playback_impl
from cardfx.motion.runtime.playback_impl import PlaybackImpl
from cardfx.motion.steps.compiled_step import Callback, CompiledStep
from cardfx.motion.steps.step import Step, step_impl
from cardfx.motion.tracks.clip import Clip
from cardfx.motion.tracks.event_queue import ticks
from cardfx.table.layouts import Slot
from cardfx.table.moves.route import Phase, RetargetableTween, Route

if TYPE_CHECKING:
    from cardfx.table.moves.scheduler import MoveScheduler, Queue
    from cardfx.table.zone import Zone


class MoveError(ValueError):
    """A move that cannot be made, such as a draw from an empty deck. Nothing has changed."""


@attrs.define(eq=False)
class CardMove:
    """One card's part in a move: what was noted at the call, and how far it has got."""

    card: Card
    zone: Zone | None
    side: bool
    plan: Callable[[Slot], Route]
    """Gives the route to a slot. It is asked at the call for its length, and again at the start."""
    face: int | None = None
    """The face's number in the store; None for the one that the card has."""
    target: Callable[[], Slot] | None = None
    """Where a card with no zone goes; by default it stays."""
    then: Step | None = None
    """An effect for after it has landed."""
    leaves: bool = False
    """Whether the card goes out of the world at the end."""
    route: Route | None = None
    slot: Slot = Slot(0.0, 0.0)  # noqa: RUF009
    """Where it is bound, as that now stands."""
    homing: list[RetargetableTween] = attrs.Factory(list)
    z: float = 0.0
    stacked: bool = False
    """Whether the card has taken its new `z`."""
    away: bool = False
    """Whether it counts among the card's journeys."""
    landed: bool = False
    reported: bool = False
    """Whether `on_land` has heard of it."""


class Move(Playback):
    """A table's move. Its `duration` leaves out any wait, and it cannot be sought or reversed."""

    __slots__ = ()
    _impl: MoveImpl

    @property
    def cards(self) -> CardGroup:
        """The cards that it moves; for a deal, in the order dealt, with the board's last."""
        return self._impl.cards


class MoveImpl(PlaybackImpl):
    """Waits its turn, then turns each card's route into tweens as they fall due."""

    handle_type = Move
    clips: list[Clip]

    __slots__ = (
        "_agenda",
        "_claims",
        "_companions",
        "_dealer",
        "_legs",
        "_name",
        "_on_start",
        "_orders",
        "_queue",
        "_started",
        "_ticket",
        "cards",
    )

    def __init__(
        self,
        dealer: MoveScheduler,
        queue: Queue,
        name: str,
        legs: Sequence[CardMove],
        on_complete: Callback | None,
        on_start: Callable[[MoveImpl], None] | None,
    ) -> None:
        world = dealer.world
        super().__init__(world.clock, 0.0)
        self._dealer, self._queue, self._name = dealer, queue, name
        self._legs = {leg.card: leg for leg in legs}
        self.cards = world.group([row_of(leg.card) for leg in legs])
        self.on_complete, self._on_start = on_complete, on_start
        self._ticket = self.serial
        self._started = False
        self._agenda: deque[tuple[int, Callable[[CardMove], None], CardMove]] = deque()
        """What is yet to be done to its cards, and when, in nanoseconds."""
        self._claims: list[Hashable] = []
        """The cards, piles and turns that it must have to itself."""
        self._orders: dict[Zone, list[Card]] = {}
        """Each zone that it changes, as the call left it."""
        self._companions: list[PlaybackImpl] = []
        """What it has set going, and hurries along if it is hurried itself."""

    def seek(self, t: float | str) -> None:
        """A move cannot be sought: it raises `MoveError`."""
        self._refuse("sought")

    def reverse(self) -> None:
        """A move cannot be reversed: it raises `MoveError`."""
        self._refuse("reversed")

    def _refuse(self, done_to: str) -> None:
        if not self.done:
            raise MoveError(
                f"a table move cannot be {done_to}, since the table has already changed; "
                "finish() or cancel() it, or make the opposite move"
            )

    def title(self) -> str:
        return f"{self._name}()"

    def status(self) -> str:
        return super().status() if self._started or self.done else "waiting"

    def wanted_rate(self) -> float:
        return super().wanted_rate() * self._queue.speed if self._started else 0.0

    def _start(self) -> None:
        """Work out the geometry as it now stands, and set off."""
        clock, picture = self.clock, self._dealer.picture
        self._started = True
        # It is the newest claim on its cards from now, however long ago it was called.
        self.serial = clock.serial = clock.serial + 1
        self.born = self.tracks.now
        first: list[tuple[Phase, CardMove]] = []
        later: list[tuple[float, Callable[[CardMove], None], CardMove]] = []
        score = CompiledStep(clock, None)
        for leg in picture.begin(self):
            route = leg.route
            assert route is not None
            # A phase becomes tweens only when it is due, which spreads a big move over its frames.
            for at, phase in route.phases(leg.card.flip != leg.side, calm=clock.reduced_motion):
                if at:
                    later.append((at, functools.partial(self._perform, phase, at), leg))
                else:
                    first.append((phase, leg))
            if route.airborne is not None:
                later.append((route.airborne, picture.take_off, leg))
            if route.restack is not None:
                later.append((route.restack, picture.restack, leg))
            if leg.leaves:
                later.append((route.end - clock.timing.deal.launch, picture.slip_under, leg))
            later.append((route.end, self._land, leg))
            score.duration = max(score.duration, route.end)
        later.sort(key=lambda each: ticks(each[0]))
        self._agenda.extend((ticks(at), action, leg) for at, action, leg in later)
        for tick, at in {ticks(at): at for at, _, _ in later}.items():
            score.start_cue(at, functools.partial(self._work_until, tick))
        self.duration = score.duration
        self.begin(score)
        for phase, leg in first:
            self._perform(phase, 0.0, leg)
        if self._on_start:
            self._on_start(self)

    def _work_until(self, tick: float) -> None:
        agenda = self._agenda
        while agenda and agenda[0][0] <= tick:
            _, action, leg = agenda.popleft()
            if leg.card in self._legs:
                action(leg)

    def _perform(self, phase: Phase, at: float, leg: CardMove) -> None:
        """Add a phase's tweens to the playback, whose playhead has just reached `at`."""
        self._dealer.picture.heed_the_game(self, leg)
        step = phase(leg.card, leg.slot, leg.side)
        if step is None:
            return
        if isinstance(step, RetargetableTween):
            leg.homing.append(step)
        score, tracks = CompiledStep(self.clock, None), self.tracks
        cast = leg.card.__cardfx_targets__()
        score.trust(cast)
        step_impl(step).compile(score, at, cast)
        for clip in self.clock.registry.bind(self, score.parts):
            self.clips.append(clip)
            clip.claim(None, live=False)
            clip.claimed = 1
            if not self.finishing:
                clip.sync(tracks.now, write=True)

    def _land(self, leg: CardMove) -> None:
        self._dealer.picture.heed_the_game(self, leg)
        self._dealer.picture.land(leg)
        if not self.finishing:
            if leg.then is not None:
                self._keep(leg.card.attach(leg.then))
            self._report(leg)

    def _report(self, leg: CardMove) -> None:
        leg.reported = True
        if self._queue.on_land and leg.route and leg.route.travels and leg.card.alive:
            self.clock.call(functools.partial(self._queue.on_land, leg.card))

    def _keep(self, companion: Playback) -> None:
        if self._queue.speed != 1.0:
            companion.speed = self._queue.speed
        self._companions.append(playback_impl(companion))

    def fast_forward(self) -> None:
        while not self.done and not self._started:
            for earlier in self._dealer.ahead_of(self):
                earlier.fast_forward()
        if self.done:
            return
        # None of the game's code runs until all have landed, so no pose on the way need be shown.
        self.finishing = True
        self._work_until(math.inf)
        self.anchor, self.rate = self.duration, 0.0
        if self._queue.on_land:
            self.sync()
            for leg in sorted(
                self._legs.values(), key=lambda leg: leg.route.end if leg.route else 0
            ):
                if not leg.reported and not self.done:
                    self._report(leg)
        if not self.done:
            self.complete()

    def lost_targets(self) -> None:
        """`MoveScheduler.recover` cancels a move once it has no cards left."""

    def after_end(self, *, hurried: bool) -> None:
        clock, legs = self.clock, list(self._legs.values())
        self._agenda.clear()
        self._dealer.retire(self, snap=hurried)
        for companion in self._companions if hurried else ():
            if companion.duration < math.inf:
                clock.nest(companion.finish)
            elif self.state == CANCELLED:
                clock.nest(companion.cancel)
            else:
                companion.seek(self.duration)
        self._companions, self._orders, self._legs = [], {}, {}
        clock.nest(CardGroup(leg.card for leg in legs if leg.leaves and leg.card.alive).destroy)
