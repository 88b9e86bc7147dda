"""What a view tells its world: the art's facts, the theme's colours, and where events go."""

from __future__ import annotations

import math
import warnings
from typing import TYPE_CHECKING

from cardfx.art.card_art import art_impl
from cardfx.input.pointer import pointer_impl
from cardfx.world import world_impl

if TYPE_CHECKING:
    from cardfx.art.card_art import CardArt
    from cardfx.art.theme import Theme
    from cardfx.entities.face import Face
    from cardfx.views.view_impl import ViewImpl
    from cardfx.world import World

_UNNOTICED_STRETCH = 0.03


def connect_world(impl: ViewImpl) -> None:
    """The view's art and hooks are looked up at each call, since a game may assign them."""
    view = impl.view
    world, pointer = view.world, view.world.pointer

    def check_face(face: Face) -> None:
        art_impl(view.art).require(str(face))

    world_impl(world).check_face = check_face
    set_colors(world, impl.theme)
    pointer.on_click = lambda card: view.on_card_click(card)
    pointer.on_double_click = lambda card: view.on_card_double_click(card)
    pointer.on_hover = lambda card: view.on_card_hover(card)
    pointer.on_drop = lambda card, zone, drop: view.on_card_drop(card, zone, drop)
    pointer.on_zone_click = lambda zone: view.on_zone_click(zone)


def set_colors(world: World, theme: Theme) -> None:
    for channel, value in enumerate(theme.glow):
        world_impl(world).store.set_default(f"glow_color.{channel}", float(value))
    pointer_impl(world.pointer).focus.color = tuple(map(float, theme.focus_glow))


def warn_if_stretched(art: CardArt, world: World) -> None:
    """A world keeps its card size, so art of another shape that comes later is out of true."""
    (width, height), (wanted_width, wanted_height) = art.card_size, world.card_size
    if not math.isclose(width * wanted_height, height * wanted_width, rel_tol=_UNNOTICED_STRETCH):
        warnings.warn(
            f"this art's cards are {width:g}×{height:g}, and will be stretched to the world's "
            f"{wanted_width:g}×{wanted_height:g}; pass art= when the view is made",
            stacklevel=3,
        )
