"""Who sees a card: each rule, by what a seat's state says."""

import json

import pytest

from cardfx import Table, World, standard_deck


@pytest.fixture
def table(world):
    table = Table(world, hands=3, board=2, seed=1, shoe=False)
    table.deck.fill(standard_deck())
    table.deal(2, to=table.hands, face_up=True)
    return table


def entry(table, card, viewer):
    index = table.zones.index(card.zone)
    return list(table.snapshot(seen_by=viewer)["zones"].values())[index][card.zone.index(card)]


def seers(table, card):
    """The numbers of the hands that are sent its face, and "s" for a spectator."""
    viewers = zip("012s", (*table.hands, None), strict=True)
    return "".join(name for name, v in viewers if (entry(table, card, v) or {}).get("face"))


def test_a_hand_is_face_up_for_its_owner_alone_and_face_down_for_nobody(table):
    card = table.hands[1][0]
    assert seers(table, card) == "1"
    assert entry(table, card, table.hands[0]) == {"key": "hand 0/3", "face": None, "face_up": False}
    table.flip(card)
    assert (seers(table, card), seers(table, table.deck[-1])) == ("", "")


def test_discards_that_are_recycled_face_up_are_hidden_by_the_shuffle(table):
    cards = [*table.hands[0], *table.hands[1], *table.hands[2]]
    table.move(cards[:4], table.deck, face_up=True)
    table.move(cards[4:], table.board, face_up=True)
    table.shuffle()
    table.shuffle(table.board)  # a row is in plain sight
    assert [seers(table, card) for card in cards] == [""] * 4 + ["012s"] * 2
    table.move(cards[0], table.hands[2])
    table.move(cards[1], table.discard, face_up=True)
    assert [seers(table, card) for card in cards[:2]] == ["2", "012s"]


def test_a_zone_says_who_sees_it(table):
    a, b, c = table.hands
    team = table.add_zone("team", seen_by=[a, c])
    assert [zone.seen_by for zone in (a, team, table.hold, table.deck)] == [a, [a, c], [], "all"]
    assert seers(table, team.fill("As", face_up=True)[0]) == "02"
    for who, seen in (("all", "012s"), (b, "1"), ([], ""), ((a, b), "01")):
        a.seen_by = who
        assert seers(table, a[0]) == seen


@pytest.mark.parametrize("bad", ["everyone", None, True, 0, [0], "deck", "other", "cards"])
def test_only_hands_can_see(table, bad):
    given = {"deck": table.deck, "other": Table(World()).hands[0], "cards": table.hands[0][:]}
    bad, before = given.get(bad, bad) if isinstance(bad, str) else bad, table.snapshot()
    calls = [
        lambda: setattr(table.hands[0], "seen_by", bad),
        lambda: table.add_zone("new", seen_by=bad),
        lambda: table.peek(table.deck[-1], by=bad),
    ]
    for call in calls + [lambda: table.snapshot(seen_by=bad)] * (bad is not None):
        with pytest.raises(ValueError, match="must be one of this table's hands"):
            call()
    assert table.snapshot() == before


@pytest.mark.parametrize(
    "show",
    [
        lambda table, card: table.move(card, table.board, face_up=True),
        lambda table, card: table.move(card, card.zone, face_up=True),
        lambda table, card: table.flip(card, face_up=True),
        lambda table, card: (table.flip(card), table.flip(card)),
        lambda table, card: table.reveal(card),
        lambda table, card: table.restore({"zones": {"discard": [], "board": [card.face]}}),
    ],
)
def test_a_folded_card_stays_hidden_until_a_move_shows_it(table, show):
    card = table.hands[1][0]
    table.move(card, None)
    table.move(card, table.deck)
    table.move(card, table.discard)
    assert seers(table, card) == "1"
    show(table, card)
    assert seers(table, card) == "012s"


def test_a_passed_card_is_seen_by_its_new_owner_alone(table):
    card = table.hands[1][0]
    table.move(card, table.hands[2])
    assert seers(table, card) == "2"


def test_the_drawer_learns_by_peek_and_the_discards_show(table):
    card = table.draw_from_deck().cards[0]
    assert seers(table, card) == ""
    table.peek(card, by=table.hands[2])
    assert seers(table, card) == "2"
    old = table.hands[2][0]
    table.swap(old, face_up=False)
    assert (seers(table, card), seers(table, old)) == ("", "012s")
    table.draw_from_discard()
    table.discard_held()
    assert seers(table, old) == "012s"


def test_a_peek_lasts_until_another_zone_or_a_shuffle(table):
    a, b, _ = table.hands
    under, top = table.deck[-2:]
    table.peek([under, top], by=a)
    table.peek(top, by=[b])
    table.move(top, table.deck, 0)
    assert (seers(table, under), seers(table, top)) == ("0", "01")
    assert entry(table, top, a)["face_up"] is False
    table.move(top, table.board)
    table.shuffle()
    assert (seers(table, under), seers(table, top)) == ("", "")


@pytest.mark.parametrize(
    "end",
    [
        lambda table, card: (table.flip(card), table.flip(card)),
        lambda table, card: (setattr(card, "face_up", False), setattr(card, "face_up", True)),
        lambda table, card: table.shuffle(card.zone),
        lambda table, card: (table.move(card, table.board), table.move(card, table.hands[1])),
    ],
)
def test_a_reveal_lasts_until_it_is_turned_down_shuffled_or_moved(table, end):
    hand = table.hands[1]
    card = hand[0]
    table.reveal(hand)
    table.move(card, hand, face_up=True)
    assert seers(table, card) == "012s"
    end(table, card)
    assert seers(table, card) == "1"


@pytest.mark.parametrize("pin", [Table.pin, lambda table, child, parent: parent.pin(child)])
def test_a_back_shows_its_tap_size_and_face_up_pins_and_nothing_else(table, pin):
    card, secret = table.move(table.deck[-1], table.board).cards[0], table.hands[1][0]
    card.size, card.shape, card.back, card.finish = (50, 60), "oval", "red", "foil"
    card.fields["power"] = 9
    table.tap(card, 30)
    pin(table, table.world.spawn("2c"), card)
    pin(table, secret, card)
    assert entry(table, card, None) == {
        "face": None,
        "face_up": False,
        "back": "red",
        "size": [50, 60],
        "shape": "oval",
        "tap": 30,
        "pins": [
            {"key": "spectator/1", "face": "2c", "face_up": True, "pin": {}},
            {"face": None, "face_up": False, "pin": {}},
        ],
    }
    assert entry(table, card, table.hands[1])["pins"][1]["face"] == secret.face


def badges(table):
    """For each hand, the faces of all the pinned cards that it is sent."""
    states = [table.snapshot(seen_by=hand)["zones"].values() for hand in table.hands]
    return [
        [pin["face"] for zone in zones for each in zone for pin in (each or {}).get("pins", ())]
        for zones in states
    ]


@pytest.mark.parametrize("pin", [Table.pin, lambda table, child, parent: parent.pin(child)])
def test_what_is_pinned_on_a_private_face_is_as_private_as_that(table, pin):
    card = table.hands[1][0]
    pin(table, table.world.spawn("2c"), card)
    assert badges(table) == [[], ["2c"], []]
    table.move(card, table.hands[2], face_up=True)
    assert badges(table) == [[], [], ["2c"]]
    table.move(card, table.discard, face_up=False)
    assert badges(table) == [[], [], []]
    table.peek(card, by=table.hands[0])
    assert badges(table) == [["2c"], [], []]
    table.flip(card, face_up=True)
    assert badges(table) == [["2c"]] * 3


@pytest.mark.parametrize(
    ("where", "then"),
    [
        ("deck", lambda table, card: None),
        (None, lambda table, card: table.move(card, table.board, face_up=False)),
        ("board", lambda table, card: table.shuffle(table.board)),
        ("board", lambda table, card: table.move(card, table.hands[0], face_up=False)),
    ],
)
def test_a_badge_does_not_mark_a_hidden_card_but_a_token_on_its_back_does(table, where, then):
    card = table.move(table.deck[-1], where and getattr(table, where)).cards[0]
    card.pin(table.world.spawn("2c"))
    card.pin(table.world.spawn("3c"), shown_on="both")
    then(table, card)
    reloaded = Table(World(), hands=3, board=2, shoe=False)
    reloaded.restore(table.snapshot())
    assert badges(table) == badges(reloaded) == [["3c"]] * 3


def test_nor_does_a_badge_that_a_state_has_put_there(table):
    badge = {"pins": [{"face": "2c"}]}
    hidden = {
        "hand 1": [{"face": "As"} | badge],
        "deck": [{"face": "Ks", "face_up": False} | badge],
    }
    table.restore({"zones": hidden})
    assert badges(table) == [[], ["2c"], []]


def test_a_secret_on_a_passed_card_goes_to_its_new_owner_alone(table):
    card, secret = table.hands[1]
    table.pin(secret, card, shown_on="both")
    table.move(card, table.hands[2], face_up=True)
    assert badges(table) == [[None], [None], [secret.face]]


def test_a_hidden_key_lasts_until_its_card_is_played_or_its_hand_is_mixed(table):
    me, other, _ = table.hands

    def keys(zone="hand 1"):
        return [each["key"] for each in table.snapshot(seen_by=me)["zones"][zone]]

    first, second = keys()
    table.move(other[0], table.discard, face_up=True)
    assert (keys("discard"), keys()) == ([first], [second])
    table.move(table.discard, other)
    seen = {first, second, *keys()}
    assert (keys()[0], len(seen)) == (second, 3)
    for mix in (table.shuffle, lambda hand: table.move(list(hand)[::-1], hand)):
        mix(other)
        assert seen.isdisjoint(keys())
        seen.update(keys())


def test_a_seat_is_not_told_whose_a_shuffled_card_was(table):
    for hand in table.hands:
        table.move(hand, table.deck, face_up=False)
    table.reveal(table.deck[-1])
    assert entry(table, table.deck[-1], None)["came_from"] == "hand 2"
    table.shuffle()
    table.reveal(table.deck)
    sent = json.dumps(table.snapshot(seen_by=table.hands[0])["zones"])
    assert ("came_from" in sent, "dealt_from" in sent) == (False, False)


def test_a_win_ends_for_a_card_as_it_leaves_and_for_all_with_the_last_winner(world, table):
    (first, second), loser = table.hands[0], table.hands[1][0]
    table.show_win([first, second])
    table.move(first, table.discard, blocking=True)
    assert table.snapshot()["win"]["lit"] == {"hand 0": [0]}
    world.update(table.backlog - 0.31)
    assert first.pose.glow > 0.9
    world.update(2)
    assert (first.pose.glow, second.pose.glow, loser.pose.brightness < 0.9) == (0, 1, True)
    table.shuffle(table.hands[0]).cancel()
    world.update(2)
    assert (table.snapshot()["win"], second.pose.glow, loser.pose.brightness) == (None, 0, 1)
