"""Finds a button by its text, as a player does. A game has no handle on a dialog's."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cardfx.common.validation import shown
from cardfx.input.layer_coordinates import centre
from cardfx.input.pointer import pointer_impl
from cardfx.ui.widgets import Button, Toggle

if TYPE_CHECKING:
    from cardfx.world import World


def control_named(world: World, text: str) -> Button | Toggle:
    """The one button or toggle with this text that the mouse can reach now."""
    pointer = pointer_impl(world.pointer)
    with pointer.event():
        controls = [
            each for each in pointer.captures.reachable if isinstance(each, Button | Toggle)
        ]
    controls = [each for each in reversed(controls) if each.hit_test(*centre(each))]
    named = [each for each in controls if each.text == text]
    if len(named) != 1:
        texts = [each.text for each in controls]
        raise ValueError(f"{len(named) or 'no'} buttons say {shown(text)}; in reach are {texts}")
    return named[0]
