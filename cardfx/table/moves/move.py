"""`Move`: a playback that waits its turn, and then makes the picture catch up with the state."""

from __future__ import annotations

import functools
import math
from collections import deque
from collections.abc import Hashable, Sequence
from typing import TYPE_CHECKING

from cardfx.common.arrays import Ints
from cardfx.entities.card import Card, row_of
from cardfx.entities.group import CardGroup
from cardfx.entities.storage.card_targets import CardTargets
from cardfx.motion.runtime.awaitable import CANCELLED
from cardfx.motion.runtime.playback import Playback, playback_impl
from cardfx.motion.runtime.playback_impl import PlaybackImpl
from cardfx.motion.steps.compiled_step import Callback, ClipBinding, CompiledStep
from cardfx.motion.steps.step import Step, step_impl
from cardfx.motion.tracks.clip import Clip
from cardfx.motion.tracks.event_queue import EPS, LAST, ticks
from cardfx.table.moves import pinning
from cardfx.table.moves.action_queue import ActionQueue
from cardfx.table.moves.request import CardMove, MoveRequest, Style

if TYPE_CHECKING:
    from cardfx.entities.events import Listener
    from cardfx.table.moves.routes.route_run import RouteRun
    from cardfx.table.moves.scheduler import MoveQueue, MoveScheduler
    from cardfx.table.zone_impl import ZoneImpl


class MoveError(ValueError):
    """A move that cannot be made, such as a draw from an empty deck. Nothing has changed."""


class Move(Playback):
    """The `Playback` of a table's move.

    Its `duration` leaves out any wait, and it cannot be sought or reversed.
    """

    __slots__ = ()
    _impl: MoveImpl

    @property
    def cards(self) -> CardGroup:
        """The cards that it moves; for a deal, in the order dealt, with the board's last."""
        return self._impl.cards


class MoveImpl(PlaybackImpl):
    """The running state of a move. Its playhead stands still until the scheduler starts it."""

    handle_type = Move
    clips: list[Clip]

    def __init__(
        self,
        scheduler: MoveScheduler,
        queue: MoveQueue,
        request: MoveRequest,
        on_complete: Callback | None,
    ) -> None:
        super().__init__(scheduler.world.clock, 0.0)
        self.scheduler, self.queue, self.name = scheduler, queue, request.name
        self.parts = {part.card: part for part in request.parts}
        """Each card's part, for as long as the card is alive."""
        self.cards = scheduler.world.group([row_of(card) for card in self.parts])
        self.on_complete = on_complete
        self.ticket = self.serial
        """Its place in the order of calls."""
        self.started = False
        self.needs: Sequence[Hashable] = ()
        """The cards, piles and queue whose earlier moves it waits for."""
        self.holds: dict[Hashable, None] = {}
        """Those whose later moves wait for it."""
        self.has_hit = False
        """Whether a step in it has struck, so that changes held back for it may show."""
        self.actions = ActionQueue(self)
        self.companions: list[PlaybackImpl] = []
        """What it has set going, and hurries along if it is hurried itself."""
        self._request: MoveRequest | None = request
        self._child: PlaybackImpl | None = None
        self._runs: Sequence[RouteRun] = ()
        self._last_serial = 0
        self._reports: deque[Callback] = deque()

    def seek(self, t: float | str) -> None:
        self._refuse("sought")

    def reverse(self) -> None:
        self._refuse("reversed")

    def _refuse(self, done_to: str) -> None:
        if not self.done:
            raise MoveError(
                f"a table move cannot be {done_to}, since the table has already changed; "
                "finish() or cancel() it, or make the opposite move"
            )

    def title(self) -> str:
        return f"{self.name}()"

    def status(self) -> str:
        return super().status() if self.started or self.done else "waiting"

    # Time.

    def wanted_rate(self) -> float:
        return super().wanted_rate() * self.queue.speed if self.started else 0.0

    def sync(self, clips: Sequence[Clip] | None = None) -> None:
        for clip in self.clips:
            clip.sync(self.tracks.now, write=True)
        super().sync(())
        self.actions.schedule()
        for run in self._runs:
            run.call_off_effects()
        if self._child and not self.finishing:
            self._child.set_speed(self.rate)

    def claim_to(self, time: float, order: int = LAST, clips: Sequence[Clip] | None = None) -> None:
        """Only its actions start its tracks."""

    def quiet_until(self, tick: float) -> float:
        """From an action at `tick`: the last tick before anything could see the cards."""
        clock, wants = self.clock, self.scheduler.world.events.wants
        # A playback that has just been started would win a tie against a track begun early.
        started, self._last_serial = clock.serial != self._last_serial, clock.serial
        # The setters of tweened objects, such as a zone's place, run at each stop.
        if started or self.tracks.proxy.rows:
            return tick
        if self.queue.on_land or wants("land") or wants("launch") or wants("flip"):
            return tick
        limit = self.actions.next_tick - 1
        if not self.finishing:
            limit = min(limit, ticks(self.time_at(clock.next_stop() - 3 * EPS)) - 1)
        return max(tick, limit)

    def measure(self) -> None:
        """Take the length of the routes as they are now planned."""
        ends = (part.end for part in self.parts.values())
        self.duration = max(max(ends, default=0.0), self._request.duration if self._request else 0)

    def start(self, planned: list[list[CardMove]] | None) -> None:
        """Work out the geometry as it now stands, and set off. A move that waited plans anew."""
        clock, request = self.clock, self._request
        self.started = True
        # It is the newest claim on its cards from now, however long ago it was called.
        self.serial = clock.serial = clock.serial + 1
        self.born = self.tracks.now
        slide = pinning.start(self)
        runs = self.scheduler.presenter.begin(self, planned)
        self.measure()
        compiled = CompiledStep(clock, None)
        compiled.duration = compiled.last_start = self.duration  # it ends after its last action
        self.begin(compiled)
        if slide:
            self.play(slide[0], 0.0, slide[1])
        self._runs, self._last_serial = runs, clock.serial
        for run in runs:
            run.start()
        if request and request.on_start:
            request.on_start(self)
        self.actions.schedule()

    # What its routes and its request call.

    def play(self, step: Step, at: float, rows: Ints) -> None:
        """Add a step's clips to the move, whose playhead has just reached `at`."""
        compiled = CompiledStep(self.clock, None)
        step_impl(step).compile(compiled, at, self._targets(rows))
        for clip in self.clock.registry.bind(self, compiled.parts):
            self.clips.append(clip)
            self.claim(clip, slice(0, clip.count))

    def bind(self, clip: Clip, rows: Ints, columns: tuple[str, ...], *, additive: bool) -> None:
        """Add a clip to the move. `claim` starts its tracks."""
        binding = ClipBinding(clip, self._targets(rows), columns, additive, False, ())
        self.clips += self.clock.registry.bind(self, [binding])

    def claim(self, clip: Clip, which: slice) -> None:
        """Start a clip's next tracks, which are due now or before the clock next stops."""
        tracks = self.tracks
        early = (
            not self.finishing and clip.start_of(which.stop - 1) > self.time_at(tracks.now) + EPS
        )
        clip.claim(which, live=early)
        clip.claimed = which.stop
        if tracks.behind:
            tracks.stale[clip] = None
        elif not self.finishing:
            clip.sync(tracks.now, write=clip.track(which.start)[1] <= EPS)  # one of no length

    def _targets(self, rows: Ints) -> CardTargets:
        store = self.scheduler.world.store
        return CardTargets(store, rows, store.flags["id"][rows])

    def add_companion(self, companion: Playback) -> None:
        if self.queue.speed != 1.0:
            companion.speed = self.queue.speed
        self.companions.append(playback_impl(companion))

    def set_child(self, child: PlaybackImpl) -> None:
        """Have a playback keep time with the move, and end as it does."""
        self._child = child
        child.set_speed(self.rate)

    def adopt_assignments(self, parts: Sequence[CardMove]) -> None:
        """A card's last move shows any face or side that the game has assigned since the call."""
        flags, claims = self.scheduler.world.store.flags, self.scheduler.claims
        sides, faces = flags["face_up"], flags["face"]
        for part in parts:
            row = row_of(part.card)
            truth = sides.item(row), faces.item(row)
            if truth != (part.side, part.face) and claims.last(part.card) is self:
                part.side, part.face = truth

    def emit(
        self, kind: str, card: Card | None, zone: ZoneImpl | None, hook: Listener | None = None
    ) -> None:
        def emit() -> None:
            if card is None or card.alive:
                events = self.scheduler.world.events
                events.emit(kind, card, zone and zone.handle, skipped=self.finishing, hook=hook)

        if hook or self.scheduler.world.events.wants(kind):
            self._report(emit)

    def report_landing(self, part: CardMove) -> None:
        """Raise "land", with `on_land` as its hook. For a riffled card, call that alone."""
        if part.style is not Style.RIFFLE:
            self.emit("land", part.card, part.zone, lambda event: self._on_land(event.card))
        elif self.queue.on_land:
            self._report(functools.partial(self._on_land, part.card))

    def _on_land(self, card: Card | None) -> object:
        on_land = self.queue.on_land
        return on_land and card is not None and card.alive and on_land(card)

    def _report(self, report: Callback) -> None:
        """Queue some of the game's code. It runs between actions, since it may end the move."""
        if not self._reports and not self.finishing:
            self.actions.add_now(lambda: None if self.finishing else self._run_reports())
        self._reports.append(report)

    def _run_reports(self) -> None:
        while self._reports:
            self.clock.call(self._reports.popleft())

    # Ends.

    def fast_forward(self) -> None:
        self.scheduler.start_now(self)
        if self.done:
            return
        # None of the game's code runs until all have landed, so no pose on the way need be shown.
        self.finishing = True
        self.actions.run_until()
        self.anchor, self.rate = self.duration, 0.0
        if self._reports:
            self.sync()
            self._run_reports()
        if not self.done:
            self.complete()

    def lost_targets(self) -> None:
        """The scheduler cancels a move once it has no cards left."""

    def after_end(self, *, hurried: bool) -> None:
        clock, request, parts = self.clock, self._request, list(self.parts.values())
        self._request, self._runs = None, ()
        self.actions.clear()
        self._reports.clear()
        ready = self.scheduler.retire(self, snap=hurried)
        if child := self._child:
            clock.nest(child.cancel if self.state == CANCELLED else child.finish)
        if request and request.on_end:
            clock.call(functools.partial(request.on_end, self))
        self.scheduler.start_ready(ready)
        for companion in self.companions if hurried else ():
            if companion.duration < math.inf:
                clock.nest(companion.finish)
            elif self.state == CANCELLED:
                clock.nest(companion.cancel)
            else:
                companion.seek(self.duration)
        self.companions, self.parts, self.needs, self.holds, self._child = [], {}, (), {}, None
        if gone := [part.card for part in parts if part.destroys and part.card.alive]:
            clock.nest(lambda: CardGroup(card for card in gone if card.alive).destroy())
