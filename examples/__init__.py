"""Games and demonstrations made with cardfx. Each module holds one view, and runs as a script."""

from __future__ import annotations

import importlib.util
from typing import TYPE_CHECKING

from cardfx.common.validation import shown, suggest

if TYPE_CHECKING:
    import arcade

__all__ = ["NAMES", "view_of"]

NAMES = {
    "holdem": "No-limit hold’em for two to nine, with chips, side pots and a replayer.",
    "battler": "A duel of minions and spells, whose cards are the rows of a spreadsheet.",
    "hearts": "A whole game of Hearts, in portrait or landscape, that saves as you play.",
    "eights": "Crazy Eights online for two to four, with its own server.",
    "deal": "Poker dealt from the shoe, with the winning hand lit.",
    "golf": "Six-card Golf against the computer, from the deal to the score sheet.",
    "klondike": "The whole patience, with dragged runs, undo and the winning cascade.",
    "shelf": "Foil, holographic and polychrome cards that lean, swing and score.",
    "easings": "Every easing curve, plotted, with a card riding it.",
    "timeline": "A choreography to scrub through, with its tracks drawn as bars.",
    "embed": "Cards and tweened sprites inside an ordinary Arcade game.",
    "swarm": "Tens of thousands of cards flowing between formations.",
}
"""Each example's name, and a line about it."""


def view_of(name: str) -> type[arcade.View]:
    """Import an example, or the `"gallery"` of them all, and return its view's class."""
    if name not in (*NAMES, "gallery"):
        raise ValueError(f"there is no example {shown(name)}{suggest(str(name), NAMES)}")
    import arcade

    if name == "eights" and not importlib.util.find_spec("websockets"):
        raise ValueError('eights needs an extra: pip install "cardfx[online]"')
    module = importlib.import_module(f"{__name__}.{name}")
    (view,) = (
        each
        for each in vars(module).values()
        if isinstance(each, type)
        and issubclass(each, arcade.View)
        and each.__module__ == module.__name__
    )
    return view
