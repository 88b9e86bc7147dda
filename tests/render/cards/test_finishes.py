"""Finishes, the dissolve, overlays and the sway."""

import itertools

import numpy as np
import pytest
from PIL import Image

from cardfx.entities.scene_graph.sway import sway_phase, sway_pose
from cardfx.render.card_sprite_list import sprite_list_impl

FINISHES = ["foil", "holographic", "polychrome", "negative"]
FACE = np.s_[145:255, 120:280]


@pytest.fixture
def card(world):
    return world.spawn("white", x=200, y=200)


def test_each_finish_is_its_own(card, shoot):
    looks = []
    for finish in (None, *FINISHES):
        card.finish = finish
        looks.append(shoot()[FACE])
    assert min(np.abs(a - b).mean() for a, b in itertools.combinations(looks, 2)) > 15


@pytest.mark.parametrize("finish", FINISHES)
@pytest.mark.parametrize("axis", ["lean_x", "lean_y"])
def test_a_finish_answers_to_the_lean(card, shoot, write, finish, axis):
    card.finish = finish
    write(card, **{axis: -4})
    one_way = shoot()[FACE]
    write(card, **{axis: 4})
    assert np.abs(shoot()[FACE] - one_way).mean() > 5


@pytest.mark.parametrize("finish", FINISHES)
def test_ink_stays_legible_under_a_finish(art, card, shoot, finish):
    art.add("black", Image.new("RGB", (14, 20), (20, 20, 30)))
    card.finish = finish
    paper = shoot()[FACE] @ (0.3, 0.59, 0.11)
    card.face = "black"
    assert np.abs(shoot()[FACE] @ (0.3, 0.59, 0.11) - paper).min() > 70


def test_negative_keeps_hearts_red(card, shoot):
    card.face, card.finish = "red", "negative"
    red, green, blue = shoot()[200, 200]
    assert red > max(green, blue) + 60


def test_the_back_gives_away_neither_finish_nor_overlay(card, shoot):
    card.face_up = False
    plain = shoot()
    card.finish, card.overlay = "polychrome", Image.new("RGBA", (14, 20), "red")
    assert np.abs(shoot() - plain).max() <= 1


def test_a_card_burns_away_steadily_with_a_hot_edge(card, shoot):
    card.face = "grey"
    whole = shoot(background=(0, 0, 90))
    left = []
    for dissolve in (1e-4, 0.25, 0.5, 0.75, 1):
        card.dissolve = dissolve
        pixels = shoot(background=(0, 0, 90))
        left.append((pixels == 128).all(axis=2).sum())
        embers = ((pixels[..., 0] > 230) & (pixels[..., 2] < 100)).sum()
        assert (embers > 100) == (0.1 < dissolve < 1)
    assert left[0] == (whole == 128).all(axis=2).sum()
    assert (np.diff(left[:4]) < -500).all()
    assert (pixels == (0, 0, 90)).all()


def test_no_seed_leaves_ash_or_scorches_early(world, shoot):
    x, y = np.indices((13, 9)).reshape(2, -1)
    cards = world.spawn_many(["white"] * len(x), x=20 + 30 * x, y=24 + 44 * y)
    cards.scale = 0.2
    whole = shoot()
    cards.dissolve = 1e-4
    assert np.abs(shoot() - whole).max() <= 3
    cards.dissolve, cards.glow, cards.ring = 1, 1, 1
    assert shoot().max() == 0


def badge(colour):
    image = Image.new("RGBA", (70, 98))
    image.paste(colour, (0, 0, 35, 49))
    return image


def test_an_overlay_is_stretched_over_the_face_and_turns_with_it(card, shoot):
    card.overlay = badge((255, 0, 0, 255))
    pixels = shoot()
    assert tuple(pixels[165, 250]) == (255, 0, 0)
    assert tuple(pixels[235, 250]) == tuple(pixels[165, 150]) == (255, 255, 255)
    card.angle = 180
    assert tuple(shoot()[235, 150]) == (255, 0, 0)
    card.overlay = None
    assert tuple(shoot()[235, 150]) == (255, 255, 255)


def test_a_finish_does_not_dye_the_overlay(card, shoot):
    card.overlay, card.finish = badge((255, 0, 0, 255)), "negative"
    assert tuple(shoot()[165, 250]) == (255, 0, 0)


def test_each_card_keeps_its_own_overlay(world, card, shoot):
    other = world.spawn("white", x=350, y=200)
    card.overlay, other.overlay = badge((255, 0, 0, 255)), badge((0, 255, 0, 255))
    shoot()
    card.destroy()
    shoot()
    world.spawn("white", x=200, y=200).overlay = badge((0, 0, 255, 128))
    pixels = shoot()
    assert pixels[165, 250] == pytest.approx((127, 127, 255), abs=2)
    assert tuple(pixels[315, 250]) == (0, 255, 0)


def test_one_overlay_on_many_cards_takes_one_place_in_the_atlas(world, card, sprites, shoot):
    shoot()
    regions = sprite_list_impl(sprites).renderer().cache.regions
    before = len(regions)
    for each in world.spawn_many(["white"] * 40, x=200, y=200):
        each.overlay = badge((255, 0, 0, 255))
    assert tuple(shoot()[165, 250]) == (255, 0, 0)
    assert len(regions) == before + 1


def test_a_counter_that_changes_every_frame_does_not_leak(card, sprites, shoot):
    for count in range(80):
        card.overlay = badge((count, 0, 0, 255))
        sprite_list_impl(sprites).prepare()
    assert tuple(shoot()[165, 250]) == (79, 0, 0)
    pictures = sprite_list_impl(sprites).renderer().cache
    assert len(pictures.regions) <= 3
    assert max(pictures.regions) < 8


@pytest.fixture
def sway(write):
    def sway(card, ambient=0.2, roll=5):
        write(card, sway=1, sway_ambient=ambient, sway_factor=0.3, sway_lean=15, sway_roll=roll)

    return sway


@pytest.mark.parametrize("elapsed", [0.7, 511.99, 512.01, 7 * 86400 + 0.3, 365 * 86400 + 0.9])
def test_the_shader_sways_as_the_pose_says(world, card, shoot, sway, write, elapsed):
    card.face = "quarters"
    still = shoot()
    sway(card, ambient=0.9, roll=12)
    world.update(0.5)
    shoot()
    world.update(elapsed)
    swaying, pose = shoot(), card.pose
    sheen = sway_pose(sway_phase(card.id, 0.5 + elapsed), 0.9, 0.3, 15, 12)[3]
    card.destroy()
    twin = world.spawn("quarters", x=200, y=200)
    write(twin, angle=pose.angle, lean_x=pose.lean_x, lean_y=pose.lean_y, sheen=sheen)
    assert np.abs(swaying - still).max() > 200
    assert np.abs(swaying - shoot()).max() <= 6


def test_reduced_motion_stills_the_sway(world, card, shoot, sway):
    still = shoot()
    sway(card)
    world.reduced_motion = True
    world.update(1.3)
    assert np.abs(shoot() - still).max() <= 1


def test_swaying_uploads_nothing(world, card, sprites, shoot, sway):
    sway(card)
    world.update(2)
    before, sent = shoot(), sprites.stats.bytes_uploaded
    world.update(0.8)
    assert np.abs(shoot() - before).max() > 50
    assert sprites.stats.bytes_uploaded == sent


@pytest.mark.parametrize("size", [(140, 196), (1, 1), (1400, 1960), (9, 3000)])
def test_overlays_that_change_every_frame_are_drafts_until_one_lasts(card, sprites, shoot, size):
    def uploaded():
        before = sprites.stats.bytes_uploaded
        assert shoot()[200, 200] == pytest.approx((red, 0, 0), abs=1)
        return sprites.stats.bytes_uploaded - before

    for side in (False, True):  # so that no other picture is uploaded meanwhile
        card.face_up = side
        shoot()
    changing = []
    for red in (200, 150, 100):
        card.overlay = Image.new("RGB", size, (red, 0, 0))
        changing.append(uploaded())
    lasting = [uploaded() for _ in range(7)]
    assert changing[2] < 0.6 * max(lasting)
    assert np.count_nonzero(lasting) == 1


def test_a_face_down_deck_with_foils_in_it_is_one_draw_call(world, sprites, shoot):
    deck = world.spawn_many(["white"] * 10, x=200, y=200, face_up=False)
    deck[::2].finish = "foil"
    shoot()
    before = sprites.stats.draw_calls
    shoot()
    assert sprites.stats.draw_calls - before == 1


@pytest.mark.parametrize("turn", [{"flip": 1}, {"lean_x": 180}, {"lean_y": 180}, {"peel": 0.8}])
def test_a_face_down_card_has_its_finish_however_its_face_comes_to_show(world, shoot, write, turn):
    card = world.spawn("white", x=200, y=200, face_up=False)
    looks = []
    for finish in (None, "negative"):
        card.finish = finish
        write(card, **dict.fromkeys(turn, 0))
        shoot()
        write(card, **turn)
        looks.append(shoot())
    assert (np.abs(looks[0] - looks[1]).max(-1) > 60).sum() > 1000
