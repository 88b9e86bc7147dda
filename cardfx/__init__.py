"""GPU-accelerated card animation for Arcade.

Names are imported when first touched, so a server that only deals and times cards never loads
Arcade.
"""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from cardfx.art.card_art import CardArt
    from cardfx.art.theme import Theme
    from cardfx.entities.card import Card
    from cardfx.entities.face import Face, standard_deck
    from cardfx.entities.group import CardGroup
    from cardfx.entities.lean import Tilt
    from cardfx.entities.pointer import Drop, Pointer
    from cardfx.entities.pose import Bounds, Pose
    from cardfx.entities.properties import StaleCardError
    from cardfx.entities.world import World
    from cardfx.feel import effects
    from cardfx.feel.drag import DragBehavior
    from cardfx.feel.hover import HoverBehavior
    from cardfx.feel.tilt import TiltBehavior
    from cardfx.motion.playback import Playback
    from cardfx.motion.score import FOREVER, easing
    from cardfx.motion.scripts import Script
    from cardfx.motion.timeline import Timeline
    from cardfx.motion.timing import Timing
    from cardfx.motion.tween import Spring, Tween
    from cardfx.motion.values import bezier, keyframes, rel, shortest, stagger
    from cardfx.render.card_sprite_list import CardSpriteList
    from cardfx.table.layouts import Cascade, Fan, Grid, Row, Slot, Stack
    from cardfx.table.move import Move, MoveError
    from cardfx.table.shoe import Shoe
    from cardfx.table.table import Table
    from cardfx.table.zone import Zone
    from cardfx.views.card_view import CardView
    from cardfx.views.hud import Button, Label, Panel
    from cardfx.views.options import Options, current_options
    from cardfx.views.profiler import Profiler
    from cardfx.views.table_view import TableView

__all__ = [
    "FOREVER",
    "Bounds",
    "Button",
    "Card",
    "CardArt",
    "CardGroup",
    "CardSpriteList",
    "CardView",
    "Cascade",
    "DragBehavior",
    "Drop",
    "Face",
    "Fan",
    "Grid",
    "HoverBehavior",
    "Label",
    "Move",
    "MoveError",
    "Options",
    "Panel",
    "Playback",
    "Pointer",
    "Pose",
    "Profiler",
    "Row",
    "Script",
    "Shoe",
    "Slot",
    "Spring",
    "Stack",
    "StaleCardError",
    "Table",
    "TableView",
    "Theme",
    "Tilt",
    "TiltBehavior",
    "Timeline",
    "Timing",
    "Tween",
    "World",
    "Zone",
    "bezier",
    "current_options",
    "easing",
    "effects",
    "keyframes",
    "rel",
    "shortest",
    "stagger",
    "standard_deck",
]

_HOMES = {
    "art.card_art": ("CardArt",),
    "art.theme": ("Theme",),
    "entities.card": ("Card",),
    "entities.face": ("Face", "standard_deck"),
    "entities.group": ("CardGroup",),
    "entities.pose": ("Bounds", "Pose"),
    "entities.lean": ("Tilt",),
    "entities.pointer": ("Drop", "Pointer"),
    "entities.properties": ("StaleCardError",),
    "entities.world": ("World",),
    "feel.drag": ("DragBehavior",),
    "feel.hover": ("HoverBehavior",),
    "feel.tilt": ("TiltBehavior",),
    "motion.playback": ("Playback",),
    "motion.score": ("FOREVER", "easing"),
    "motion.scripts": ("Script",),
    "motion.timeline": ("Timeline",),
    "motion.timing": ("Timing",),
    "motion.tween": ("Spring", "Tween"),
    "motion.values": ("bezier", "keyframes", "rel", "shortest", "stagger"),
    "render.card_sprite_list": ("CardSpriteList",),
    "table.layouts": ("Cascade", "Fan", "Grid", "Row", "Slot", "Stack"),
    "table.move": ("Move", "MoveError"),
    "table.shoe": ("Shoe",),
    "table.table": ("Table",),
    "table.zone": ("Zone",),
    "views.hud": ("Button", "Label", "Panel"),
    "views.options": ("Options", "current_options"),
    "views.profiler": ("Profiler",),
    "views.card_view": ("CardView",),
    "views.table_view": ("TableView",),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name == "effects":
            return importlib.import_module("cardfx.feel.effects")
        for home, names in _HOMES.items():
            if name in names:
                globals()[name] = getattr(importlib.import_module(f"cardfx.{home}"), name)
                return globals()[name]
        raise AttributeError(f"module 'cardfx' has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*__all__, *(name for name in globals() if name.startswith("__"))})
