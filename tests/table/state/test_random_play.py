"""What must hold of states after any play, however it is interrupted."""

import json
import random
from functools import partial

import pytest

from cardfx import Cascade, Fan, History, MoveError, SelectBehavior, Table, World, standard_deck


def make_table(world, seed=1):
    table = Table(world, hands=3, board=3, layout=Fan(), seed=seed)
    table.add_zone("column", Cascade(), x=100, y=500)
    table.hands[0].behaviors = [SelectBehavior(most=2)]
    return table


def cards_of(table):
    return [card for zone in table.zones for card in zone]


def act(table, chance, *, mortal):
    """One random deed. Unless the cards are `mortal`, none is made or destroyed."""
    cards, zone, hand = cards_of(table), chance.choice(table.zones), chance.choice(table.hands)
    some = chance.sample(cards, min(len(cards), chance.randint(1, 3)))
    source, target = chance.sample([table.pot, table.pots[chance.randint(1, 2)], hand.chips], 2)
    deeds = [
        lambda: table.deal(1),
        lambda: table.move(
            some, zone, chance.choice([None, 0]), chance.choice([None, True, False])
        ),
        lambda: table.move(some, hand, stagger=0.1),
        lambda: table.flip(some),
        lambda: table.tap(some, chance.choice([0, 45, 90])),
        lambda: table.shuffle(chance.choice([table.deck, zone])),
        table.draw_from_deck,
        table.discard_held,
        table.collect,
        lambda: table.show_win(some),
        table.clear_win,
        lambda: table.pay(source, target, chance.randint(0, source.amount)),
        lambda: table.move_button(hand),
        lambda: setattr(table.hands[0], "selected", table.hands[0][: chance.randint(0, 2)]),
        lambda: (setattr(zone, "score", chance.random()), setattr(hand, "active", not hand.active)),
        lambda: table.data.update(turn=chance.randrange(9)),
    ]
    if len(some) > 1:
        deeds += [
            lambda: table.pin(some[0], some[1], 10, -20, scale=0.5),
            lambda: some[0].fields.update(health=chance.randrange(5)),
            lambda: setattr(some[0], "finish", chance.choice([None, "foil"])),
            lambda: setattr(some[0], "size", chance.choice([table.world.card_size, (60, 60)])),
        ]
    if mortal:
        deeds += [lambda: table.destroy(some), lambda: table.deal(1, source=table.shoe)]
    try:
        move = chance.choice(deeds)()
    except MoveError:
        return
    table.world.update(chance.choice([0, 0, 0.07, 0.3, 1]))
    if hasattr(move, "cancel") and chance.random() < 0.2:
        chance.choice([move.cancel, move.finish])()


def start(world, seed, *, deck=True):
    table = make_table(world, seed)
    if deck:
        table.deck.fill(standard_deck()[:12] * 2)
    for hand in table.hands:
        hand.chips.amount = 100
    return table


@pytest.mark.parametrize("seed", range(4))
def test_a_snapshot_gives_the_same_table_in_a_fresh_world(world, settle, at_rest, seed):
    chance, table = random.Random(seed), start(world, seed, deck=seed % 2)
    for _ in range(3):
        for _ in range(15):
            act(table, chance, mortal=True)
        state, other = table.snapshot(), make_table(World(), None)
        other.restore(json.loads(json.dumps(state)), animate=seed % 4 < 2)
        assert other.snapshot() == state
    other.world.update(60)
    settle()
    at_rest(other)
    assert table.snapshot() == state
    for mine, theirs in zip(cards_of(table), cards_of(other), strict=True):
        assert (theirs.x, theirs.y) == pytest.approx((mine.x, mine.y)) or not mine.zone.visible
        assert theirs.pose.glow == pytest.approx(mine.pose.glow)
    # What is to come is the same too: the next cards from the shoe, and where each goes back to.
    for each in (table, other):
        each.collect()
        each.shuffle()
        each.deal(1, source=each.shoe, to=each.hands)
    assert [card.face for card in cards_of(other)] == [card.face for card in cards_of(table)]


@pytest.mark.parametrize("seed", range(12))
def test_any_walk_through_a_history_leaves_no_card_astray(world, settle, at_rest, seed):
    chance, mortal = random.Random(seed), seed % 3 == 0
    table = start(world, seed, deck=seed % 6)
    history, all_cards = History(table), set(world.cards)
    marks = [(table.snapshot(), cards_of(table))]
    for _ in range(60):
        if chance.random() < 0.55:
            act(table, chance, mortal=mortal)
            if chance.random() < 0.7:
                history.mark()
                marks[history.index :] = [(table.snapshot(), cards_of(table))]
            continue
        goto = partial(history.goto, chance.randrange(len(history)), chance.random() < 0.8)
        if chance.choice([history.undo, history.redo, goto])():
            state, cards = marks[history.index]
            assert table.snapshot() == state
            assert mortal or cards_of(table) == cards
        world.update(chance.choice([0, 0.05, 0.2, 2]))
    history.goto(0)
    settle()
    world.cards.skew_y = world.cards.skew_y.round(12)  # a glide that is cut short ends within this
    at_rest(table)
    assert table.snapshot() == marks[0][0]
    assert set(world.cards) == set(cards_of(table))
    assert mortal or set(world.cards) == all_cards


@pytest.mark.parametrize("seed", range(3))
def test_what_a_seat_sees_depends_on_no_hidden_card(seed):
    """Two tables play alike. On one, hidden cards are changed and made anew in another order."""
    plain, altered = (start(World(), seed) for _ in range(2))
    chances, secret = [random.Random(seed), random.Random(seed)], random.Random(seed + 99)
    spawned = altered.deck.fill(secret.sample(standard_deck(), 24))
    altered.snapshot()  # which gives them keys in an order of their own
    altered.move(secret.sample(list(spawned), 24), altered.deck).finish()
    for turn in range(40):
        for table, chance in zip((plain, altered), chances, strict=True):
            act(table, chance, mortal=False)
            table.world.finish_all()
        pairs = list(zip(cards_of(plain), cards_of(altered), strict=True))
        for mine, theirs in pairs:
            pairs += zip(mine.children, theirs.children, strict=True)
            if mine.face_up or mine.zone is plain.hands[1] or mine.parent:
                theirs.face, theirs.fields = mine.face, mine.fields
            else:
                theirs.face, theirs.fields = secret.choice(standard_deck()), {"secret": turn}
        altered.shoe.shuffle()
        altered.data["secret"] = turn
        altered.snapshot()
        seen = [json.dumps(each.snapshot(seen_by=each.hands[1])) for each in (plain, altered)]
        assert seen[0] == seen[1]


@pytest.mark.parametrize("seed", range(3))
def test_a_client_that_only_restores_shows_what_its_seat_sees(world, settle, at_rest, seed):
    chance, server, client = random.Random(seed), start(World(), seed), make_table(world)
    for _ in range(40):
        act(server, chance, mortal=True)
        state = server.snapshot(seen_by=server.hands[0])
        client.restore(state, interrupt=chance.random() < 0.3)
        world.update(chance.choice([0, 0.1, 1]))
        for name, entries in client.snapshot()["zones"].items():
            for mine, sent in zip(entries, state["zones"][name], strict=True):
                for pinned in mine.get("pins", ()):
                    if pinned["face"] is None:
                        del pinned["key"]  # the client's own
                assert mine == sent or (sent, mine["face"], mine["face_up"]) == (None, None, False)
    settle()
    at_rest(client)
