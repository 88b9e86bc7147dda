"""How a question shows what it offers: glows, dimming, a refusal's shake and a hint's pulse."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

from cardfx.common.arrays import Ints
from cardfx.entities.card import Card, holder_of
from cardfx.entities.components.offsets import OffsetSet
from cardfx.entities.world_impl import WorldImpl
from cardfx.feel import effects
from cardfx.input.pointer_system import PointerSystem
from cardfx.motion.runtime.playback import Playback
from cardfx.motion.steps.tween import Tween
from cardfx.motion.steps.values import keyframes
from cardfx.questions.answer import Answer
from cardfx.questions.choices import Choices
from cardfx.questions.offers import PickOffer, PlayOffer
from cardfx.table.layouts import Stack
from cardfx.table.zone import Zone, zone_impl

_OFFERED = {"glow": 0.6, "outline": 0.7}
_DIMMED = {"brightness": -0.36}
_EMPTY_ZONE = 0.5
_HINT_SECONDS, _HINT_HOP, _HINT_COLOR = 1.4, 14.0, (90, 220, 255)


class _Light:
    """One look on many cards, which fades as a whole and costs nothing while it stands."""

    def __init__(self, world: WorldImpl, cards: Iterable[Card], look: Mapping[str, float]) -> None:
        self.offsets, self._look = OffsetSet(world.store, world.rows_of(cards)), look
        self.fade: Playback | None = None
        self._level = 0.0

    @property
    def level(self) -> float:
        return self._level

    @level.setter
    def level(self, level: float) -> None:
        self._level = level
        for name, full in self._look.items():
            self.offsets.write(name, full * level)


class Lights:
    """Lights the offered cards and zones, and dims the rest of those cards' zones."""

    def __init__(self, world: WorldImpl) -> None:
        self._world, self._pointer = world, world.system(PointerSystem)
        self._on: dict[tuple[frozenset[Card], bool], _Light] = {}
        """By its cards, and whether it is the glow."""
        self._fading: list[_Light] = []
        self._empty_zones: list[Zone] = []

    def show(self, choices: Choices | None) -> None:
        """Fade to the look of some choices, or with None to no lights."""
        cards = set(choices.cards()) if choices else set()
        picks = choices.of_kind(PickOffer) if choices else []
        zones = [thing for pick in picks for thing in pick.left if isinstance(thing, Zone)]
        homes = {holder_of(card) for card in cards} - {None}
        rest = {card for home in homes if home and home.zone not in zones for card in home.zone}
        for play in choices.of_kind(PlayOffer) if choices else ():
            rest.difference_update(play.things())  # a target must not look out of play
        for zone in zones:
            cards.update(zone[-1:] if isinstance(zone.layout, Stack) else zone)
        self._fade_to({(frozenset(cards), True), (frozenset(rest - cards), False)})
        self._light_empty_zones(0.0)
        self._empty_zones = [zone for zone in zones if not len(zone)]
        self.update()

    def update(self) -> None:
        """Light the offered zones that are empty, except while a drag or an aim has the lights."""
        if self._empty_zones and not (self._pointer.drag or self._pointer.aim):
            self._light_empty_zones(_EMPTY_ZONE)

    def before_destroy(self, rows: Ints) -> None:
        for light in (*self._on.values(), *self._fading):
            light.offsets.forget(rows)

    def _light_empty_zones(self, level: float) -> None:
        for zone in self._empty_zones:
            if (target := zone_impl(zone).target).drop_light != level:
                target.drop_light = level
                self._world.touch()

    def _fade_to(self, wanted: set[tuple[frozenset[Card], bool]]) -> None:
        for key in self._on.keys() - wanted:
            self._fade_out(self._on.pop(key))
        for cards, glows in sorted(wanted - self._on.keys(), key=lambda key: key[1]):
            if cards:
                light = _Light(self._world, cards, _OFFERED if glows else _DIMMED)
                light.fade = self._world.fade(self._tween(1).on(light))
                self._on[cards, glows] = light

    def _fade_out(self, light: _Light) -> None:
        def remove() -> None:
            light.offsets.remove()
            self._fading.remove(light)

        if light.fade is not None:
            light.fade.cancel()
        self._fading.append(light)
        if light.level:
            self._world.fade(self._tween(0, on_complete=remove).on(light))
        else:
            remove()

    def _tween(self, level: float, **more: Any) -> Tween:
        return Tween(level=level, duration=self._world.timing.feel.dialog, ease="fade", **more)


def refuse(world: WorldImpl, card: Card) -> None:
    """Shake a card that may not be played."""
    world.fade(effects.shake(0.6).on(card))
    world.events.emit("refuse", card, card.zone)


def point_out(world: WorldImpl, answer: Answer) -> None:
    """Pulse an answer's cards, and ring the place that they go to."""
    cards, target = answer.cards or (answer.card,) * (answer.card is not None), answer.target
    if isinstance(target, Zone) and len(target):
        cards, target = cards or (target[-1],), target[-1]
    if cards:
        # Offered cards glow already, so these take another colour, and hop.
        peaks = {"glow": 1, "outline": 1, "y": 0 if world.clock.reduced_motion else _HINT_HOP}
        swells: dict[str, Any] = {
            name: keyframes(0, peak, 0.3 * peak, peak, 0, each="pulse")
            for name, peak in peaks.items()
        }
        pulse = Tween(glow_color=_HINT_COLOR, duration=_HINT_SECONDS, additive=True, **swells)
        world.fade(pulse.on(world.group(world.rows_of(cards))))
    if isinstance(target, Card | Zone):
        target.attach(effects.draw_pulse())
