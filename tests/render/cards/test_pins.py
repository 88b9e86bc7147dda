"""Cards pinned to cards."""

import numpy as np
import pytest
from PIL import Image

RED, GREEN, BLUE, BLACK, WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (0, 0, 0), (255, 255, 255)


@pytest.fixture
def parent(world):
    return world.spawn("white", x=200, y=200)


@pytest.fixture
def badge(world):
    return lambda face="red": world.spawn(face, size=(40, 40))


def reds(pixels):
    return (pixels[..., 0] > 100) & (pixels[..., 0] > 2 * pixels[..., 1])


def middle(mask):
    return np.argwhere(mask).mean(axis=0) + 0.5


@pytest.mark.parametrize(
    "pose",
    [
        {"angle": 30, "scale_x": 1.4, "scale_y": 0.8},
        {"lean_x": 35, "lean_y": -30},
        {"flip": 0.7, "angle": -100},
        {"skew_y": 0.4, "flip": 0.85},
        {"sway": 1, "sway_ambient": 0.9, "sway_factor": 0.3, "sway_lean": 25, "sway_roll": 30},
    ],
)
def test_a_child_lies_just_where_the_same_patch_printed_on_the_parent_would(
    art, parent, badge, shoot, write, pose
):
    printed = Image.new("RGB", (140, 196), "white")
    printed.paste("red", (90, 18, 130, 58))
    art.add("printed", printed)
    write(parent, **pose)
    parent.face = "printed"
    expected = reds(shoot())
    parent.face = "white"
    parent.pin(badge(), x=40, y=60)
    found = reds(shoot())
    assert middle(found) == pytest.approx(middle(expected), abs=0.3)
    assert (found ^ expected).sum() < 0.1 * expected.sum()


@pytest.mark.parametrize(("shown_on", "seen"), [("face", "f"), ("back", "b"), ("both", "fb")])
def test_shown_on_through_a_flip(parent, badge, shoot, shown_on, seen):
    parent.pin(badge(), x=40, shown_on=shown_on).pin(badge("green"), y=50)
    for flip, side in ((1, "f"), (0.65, "f"), (0.35, "b"), (0, "b")):
        parent.flip = flip
        pixels = shoot()
        assert reds(pixels).any() == reds(pixels[..., [1, 0, 2]]).any() == (side in seen)


def test_an_upright_child_moves_round_but_does_not_turn(parent, badge, shoot):
    child = parent.pin(badge("quarters"), y=120, upright=True)
    parent.angle = 90
    assert [tuple(shoot()[x, 210]) for x in (310, 330)] == [RED, GREEN]
    child.angle = 180
    assert tuple(shoot()[330, 190]) == RED


def test_children_sort_with_their_parent(world, parent, badge, shoot):
    parent.pin(badge(), x=70)
    parent.pin(badge("green"), x=-70, behind=True)
    assert [tuple(shoot()[x, 200]) for x in (120, 140, 260)] == [GREEN, WHITE, RED]
    world.spawn("back", x=320, y=200)
    assert tuple(shoot()[260, 200]) == BLUE
    parent.z = 1
    assert tuple(shoot()[260, 200]) == RED


def test_a_child_fades_and_burns_with_its_parent(parent, badge, shoot):
    parent.pin(badge(), x=120)
    parent.opacity = 0.5
    assert shoot()[320, 200] == pytest.approx((128, 0, 0), abs=1)
    parent.opacity, parent.dissolve = 1, 1
    assert shoot().max() == 0


def test_pins_nest_eight_deep(parent, badge, shoot):
    parent.x, parent.y, parent.scale, last = 20, 20, 0.5, parent
    for depth in range(8):
        last = last.pin(badge("red" if depth == 7 else "white"), x=80, y=40)
    assert middle(reds(shoot())) == pytest.approx((340, 180), abs=0.1)


def test_a_child_on_screen_is_sharp_though_its_parent_is_far_off(art, parent, badge, shoot):
    stripes = np.indices((200, 200))[1] // 2 % 2 * 255
    art.add("stripes", Image.fromarray(stripes.astype(np.uint8)))
    parent.x, parent.scale = -4800, 5
    parent.pin(badge("stripes"), x=1000)
    assert np.ptp(shoot()[150:250, 200, 0]) > 180


def test_drawing_some_cards_draws_what_is_pinned_to_them(world, parent, badge, sprites, shoot):
    other, child = world.spawn("white", x=900, y=200), parent.pin(badge())
    assert reds(shoot(lambda: sprites.draw([parent]))).any()
    assert not shoot(lambda: sprites.draw([other])).any()
    child.unpin()
    assert not reds(shoot(lambda: sprites.draw([parent]))).any()


def test_moving_parents_upload_nothing_more_for_their_children(world, badge, sprites):
    parents = world.spawn_many(["white"] * 50, x=200, y=200, scale=0.1)
    for each in parents:
        each.pin(badge())
    world.cards.back = world.cards.face  # so that nothing is painted ahead
    sprites.draw()
    sent, calls = sprites.stats.bytes_uploaded, sprites.stats.draw_calls
    parents.x = 210
    sprites.draw()
    assert sprites.stats.bytes_uploaded - sent == 16 * 101
    assert sprites.stats.draw_calls - calls == 1
