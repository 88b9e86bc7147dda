"""`Tilt`: the point that a card leans to, and by how much."""

from typing import Literal

import attrs


@attrs.frozen
class Tilt:
    """What a card's `TiltBehavior` is aiming for, before any smoothing."""

    mode: Literal["ambient", "hover", "focus"]
    """``"focus"`` if dragged or chosen by keyboard, ``"hover"`` if under the pointer."""
    mx: float
    """The point that the card leans to, in pixels from the left."""
    my: float
    """The same point, in pixels from the bottom."""
    amount: float
    """How far the sheen slides and the card rolls."""
