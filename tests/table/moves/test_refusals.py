"""A refused move changes nothing, down to the piles, the shoe's stock and the next shuffle."""

import numpy as np
import pytest

from cardfx import Table, World, effects


class Two:
    """A layout that has no room for a third card."""

    def slots(self, cards):
        return [(10 * i, 0) for i in range(min(len(cards), 2))]


def fresh():
    table = Table(World(), hands=2, board=2, seed=3)
    table.hands[0].fill("As Ks Qs Js Ts")
    table.shoe.decks = 2
    return table


def state(table):
    looks = [(zone.visible, zone.x, zone.y, zone.cards.face) for zone in table.zones]
    now = table.shoe.visible, table.shoe.remaining, len(table.world.cards), table.backlog
    table.hands[0].layout = Table(World()).hands[0].layout
    table.shuffle(table.hands[0])
    table.shoe.shuffle()
    return looks, now, table.hands[0].cards.face, table.shoe.deal([(0, 0)] * 60).cards.face


def shuffle_in_a_layout_that_breaks(table):
    layout = table.hands[0].layout = type("Own", (), {"slots": lambda _, cards: [(0, 0)] * 5})()
    layout.slots = lambda cards: []
    table.shuffle(table.hands[0])


@pytest.mark.parametrize(
    "refused",
    [
        lambda table: table.move(table.hands[0], table.discard),
        lambda table: table.move(table.hands[0], table.deck),
        lambda table: table.deal(60, to=table.discard),
        lambda table: table.deal(60, to=table.hold),
        shuffle_in_a_layout_that_breaks,
    ],
)
def test_a_refused_move_leaves_no_trace(refused):
    table, untouched = fresh(), fresh()
    for each in (table, untouched):
        each.deck.layout = each.discard.layout = Two()
    with pytest.raises(ValueError, match=r"slots|one card at a time"):
        refused(table)
    looks, *rest = state(table)
    wanted, *wanted_rest = state(untouched)
    assert (looks[1:], rest) == (wanted[1:], wanted_rest)


def test_restoring_a_shoe_game_does_not_bring_out_the_piles(world):
    table = Table(world, hands=2)
    for zone in table.zones:
        zone.fill([])
    assert (table.shoe.visible, table.deck.visible, table.discard.visible) == (True, False, False)
    assert len(table.deal(1).cards) == 2


def test_a_zone_refuses_an_effect_that_would_fail_on_an_entering_card(world):
    hand = Table(world).hands[0]
    with pytest.raises(ValueError, match="2 values"):
        hand.behaviors = [effects.offset(y=[1, 2])]
    assert hand.behaviors == ()


def test_a_layout_that_fails_when_a_move_starts_does_not_jam_the_table(world, settle):
    class ByData:
        def slots(self, cards):
            return [(card.data, 0) for card in cards]

    table = Table(world)
    zone, card = table.add_zone("own", ByData(), x=100), world.spawn("As")
    card.data = 5
    table.deal(1)
    move = table.move(card, zone, blocking=True)
    card.data = None
    with pytest.raises(ValueError, match="must be a number"):
        world.update(table.backlog - 0.1)
    card.data = 7
    settle()
    assert (move.done, table.busy, card.x) == (True, False, 107)


def test_numpy_numbers_serve_as_arguments():
    world = World(card_size=np.array([100, 140]))
    table = Table(world, np.int64(2), seed=np.int64(3), canvas=np.array([1280, 720]))
    table.shoe.position = np.array([5, 6])
    assert (world.card_size, table.shoe.position) == ((100, 140), (5, 6))
    assert table.deal(np.int8(2)).cards.face == Table(World(), 2, seed=3).deal(2).cards.face
    hand = table.hands[0]
    assert hand[np.array([1, 0])] == [hand[np.int64(1)], hand[0]]
    with pytest.raises(ValueError, match="whole number"):
        hand.slot(1.5)
