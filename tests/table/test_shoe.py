from collections import Counter

import pytest

from cardfx import MoveError, Shoe, Table, World, standard_deck


def copies(world):
    return Counter(card.face for card in world.cards)


def test_a_53rd_card_is_refused_and_changes_nothing(world):
    table = Table(world, hands=4, seed=1)
    table.deal(13)
    before = table.snapshot()
    with pytest.raises(MoveError, match=r"has 0 cards and the deal needs 4.*shoe\.decks"):
        table.deal(1)
    assert table.snapshot() == before
    assert len(world.cards) == 52


def test_it_refills_with_just_the_faces_that_have_left_the_table(world):
    table = Table(world, hands=2, seed=1)
    table.deal(25)
    gone = set(table.hands[0][:10].face)
    table.destroy(table.hands[0][:10])
    kept = table.add_zone("kept").fill([gone.pop()])  # back on the table, though not from the shoe
    table.pin(table.hands[1][0], table.hands[1][1])
    dealt = table.deal(11, to=table.hands[0]).cards
    world.finish_all()
    assert gone < set(dealt.face)
    assert kept[0].face not in dealt.face
    assert (set(copies(world).values()), table.shoe.remaining) == ({1}, 0)


@pytest.mark.parametrize(
    "rig",
    [
        lambda table: table.hands[0].fill("As Ah"),
        lambda table: table.deal(2, to=table.hands[0], faces="As Ah"),
    ],
)
def test_it_passes_over_faces_that_the_game_put_on_the_table(world, rig):
    rig(table := Table(world, hands=2, seed=1))
    while table.shoe.remaining:
        table.deal(1)
    assert list(copies(world).values()) == [1] * 52


def test_beside_a_whole_deck_it_is_a_second_one(world):
    table = Table(world, hands=2, seed=1)
    table.deck.fill(standard_deck())
    table.deal(26, source=table.shoe)
    assert list(copies(world).values()) == [2] * 52


def test_collected_faces_come_back_once(world):
    table = Table(world, hands=4, seed=1)
    for _ in range(3):
        table.deal(13)
        table.collect()
    table.deal(13)
    with pytest.raises(MoveError):
        table.deal(1)
    world.finish_all()
    assert list(copies(world).values()) == [1] * 52


def test_six_decks_hold_six_of_each_face_with_those_already_dealt(world):
    shoe = Shoe(world, seed=1)
    shoe.deal([(0, 0)] * 12)
    shoe.decks = 6
    assert (shoe.decks, shoe.remaining) == (6, 300)
    shoe.deal([(0, 0)] * 300)
    assert list(copies(world).values()) == [6] * 52
    with pytest.raises(MoveError):
        shoe.deal([(0, 0)])


@pytest.mark.parametrize("decks", [0, 1.5, "6", True, 10**6])
def test_decks_is_a_small_whole_number(decks):
    with pytest.raises(ValueError, match="the shoe's decks must be"):
        Shoe(World()).decks = decks
