"""The peel."""

import numpy as np
import pytest
from PIL import Image

BLUE, WHITE = (0, 0, 255), (255, 255, 255)


@pytest.fixture
def card(world):
    return world.spawn("red", x=200, y=200, face_up=False)


def reds(pixels):
    return pixels[..., 0] > pixels[..., 2] + 60


@pytest.mark.parametrize("angle", range(0, 360, 45))
def test_each_corner_and_edge_lifts_and_shows_the_face(card, shoot, angle):
    toward = np.rint([np.sin(np.radians(angle)), np.cos(np.radians(angle))])
    near, far = (tuple((200 + side * toward * (64, 92)).astype(int)) for side in (1, -1))
    card.peel_angle, shown = angle, []
    for card.peel in (0.15, 0.3, 0.45):
        pixels = shoot()
        shown.append(reds(pixels).sum())
    assert 20 < shown[0] < shown[1] < shown[2]
    assert (np.argwhere(reds(pixels)).mean(axis=0) - 200) @ toward > 20
    assert pixels[near].max() == 0
    assert tuple(pixels[far]) == BLUE


@pytest.mark.parametrize(
    ("angle", "colour"), [(45, (1, 0, 0)), (135, (0, 0, 1)), (225, (1, 1, 1)), (315, (0, 1, 0))]
)
def test_the_corner_seen_is_the_one_that_lay_underneath(art, card, shoot, angle, colour):
    art.add("back", Image.new("RGB", (5, 7)))
    card.face, card.peel_angle, card.peel = "quarters", angle, 0.4
    pixels = shoot()
    assert tuple(np.median(pixels[pixels.max(axis=2) > 150], axis=0) > 128) == colour


def test_the_bend_shines_and_the_lifted_paper_casts_a_shadow(card, shoot):
    card.face, card.peel_angle, card.peel = "grey", 180, 0.6
    column = shoot(background=WHITE)[200]
    paper = np.flatnonzero((np.ptp(column, axis=1) == 0) & (column[:, 0] < 170))
    flap = column[paper[-1] - 50 : paper[-1], 0]
    assert flap[:25].max() > flap[-3] + 25
    assert column[paper[-1] + 3, 2] < 220
    assert tuple(column[290]) == BLUE
    assert tuple(column[105]) == WHITE


def test_a_peel_starts_from_the_flat_card(card, shoot):
    flat = shoot(background=WHITE)
    card.peel_angle, card.peel = 135, 1e-4
    assert np.abs(shoot(background=WHITE) - flat).mean() < 0.02


def test_an_unknown_face_peels_to_its_back_and_a_face_up_card_too(card, shoot):
    card.face, card.peel = None, 0.5
    assert not reds(shoot()).any()
    card.face, card.face_up = "red", True
    assert reds(shoot()[..., ::-1]).sum() > 3000


def test_the_lifted_face_has_its_overlay(card, shoot):
    card.peel, card.overlay = 0.5, Image.new("RGB", (2, 2), "lime")
    pixels = shoot()
    assert reds(pixels[..., [1, 0, 2]]).sum() > 3000
    assert tuple(pixels[200, 110]) == BLUE


@pytest.mark.parametrize("angle", [10, 45, 80, 135, 170])
@pytest.mark.parametrize("peel", [0.15, 0.5, 1])
def test_the_lifted_paper_and_its_shadow_are_never_cut_off(card, shoot, angle, peel):
    card.peel_angle, card.peel = angle, peel
    shown = shoot(background=WHITE)
    card.ring, card.ring_scale = 1e-6, 3  # unseen, but it makes the card's quad far larger
    assert np.abs(shoot(background=WHITE) - shown).max() <= 4
