import json
import re
from decimal import Decimal

import pytest

from cardfx import DragBehavior, Finish, SelectBehavior, Table, World, standard_deck
from cardfx.world import world_impl


@pytest.fixture
def table(world):
    table = Table(world, hands=2, board=3, seed=3)
    table.deck.fill([None] * 10)
    table.hands[0].fill("As Kd Qh", face_up=True)
    table.hands[1].fill([None, None])
    return table


def faces(zone):
    return [card.face for card in zone]


def launches(world):
    heard = []
    world.listen("launch", heard.append)
    return heard


# Snapshots.


def test_a_snapshot_is_the_truth_whatever_is_in_flight(table, settle):
    table.move(table.hands[0][0], table.hands[1], face_up=False)
    table.pin(table.hands[0][0], table.hands[0][1], 5, 6)
    table.pay(table.add_chips("bank", 0, 0, Decimal("2.50")), table.pot)
    state = table.snapshot()
    settle()
    assert table.snapshot() == state == json.loads(json.dumps(state))
    assert state["chips"]["pot"] == "2.50"
    assert state["zones"]["hand 0"][0]["pins"][0]["pin"] == {"x": 5, "y": 6}
    assert list(state["zones"]) == ["hand 0", "hand 1", "board", "deck", "discard", "hold"]


def test_a_seat_sees_its_own_cards_and_no_others(table):
    table.hands[0][0].fields["secret"] = table.data["secret"] = 1
    mine, theirs = (table.snapshot(seen_by=hand) for hand in table.hands)
    assert [entry["face"] for entry in mine["zones"]["hand 0"]] == ["As", "Kd", "Qh"]
    assert [entry["face"] for entry in theirs["zones"]["hand 0"]] == [None] * 3
    assert (theirs["zones"]["deck"], theirs["stock"]) == ([None] * 10, 52)
    assert not {"data", "shuffler"} & mine.keys()
    assert "secret" not in json.dumps(theirs)


def test_a_snapshot_names_what_it_cannot_hold(table):
    table.data["players"] = [{"name": object()}]
    with pytest.raises(ValueError, match=re.escape("table.data['players'][0]['name'] is")):
        table.snapshot()
    table.data = {"loop": (loop := [])}
    loop.append(loop)
    with pytest.raises(ValueError, match="holds itself"):
        table.snapshot()
    table.data = {}
    table.add_zone("deck")
    with pytest.raises(ValueError, match="two zones are named 'deck'"):
        table.snapshot()


def test_every_look_comes_back_and_card_data_stays(table, settle):
    Finish("restored", "vec3 finish(Surface s) { return s.color * power; }", {"power": 1})
    card = table.hands[0][0]
    plain = table.snapshot()
    card.back, card.size, card.shape, card.finish = "red", (50, 60), "oval", "restored"
    card.params["power"], card.fields["health"], card.data = 0.5, 3, "mine"
    table.tap(card, 30)
    dressed, other = table.snapshot(), Table(World(), hands=2, board=3)
    other.restore(dressed)
    table.restore(plain)
    assert table.snapshot() == plain
    assert (card.finish, card.fields, card.tapped, card.data) == (None, {}, False, "mine")
    twin = other.hands[0][0]
    assert (twin.back, twin.size, twin.shape, twin.tapped) == ("red", (50, 60), "oval", True)
    assert (twin.finish, dict(twin.params), twin.fields) == (
        "restored",
        {"power": 0.5},
        {"health": 3},
    )


# Matching.


def test_a_key_is_adopted_and_takes_its_card_from_any_zone(table):
    ace = table.hands[0][0]
    table.restore({"zones": {"hand 0": [{"key": "x", "face": "As"}, "Kd", "Qh"]}})
    table.restore({"zones": {"discard": [{"key": "x", "face": "2c"}]}})
    assert (list(table.discard), ace.face, faces(table.hands[0])) == ([ace], "2c", ["Kd", "Qh"])


def test_a_zone_that_is_not_named_loses_no_card_by_face(table):
    table.restore({"zones": {"discard": ["As"]}})
    assert faces(table.hands[0]) == ["As", "Kd", "Qh"]


def test_an_unknown_card_is_named_in_its_place(world, table, settle):
    hidden, heard = list(table.hands[1]), launches(world)
    table.restore({"zones": {"hand 1": [None, "7h"]}})
    assert (list(table.hands[1]), hidden[1].face, hidden[1].flip) == (hidden, "7h", 0)
    settle()
    assert (hidden[1].flip, heard) == (1, [])


def test_a_card_that_is_played_and_replaced_moves(table):
    (ace, king, queen), top = table.hands[0], table.deck[-1]
    table.restore({"zones": {"hand 0": [None, "Kd", "Qh"], "discard": ["As"], "deck": [None] * 9}})
    assert (list(table.hands[0]), list(table.discard)) == ([top, king, queen], [ace])


def test_unknown_cards_are_dealt_from_the_top_round_the_table(world, table, settle):
    tops, heard = list(table.deck)[::-1][:4], launches(world)
    hands = {"hand 0": ["As", "Kd", "Qh", "2c", "3c"], "hand 1": [None] * 4}
    table.restore({"zones": {"deck": [None] * 6, **hands}})
    settle()
    assert [event.card for event in heard] == tops
    assert [card.zone for card in tops] == [*table.hands, *table.hands]
    assert [event.time for event in heard] == pytest.approx([0, 0.08, 0.16, 0.24])


def test_only_the_card_that_changes_places_in_a_hand_travels(world, table, settle, at_rest):
    ace, heard = table.hands[0][0], launches(world)
    table.restore({"zones": {"hand 0": ["Kd", "Qh", "As"]}})
    settle()
    assert [event.card for event in heard] == [ace]
    at_rest(table)


def test_a_pile_that_only_changes_order_is_riffled(world, table, settle, at_rest):
    cards, heard, shuffles = set(table.deck.fill(standard_deck() * 2)), launches(world), []
    world.listen("shuffle", shuffles.append)
    table.restore({"zones": {"deck": standard_deck()[::-1] * 2}})
    settle()
    assert (set(table.deck), heard, [event.zone for event in shuffles]) == (cards, [], [table.deck])
    at_rest(table)


def test_new_cards_come_from_the_shoe_and_go_back_to_it(world, settle):
    table = Table(world, hands=1, board=1)
    table.restore({"zones": {"hand 0": ["As"], "board": ["Kd"]}})
    ace, king = table.hands[0][0], table.board[0]
    assert (ace.x, ace.flip, king.x, king.opacity) == (1118, 0, table.board.slot(0).x, 0)
    settle()
    table.restore({"zones": {"hand 0": [], "board": []}})
    world.update(0.1)
    assert (ace.x > table.hands[0].x, 0 < king.opacity < 1) == (True, True)
    settle()
    assert (len(world.cards), table.shoe.remaining) == (0, 52)


def test_a_card_slides_onto_its_parent_and_off_again(world, table, settle, at_rest):
    (ace, _, queen), free = table.hands[0], table.snapshot()
    table.pin(ace, queen, 10, 20).finish()
    pinned = table.snapshot()
    for state in (free, pinned):
        settle()
        seen = ace.pose.x, ace.pose.y
        table.restore(state)
        assert ((ace.pose.x, ace.pose.y), table.snapshot()) == (pytest.approx(seen), state)
    settle()
    assert (ace.parent, ace.x, ace.y, ace.opacity) == (queen, 10, 20, 1)
    at_rest(table)


def test_chips_fly_from_piles_that_shrink_to_those_that_grow(world, table):
    heard = []
    world.listen("chips", heard.append)
    table.hands[1].chips.amount, table.pots[1].amount = 100, 5
    table.restore({"chips": {"hand 1 chips": 70, "hand 1 bet": 30}}).finish()
    assert ([event.zone for event in heard], table.pots[1].amount) == ([table.hands[1]], 5)
    table.restore({"chips": {"pot": 5}})
    assert [pot.amount for pot in table.pots] == [5, 0]


def test_a_win_is_lit_once_its_cards_have_turned(world, table):
    card = table.hands[1][0]
    table.restore({"zones": {"hand 1": ["2c", "2d"]}, "win": {"lit": {"hand 1": [0]}}})
    world.update(0.3)
    assert card.pose.glow == 0
    world.update(1)
    assert card.pose.glow == 1
    table.restore({"win": None})
    world.update(1)
    assert card.pose.glow == 0


# Taking turns.


def test_it_waits_its_turn_or_interrupts_with_no_jump(world, table, settle, at_rest):
    before = table.snapshot()
    deal = table.deal(3)
    world.update(0.2)
    queued = table.restore(before)
    assert table.backlog == pytest.approx(deal.duration - 0.2 + queued.duration)
    places = world.cards.x.tolist()
    table.restore(before, interrupt=True)
    assert (deal.cancelled, queued.cancelled, world.cards.x.tolist()) == (True, True, places)
    settle()
    at_rest(table)


def test_with_no_animation_it_is_over_at_once(world, table, at_rest):
    move = table.restore({"zones": {"deck": standard_deck(), "hand 0": []}}, animate=False)
    assert (move.done, world.busy, len(world.cards)) == (True, False, 54)
    at_rest(table)


def test_it_ends_the_drag_of_a_card_that_it_takes(world, table, settle, at_rest):
    card, pointer = table.hands[0][2], world.pointer
    table.hands[0].behaviors = [DragBehavior()]
    pointer.move(card.x, card.y)
    world.update(0.1)
    pointer.press()
    pointer.move(300, 400)
    world.update(0.1)
    assert pointer.dragged
    table.restore({"zones": {"hand 0": ["As", "Kd"], "discard": ["Qh"]}})
    assert not pointer.dragged
    settle()
    at_rest(table)


# Bad states.


def nested(depth):
    return {"face": "As", "pins": [nested(depth - 1)] if depth else []}


@pytest.mark.parametrize(
    ("state", "words"),
    [
        ([], "state must be a dict"),
        ({"version": 3}, "state['version'] is 3, and this cardfx reads up to version 2"),
        ({"version": "1"}, "state['version'] must be a whole number"),
        ({"zone": {}}, "unknown section 'zone'; did you mean 'zones'?"),
        ({"zones": {"hand 2": []}}, "state['zones']: unknown zone 'hand 2'"),
        ({"zones": {"deck": "As Kd"}}, "state['zones']['deck'] must be a list"),
        ({"zones": {"deck": ["As", 7]}}, "state['zones']['deck'][1] must be a face"),
        ({"zones": {"deck": ["dragon"]}}, "state['zones']['deck'][0]: no picture of dragon"),
        ({"zones": {"deck": [{"back": "dragon"}]}}, "[0]['back']: no picture of dragon"),
        (
            {"zones": {"deck": [{"key": "a"}], "hold": [{"key": "a"}]}},
            "['hold'][0] has the key 'a'",
        ),
        ({"zones": {"deck": [{"key": 7}]}}, "[0]['key'] must be text"),
        ({"zones": {"deck": [{"face_up": "yes"}]}}, "[0]['face_up'] must be true or false"),
        ({"zones": {"deck": [{"faceup": True}]}}, "[0]: unknown part 'faceup'"),
        ({"zones": {"deck": [{"size": [0, 5]}]}}, "[0]['size'] must be more than 0"),
        ({"zones": {"deck": [{"tap": float("nan")}]}}, "[0]['tap'] must be a finite"),
        ({"zones": {"deck": [{"finish": "gold"}]}}, "[0]['finish']: unknown finish"),
        ({"zones": {"deck": [{"params": {"power": 1}}]}}, "[0]['params']: unknown param"),
        ({"zones": {"deck": [{"came_from": []}]}}, "[0]['came_from']: unknown zone"),
        ({"zones": {"deck": [{"pins": ["As"]}]}}, "[0]['pins'][0] must be a dict"),
        ({"zones": {"deck": [nested(9)]}}, "pins nest at most 8 deep"),
        ({"zones": {"deck": [None] * 100_001}}, "at most 100,000 cards"),
        ({"zones": {"hold": [None] * 2}}, "state['zones']['hold']: the hold area takes one"),
        ({"zones": {"board": [None] * 4}}, "state['zones']['board']: the board has 3 slots"),
        ({"chips": {"pot": -1}}, "state['chips']['pot'] cannot be negative"),
        ({"chips": {"pot": 0.5}}, "state['chips']['pot'] must be a whole number or a Decimal"),
        ({"chips": {"pot": "NaN"}}, "state['chips']['pot'] must be a finite"),
        ({"chips": {"pot": "ten"}}, "state['chips']['pot'] must be a number"),
        ({"chips": {"pot 3": 1, "bank": 1}}, "state['chips']: unknown chips 'bank'"),
        ({"selected": {"hand 0": [3]}}, "state['selected']['hand 0'] has the index 3"),
        ({"selected": {"hand 0": [0, 1]}}, "at most 1 may be selected"),
        ({"win": {"lit": {"board": [0]}}}, "state['win']['lit']['board'] has the index 0"),
        ({"button": "deck"}, "state['button']: unknown hand"),
        ({"titles": {"deck": 5}}, "state['titles']['deck'] must be text"),
        ({"seat": "deck"}, "state['seat']: unknown hand"),
        ({"seen_by": {"deck": "everyone"}}, "state['seen_by']['deck']: unknown hand"),
        ({"zones": {"deck": [{"peeked_by": "hand 0"}]}}, "['peeked_by'] must be a list"),
        ({"zones": {"deck": [{"seen_by": ["board"]}]}}, "['seen_by']: unknown hand"),
        ({"decks": 0}, "state['decks'] must be from 1"),
        ({"titles": {"deck": "x" * 10_001}}, "has over 10,000 characters"),
        ({"stock": 10**9}, "state['stock'] must be from 0 to 100,000"),
        ({"shuffler": {"table": "AAAA"}}, "state['shuffler']['table'] is not what snapshot()"),
        ({"data": {"a": {1: 2}}}, "state['data']['a'] has the key 1"),
    ],
)
def test_a_bad_state_names_the_place_and_changes_nothing(world, table, state, words):
    def check_face(face):
        if face == "dragon":
            raise ValueError("no picture of dragon")

    world_impl(world).check_face = check_face
    table.hands[0].behaviors = [SelectBehavior(most=1)]
    flip = table.flip(table.deck[-1])
    before, cards = table.snapshot(), list(world.cards)
    if isinstance(state, dict):
        state = {"scores": {"deck": 1}, "zones": {"discard": ["2c"]}} | state
    with pytest.raises(ValueError, match=re.escape(words)):
        table.restore(state, interrupt=True)
    assert (table.snapshot(), list(world.cards), flip.done) == (before, cards, False)
    assert len(table.pots) == 1


def test_a_layout_that_refuses_leaves_no_new_card_behind(world, table):
    class Single:
        def slots(self, cards):
            return [(0, 0)]

    table.add_zone("single", Single())
    before = table.snapshot()
    with pytest.raises(ValueError, match="gave 1 slots for 2 cards"):
        table.restore({"zones": {"single": ["2c", "3c"]}, "chips": {"pot 2": 4}})
    assert (table.snapshot(), len(world.cards)) == (before, 15)


def test_a_seat_cannot_follow_one_of_two_equal_cards_through_a_shuffle():
    def seen_after(seed):
        table = Table(World(), hands=2, seed=seed)
        table.discard.fill(["As"] * 8, face_up=True)
        table.snapshot(seen_by=table.hands[0])
        table.move(table.discard, table.deck, face_up=False)
        table.shuffle()
        table.deal(2, face_up=True)
        return table.snapshot(seen_by=table.hands[0])

    assert seen_after(1) == seen_after(2) == seen_after(3)


@pytest.mark.parametrize("name", ["board", "deck", "discard", "hold"])
def test_a_zone_of_the_games_own_takes_the_name_of_an_unused_one(world, name):
    table = Table(world, hands=1, shoe=False)
    own = table.add_zone(name)
    table.restore({"zones": {name: ["As", "Kd"]}})
    state = table.snapshot()
    table.move(own[-1], table.hands[0])
    table.restore(state)
    assert ([card.face for card in own], len(getattr(table, name))) == (["As", "Kd"], 0)
    assert table.snapshot() == state
    table = Table(world, board=1, piles=True)
    table.add_zone(name)
    with pytest.raises(ValueError, match=f"two zones are named '{name}'"):
        table.snapshot()
