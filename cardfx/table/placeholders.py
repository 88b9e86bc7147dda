"""Reads what a zone is given to show while it is empty."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cardfx.common.validation import shown
from cardfx.entities.face import rank_or_suit

if TYPE_CHECKING:
    from cardfx.entities.world_impl import WorldImpl


def placeholder_name(given: object) -> str | None:
    """A rank's or a suit's letter, or ``"recycle"``. None for anything else, such as a picture."""
    if isinstance(given, bool) or not isinstance(given, str | int):
        return None
    return "recycle" if given == "recycle" else rank_or_suit(str(given))


def check_placeholder(world: WorldImpl, given: object) -> object:
    if given is None or placeholder_name(given):
        return given
    if isinstance(given, str | int) and "." not in str(given):
        raise ValueError(
            "a placeholder is a rank such as 'A', a suit such as 'spades', 'recycle', or a "
            f"picture, not {shown(given)}"
        )
    if world.check_picture:
        world.check_picture(given, "the placeholder")
    return given
