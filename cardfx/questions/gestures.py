"""`Gestures`: turns clicks, drops, aims and selections into answers.

It reads no input itself. It lends the offered cards the public behaviours, and listens to events.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

import attrs

from cardfx.entities.card import Card, row_of
from cardfx.feel.behaviors.aim import AimBehavior
from cardfx.feel.behaviors.behavior_system import lend
from cardfx.feel.behaviors.drag import DragBehavior
from cardfx.feel.behaviors.peek import PeekBehavior
from cardfx.feel.behaviors.select import SelectBehavior, SelectSystem
from cardfx.input.drop_target import target_of
from cardfx.input.pointer_system import PointerSystem
from cardfx.questions import lights
from cardfx.questions.answer import Answer
from cardfx.questions.offers import PickOffer, PlayOffer, SelectOffer
from cardfx.table.zone import Zone, zone_impl

if TYPE_CHECKING:
    from cardfx.entities.events import Event
    from cardfx.input.carrying import Drop
    from cardfx.questions.asker import Asker
    from cardfx.questions.question import QuestionImpl

_SAME_PLACE = 24.0  # pixels; a finger is less exact than a mouse


class Gestures:
    """Follows the open question. On a shared card a click picks or selects, and a drag plays."""

    def __init__(self, asker: Asker) -> None:
        self._asker, self._world = asker, asker.world
        self._pointer = asker.world.system(PointerSystem)
        self._question: QuestionImpl | None = None
        self._picks: dict[Card | Zone, PickOffer] = {}
        self._plays: dict[Card, list[PlayOffer]] = {}
        self._selectable: dict[Card, None] = {}
        self._most = 0
        self._homes: set[Zone] = set()
        """The zones of the offered cards."""
        self._clicked: list[Card] = []
        """The card that was last picked up by a click, once for each such click in a row."""
        self._grabbed: tuple[int | None, complex] = None, 0j
        """The index that the carried card came from, and where the mouse was."""
        self._undo: list[Callable[[], None]] = []
        self._waiting: list[Callable[[], None]] = []

    def follow(self, question: QuestionImpl | None) -> None:
        """Make the cards answer to a question's options as they are now, or to none."""
        selected = self._selected() if question is self._question else []
        while self._undo:
            self._undo.pop()()
        if question is not self._question:
            self._question, self._clicked = question, []
        self._picks, self._plays, self._selectable, self._homes = {}, {}, {}, set()
        if question is None:
            return
        choices = question.choices
        for pick in choices.of_kind(PickOffer):
            self._picks |= dict.fromkeys(pick.left, pick)
        for play in choices.of_kind(PlayOffer):
            for card in play.targets:
                self._plays.setdefault(card, []).append(play)
        self._homes = {card.zone for card in choices.cards()} - {None}
        if selects := choices.of_kind(SelectOffer):
            self._selectable = dict.fromkeys(card for select in selects for card in select.left)
            self._most = max(select.most for select in selects)
            self._undo.append(lend(self._selectable, SelectBehavior(self._most)))
            self.select(card for card in selected if card in self._selectable)
        if self._plays:
            self._lend_for_playing()
        if (drag := self._pointer.drag) and drag.card in self._plays:
            drag.retarget(self._drop_zones(drag.card))
        listeners = {"click": self._on_click, "double_click": self._on_double_click}
        listeners |= {"release": self._on_release, "aim": self._on_aim, "select": self._on_select}
        listeners |= {"grab": self._on_grab}
        self._undo += [self._world.events.listen(*pair) for pair in listeners.items()]

    def select(self, cards: Iterable[Card]) -> None:
        """Raise just these cards."""
        if self._selectable:
            self._world.system(SelectSystem).assign(list(self._selectable), list(cards))
            self._asker.display.show_selection(self._selected())

    def send_waiting_cards_home(self) -> None:
        """Let the cards that were dropped as an answer spring back."""
        while self._waiting:
            self._waiting.pop()()

    def update(self) -> None:
        """Refuse a card that the player pulls at, and that will not come."""
        press = self._pointer.press
        if not (press and press.wandered and press.clicks and self._plays):
            return
        if (card := press.card) is None or not card.alive or self._pointer.carried:
            return
        peeks = not card.face_up and self._own(card, PeekBehavior)
        if not (peeks or self._is_offered(card) or card.zone in self._picks):
            self._pointer.press = press._replace(clicks=False)
            self._refuse(card)

    # Behaviours.

    def _lend_for_playing(self) -> None:
        """Let the playable cards drag and aim. A hand that reorders still does, with any card."""
        self._undo.append(lend(self._plays, AimBehavior(self._aim_targets)))
        by_reorder: dict[bool, list[Card]] = {}
        for card in self._plays:
            own = self._own(card, DragBehavior)
            by_reorder.setdefault(bool(own and own.reorder), []).append(card)
        for reorder, cards in by_reorder.items():
            drag = DragBehavior(carries=self._run_of, reorder=reorder, to=self._drop_zones)
            self._undo.append(lend(cards, drag))
        for zone in {card.zone for card in by_reorder.get(True, ())} - {None}:
            for own in zone.behaviors:
                if isinstance(own, DragBehavior):
                    others = [card for card in zone if card not in self._plays]
                    self._undo.append(lend(others, attrs.evolve(own, to=lambda _: ())))

    def _own(self, card: Card, kind: Any) -> Any:
        """A card's own behaviour of a kind. One in flight has yet to be given its zone's."""
        system = self._world.systems.get(kind.__cardfx_system__)
        if system is not None and row_of(card) in system.behaviors:
            return system.behaviors[row_of(card)]
        of_zone = () if card.zone is None else card.zone.behaviors
        return next((each for each in of_zone if isinstance(each, kind)), None)

    def _targets(self, card: Card) -> dict[Any, PlayOffer]:
        plays = self._plays.get(card, ())
        return {target: play for play in plays for target in play.targets.get(card, ())}

    def _anywhere(self, card: Card) -> list[Any]:
        """The targets that have no place to point at: None, or a zone that is not drawn."""
        targets = self._targets(card)
        return [t for t in targets if t is None or (isinstance(t, Zone) and not t.visible)]

    def _aim_targets(self, card: Card) -> list[Any] | None:
        """Only zones take drops, so any other target makes it an aim, as its own zone does."""
        anywhere = self._anywhere(card)
        targets = [target for target in self._targets(card) if target not in anywhere]
        if all(isinstance(target, Zone) and target is not card.zone for target in targets):
            return None
        return [*targets, card] if anywhere else targets

    def _drop_zones(self, card: Card) -> list[Zone]:
        return [target for target in self._targets(card) if isinstance(target, Zone)]

    def _run_of(self, card: Card) -> tuple[Card, ...]:
        return self._plays[card][0].run_of(card)

    def _selected(self) -> list[Card]:
        return self._world.system(SelectSystem).among(self._selectable) if self._selectable else []

    def _is_offered(self, card: Card) -> bool:
        return card in self._picks or card in self._plays or card in self._selectable

    # Events.

    def _open_question(self) -> QuestionImpl | None:
        """The question, once whatever has left the table has dropped out of it."""
        return self._question if self._question and self._question.refresh() else None

    def _on_click(self, event: Event) -> None:
        if (question := self._open_question()) is None:
            return
        card = event.card
        while card is not None and card.parent is not None and not self._is_offered(card):
            card = card.parent
        if card in self._selectable:
            return
        for thing in (card, event.zone if card is None else card.zone):
            if thing in self._picks:
                question.try_answer(self._picks[thing].answer_for(thing))
                return
        if card in self._plays:
            self._pick_up(card)
        elif card is not None:
            self._refuse(card)

    def _pick_up(self, card: Card) -> None:
        before = [each for each in self._clicked[-1:] if each is card]
        if self._world.handle.pointer.pick_up(card):
            self._clicked = [*before, card]

    def _on_grab(self, event: Event) -> None:
        zone = event.zone
        index = None if zone is None else zone.index(event.card)
        self._clicked, self._grabbed = [], (index, complex(self._pointer.x, self._pointer.y))

    def _on_double_click(self, event: Event) -> None:
        """A card that has only one place to go needs no aiming."""
        if self._open_question() and (card := event.card) and self._clicked == [card, card]:
            targets = self._anywhere(card)[:1] or list(self._targets(card))
            if len(targets) == 1:
                self._pointer.abandon(back=True)
                self._play(card, targets[0])

    def _on_release(self, event: Event) -> None:
        card, drop = event.card, event.drop
        if self._open_question() is None or card is None:
            return
        if card not in self._plays:
            if self._plays and event.zone is None and self._is_clear(card, drop):
                self._explain(card)  # it springs home by itself
            return
        was_clicked = self._clicked[-1:] == [card]
        if event.zone is not None and event.zone in self._targets(card):
            self._play(card, event.zone, drop)
        elif (anywhere := self._anywhere(card)) and self._is_clear(card, drop):
            self._play(card, anywhere[0], drop)
        elif anywhere and (was_clicked or event.by_keys) and self._is_in_place(card, event):
            self._play(card, anywhere[0])
        elif was_clicked and event.by_keys and len(targets := list(self._targets(card))) == 1:
            if self._is_in_place(card, event):  # Enter twice is the keys' double click
                self._play(card, targets[0])
        elif was_clicked and drop.target in self._plays and not self._is_reorder(card, event):
            # A tap on another card is a change of mind. The first must be set down before that.
            self._world.clock.posts.append(lambda: self._pick_up_instead(drop.target))

    def _pick_up_instead(self, card: Card) -> None:
        is_free = not (self._pointer.carried or self._pointer.press)
        if is_free and self._open_question() and card in self._plays:
            self._pick_up(card)

    def _is_reorder(self, card: Card, event: Event) -> bool:
        return event.zone is not None and event.zone is card.zone

    def _is_clear(self, card: Card, drop: Drop) -> bool:
        if (home := target_of(card)) is None:
            return True
        box = self._pointer.picker.layers.bounds(home)
        return not (box.left <= drop.x <= box.right and box.bottom <= drop.y <= box.top)

    def _is_in_place(self, card: Card, event: Event) -> bool:
        """Whether a card was let go where it was picked up."""
        if event.by_keys:
            return not self._is_reorder(card, event) or event.drop.index == self._grabbed[0]
        return bool(abs(complex(event.drop.x, event.drop.y) - self._grabbed[1]) < _SAME_PLACE)

    def _on_aim(self, event: Event) -> None:
        if self._open_question() and (card := event.card) in self._plays and card is not None:
            is_second_click = event.target is card and card not in self._targets(card)
            for target in self._anywhere(card)[:1] if is_second_click else [event.target]:
                self._play(card, target)

    def _on_select(self, event: Event) -> None:
        if self._open_question() and event.card in self._selectable:
            selected = self._selected()
            # A `SelectBehavior` counts within one zone, and a question may span several.
            if len(selected) > self._most:
                keeps_newest = self._most == 1
                selected = [card for card in selected if (card is event.card) == keeps_newest]
            self.select(selected)

    def _play(self, card: Card, target: Any, drop: Drop | None = None) -> None:
        question, play = self._question, self._targets(card).get(target)
        if question is None or play is None:
            return
        if answer := play.complete(Answer(play.name, card, target=target)):
            if drop is not None:
                self._waiting.append(drop.hold())
            question.complete(answer)

    def _refuse(self, card: Card) -> None:
        """Shake a card that the player might have expected to play, or that `why` explains."""
        is_near = card.zone in self._homes or (self._picks and _is_players_hand(card.zone))
        if (self._explain(card) or is_near) and card.alive:
            lights.refuse(self._world, card)

    def _explain(self, card: Card) -> bool:
        """Show any reason that `why` gives for a card, and return whether it gave one."""
        why = self._question and self._question.terms.why
        reason = why(card) if why and not self._is_offered(card) else None
        if reason and card.alive:
            self._asker.display.show_reason(card, str(reason))
        return reason is not None


def _is_players_hand(zone: Zone | None) -> bool:
    if zone is None:
        return False
    table = zone_impl(zone).table
    return zone_impl(zone) in table.hands[table.bottom : table.bottom + 1]
