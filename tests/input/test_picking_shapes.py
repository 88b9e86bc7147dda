"""Picking by size, shape, pins and layers, and that it finds what is drawn on top."""

import arcade
import numpy as np
import pytest
from PIL import Image, ImageDraw

from cardfx import CardArt, CardSpriteList
from cardfx.art.card_art import art_impl
from cardfx.entities.schema import LAYERS, SHAPES
from cardfx.input.pointer import pointer_impl
from cardfx.world import world_impl


class Halves:
    """Frame 0 of a face is solid on the left, frame 1 on the right, and a back at the top."""

    corner = 0.1

    def form(self, name):
        return None, "card"

    def mask(self, name, frame):
        return np.array([[1], [0]] if name == "back" else [[frame % 2 == 0, frame % 2]], bool)


def hits(world, card, *points):
    return [world.card_at(*point) is card for point in points]


def test_an_oval_and_a_rounded_card_miss_their_corners(world):
    oval = world.spawn(size=(40, 20), shape="oval", angle=90, scale=2)
    assert hits(world, oval, (0, 39), (19, 0), (16, 32), (21, 0)) == [True, True, False, False]
    oval.destroy()
    world_impl(world).silhouettes = Halves()
    card = world.spawn()
    assert hits(world, card, (70, 80), (65, 93), (68, 96)) == [True, True, False]


def test_a_cut_out_is_picked_by_the_frame_and_side_that_show(world):
    under, card = world.spawn("Kh"), world.spawn("As", size=(40, 40), shape="alpha")
    quarters = (-10, 10), (10, 10), (-10, -10), (10, -10)
    assert hits(world, card, *quarters) == [True] * 4
    world_impl(world).silhouettes = Halves()
    assert hits(world, card, *quarters) == [True, False, True, False]
    assert world.card_at(10, 10) is under
    card.frame = -0.5
    assert hits(world, card, *quarters) == [False, True, False, True]
    card.face_up = False
    assert hits(world, card, *quarters) == [True, True, False, False]


def test_a_card_far_larger_than_the_usual_is_found_at_its_edge(world):
    card = world.spawn()
    assert world.card_at(990, 0) is None
    card.size = 2000, 10
    assert world.card_at(990, 0) is card


def test_a_child_is_picked_with_its_parent_and_only_while_it_shows(world):
    parent, other = world.spawn("As", x=300, angle=90), world.spawn("Kh", x=300, y=-100, z=-1)
    child = parent.pin(world.spawn("gem", size=(20, 20), z=-5), x=70)
    assert world.card_at(300, -65) is child
    parent.pin(child, x=70, behind=True)
    assert (world.card_at(300, -65), world.card_at(300, -75)) == (parent, child)
    for name, value in [("face_up", False), ("visible", False), ("opacity", 0), ("z", -2)]:
        before = getattr(parent, name)
        setattr(parent, name, value)
        assert world.card_at(300, -75) is other
        setattr(parent, name, before)
    parent.pickable = False
    assert world.card_at(300, -65) is child


def test_the_screen_layer_is_picked_where_the_camera_leaves_it(world):
    cards = world.spawn_many([None] * 3, layer=LAYERS, z=[2, 1, 0])
    assert world.card_at(0, 0) is cards[2]
    pointer_impl(world.pointer).picker.to_screen = lambda x, y: (x - 500, y)
    assert (world.card_at(0, 0), world.card_at(500, 0)) == (cards[1], cards[2])


def test_a_widget_under_the_pointer_hides_only_the_cards_below_it(world, boxes):
    card = world.spawn("As", layer="hud")
    boxes.add(0, 0)
    world.pointer.move(0, 0)
    assert world.pointer.hovered is None
    card.z = 1
    world.update(0)
    assert world.pointer.hovered is card


class ArtSilhouettes(Halves):
    def __init__(self, art):
        self.corner, self.mask = art.corner, art_impl(art).mask


@pytest.mark.parametrize("seed", range(8))
def test_what_is_picked_is_what_is_drawn_on_top(window, world, seed):
    random, art, count, side = np.random.default_rng(seed), CardArt(), 15, 320
    hook = Image.new("RGBA", (64, 64), (255, 255, 255, 0))
    ImageDraw.Draw(hook).pieslice((0, 0, 63, 63), 0, 250, "white")
    art.add("hook", hook, size=(64, 64), shape="alpha")
    art.add("white", Image.new("RGB", (64, 64), "white"), size=(64, 64))
    world_impl(world).silhouettes = ArtSilhouettes(art)
    shapes = random.choice(SHAPES, count).tolist()
    faces = ["hook" if shape == "alpha" else "white" for shape in shapes]
    cards = world.spawn_many(faces, back=faces, shape=shapes, layer=random.choice(LAYERS, count))
    cards.x, cards.y = random.uniform(40, side - 40, (2, count))
    for i in range(6, count):
        upright, behind = random.random(2) < 0.4
        cards[int(random.integers(i))].pin(
            cards[i],
            *random.uniform(-45, 45, 2),
            upright=upright,
            behind=behind,
            shown_on=random.choice(["face", "back", "both", "both"]),
        )
    cards.size = random.uniform(35, 110, (count, 2))
    cards.scale_x, cards.scale_y = random.uniform(0.7, 1.3, (2, count))
    cards.angle, cards.z = random.uniform(-180, 180, count), random.integers(3, size=count)
    cards.face_up, cards.visible = random.random((2, count)) < [[0.8], [0.95]]
    # Shadows darken a colour, but leave its hue.
    hues = np.array([(255, 30 + i % 4 * 70, 30 + i // 4 * 70) for i in range(count)])
    cards.tint = hues

    sprites = CardSpriteList(world, art)
    for _ in range(3):
        window.clear((0, 0, 0), viewport=(0, 0, side, side))
        sprites.draw()
    pixels = np.asarray(arcade.get_image(0, 0, side, side).convert("RGB"), float)[::-1]
    sprites.release()
    gaps = abs((pixels / np.maximum(pixels[..., :1], 1) * 255)[:, :, None] - hues).max(3)
    drawn = np.where(pixels[..., 0] < 4, 0, np.where(gaps.min(2) < 12, gaps.argmin(2) + 1, -1))

    checked = []
    for x, y in random.integers(2, side - 2, (500, 2)).tolist():
        around = drawn[y - 2 : y + 3, x - 2 : x + 3]
        if around.min() == around.max() >= 0:
            card = world.card_at(x + 0.5, y + 0.5)
            checked.append(card.id if card else 0)
            assert checked[-1] == drawn[y, x], (x, y)
    assert len(checked) > 300
    assert len(set(checked)) >= 5
