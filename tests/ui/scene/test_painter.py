import functools
import random

import arcade
import numpy as np
import pytest
from PIL import Image

from cardfx import DragBehavior, HoverBehavior
from cardfx.ui.scene import widget_order
from cardfx.views.manager import manager_of

RED, GREEN, BLUE, BLACK = (255, 0, 0), (0, 255, 0), (0, 0, 255), (0, 0, 0)
LAYERS = ("table", "hud", "screen")


def color_at(game, x, y, image=None):
    """To the nearest pure colour."""
    pixel = (image or game.screenshot()).getpixel((x, 179 - y))
    return tuple(255 * (level > 110) for level in pixel)


def test_three_layers_under_a_moved_camera(game):
    view = game.view
    view.world.spawn("blue", x=160, y=90, size=(20, 20), layer="screen", z=-9)
    view.panel(190, 90, 30, 30, color="lime", radius=0, z=-5)
    view.world.spawn("red", x=160, y=90, size=(120, 60), z=9)
    view.label("I", 20, 20, size=40, bold=True, color="blue", layer="screen")
    view.draw_foreground = lambda: arcade.draw_lrbt_rectangle_filled(150, 300, 70, 110, BLACK)
    assert [color_at(game, x, 90) for x in (120, 160, 190, 212)] == [RED, BLUE, GREEN, BLACK]
    view.camera.position, view.camera.zoom = (180, 90), 2
    assert [color_at(game, x, 90) for x in (20, 120, 160, 190)] == [RED, BLACK, BLUE, GREEN]
    assert color_at(game, 20, 20) == BLUE


def test_a_card_lies_on_a_panel_and_is_dragged_from_it(game):
    view = game.view
    under = view.world.spawn("blue", x=160, y=90, scale=0.8)
    view.panel(160, 90, 100, 100, color="lime", blocking=True, layer="screen")
    card = view.world.spawn("red", x=160, y=90, size=(30, 30), layer="screen", z=1)
    card.attach(DragBehavior())
    view.camera.position = (170, 90)
    assert [color_at(game, x, 90) for x in (160, 190, 100)] == [RED, GREEN, BLUE]
    game.drag(card, (200, 90))
    game.wait(1)
    assert card.x == pytest.approx(190, abs=1)
    assert view.world.pointer.hovered is card
    card.x = 130
    game.step()
    assert view.world.pointer.hovered is None
    game.move((110, 90))
    assert view.world.pointer.hovered is under


def test_a_hovered_card_rises_over_the_widgets_of_its_layer_only(game):
    card = game.view.world.spawn("red", x=160, y=90, scale=0.5)
    card.attach(HoverBehavior(front=True))
    panel = game.view.panel(160, 110, 20, 20, color="lime", layer="table", z=5)
    assert color_at(game, 160, 110) == GREEN
    game.move((160, 70))
    game.wait(0.5)
    assert color_at(game, 160, 110) == RED
    panel.layer = "hud"
    assert color_at(game, 160, 110) == GREEN


def test_a_widget_goes_on_changing_after_a_visit_to_another_layer(game):
    panel = game.view.panel(160, 90, 50, 50, color="red")
    for panel.layer, panel.color in zip(
        ("screen", "hud", "screen"), (GREEN, BLUE, RED), strict=True
    ):
        game.step()
        panel.x += 20
        assert color_at(game, int(panel.x) + 20, 90) == panel.color[:3]


def test_what_draw_foreground_changes_shows_in_the_same_frame(game):
    view = game.view
    card = view.world.spawn("red", x=60, y=90, scale=0.3, layer="hud")
    view.draw_foreground = lambda: card.pin(view.panel(0, 0, 20, 20, color="lime"))
    assert color_at(game, 60, 90) == GREEN


@pytest.mark.parametrize("seed", range(6))
def test_what_is_picked_is_what_is_drawn_on_top(game, seed):
    view, rng, clicked = game.view, random.Random(seed), []
    view.on_card_click = lambda card: clicked.append(card.data)
    colors = [(r, g, b) for r in (0, 250) for g in (0, 125, 250) for b in (0, 250)][1:]
    for color in colors:
        x, y, size = rng.uniform(80, 240), rng.uniform(50, 130), (90, 60)
        place = {"layer": rng.choice(LAYERS), "z": rng.randrange(3)}
        if rng.random() < 0.6:
            view.art.add(name := f"c{color}", Image.new("RGB", (8, 8), color))
            thing = view.world.spawn(name, x=x, y=y, size=size, data=color, **place)
        else:
            on_click = functools.partial(clicked.append, color)
            thing = view.button("", x, y, on_click, width=90, height=60, color=color, **place)
        thing.angle = rng.uniform(-60, 60)
    view.camera.position, view.camera.zoom = (150, 100), 1.2
    pixels, checked = np.asarray(game.screenshot(), int), 0
    for x, y in ((rng.randrange(40, 280), rng.randrange(20, 160)) for _ in range(120)):
        around = pixels[179 - y - 2 : 179 - y + 3, x - 2 : x + 3].reshape(-1, 3)
        # Away from edges, shadows and glows, the colour says what is on top.
        for color in (each for each in colors if np.abs(around - each).max() < 28):
            clicked.clear()
            view.on_mouse_press(x, y, arcade.MOUSE_BUTTON_LEFT, 0)
            view.on_mouse_release(x, y, arcade.MOUSE_BUTTON_LEFT, 0)
            assert clicked == [color]
            checked += 1
    assert checked > 25


def minions(game, places):
    cards = [game.view.world.spawn("red", x=x, y=y, size=(30, 40)) for x, y in places]
    for card in cards:
        card.pin(game.view.bar(0, 0, 24, 8, color="lime"), y=-12)
        card.pin(game.view.label(7, 0, 0, size=12, color="blue"), y=8)
    return cards


def test_widgets_on_cards_that_lie_apart_share_one_call_and_move_for_nothing(game):
    cards = minions(game, [(x, y) for x in range(25, 300, 45) for y in (30, 90, 150)])
    game.step(3)
    stats = game.view.sprites.stats
    calls, hud = stats.draw_calls, manager_of(game.view)._stage.hud
    quads = [each._graphic.quads.copy() for each in hud.widgets]
    game.view.world.cards.y += 5
    assert color_at(game, 25, 23) == GREEN
    assert stats.draw_calls - calls == 2
    assert all(
        (each._graphic.quads == old).all() for each, old in zip(hud.widgets, quads, strict=True)
    )
    cards[1].x, cards[1].y = 35, 25
    assert [color_at(game, 16, 23), color_at(game, 30, 23)] == [GREEN, RED]


@pytest.mark.parametrize("seed", range(4))
def test_sharing_calls_draws_the_same_as_a_call_for_each_card(game, monkeypatch, seed):
    rng = random.Random(seed)
    cards = minions(game, [(rng.uniform(20, 300), rng.uniform(20, 160)) for _ in range(30)])
    for card in cards:
        card.angle, card.scale, card.flip = rng.uniform(0, 360), rng.uniform(0.6, 1.6), rng.random()
        card.children[0].x, card.children[1].angle = rng.uniform(-30, 30), rng.uniform(0, 90)
    shared = np.asarray(game.screenshot(), int)
    monkeypatch.setattr(widget_order, "first_covering", lambda widgets, places, cards: places)
    calls = game.view.sprites.stats.draw_calls
    cards[0].x += 1e-6
    assert np.abs(np.asarray(game.screenshot(), int) - shared).max() < 30  # a shadow's faint rim
    assert game.view.sprites.stats.draw_calls - calls == 60 > calls
