"""What a view tells its world: the art's facts, the theme's colours, and where events go."""

from __future__ import annotations

import math
import warnings
from typing import TYPE_CHECKING

from cardfx.art.card_art import art_impl
from cardfx.art.text.icons import BUILTIN_ICONS, Icons
from cardfx.input.pointer import pointer_impl
from cardfx.render.card_sprite_list import sprite_list_impl
from cardfx.views.own_window import drawing_in
from cardfx.world import world_impl

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from cardfx.art.card_art import CardArt
    from cardfx.art.theme import Theme
    from cardfx.entities.face import Face
    from cardfx.entities.finish import Finish
    from cardfx.views.card_view import CardView
    from cardfx.views.view_impl import ViewImpl
    from cardfx.world import World

_UNNOTICED_STRETCH = 0.03


class _ArtOutlines:
    """Tells a world the size, the shape and the solid part of each of a view's pictures."""

    def __init__(self, view: CardView) -> None:
        self._view = view

    @property
    def corner(self) -> float:
        return self._view.art.corner

    def form(self, name: str) -> tuple[tuple[float, float] | None, str]:
        face = art_impl(self._view.art).find(name)
        return (None, "card") if face is None else (face.size, face.shape)

    def mask(self, name: str, frame: int) -> NDArray[np.bool_]:
        return art_impl(self._view.art).mask(name, frame)


def connect_world(impl: ViewImpl) -> None:
    """The view's art and hooks are looked up at each call, since a game may assign them."""
    view = impl.view
    world, pointer = view.world, view.world.pointer

    def check_face(face: Face) -> None:
        art_impl(view.art).require(str(face))

    def check_finish(finish: Finish) -> None:
        with drawing_in(view.window):
            sprite_list_impl(view.sprites).check_finish(finish)

    world_impl(world).check_face = check_face
    world_impl(world).check_finish = check_finish
    world_impl(world).silhouettes = _ArtOutlines(view)
    world_impl(world).rows = art_impl(view.art).rows
    pointer_impl(pointer).picker.to_screen = impl.to_screen
    set_colors(world, impl.theme)
    pointer.on_click = lambda card: view.on_card_click(card)
    pointer.on_double_click = lambda card: view.on_card_double_click(card)
    pointer.on_hover = lambda card: view.on_card_hover(card)
    pointer.on_drop = lambda card, zone, drop: view.on_card_drop(card, zone, drop)
    pointer.on_aim = lambda card, target: view.on_card_aim(card, target)
    pointer.on_select = lambda zone: view.on_select(zone)
    pointer.on_zone_click = lambda zone: view.on_zone_click(zone)


def set_colors(world: World, theme: Theme) -> None:
    for channel, value in enumerate(theme.glow):
        world_impl(world).store.set_default(f"glow_color.{channel}", float(value))
    pointer_impl(world.pointer).focus.color = tuple(map(float, theme.focus_glow))


def icons_of(art: CardArt) -> Icons:
    """Those of the art's template, if it has one."""
    cards = art_impl(art).cards
    return BUILTIN_ICONS if cards is None else cards.icons


def change_art(world: World, art: CardArt) -> None:
    """A world keeps its card size, so art of another shape that comes later gets a warning."""
    world_impl(world).rows = art_impl(art).rows
    (width, height), (wanted_width, wanted_height) = art.card_size, world.card_size
    if not math.isclose(width * wanted_height, height * wanted_width, rel_tol=_UNNOTICED_STRETCH):
        warnings.warn(
            f"this art's cards are {width:g}×{height:g}, and will be stretched to the world's "
            f"{wanted_width:g}×{wanted_height:g}; pass art= when the view is made",
            stacklevel=3,
        )
