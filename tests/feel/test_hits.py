"""`effects.impact`: the instant at which a game's own step hits."""

from types import SimpleNamespace

import pytest

from cardfx import FOREVER, Timeline, Tween, effects
from cardfx.feel.hits import Hits
from cardfx.world import world_impl

WAIT = Tween(duration=1)


def waits(world, card):
    return world_impl(world).system(Hits).is_coming(card, world.time)


def test_both_cards_wait_from_the_call_to_the_hit(world):
    attacker, victim, other = world.spawn_many("As Ks Qs")
    seen = []
    world.listen("hit", lambda event: seen.append((event.card, event.time)))
    attacker.attach(Timeline(WAIT, effects.impact(victim, lambda: seen.append("on_hit")), WAIT))
    assert [waits(world, card) for card in (attacker, victim, other)] == [True, True, False]
    world.update(1.5)
    assert seen == ["on_hit", (victim, 1)]
    assert not waits(world, attacker)
    assert not waits(world, victim)


def test_it_needs_no_attacking_card(world):
    victim, fireball = world.spawn("As"), SimpleNamespace(x=0.0)
    world.play(Timeline(Tween(x=9, duration=1).on(fireball), effects.impact(victim)))
    assert waits(world, victim)
    world.update(1)
    assert not waits(world, victim)


def test_each_wait_begins_with_its_own_timeline_or_the_hit_before(world):
    card, hits = world.spawn("As"), world_impl(world).system(Hits)
    combo = Timeline(WAIT, effects.impact(card), WAIT, effects.impact(card))
    world.play(Timeline(WAIT, combo))
    world.update(0.5)
    assert not waits(world, card)
    world.update(2)
    assert waits(world, card)
    assert not hits.is_coming(card, 1.5)


def test_a_loop_that_is_cancelled_in_a_later_cycle_holds_nothing_back(world):
    card = world.spawn("As")
    loop = world.play(Timeline(WAIT, effects.impact(card), WAIT, repeat=FOREVER))
    world.update(4.5)
    assert waits(world, card)
    loop.cancel()
    assert not waits(world, card)


def test_a_callback_in_place_of_the_target_is_refused():
    with pytest.raises(ValueError, match="on_hit="):
        effects.impact(print)
