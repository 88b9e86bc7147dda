"""None of cardfx's own animations is left half way on a card in a zone."""

import pytest

from cardfx import Table, Timeline, Tween, effects

STOPS = {
    "cancel": lambda world, cards, playback: playback.cancel(),
    "cancel_all": lambda world, cards, playback: world.cancel_all(),
    "detach": lambda world, cards, playback: [cards.detach(x) for x in (Tween, effects.pop_in)],
    "reverse": lambda world, cards, playback: playback.reverse(),
}


@pytest.fixture
def cards(world):
    return Table(world).hands[0].fill("As Kd Qc")


@pytest.mark.parametrize("stop", STOPS)
@pytest.mark.parametrize("animation", ["turn", "pop_in"])
def test_a_stopped_animation_leaves_the_card_at_rest(world, cards, stop, animation):
    playback = cards.turn(stagger=0.1) if animation == "turn" else cards.attach(effects.pop_in())
    world.update(0.02)
    STOPS[stop](world, cards, playback)
    world.update(5)
    assert (cards.flip.tolist(), cards.opacity.tolist()) == (cards.face_up.tolist(), [1] * 3)


def test_a_card_in_no_zone_stops_where_it_is(world):
    card = world.spawn(face_up=False)
    playback = card.turn()
    world.update(0.02)
    playback.cancel()
    assert 0 < card.flip < 0.5


def test_a_later_animation_keeps_what_it_has_taken(world, cards):
    first = cards.turn()
    world.update(0.02)
    cards[0].attach(Tween(flip=0.25))
    first.cancel()
    fading = cards.attach(Timeline(effects.pop_in(), Tween(opacity=0.5, ease="linear")))
    world.update(0.35)
    fading.cancel()
    world.update(1)
    assert cards.flip.tolist() == [0.25, 1, 1]
    assert cards.opacity == pytest.approx([0.75] * 3)


def test_a_pinned_card_is_not_left_half_way(world):
    child = world.spawn("As").pin(world.spawn("Kd"))
    child.turn()
    child.attach(effects.pop_in())
    world.update(0.05)
    world.cancel_all()
    assert (child.flip, child.opacity) == (0, 1)
