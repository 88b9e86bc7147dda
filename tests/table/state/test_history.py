import json

import pytest

from cardfx import History, Table, World, standard_deck


def make_table(world):
    return Table(world, hands=2, seed=5)


@pytest.fixture
def table(world):
    table = make_table(world)
    table.deck.fill(standard_deck())
    return table


def play(table, history, turns):
    for _ in range(turns):
        table.deal(1)
        table.data["turn"] = len(table.hands[0])
        history.mark()


def test_undo_and_redo_stop_at_the_ends(table):
    history = History(table)
    assert (history.undo(), history.redo(), history.goto(0), history.can_undo) == (
        *[None] * 3,
        False,
    )
    play(table, history, 2)
    assert (len(history), history.index, history.can_undo, history.can_redo) == (3, 2, True, False)
    assert len(history.undo().cards) > 0
    assert (len(table.deck), table.data, history.can_redo) == (50, {"turn": 1}, True)
    history.redo()
    assert (len(table.deck), history.redo()) == (48, None)


def test_undo_first_undoes_what_has_no_mark(table):
    history = History(table)
    table.shuffle()
    assert history.can_undo
    history.undo()
    assert ([card.face for card in table.deck], history.can_undo) == (standard_deck(), False)
    play(table, history, 1)
    table.deal(3)
    history.undo()
    assert (history.index, len(table.deck)) == (1, 50)


def test_a_shuffle_that_is_undone_comes_out_the_same_again(table):
    history = History(table)
    table.shuffle()
    order = list(table.deck)
    history.undo()
    table.shuffle()
    assert list(table.deck) == order


def test_a_mark_drops_those_ahead_and_clear_drops_all(table):
    history = History(table)
    play(table, history, 3)
    history.goto(1.0)
    play(table, history, 1)
    assert (len(history), history.index) == (3, 2)
    history.clear()
    assert (len(history), history.index, history.can_undo, len(table.deck)) == (1, 0, False, 48)
    for bad in (1, -1, 0.5, "0"):
        with pytest.raises(ValueError, match="the mark to go to"):
            history.goto(bad)


def test_zones_and_chips_added_since_a_mark_were_empty_then(table):
    history = History(table)
    extra, bank = table.add_zone("extra"), table.add_chips("bank", 0, 0, 50)
    extra.fill("As")
    history.undo()
    assert (len(extra), bank.amount, history.can_undo) == (0, 0, False)


def test_a_history_goes_through_json_to_another_table(table):
    history = History(table)
    play(table, history, 3)
    history.undo()
    saved, other = json.loads(json.dumps(history.to_dict())), make_table(World())
    assert set(saved["marks"][1]) == {"zones", "data"}
    loaded = History.from_dict(other, saved)
    assert (loaded.index, other.snapshot(), other.world.busy) == (2, table.snapshot(), False)
    for mark in (0, 3, 1):
        history.goto(mark)
        loaded.goto(mark)
        assert other.snapshot() == table.snapshot()


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"version": 2}, "upgrade cardfx"),
        ({"index": 5}, r"history\['index'\]"),
        ({"marks": []}, "at least one mark"),
        ({"marks": [{}, {"zones": {"attic": []}}]}, r"history\['marks'\]\[1\]\['zones'\]"),
    ],
)
def test_a_bad_history_changes_nothing(table, change, words):
    before = table.snapshot()
    with pytest.raises(ValueError, match=words):
        History.from_dict(table, History(make_table(World())).to_dict() | change)
    assert table.snapshot() == before
