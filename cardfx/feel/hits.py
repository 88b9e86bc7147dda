"""The instant at which a step hits, and which cards are waiting for one."""

from __future__ import annotations

import inspect
import math
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import attrs

from cardfx.entities.card import Card
from cardfx.entities.components.system import System
from cardfx.entities.storage.card_targets import CardTargets
from cardfx.motion.steps.step import Step, StepImpl
from cardfx.motion.steps.timeline import Timeline

if TYPE_CHECKING:
    from cardfx.common.arrays import Ints
    from cardfx.entities.world_impl import WorldImpl
    from cardfx.motion.steps.compiled_step import Callback, CompiledStep
    from cardfx.motion.steps.targets import Targets
    from cardfx.world import World

_SAME_INSTANT = 1e-6


@attrs.frozen(eq=False)
class _Attack:
    """The attackers of one `Impact`, and its target if that is a card."""

    cards: frozenset[Card]


class Hits(System):
    """Knows which cards are about to hit or be hit, and when each last did."""

    def __init__(self, world: WorldImpl) -> None:
        super().__init__(world)
        self._coming: dict[_Attack, float] = {}
        """The world's time at which each attack began."""
        self.landed: dict[Card, float] = {}
        """The world's time at which each card last hit, or was hit."""
        self.listeners: list[Callable[[Card], None]] = []
        """Called with each card as it hits or is hit. They must run none of the game's code."""
        world.events.listen("hit", lambda event: self._note(event.card))

    def is_coming(self, card: Card, time: float) -> bool:
        """Whether an attack by or on the card, which had begun by `time`, has yet to hit."""
        return any(
            card in attack.cards and began < time + _SAME_INSTANT
            for attack, began in self._coming.items()
        )

    def landed_at(self, card: Card, time: float) -> bool:
        """Whether the card's latest hit was at this instant."""
        return abs(self.landed.get(card, math.inf) - time) < _SAME_INSTANT

    def begin(self, attack: _Attack) -> None:
        self._coming.setdefault(attack, self.world.clock.tracks.now)

    def call_off(self, attack: _Attack) -> None:
        self._coming.pop(attack, None)

    def land(self, attack: _Attack) -> None:
        self.call_off(attack)
        for card in attack.cards:
            self._note(card)

    def before_destroy(self, rows: Ints) -> None:
        if self.landed:
            for card in map(self.world.handles.get, rows.tolist()):
                self.landed.pop(card, None)  # type: ignore[arg-type]

    def _note(self, card: Card | None) -> None:
        if card is not None and card.alive:
            self.landed[card] = self.world.clock.tracks.now
            for listener in self.listeners:
                listener(card)


class Impact(Step):
    """What `effects.impact` gives."""

    __slots__ = ()

    def __init__(self, target: object, on_hit: Callback | None) -> None:
        self._impl = _ImpactImpl(target, on_hit)


class _ImpactImpl(StepImpl):
    """An attack runs from the start of its timeline, or from the impact before it there."""

    __slots__ = ("_on_hit", "_victim")

    def __init__(self, victim: object, on_hit: Callback | None) -> None:
        self._victim, self._on_hit = victim, on_hit
        self.kind, self.targets, self.original = Impact, None, None

    def check(self, targets: Targets) -> None:
        """It suits any target."""

    def compile(
        self, compiled: CompiledStep, at: float, targets: Targets | None
    ) -> tuple[float, float]:
        if not (world := compiled.context.owner):
            return at, at
        targets, hits = self.targets or targets, world.system(Hits)
        cards = [self._victim] if isinstance(self._victim, Card) else []
        if isinstance(targets, CardTargets) and targets.store is world.store:
            compiled.check(targets)
            cards.extend(world.group(targets.rows))
        attack = _Attack(frozenset(cards))

        def land() -> None:
            hits.land(attack)
            _report_hit(world.handle, self._victim, self._on_hit)

        began, compiled.section_start = min(compiled.section_start, at), at
        compiled.early_cue(began, lambda: hits.begin(attack))
        compiled.start_cue(at, land, both_ways=True)
        compiled.cleanups.append((math.inf, lambda _: hits.call_off(attack)))
        return at, at

    def __repr__(self) -> str:
        return "impact()"


def announce_hit(world: World, target: Any) -> None:
    """Raise "hit" for a card, a zone, or anything else."""
    if not isinstance(target, Card):
        world.emit("hit", None, target if hasattr(target, "layout") else None)
    elif target.alive:
        world.emit("hit", target, target.zone)


def _report_hit(world: World, target: object, on_hit: Callback | None) -> None:
    """Call `on_hit`, and raise "hit" unless a `hit()` that it starts does so at this instant."""
    if on_hit is None:
        announce_hit(world, target)
        return
    heard: list[object] = []
    stop = world.listen("hit", heard.append)

    def announce_if_silent() -> None:
        stop()
        if not heard:
            announce_hit(world, target)

    try:
        if inspect.iscoroutine(result := on_hit()):
            world.start(result)
    finally:
        world.play(Timeline().call(announce_if_silent))
