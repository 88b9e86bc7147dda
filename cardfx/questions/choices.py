"""`Choices`: all the options of one question, kept true as the table changes."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

from cardfx.entities.card import Card, holder_of
from cardfx.entities.world_impl import WorldImpl
from cardfx.input.drop_target import DropTarget
from cardfx.input.key_codes import Key
from cardfx.input.pointer_system import PointerSystem
from cardfx.questions.answer import Answer
from cardfx.questions.offers import Offer, PickOffer, PlayOffer, SelectOffer, offer_of
from cardfx.table.zone import Zone, zone_impl

_Offer = TypeVar("_Offer", bound=Offer)


class Choices:
    """The offers that are still open. It refuses a set in which a gesture would mean two things."""

    def __init__(self, world: WorldImpl, options: Iterable[object]) -> None:
        self._world, self._pointer = world, world.system(PointerSystem)
        offers = (offer_of(option) for option in options if option)
        self.offers = [offer for offer in offers if offer.is_open]
        if not self.offers:
            raise ValueError(
                "ask() has nothing to offer; give it a card that can be played, or a button such "
                'as "Pass"'
            )
        things = dict.fromkeys(thing for offer in self.offers for thing in offer.things())
        self._homes = {thing: holder_of(thing) for thing in things if isinstance(thing, Card)}
        self._zones = [thing for thing in things if isinstance(thing, Zone)]
        others = (thing for thing in things if not isinstance(thing, Card | Zone))
        self._sprites = [sprite for sprite in others if sprite.sprite_lists]
        """Those that are in a list, and so count as destroyed once they are in none."""
        world.rows_of(self._homes)
        if foreign := self._retired_zones():
            raise ValueError(f"{foreign[0]!r} is not on a table that is in play in this view")
        self._stamp, self._touched = self._zone_stamp(), world.stamp
        self._check_gestures()

    def of_kind(self, kind: type[_Offer]) -> list[_Offer]:
        return [offer for offer in self.offers if isinstance(offer, kind)]

    def cards(self) -> list[Card]:
        """The cards that the player may click or pick up."""
        named = (
            thing
            for offer in self.offers
            for thing in (offer.targets if isinstance(offer, PlayOffer) else offer.things())
        )
        return [thing for thing in dict.fromkeys(named) if isinstance(thing, Card)]

    def picked_zones(self) -> list[DropTarget]:
        """The zones that the player may click, as the pointer knows them."""
        things = (thing for pick in self.of_kind(PickOffer) for thing in pick.left)
        return [zone_impl(thing).target for thing in things if isinstance(thing, Zone)]

    def picked_sprites(self) -> list[Any]:
        things = (thing for pick in self.of_kind(PickOffer) for thing in pick.left)
        return [thing for thing in dict.fromkeys(things) if not isinstance(thing, Card | Zone)]

    def candidates(self) -> Iterator[Answer | None]:
        """Each legal answer once, with a None for each try that fails."""
        offers = self.offers
        for place, offer in enumerate(offers):
            namesakes = [other for other in offers[:place] if other.name == offer.name]
            for answer in offer.candidates():
                repeats = answer and any(other.complete(answer) for other in namesakes)
                yield None if repeats else answer

    def complete(self, answer: Answer) -> Answer | None:
        """The legal answer that one stands for, with all its parts; or else None."""
        found = (offer.complete(answer) for offer in self.offers if offer.name == answer.name)
        return next(filter(None, found), None)

    def may_be_stale(self) -> bool:
        """A test that is cheap enough for every frame. Replacing a table touches the world."""
        seen, self._touched = self._touched, self._world.stamp
        return seen != self._touched or self._stamp != self._zone_stamp() or bool(self._sprites)

    def drop_what_has_gone(self) -> bool:
        """Drop whatever has been destroyed or has changed zone. Returns whether anything had."""
        gone = {sprite for sprite in self._sprites if not sprite.sprite_lists}
        if self._zones:
            gone.update(self._retired_zones())
        if self._stamp != (stamp := self._zone_stamp()):
            self._stamp = stamp
            homes = self._homes.items()
            gone.update(c for c, home in homes if not c.alive or holder_of(c) is not home)
        if gone:
            self._homes = {card: home for card, home in self._homes.items() if card not in gone}
            self._zones = [zone for zone in self._zones if zone not in gone]
            self._sprites = [sprite for sprite in self._sprites if sprite not in gone]
            for offer in self.offers:
                offer.drop(gone)
            self.offers = [offer for offer in self.offers if offer.is_open]
        return bool(gone)

    def _zone_stamp(self) -> tuple[int, int]:
        """It changes whenever any card is destroyed or changes zone."""
        stamps = self._world.store.flag_stamps
        return stamps["id"], stamps["held"]

    def _retired_zones(self) -> list[Zone]:
        in_play = set(self._pointer.targets)
        return [zone for zone in self._zones if zone_impl(zone).target not in in_play]

    def _check_gestures(self) -> None:
        taken: dict[object, Offer] = {}

        def take(offer: Offer, verb: str, *things: Any) -> None:
            first = taken.setdefault((verb, *things), offer)
            if first is not offer and (type(first), first.name) != (type(offer), offer.name):
                raise ValueError(
                    f"{verb} {' to '.join(map(repr, things))} would mean both {first.name!r} and "
                    f"{offer.name!r}; leave it out of one, or ask a second question"
                )

        # Selects may share cards, since each has a button of its own.
        for select in self.of_kind(SelectOffer):
            taken |= {("clicking", card): select for card in select.left}
        for pick in self.of_kind(PickOffer):
            for thing in pick.left:
                take(pick, "clicking", thing)
        if len(plays := self.of_kind(PlayOffer)) > 1:
            for play in plays:
                for card, targets in play.targets.items():
                    for target in targets:
                        take(play, "playing", card, target)
        for offer in self.offers:
            for key in Key.parse_all(getattr(offer.option, "key", None)):
                take(offer, "pressing", str(key))
