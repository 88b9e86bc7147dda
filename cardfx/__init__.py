"""GPU-accelerated card animation for Arcade.

Names are imported when first touched, so a server that only deals and times cards never loads
Arcade.
"""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from cardfx.art.card_art import CardArt
    from cardfx.art.nine_slice import NineSlice, ThemePictures
    from cardfx.art.templates.layers import ColorBox, ImageBox, Stat, TemplateLayer, TextBox
    from cardfx.art.templates.template import Template
    from cardfx.art.theme import Theme
    from cardfx.art.words import Words
    from cardfx.audio.sounds import Sounds
    from cardfx.entities.card import Card
    from cardfx.entities.components.behavior import Behavior, Offsets
    from cardfx.entities.events import Event, NextEvent
    from cardfx.entities.face import Face, standard_deck
    from cardfx.entities.finish import Finish
    from cardfx.entities.group import CardGroup
    from cardfx.entities.pose import Bounds, Pose
    from cardfx.entities.storage.card_targets import StaleCardError
    from cardfx.entities.tilt import Tilt
    from cardfx.feel import effects, post
    from cardfx.feel.behaviors.aim import AimBehavior
    from cardfx.feel.behaviors.drag import DragBehavior
    from cardfx.feel.behaviors.hover import HoverBehavior
    from cardfx.feel.behaviors.peek import PeekBehavior
    from cardfx.feel.behaviors.select import SelectBehavior
    from cardfx.feel.behaviors.tilt import TiltBehavior
    from cardfx.feel.effect import Effect, EffectContext
    from cardfx.feel.particles.description import Particles
    from cardfx.feel.post_effect import PostEffect
    from cardfx.input.carrying import Drop
    from cardfx.input.pointer import Pointer
    from cardfx.motion.easing.curves import Curve
    from cardfx.motion.runtime.playback import Playback
    from cardfx.motion.runtime.scripts import Join, Script
    from cardfx.motion.steps.step import FOREVER, Step
    from cardfx.motion.steps.timeline import Timeline
    from cardfx.motion.steps.tween import Spring, Tween
    from cardfx.motion.steps.values import (
        Bezier,
        Keyframes,
        RelativeValue,
        Stagger,
        bezier,
        keyframes,
        rel,
        shortest,
        stagger,
    )
    from cardfx.motion.timing import Timing
    from cardfx.motion.timing_curves import easing
    from cardfx.questions.answer import Answer
    from cardfx.questions.options import Amount, Pick, Play, Press, Select
    from cardfx.questions.question import Question
    from cardfx.render.card_sprite_list import CardSpriteList
    from cardfx.saves.save_file import SaveFile
    from cardfx.table.chips.chips import Chips
    from cardfx.table.layouts import (
        ArrayLayout,
        Cascade,
        Fan,
        Grid,
        Layout,
        LayoutInput,
        Row,
        ScrollGrid,
        Slot,
        Stack,
        Trick,
    )
    from cardfx.table.moves.move import Move, MoveError
    from cardfx.table.moves.routes.route import Route
    from cardfx.table.seating.boxes import Boxes
    from cardfx.table.seating.compass import Compass
    from cardfx.table.seating.oval import Oval
    from cardfx.table.seating.plan import Seat, Seating, SeatingNeeds, SeatingPlan
    from cardfx.table.shoe import Shoe
    from cardfx.table.state.history import History
    from cardfx.table.table import Table
    from cardfx.table.zone import Zone
    from cardfx.ui.containers.container import Container
    from cardfx.ui.widgets import (
        Arrow,
        Bar,
        Button,
        Choice,
        ImageWidget,
        Label,
        Panel,
        Slider,
        TextField,
        Toggle,
        Widget,
    )
    from cardfx.views.card_view import CardView
    from cardfx.views.dialogs.dialog import Dialog
    from cardfx.views.manager import CardManager
    from cardfx.views.options import Options, current_options
    from cardfx.views.profiler.profiler import Profiler
    from cardfx.views.program import run
    from cardfx.views.table_view import TableView
    from cardfx.world import World

__all__ = [
    "FOREVER",
    "AimBehavior",
    "Amount",
    "Answer",
    "ArrayLayout",
    "Arrow",
    "Bar",
    "Behavior",
    "Bezier",
    "Bounds",
    "Boxes",
    "Button",
    "Card",
    "CardArt",
    "CardGroup",
    "CardManager",
    "CardSpriteList",
    "CardView",
    "Cascade",
    "Chips",
    "Choice",
    "ColorBox",
    "Compass",
    "Container",
    "Curve",
    "Dialog",
    "DragBehavior",
    "Drop",
    "Effect",
    "EffectContext",
    "Event",
    "Face",
    "Fan",
    "Finish",
    "Grid",
    "History",
    "HoverBehavior",
    "ImageBox",
    "ImageWidget",
    "Join",
    "Keyframes",
    "Label",
    "Layout",
    "LayoutInput",
    "Move",
    "MoveError",
    "NextEvent",
    "NineSlice",
    "Offsets",
    "Options",
    "Oval",
    "Panel",
    "Particles",
    "PeekBehavior",
    "Pick",
    "Play",
    "Playback",
    "Pointer",
    "Pose",
    "PostEffect",
    "Press",
    "Profiler",
    "Question",
    "RelativeValue",
    "Route",
    "Row",
    "SaveFile",
    "Script",
    "ScrollGrid",
    "Seat",
    "Seating",
    "SeatingNeeds",
    "SeatingPlan",
    "Select",
    "SelectBehavior",
    "Shoe",
    "Slider",
    "Slot",
    "Sounds",
    "Spring",
    "Stack",
    "Stagger",
    "StaleCardError",
    "Stat",
    "Step",
    "Table",
    "TableView",
    "Template",
    "TemplateLayer",
    "TextBox",
    "TextField",
    "Theme",
    "ThemePictures",
    "Tilt",
    "TiltBehavior",
    "Timeline",
    "Timing",
    "Toggle",
    "Trick",
    "Tween",
    "Widget",
    "Words",
    "World",
    "Zone",
    "bezier",
    "current_options",
    "easing",
    "effects",
    "keyframes",
    "post",
    "rel",
    "run",
    "shortest",
    "stagger",
    "standard_deck",
]

_HOMES = {
    "art.card_art": ("CardArt",),
    "art.templates.layers": ("ColorBox", "ImageBox", "Stat", "TemplateLayer", "TextBox"),
    "art.templates.template": ("Template",),
    "art.nine_slice": ("NineSlice", "ThemePictures"),
    "art.theme": ("Theme",),
    "art.words": ("Words",),
    "audio.sounds": ("Sounds",),
    "entities.components.behavior": ("Behavior", "Offsets"),
    "entities.card": ("Card",),
    "entities.storage.card_targets": ("StaleCardError",),
    "entities.events": ("Event", "NextEvent"),
    "entities.face": ("Face", "standard_deck"),
    "entities.finish": ("Finish",),
    "entities.group": ("CardGroup",),
    "entities.pose": ("Bounds", "Pose"),
    "entities.tilt": ("Tilt",),
    "feel.behaviors.aim": ("AimBehavior",),
    "feel.behaviors.drag": ("DragBehavior",),
    "feel.behaviors.hover": ("HoverBehavior",),
    "feel.behaviors.peek": ("PeekBehavior",),
    "feel.behaviors.select": ("SelectBehavior",),
    "feel.behaviors.tilt": ("TiltBehavior",),
    "feel.effect": ("Effect", "EffectContext"),
    "feel.particles.description": ("Particles",),
    "feel.post_effect": ("PostEffect",),
    "input.pointer": ("Pointer",),
    "input.carrying": ("Drop",),
    "motion.easing.curves": ("Curve",),
    "motion.runtime.playback": ("Playback",),
    "motion.runtime.scripts": ("Join", "Script"),
    "motion.steps.step": ("FOREVER", "Step"),
    "motion.steps.timeline": ("Timeline",),
    "motion.steps.tween": ("Spring", "Tween"),
    "motion.steps.values": (
        "Bezier",
        "Keyframes",
        "RelativeValue",
        "Stagger",
        "bezier",
        "keyframes",
        "rel",
        "shortest",
        "stagger",
    ),
    "motion.timing": ("Timing",),
    "motion.timing_curves": ("easing",),
    "questions.answer": ("Answer",),
    "questions.options": ("Amount", "Pick", "Play", "Press", "Select"),
    "questions.question": ("Question",),
    "render.card_sprite_list": ("CardSpriteList",),
    "saves.save_file": ("SaveFile",),
    "table.chips.chips": ("Chips",),
    "table.layouts": (
        "Cascade",
        "Fan",
        "Grid",
        "ArrayLayout",
        "Layout",
        "LayoutInput",
        "Row",
        "ScrollGrid",
        "Slot",
        "Stack",
        "Trick",
    ),
    "table.moves.move": ("Move", "MoveError"),
    "table.moves.routes.route": ("Route",),
    "table.seating.boxes": ("Boxes",),
    "table.seating.compass": ("Compass",),
    "table.seating.oval": ("Oval",),
    "table.seating.plan": ("Seat", "Seating", "SeatingNeeds", "SeatingPlan"),
    "table.shoe": ("Shoe",),
    "table.state.history": ("History",),
    "table.table": ("Table",),
    "table.zone": ("Zone",),
    "views.card_view": ("CardView",),
    "views.dialogs.dialog": ("Dialog",),
    "ui.containers.container": ("Container",),
    "ui.widgets": (
        "Arrow",
        "Bar",
        "Button",
        "Choice",
        "ImageWidget",
        "Label",
        "Panel",
        "Slider",
        "TextField",
        "Toggle",
        "Widget",
    ),
    "views.manager": ("CardManager",),
    "views.options": ("Options", "current_options"),
    "views.profiler.profiler": ("Profiler",),
    "views.program": ("run",),
    "views.table_view": ("TableView",),
    "world": ("World",),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name in ("effects", "post"):
            return importlib.import_module(f"cardfx.feel.{name}")
        for home, names in _HOMES.items():
            if name in names:
                globals()[name] = getattr(importlib.import_module(f"cardfx.{home}"), name)
                return globals()[name]
        raise AttributeError(f"module 'cardfx' has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*__all__, *(name for name in globals() if name.startswith("__"))})
