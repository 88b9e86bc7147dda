import sys

import pytest

from cardfx import Grid, Table, standard_deck


@pytest.fixture
def settle(world):
    def settle():
        for _ in range(2000):
            if not world.busy:
                return
            world.update(0.5)
        pytest.fail(f"the world never came to rest: {world.playing}")

    return settle


@pytest.fixture
def golf(world, settle):
    """Three grids of six, face down, with one card on the discard pile, at rest."""
    table = Table(world, hands=3, layout=Grid(2, 3), seed=7)
    table.deck.fill(standard_deck())
    table.deal(6)
    table.deck_to_discard()
    settle()
    return table


@pytest.fixture
def at_rest():
    """Asserts that every card of a table is on its slot, showing its side."""

    def check(table):
        flags = table.world._impl.store.flags
        for zone in table.zones:
            assert zone._impl.shown_count == len(zone)
            assert [card.z for card in zone] == sorted({card.z for card in zone})
            slots = [
                tuple(slot) for slot in zone._impl.geometry.slots(list(zone), tapped=True).tolist()
            ]
            for card, slot in zip(zone, slots, strict=True):
                assert card.zone is zone
                assert (card.x, card.y, card.angle, card.scale_x) == slot
                assert (card.scale_y, card.flip) == (slot[3], card.face_up)
                assert (card.skew_y, card.lift, card.opacity, card.visible) == (0, 0, 1, True)
                assert flags["shown"][card._row] == flags["face"][card._row]
                assert flags["band"][card._row] == 0

    return check


@pytest.fixture
def calls_made():
    """Counts the function calls that an action makes."""

    def calls_made(action):
        count = 0

        def tally(frame, event, arg):
            nonlocal count
            count += event in ("call", "c_call")

        sys.setprofile(tally)
        try:
            action()
        finally:
            sys.setprofile(None)
        return count

    return calls_made
