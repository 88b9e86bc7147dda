"""What a newcomer tries first either works or says what to do."""

import asyncio

import numpy as np
import pytest

from cardfx import MoveError, Table, Tween


@pytest.fixture
def table(world):
    table = Table(world, hands=2, seed=1)
    table.deck.fill("2s 3s 4s 5s 6s 7s")
    table.hands[0].fill("As Kd")
    return table


@pytest.mark.parametrize("sides", [[True, False], np.array([True, False]), "down"])
@pytest.mark.parametrize(
    "move",
    [
        lambda table, sides: table.deal(2, face_up=sides),
        lambda table, sides: table.deal(2, source=table.shoe, face_up=sides),
        lambda table, sides: table.shoe.deal([(0, 0), (9, 9)], face_up=sides),
        lambda table, sides: table.move(table.hands[0], table.discard, face_up=sides),
        lambda table, sides: table.flip(table.hands[0], sides),
        lambda table, sides: table.draw_from_deck(sides),
    ],
)
def test_a_side_for_each_card_is_refused_and_shows_none(table, move, sides):
    with pytest.raises(ValueError, match="one move for each side"):
        move(table, sides)
    assert table.world.cards.face_up.tolist() == [False] * 8
    assert not table.world.busy


def test_the_hold_area_shows_only_in_a_game_that_draws_to_it(table):
    assert (table.deck.visible, table.discard.visible, table.hold.visible) == (True, True, False)
    place = table.deck.x, table.hold.x
    table.draw_from_deck()
    assert table.hold.visible
    assert (table.deck.x, table.hold.x) == place


def test_dealing_from_an_empty_pile_says_how_to_test_for_one(table):
    table.deal(3)
    with pytest.raises(MoveError, match=r"test its len\(\)"):
        table.deal()


def test_async_callbacks_start_at_their_instant(table):
    world, times = table.world, []

    async def later():
        await world.sleep(0.25)
        times.append(world.time)

    world.post(later)
    table.flip(table.hands[0], on_complete=later)
    table.deck[0].attach(Tween(glow=1, duration=1, on_complete=later))
    world.update(2)
    assert times == pytest.approx([0.25, 0.57, 1.25])


def test_asyncio_sleep_in_a_script_points_to_the_worlds(world):
    async def wait():
        await asyncio.sleep(1)

    with pytest.raises(RuntimeError, match=r"world\.sleep"):
        world.start(wait())
