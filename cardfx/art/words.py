"""`Words`: every word that cardfx itself shows to a player."""

from __future__ import annotations

import string
from typing import Any

import attrs

from cardfx.common.validation import shown

__all__ = ["Words"]


def _blanks(phrase: str) -> set[str]:
    return {name for _, name, _, _ in string.Formatter().parse(phrase) if name is not None}


def _check(_: object, field: attrs.Attribute[Any], phrase: object) -> None:
    """A phrase may have only the blanks that its default has, and they must take a number."""
    if not isinstance(phrase, str):
        raise ValueError(f"{field.name} must be text, not {shown(phrase)}")
    if not (blanks := _blanks(str(field.default))):
        return
    try:
        if _blanks(phrase) <= blanks and len(phrase.format_map(dict.fromkeys(blanks, 1))) < 1000:
            return
    except (ValueError, LookupError, AttributeError, MemoryError):
        pass
    raise ValueError(
        f"{field.name} is {shown(phrase)}, but its blanks must be as in {field.default!r}"
    )


def _checked(_: type, fields: list[attrs.Attribute[Any]]) -> list[attrs.Attribute[Any]]:
    return [field.evolve(validator=_check) for field in fields]


@attrs.frozen(kw_only=True, field_transformer=_checked)
class Words:
    """A theme's ``[words]`` table, for translating or rewording all that cardfx says.

    A name in braces is a blank that cardfx fills with a number, by `str.format`.
    """

    # Seats.
    you: str = "You"
    player: str = "Player {number}"

    # Dialogs.
    ok: str = "OK"
    confirm: str = "Confirm"
    skip: str = "Skip"
    close: str = "Close"
    chosen: str = "{count} of {wanted} chosen"
    no_cards: str = "No cards"
    one_card: str = "1 card"
    cards: str = "{count:,} cards"

    # Settings.
    settings: str = "Settings"
    sound: str = "Sound"
    volume: str = "Volume"
    speed: str = "Speed"
    reduced_motion: str = "Reduced motion"
    full_screen: str = "Full screen"
    done: str = "Done"
    click_to_play: str = "Click to play"
