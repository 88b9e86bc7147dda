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


def test_a_long_history_of_a_large_table_loads_in_proportion_to_its_size(table):
    marks = [{"zones": {"deck": [None] * 2000}}, *({"data": {"n": n}} for n in range(2000))]
    history = History.from_dict(table, {"version": 2, "index": 2000, "marks": marks})
    assert (len(table.deck), table.data) == (2000, {"n": 1999})
    assert len({id(mark.zones["deck"]) for mark in history._marks}) == 1


@pytest.mark.parametrize("wait", [0, 5])
@pytest.mark.parametrize("how", ["destroy", "fill", "clear"])
def test_undo_and_redo_bring_a_card_back_with_its_data_and_tooltip(world, table, how, wait):
    class ByData:
        def slots(self, cards):
            return [(card.data["x"] if card.face == "As" else 0, 0) for card in cards]

    hand, mine = table.hands[0], {"x": 30}
    (card,) = hand.fill("As")
    history = History(table)
    card.data, card.tooltip = mine, "Dragon"  # after the mark, so only the card itself has them
    if how == "destroy":
        hand.layout = ByData()
        table.destroy(card)
    elif how == "fill":
        hand.fill("As")[0].data = "another"
    else:
        table.clear()
    world.update(wait)
    history.mark()
    for _ in range(2):
        history.undo()
        assert hand[0].data is mine
        assert hand[0].tooltip == "Dragon"
        world.update(wait)
        history.redo()
        assert [(c.data, c.tooltip) for c in hand] == [("another", None)] * (how == "fill")


def test_undo_takes_back_a_title_a_peek_and_who_sees_a_zone(table):
    history, hand = History(table), table.hands[1]
    hand.title, table.deck.title, hand.seen_by = "Zoë", "Stock", "all"
    table.peek(table.deck[-1], by=hand)
    history.undo()
    assert (hand.title, table.deck.title, hand.seen_by) == ("Player 2", None, hand)
    assert table.snapshot(seen_by=hand)["zones"]["deck"] == [None] * 52


def test_a_mark_is_exact_when_a_card_has_been_shuffled_since(table):
    history, top = History(table), table.deck[-1]
    table.move(top, table.discard)
    table.move(top, table.deck)
    history.mark()
    marked = table.snapshot()
    history.undo()
    table.shuffle()
    history.goto(1)
    assert table.snapshot() == marked


def keyed(zone):
    return {"zones": {zone: [{"key": "a"}]}}


EMPTY_DECK = {"zones": {"deck": []}}


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"version": 3}, "upgrade cardfx"),
        ({"index": 5}, r"history\['index'\]"),
        ({"marks": []}, "at least one mark"),
        ({"marks": [{}, {"zones": {"attic": []}}]}, r"history\['marks'\]\[1\]\['zones'\]"),
        ({"marks": [{"zones": {"deck": ["As"]}}, {"selected": {"deck": [5]}}]}, "the index 5"),
        (
            {"marks": [{"zones": {"deck": ["As"]}, "win": {"lit": {"deck": [0]}}}, EMPTY_DECK]},
            "the index 0, and 0 cards",
        ),
        ({"marks": [keyed("deck"), keyed("discard")]}, r"\[1\] leaves two cards with the key 'a'"),
        (
            {"marks": [{"zones": {zone: [None] * 60_000}} for zone in ("deck", "discard")]},
            "100,000",
        ),
        ({"marks": [{}, {"seat": "hand 0"}]}, "one seat's state"),
    ],
)
def test_a_bad_history_changes_nothing(table, change, words):
    before = table.snapshot()
    with pytest.raises(ValueError, match=words):
        History.from_dict(table, History(make_table(World())).to_dict() | change)
    assert table.snapshot() == before


@pytest.mark.parametrize(("name", "value"), [("score", 7), ("title", "Turn"), ("active", True)])
def test_what_a_game_displays_after_each_undo_does_not_stop_the_next(table, name, value):
    history = History(table)
    play(table, history, 2)
    for index in (1, 0):
        setattr(table.hands[0], name, value)
        table.show_win(table.hands[0])
        history.undo()
        assert (history.index, len(table.hands[0])) == (index, index)
        assert getattr(table.hands[0], name) != value
    setattr(table.hands[0], name, value)
    assert (history.can_undo, history.undo()) == (False, None)
