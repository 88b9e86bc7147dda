"""Which cards are about to strike or be struck, for whatever should wait until the impact."""

from __future__ import annotations

from typing import TYPE_CHECKING

import attrs

from cardfx.entities.card import Card
from cardfx.entities.components.system import System
from cardfx.entities.storage.card_targets import CardTargets
from cardfx.motion.steps.step import Step, StepImpl

if TYPE_CHECKING:
    from cardfx.common.arrays import Ints
    from cardfx.entities.world_impl import WorldImpl
    from cardfx.motion.steps.compiled_step import CompiledStep
    from cardfx.motion.steps.targets import Targets


@attrs.frozen(eq=False)
class Strike:
    """One lunge's attackers, and its target if that is a card."""

    cards: frozenset[Card]


class Strikes(System):
    """A world's lunges that have yet to hit, and the cards of those that have."""

    def __init__(self, world: WorldImpl) -> None:
        super().__init__(world)
        self.on_the_way: dict[Strike, float] = {}
        """The time at which each set off."""
        self.landed: dict[Card, float] = {}
        """The time at which each card last struck, or was hit."""
        world.events.listen("hit", lambda event: self._note(event.card))

    def set_off(self, strike: Strike) -> None:
        self.on_the_way[strike] = self.world.clock.tracks.now

    def call_off(self, strike: Strike) -> None:
        self.on_the_way.pop(strike, None)

    def land(self, strike: Strike) -> None:
        self.call_off(strike)
        for card in strike.cards:
            self._note(card)

    def before_destroy(self, rows: Ints) -> None:
        if self.landed:
            for card in map(self.world.handles.get, rows.tolist()):
                self.landed.pop(card, None)  # type: ignore[arg-type]

    def _note(self, card: Card | None) -> None:
        if card is not None and card.alive:
            self.landed[card] = self.world.clock.tracks.now


class Approach(Step):
    """Moves nothing. While it plays, its cards count as on their way to strike `target`."""

    __slots__ = ()

    def __init__(self, target: object, duration: float) -> None:
        self._impl = _ApproachImpl([target] if isinstance(target, Card) else [], duration)


class _ApproachImpl(StepImpl):
    """Tells `Strikes` of its start and its end, and of being stopped between them."""

    __slots__ = ("_duration", "_victims")

    def __init__(self, victims: list[Card], duration: float) -> None:
        self._victims, self._duration = victims, duration
        self.kind, self.targets, self.original = Approach, None, None

    def check(self, targets: Targets) -> None:
        """It suits any target."""

    def compile(
        self, compiled: CompiledStep, at: float, targets: Targets | None
    ) -> tuple[float, float]:
        world, end = compiled.context.owner, at + self._duration
        if world and isinstance(targets, CardTargets) and targets.store is world.store:
            strikes = world.system(Strikes)
            strike = Strike(frozenset([*world.group(targets.rows), *self._victims]))
            compiled.start_cue(at, lambda: strikes.set_off(strike))
            compiled.start_cue(end, lambda: strikes.land(strike))
            compiled.cleanups.append((end, lambda _: strikes.call_off(strike)))
        return at, end

    def __repr__(self) -> str:
        return f"Approach({self._duration:g} s)"
