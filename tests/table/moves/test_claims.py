"""Changes that show in their turn, and the lines that moves wait in."""

import pytest

from cardfx import Table, Tween
from cardfx.table.moves.claims import ShownInTurn
from cardfx.table.table import table_impl


@pytest.fixture
def table(world):
    table = Table(world, hands=2, seed=1)
    table.deck.fill("As Kd Qh")
    return table


def claims_of(table):
    return table_impl(table).scheduler.claims


def pause(table, cards=(), blocking=True):
    return table.enqueue(Tween(duration=1.0), cards, blocking)


def test_a_value_shows_after_the_blocking_moves_before_it_and_no_later_ones(world, table):
    shown = []
    score = ShownInTurn(claims_of(table), table_impl(table).queue, 0, lambda: shown.append(1))
    score.set(1)
    assert score.shown == 1
    for value in (2, 3):
        pause(table)
        score.set(value)
    pause(table)
    assert (score.value, score.shown) == (3, 1)
    seen = []
    for _ in range(4):
        world.update(0.6)
        seen.append(score.shown)
    assert (seen, len(shown)) == ([1, 2, 2, 3], 3)


def test_cancelling_the_last_move_leaves_a_change_behind_the_others(world, table):
    card, shown = table.deck[0], []
    first, second = pause(table, card, False), pause(table, card, False)
    claims_of(table).in_turn(card, lambda: shown.append("a"))
    second.cancel()
    claims_of(table).in_turn(card, lambda: shown.append("b"))
    assert shown == []
    first.finish()
    assert shown == ["a", "b"]


def test_a_hit_shows_what_waited_for_its_move_on_each_of_its_cards(table):
    (attacker, victim, _), claims, shown = table.deck, claims_of(table), []
    pause(table, [attacker, victim])
    claims.in_turn(victim, lambda: shown.append("hurt"))
    pause(table, victim)
    claims.in_turn(victim, lambda: shown.append("healed"))
    claims.hit(attacker)
    assert shown == ["hurt"]
    victim.destroy()
    assert shown == ["hurt", "healed"]


def test_a_payment_waits_for_every_payment_into_its_source_though_one_is_cancelled(world, table):
    a, b = (hand.chips for hand in table.hands)
    a.amount = b.amount = 100
    pause(table)
    slow, quick = table.pay(a, table.pot, 10, blocking=True), table.pay(b, table.pot, 10)
    out = table.pay(table.pot, a)
    assert table.backlog == pytest.approx(1 + slow.duration + out.duration)
    quick.cancel()
    world.update(1 + slow.duration - 0.01)
    assert out.time == 0
    world.update(0.02)
    assert out.time == pytest.approx(0.01)
