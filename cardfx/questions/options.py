"""The options of a question: what a game may offer the player."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from decimal import Decimal
from typing import Any

import attrs

from cardfx.common.colors import parse_rgba
from cardfx.common.validation import pair, shown, whole
from cardfx.entities.card import Card
from cardfx.input.aim_session import SpriteTarget
from cardfx.input.key_codes import Key, Keys
from cardfx.questions.answer import TIMEOUT
from cardfx.table.chips.amounts import check_amount
from cardfx.table.zone import Zone


def _listed(given: object, is_one: Callable[[object], bool], wanted: str) -> tuple[Any, ...]:
    """One thing or several as a tuple, with no repeats."""
    if is_one(given):
        return (given,)
    if isinstance(given, str) or not isinstance(given, Iterable):
        raise ValueError(f"{wanted}, not {shown(given)}")
    things = tuple(given)
    for thing in things:
        if not is_one(thing):
            raise ValueError(f"{wanted}, and was given {shown(thing)}")
    return tuple(dict.fromkeys(things))


def is_target(thing: object) -> bool:
    return isinstance(thing, Card | Zone) or SpriteTarget.is_sprite(thing)


def _things(things: Any) -> tuple[Any, ...]:
    return _listed(things, is_target, "Pick takes cards, zones and sprites")


def _cards(cards: Card | Iterable[Card]) -> tuple[Card, ...]:
    return _listed(cards, lambda each: isinstance(each, Card), "Play and Select take cards")


def _span(count: int | tuple[int, int]) -> tuple[int, int]:
    if not isinstance(count, Iterable):
        return (whole("Select's count", count, 1),) * 2
    least, most = pair("Select's count", "a number or (least, most)", count)
    least = whole("Select's least", least)
    return least, whole("Select's most", most, max(least, 1))


def _amount(value: int | Decimal) -> int | Decimal:
    return check_amount("each number of an Amount", value)


def _text(option: object, field: attrs.Attribute[Any], value: object) -> None:
    if not isinstance(value, str) or not value.strip():
        raise ValueError(f"{type(option).__name__}'s {field.name} is text, not {shown(value)}")


def _name(option: object, field: attrs.Attribute[Any], value: object) -> None:
    _text(option, field, value)
    if value == TIMEOUT:
        raise ValueError(f"{TIMEOUT!r} names the answer when time runs out; give another name=")


def check_function(_: object, field: attrs.Attribute[Any], value: object) -> None:
    if value is not None and not callable(value):
        raise ValueError(f"{field.name} must be a function, not {shown(value)}")


def _key(option: object, field: attrs.Attribute[Any], value: object) -> None:
    Key.parse_all(value)


def _the_label(option: Any) -> Any:
    return option.label


@attrs.frozen
class Pick:
    """The player clicks a card, a zone or a sprite. The answer has the `card`, or the `target`."""

    things: tuple[Any, ...] = attrs.field(converter=_things)
    """A zone is one thing, empty or not; ``hand.cards`` offers each of its cards."""
    name: str = attrs.field(default="pick", validator=_name)
    """The answer's name."""


@attrs.frozen
class Play:
    """The player drags a card to a zone, or aims it at a card or a sprite; or clicks each in turn.

    The answer has the `card`, its `target`, and `cards`: the card with the run that it carries.
    """

    cards: tuple[Card, ...] = attrs.field(converter=_cards)
    """The cards that may be played."""
    to: Any = None
    """A target, a list of them, or a function of the card that gives either. None is anywhere
    clear of the card's zone, or a second click. A card with an empty list is not offered."""
    carries: Callable[[Card], Iterable[Card]] | None = attrs.field(
        default=None, validator=check_function
    )
    """Given the card, lists the cards that come along."""
    name: str = attrs.field(default="play", validator=_name)
    """The answer's name."""


@attrs.frozen
class Select:
    """The player raises some cards, and presses a button. The answer has the `cards`."""

    cards: tuple[Card, ...] = attrs.field(converter=_cards)
    """The cards to choose from. The answer keeps their order."""
    count: tuple[int, int] = attrs.field(converter=_span)
    """How many: a number, or ``(least, most)``."""
    label: str | None = attrs.field(default=None, validator=attrs.validators.optional(_text))
    """The button's text; by default the theme's word for "OK"."""
    valid: Callable[[list[Card]], object] | None = attrs.field(
        default=None, validator=check_function
    )
    """Given the right number of cards, says whether they may be chosen together."""
    name: str = attrs.field(default="select", validator=_name)
    """The answer's name."""
    key: Keys | None = attrs.field(default=None, validator=_key)
    """A key or a controller's button that presses the button, or a list of them."""


@attrs.frozen
class Press:
    """The player presses a button. In `ask`, plain text stands for one of these."""

    label: str = attrs.field(validator=_text)
    """The button's text."""
    key: Keys | None = attrs.field(default=None, validator=_key)
    """A key or a controller's button that presses it, such as ``"f"``, or a list of them."""
    name: str = attrs.field(default=attrs.Factory(_the_label, takes_self=True), validator=_name)
    """The answer's name; by default the label."""
    color: Any = attrs.field(default=None, converter=attrs.converters.optional(parse_rgba))
    """A fill for the button, in place of the theme's."""


@attrs.frozen
class Amount:
    """The player sets a slider, and presses its button. The answer has the `amount`."""

    label: str | Callable[[Any], str]
    """The button's text, which the amount follows; or a function of the amount that gives all of
    the text, in which case give a `name`."""
    low: int | Decimal = attrs.field(converter=_amount)
    """The least, where the slider starts."""
    high: int | Decimal = attrs.field(converter=_amount)
    """The most. It can be chosen even if it is no whole number of steps from `low`."""
    step: int | Decimal = attrs.field(default=1, converter=_amount)
    """The gap between amounts."""
    key: Keys | None = attrs.field(default=None, validator=_key)
    """A key or a controller's button that presses the button, or a list of them."""
    name: str = attrs.field(default=attrs.Factory(_the_label, takes_self=True), validator=_name)
    """The answer's name; by default the label."""

    def __attrs_post_init__(self) -> None:
        if not callable(self.label):
            _text(self, attrs.fields(Amount).label, self.label)
        if self.high < self.low:
            raise ValueError(f"Amount's high, {self.high}, is less than its low, {self.low}")
        if not self.step:
            raise ValueError("Amount's step must be more than 0")


Option = Pick | Play | Select | Press | Amount
