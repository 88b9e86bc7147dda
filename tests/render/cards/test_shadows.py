"""Overlapping shadows make one shadow."""

import math
import random

import numpy as np
import pytest

GREY = (200, 200, 200)


def heap(count):
    luck = random.Random(1)
    return [
        (200 + luck.uniform(-25, 25), 220 + luck.uniform(-25, 25), luck.uniform(-20, 20))
        for _ in range(count)
    ]


CROWDS = {
    "run": [(200, 300 - 14 * i, 0) for i in range(9)],
    "stream": [(100 + 6 * i, 220 + 12 * math.sin(i / 5), i / 2) for i in range(30)],
    "thin pile": [(200 + 0.3 * i, 220 + 0.4 * i, 0) for i in range(20)],
    "riffle": [(200 + (-1) ** i * (25 + 0.7 * i), 220, (-1) ** i * 8) for i in range(52)],
    "streams in turn": [(60 + i % 3 * 120 + i, 280 - 2 * i, 0) for i in range(39)],
    "heap": heap(40),
}


def lay(world, places, lift):
    cards = [world.spawn("red", x=x, y=y) for x, y, _ in places]
    for card, (_, _, angle) in zip(cards, places, strict=True):
        card.angle, card.lift, card.scale = angle, lift, 0.7
    return cards


def shade(pixels):
    """How dark the table is, from 0 to 1, and 0 wherever a card covers any of it."""
    return np.where(pixels[..., 0] == pixels[..., 1], 1 - pixels[..., 1] / 200, 0)


@pytest.mark.parametrize("name", CROWDS)
def test_a_crowd_casts_about_the_shadow_of_one_card(world, shoot, name):
    (one,) = lay(world, [(200, 200, 0)], 0.7)
    alone = shade(shoot(background=GREY)).max()
    one.destroy()
    lay(world, CROWDS[name], 0.7)
    crowd = shade(shoot(background=GREY))
    most = 1.8 if name in ("riffle", "heap") else 1.3
    assert 0.8 * alone < np.percentile(crowd[crowd > 0.02], 98) < most * alone


def test_a_pile_that_fades_as_one_casts_one_shadow(world, shoot):
    for card in lay(world, CROWDS["thin pile"], 0.7):
        card.opacity = 0.5
    assert 0.1 < shade(shoot(background=GREY)).max() < 0.25


def test_a_card_in_a_run_shades_the_one_beneath_in_full(world, shoot):
    cards = lay(world, [(200, 200 + 30 * i, 0) for i in range(4)], 0.7)
    in_run = shoot(background=GREY)[200, 200:218]
    for card in cards[:2]:
        card.visible = False
    assert in_run[-1, 0] < 190
    assert np.abs(shoot(background=GREY)[200, 200:218] - in_run).max() <= 1


def test_no_shadow_pops_as_a_card_crosses_between_two_piles(world, shoot):
    *_, card = lay(world, [(90 + i % 2 * 150, 220, 0) for i in range(7)], 0.7)
    strips = []
    for x in range(90, 380, 2):
        card.x = x
        strips.append(shoot(background=GREY, size=(400, 148))[:, 125:, 1])
    assert np.ptp(strips, axis=0).max() > 50
    assert np.abs(np.diff(strips, axis=0)).max() < 20
