"""What each option of an open question still offers, and which answers it makes legal."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Hashable, Iterable, Iterator
from decimal import Decimal
from fractions import Fraction
from random import Random
from typing import Any

from cardfx.common.validation import shown
from cardfx.entities.card import Card
from cardfx.questions.answer import Answer
from cardfx.questions.options import Amount, Pick, Play, Press, Select, is_target
from cardfx.table.chips.amounts import plus, times

_RANDOM_TRIES = 100


class Offer:
    """An option while its question is open. This base class is a plain button's."""

    def __init__(self, option: Any) -> None:
        self.option, self.name = option, str(option.name)

    @property
    def is_open(self) -> bool:
        """Whether enough is left of it to answer with."""
        return True

    def things(self) -> Iterable[Any]:
        """The cards, zones and sprites that it names."""
        return ()

    def drop(self, gone: set[Any]) -> None:
        """Stop offering some of those."""

    def candidates(self) -> Iterator[Answer | None]:
        """Each legal answer, with a None for each try that fails, so that a caller can pause."""
        yield Answer(self.name)

    def random_answer(self, random: Random) -> Answer | None:
        """A legal answer, or None if a few tries find none."""
        return Answer(self.name)

    def complete(self, answer: Answer) -> Answer | None:
        """The legal answer that one of this name stands for, with all its parts; or else None."""
        return answer if answer == Answer(self.name) else None


class PickOffer(Offer):
    def __init__(self, option: Pick) -> None:
        super().__init__(option)
        self.left = dict.fromkeys(option.things)

    @property
    def is_open(self) -> bool:
        return bool(self.left)

    def things(self) -> Iterable[Any]:
        return self.left

    def drop(self, gone: set[Any]) -> None:
        self.left = {thing: None for thing in self.left if thing not in gone}

    def candidates(self) -> Iterator[Answer | None]:
        return (self.answer_for(thing) for thing in self.left if thing in self.left)

    def random_answer(self, random: Random) -> Answer | None:
        return self.answer_for(random.choice(list(self.left)))

    def complete(self, answer: Answer) -> Answer | None:
        thing = answer.target if answer.card is None else answer.card
        offered = isinstance(thing, Hashable) and thing in self.left
        return answer if offered and answer == self.answer_for(thing) else None

    def answer_for(self, thing: object) -> Answer:
        if isinstance(thing, Card):
            return Answer(self.name, thing)
        return Answer(self.name, target=thing)


class PlayOffer(Offer):
    def __init__(self, option: Play) -> None:
        super().__init__(option)
        to = option.to
        shared = () if callable(to) else _targets(to)
        found = ((card, _targets(to(card)) if callable(to) else shared) for card in option.cards)
        self.targets = {card: targets for card, targets in found if targets}
        """Where each card may go. A target of None is anywhere."""

    @property
    def is_open(self) -> bool:
        return bool(self.targets)

    def things(self) -> Iterable[Any]:
        distinct = {id(targets): targets for targets in self.targets.values()}.values()
        named = itertools.chain(self.targets, *distinct)
        return (thing for thing in named if thing is not None)

    def drop(self, gone: set[Any]) -> None:
        left = (
            (card, tuple(target for target in targets if target not in gone))
            for card, targets in self.targets.items()
            if card not in gone
        )
        self.targets = {card: targets for card, targets in left if targets}

    def candidates(self) -> Iterator[Answer | None]:
        for card, targets in self.targets.items():
            for target in targets:
                yield self.complete(Answer(self.name, card, target=target))

    def random_answer(self, random: Random) -> Answer | None:
        card = random.choice(list(self.targets))
        return self.complete(Answer(self.name, card, target=random.choice(self.targets[card])))

    def complete(self, answer: Answer) -> Answer | None:
        card, target = answer.card, answer.target
        if not isinstance(card, Card) or answer.amount is not None:
            return None
        if not any(target is each for each in self.targets.get(card, ())):
            return None
        run = self.run_of(card)
        return Answer(self.name, card, run, target) if answer.cards in ((), run) else None

    def run_of(self, card: Card) -> tuple[Card, ...]:
        """A card with those that it carries."""
        carries = self.option.carries
        run = () if carries is None else carries(card)
        if not isinstance(run, Iterable):
            raise ValueError(f"carries must return a list of cards, and returned {shown(run)}")
        run = tuple(run)
        return run if card in run else (card, *run)


class SelectOffer(Offer):
    def __init__(self, option: Select) -> None:
        super().__init__(option)
        self.left = dict.fromkeys(option.cards)
        self.least, self.most = option.count

    @property
    def is_open(self) -> bool:
        return len(self.left) >= self.least

    def things(self) -> Iterable[Any]:
        return self.left

    def drop(self, gone: set[Any]) -> None:
        self.left = {card: None for card in self.left if card not in gone}

    def candidates(self) -> Iterator[Answer | None]:
        for count in self._counts():
            for cards in itertools.combinations(self.left, count):
                yield self._if_valid(cards) if all(card in self.left for card in cards) else None

    def random_answer(self, random: Random) -> Answer | None:
        cards, counts = list(self.left), self._counts()
        for _ in range(_RANDOM_TRIES):
            places = sorted(random.sample(range(len(cards)), random.choice(counts)))
            if answer := self._if_valid([cards[place] for place in places]):
                return answer
        return None

    def complete(self, answer: Answer) -> Answer | None:
        if answer != Answer(self.name, cards=answer.cards):
            return None
        chosen = {card for card in answer.cards if isinstance(card, Card)}
        cards = [card for card in self.left if card in chosen]
        is_whole = len(cards) == len(answer.cards) and len(cards) in self._counts()
        return self._if_valid(cards) if is_whole else None

    def _counts(self) -> range:
        return range(self.least, min(self.most, len(self.left)) + 1)

    def _if_valid(self, cards: Iterable[Card]) -> Answer | None:
        valid: Callable[[list[Card]], object] | None = self.option.valid
        return Answer(self.name, cards=cards) if valid is None or valid(list(cards)) else None


class AmountOffer(Offer):
    def __init__(self, option: Amount) -> None:
        super().__init__(option)
        self.low, self.high, self.step = option.low, option.high, option.step
        self.text_for(self.high)  # a faulty function raises before the question opens

    def text_for(self, amount: int | Decimal) -> str:
        """What its button says."""
        label = self.option.label
        return str(label(amount)) if callable(label) else f"{label} {amount:,}"

    def candidates(self) -> Iterator[Answer | None]:
        return (Answer(self.name, amount=end) for end in dict.fromkeys((self.low, self.high)))

    def random_answer(self, random: Random) -> Answer | None:
        # Small amounts mostly, or a demonstration would stake everything at once.
        steps = int(self._steps_to(self.high) * Fraction(random.random()) ** 3 + Fraction(1, 2))
        return Answer(self.name, amount=min(self._after(steps), self.high))

    def complete(self, answer: Answer) -> Answer | None:
        amount: object = answer.amount
        if isinstance(amount, bool) or not isinstance(amount, int | Decimal):
            return None
        if answer != Answer(self.name, amount=amount) or not Decimal(amount).is_finite():
            return None
        if amount == self.high:
            return Answer(self.name, amount=self.high)
        if self.low <= amount < self.high and (steps := self._steps_to(amount)).denominator == 1:
            return Answer(self.name, amount=self._after(int(steps)))
        return None

    def _steps_to(self, amount: int | Decimal) -> Fraction:
        return (Fraction(amount) - Fraction(self.low)) / Fraction(self.step)

    def _after(self, steps: int) -> int | Decimal:
        return plus(self.low, times(self.step, steps))


_OFFERS = {Pick: PickOffer, Play: PlayOffer, Select: SelectOffer, Press: Offer, Amount: AmountOffer}


def offer_of(option: object) -> Offer:
    option = Press(option) if isinstance(option, str) else option
    for kind, offer in _OFFERS.items():
        if isinstance(option, kind):
            return offer(option)  # type: ignore[no-any-return]
    hint = "; spread a list with *" if isinstance(option, list | tuple) else ""
    raise ValueError(
        f"ask() takes Pick, Play, Select, Press, Amount or a label, not {shown(option)}{hint}"
    )


def _targets(to: object) -> tuple[Any, ...]:
    if to is None or is_target(to):
        return (to,)
    targets = tuple(to) if isinstance(to, Iterable) and not isinstance(to, str) else (to,)
    for target in targets:
        if not is_target(target):
            raise ValueError(f"Play's target is a zone, a card or a sprite, not {shown(target)}")
    return tuple(dict.fromkeys(targets))
