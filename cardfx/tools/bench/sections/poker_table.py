"""A frame of a whole game, against the same pictures as Arcade's own sprites."""

from __future__ import annotations

from typing import Any

import arcade
import numpy as np
from PIL import Image

from cardfx.motion.steps.step import FOREVER
from cardfx.motion.steps.tween import Tween
from cardfx.motion.steps.values import rel
from cardfx.table.seating.plan import PLATE_SIZE
from cardfx.table.table import table_impl
from cardfx.tools.bench.harness import FRAME, compare
from cardfx.tools.bench.results import Results, WrongResultError, section
from cardfx.tools.display import SIZE
from cardfx.tools.stepping.stepper import Stepper
from cardfx.views.options import Options, current_options, set_options
from cardfx.world import world_impl

_TICK = FRAME / 100  # so that the player's time does not run out while frames are timed
_MOST_DIFFERENCE = 4.0  # of 255, on average


@section("the holdem example: nine seats, the cards moving, and the player's timer running")
def holdem(results: Results) -> None:
    from cardfx.examples.holdem import Holdem

    options = current_options()
    set_options(Options(seed=3))
    try:
        with Stepper(lambda: Holdem(9), size=SIZE, fps=4, draw="never") as game:
            _compare(results, game)
    finally:
        set_options(options)


def _compare(results: Results, game: Stepper) -> None:
    view, window = game.view, game.window
    view.sit_down()
    game.run_until(lambda: view.asking and not view.world.busy)
    shot = game.screenshot()
    sprites, moving = _as_sprites(view, shot)
    view.world.cards.attach(Tween(x=rel(2), duration=0.05, repeat=FOREVER, yoyo=True))

    def ours() -> None:
        view.on_update(_TICK)
        view.on_draw()
        window.ctx.finish()

    def theirs() -> None:
        for sprite in moving:
            sprite.center_x += 1e-4
        window.default_camera.use()
        window.clear()
        sprites.draw()
        window.ctx.finish()

    theirs()
    pictures = (
        np.asarray(each.convert("L").reduce(8), float) for each in (shot, arcade.get_image())
    )
    if np.abs(np.subtract(*pictures)).mean() > _MOST_DIFFERENCE:
        raise WrongResultError("cardfx and Arcade drew the table differently")
    compare(
        results, "A frame of holdem", {"cardfx": ours, "plain Arcade sprites": theirs}, at_most=2
    )


def _as_sprites(view: Any, shot: Image.Image) -> tuple[arcade.SpriteList[Any], list[arcade.Sprite]]:
    """The table, each card and chip, and each plate and widget; and those that the game moves."""
    sprites: arcade.SpriteList[Any] = arcade.SpriteList()
    with view.camera.activate():
        view.draw_background()
    sprites.append(arcade.Sprite(arcade.Texture(arcade.get_image()), 1, SIZE[0] / 2, SIZE[1] / 2))
    world, moving = world_impl(view.world), []
    textures: dict[str, arcade.Texture] = {}
    for card in world.group(world.store.order.rows()):
        name, pose = str(card.face if card.face_up else "back"), card.pose
        if name not in textures:
            textures[name] = arcade.Texture(view.art.image(name, tuple(map(round, card.size))))
        sprites.append(arcade.Sprite(textures[name], pose.scale_x, pose.x, pose.y, pose.angle))
        moving += [sprites[-1]] * (card.zone is not None)
    plates = filter(None, (hand.geometry.plate for hand in table_impl(view.table).hands))
    boxes = [(x, y - 9, PLATE_SIZE[0], PLATE_SIZE[1] + 18) for x, y in plates]
    for x, y, width, height in (*boxes, (SIZE[0] / 2, 40, SIZE[0], 80)):
        edges = x - width / 2, SIZE[1] - y - height / 2, x + width / 2, SIZE[1] - y + height / 2
        sprites.append(arcade.Sprite(arcade.Texture(shot.crop(edges).convert("RGBA")), 1, x, y))
    return sprites, moving
