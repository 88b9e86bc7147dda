"""A pin is true from the call, and its picture catches up however it is interrupted."""

import contextlib
import json
import random

import pytest

from cardfx import History, Table, Tween, World, standard_deck
from cardfx.entities.card import row_of
from cardfx.world import world_impl


def make_table(world):
    return Table(world, hands=2, seed=1)


@pytest.fixture
def table(world):
    table = make_table(world)
    table.hands[0].fill("As Kd Qh", face_up=True)
    table.hands[1].fill("2c 3c", face_up=True)
    return table


def hold_up(table, cards):
    return table.enqueue(Tween(duration=1.0), cards)


def drawn_on(card):
    world = card._world
    row = world.store.flags["parent"].item(row_of(card))
    return world.card(row) if row else None


def test_a_waiting_pin_is_true_at_once_and_seen_in_its_turn(world, table):
    child, parent = table.hands[0][0], table.hands[1][0]
    before = child.pose
    hold_up(table, parent)
    table.pin(child, parent, 10, 20)
    assert (child.parent, parent.children, child.zone) == (parent, (child,), None)
    world.update(0.9)
    assert (child.pose.x, child.pose.y) == (before.x, before.y)
    world.update(0.5)
    assert (drawn_on(child), child.x, child.y) == (parent, 10, 20)


def test_a_card_rides_on_its_parent_until_its_own_move_starts(world, table, settle, at_rest):
    child, parent = table.hands[0][0], table.hands[1][0]
    table.pin(child, parent, 0, 20).finish()
    table.move(parent, table.hands[0], blocking=True)
    table.move(child, table.hands[1], blocking=True)
    assert (child.parent, parent.children) == (None, ())
    world.update(0.29)
    assert child.pose.x == pytest.approx(parent.pose.x, abs=0.5)
    settle()
    assert drawn_on(child) is None
    at_rest(table)


@pytest.mark.parametrize("how", ["card", "table"])
def test_a_loop_through_a_waiting_pin_is_refused_at_the_call(world, table, settle, how):
    child, parent = table.hands[0][0], table.hands[1][0]
    hold_up(table, parent)
    table.pin(child, parent)
    with pytest.raises(ValueError, match="would make a loop"):
        child.pin(parent) if how == "card" else table.pin(parent, child)
    settle()
    assert (drawn_on(child), parent.zone) == (parent, table.hands[1])


def test_a_parent_may_be_pinned_to_a_child_that_is_still_seen_on_it(table, settle):
    child, parent = table.hands[0][0], table.hands[1][0]
    parent.pin(child)
    hold_up(table, child)
    table.move(child, table.hands[0])
    child.pin(parent, 5, 6)
    settle()
    assert (drawn_on(child), drawn_on(parent), parent.x) == (None, child, 5)


def test_unpinning_calls_off_a_waiting_pin(world, table, settle):
    child, parent = table.hands[0][0], table.hands[1][0]
    place = child.x, child.y
    hold_up(table, parent)
    table.pin(child, parent, 10, 20)
    table.flip(child)
    child.unpin()
    settle()
    assert (child.parent, drawn_on(child), (child.x, child.y)) == (None, None, place)


def test_a_pin_that_is_cancelled_behind_a_flight_ends_in_its_place(world, table, settle):
    child, parent = table.hands[0][0], table.hands[1][0]
    table.move(child, table.hands[1])
    world.update(0.1)
    table.pin(child, parent, 10, 20).cancel()
    settle()
    assert (drawn_on(child), child.x, child.y, child.scale) == (parent, 10, 20, 1)


def test_collect_returns_pinned_cards_and_leaves_ornaments(world, settle, at_rest):
    table = make_table(world)
    tokens = table.add_zone("tokens", x=100, y=100)
    table.deck.fill("As Kd Qh Jc")
    (token,) = tokens.fill("2c")
    table.deal(2)
    parent, child = table.hands[0]
    table.pin(child, parent)
    table.pin(token, child)
    ornament = parent.pin(world.spawn("star"))
    table.collect()
    assert (len(table.deck), token.zone, parent.children) == (4, tokens, (ornament,))
    settle()
    at_rest(table)


@pytest.mark.parametrize("skewed_by", ["the shoe", "the game"])
def test_a_card_moved_off_a_skewed_parent_rests_square(world, settle, skewed_by):
    table = make_table(world)
    table.deal(1)
    (child,), (parent,) = table.hands
    if skewed_by == "the game":
        settle()
        parent.skew_y = 0.2
    parent.pin(child, upright=True)
    table.move(child, table.hands[0])
    settle()
    assert child.skew_y == 0


def test_pinning_many_cards_to_one_takes_linear_work(calls_made):
    def work(count):
        table = make_table(World())
        parent, cards = table.hands[0].fill("As")[0], table.deck.fill(["2c"] * count)
        return calls_made(lambda: [table.pin(card, parent).finish() for card in cards])

    assert work(120) < 3.3 * work(40)


def in_play(table):
    cards = [card for zone in table.zones for card in zone]
    for card in cards:
        cards += card.children
    return cards


def meddle(table, history, chance):
    cards, zone = in_play(table), chance.choice(table.hands)
    a, b = chance.sample(cards, 2) if len(cards) > 1 else (None, None)
    place = chance.randint(-30, 30), chance.randint(-30, 30)
    options = {"angle": chance.choice([0, 90]), "upright": chance.random() < 0.3}
    blocking, interrupt = chance.random() < 0.5, chance.random() < 0.5

    def restore():
        state = table.snapshot()
        table.restore(state, interrupt=interrupt, animate=blocking)
        assert table.snapshot() == state

    def cut_short():
        if playing := table.world.playing:
            playback = chance.choice(playing)
            chance.choice([playback.cancel, playback.finish])()

    def pin():
        table.pin(a, b, *place, **options, blocking=blocking)
        assert (a.parent, b.children[-1]) == (b, a)

    deeds = [
        *[pin] * 5,
        lambda: b.pin(a, *place, **options),
        lambda: table.move(a, zone, blocking=blocking),
        lambda: table.flip(a),
        lambda: table.deal(1),
        lambda: None if a.children else table.destroy(a),
        table.collect,
        *[history.mark, history.undo, history.redo, restore, cut_short] * 2,
    ]
    with contextlib.suppress(ValueError):  # a loop, an empty deck or no cards
        (chance.choice(deeds) if a else lambda: table.deal(1))()


@pytest.mark.parametrize("seed", range(20))
def test_any_play_with_pins_ends_as_its_snapshot_says(world, settle, at_rest, seed):
    chance, table = random.Random(seed), make_table(world)
    if seed % 2:
        table.deck.fill(standard_deck()[:8])
    table.deal(2)
    history = History(table)
    for _ in range(40):
        meddle(table, history, chance)
        state = table.snapshot()
        world.update(chance.choice([0, 0, 0, 0.1, 0.35, 2]))
        assert table.snapshot() == state
    settle()
    assert table.snapshot() == state
    at_rest(table)
    other = make_table(World())
    other.restore(json.loads(json.dumps(state)), animate=False)
    assert other.snapshot() == state
    assert set(world.cards) == set(in_play(table))
    for mine, theirs in zip(in_play(table), in_play(other), strict=True):
        assert drawn_on(mine) is mine.parent
        for name in ("x", "y", "angle", "scale_x", "skew_y", "flip", "opacity"):
            assert getattr(mine, name) == pytest.approx(getattr(theirs, name)), name
    assert not world_impl(world).pins._pending


def test_clear_takes_pinned_cards_too(world, table):
    table.pin(table.hands[0][0], table.hands[1][0])
    table.clear()
    assert not len(world.cards)
