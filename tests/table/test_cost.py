"""Emptying a zone, however it is done, takes work in proportion to its cards."""

import numpy as np
import pytest

from cardfx import ArrayLayout, Row, SelectBehavior, Stack, Table, World


def each_card(call, *, from_top=True):
    def empty(table, source, to):
        for card in reversed(source) if from_top else source:
            call(table, card, to)

    return empty


def draws(table, source, to):
    for _ in source:
        table.move(table.draw_from_deck().cards, to)


class Stairs(ArrayLayout):
    def arrange(self, cards):
        steps = np.arange(len(cards))
        return 3 * steps, 2 * steps, 0, 1


LAYOUTS = {"pile": (Stack(), Row()), "row": (Row(), Stack()), "own": (Stairs(), Stairs())}
WAYS = {
    "from the top": each_card(Table.move),
    "from the bottom": each_card(Table.move, from_top=False),
    "to the bottom": each_card(lambda table, card, to: table.move(card, to, 0)),
    "in turn": each_card(lambda table, card, to: table.move(card, table.discard)),
    "destroyed": each_card(lambda table, card, to: card.destroy(), from_top=False),
    "dissolved": each_card(lambda table, card, to: table.destroy(card, blocking=False)),
    "dealt one by one": each_card(lambda table, card, to: table.deal(1, to=to, blocking=False)),
    "dealt at once": lambda table, source, to: table.deal(len(source), to=to),
    "drawn": draws,
}


@pytest.mark.parametrize("layouts", LAYOUTS.values(), ids=LAYOUTS)
@pytest.mark.parametrize("way", WAYS)
def test_three_times_the_cards_take_three_times_the_work(way, layouts, at_rest, calls_made):
    def work(count):
        table = Table(World())
        table.deck.layout, table.hands[0].layout = layouts
        table.deck.fill(["As"] * count)

        def play():
            WAYS[way](table, table.deck, table.hands[0])
            table.world.update(1000)

        calls = calls_made(play)
        assert (len(table.deck), table.world.busy) == (0, False)
        at_rest(table)
        return calls

    assert work(90) < 3.5 * work(30)


def test_a_layout_of_slots_is_not_asked_again_for_each_card_that_leaves_a_crowd(world, at_rest):
    class Counting:
        asked = 0

        def slots(self, cards):
            self.asked += len(cards)
            return [(i, 0) for i in range(len(cards))]

    table, layout = Table(world), Counting()
    zone = table.add_zone("own", layout)
    for card in zone.fill(["As"] * 400):
        table.move(card, table.hands[0])
    world.update(1)
    assert layout.asked < 4 * 400
    at_rest(table)


def test_selecting_takes_linear_work(calls_made):
    def work(count):
        hand = (table := Table(World())).hands[0]
        hand.behaviors, cards = [SelectBehavior()], hand.fill(["As"] * count)
        return calls_made(lambda: (setattr(hand, "selected", cards), table.world.update(1)))

    assert work(120) < 3.3 * work(40)


def test_cards_that_share_a_route_move_as_one_array(world):
    table = Table(world)
    table.deck.fill(["As"] * 104)
    move = table.move(table.deck, table.hands[0], face_up=True)
    assert [clip.count for clip in move._impl.clips] == [104] * 3


@pytest.mark.parametrize("end", ["update", "finish", "cancel", "finish_all", "cancel_all"])
def test_crowded_zones_come_to_rest_however_their_moves_end(world, at_rest, end):
    table = Table(world, hands=2)
    for hand in table.hands:
        hand.fill(["As"] * 40)
    moves = [table.move(card, table.hands[1], 3) for card in table.hands[0][5:10]]
    table.hands[0][0].destroy()
    if end == "update":
        world.update(0.3)
    elif end.endswith("_all"):
        getattr(world, end)()
    else:
        for move in moves:
            getattr(move, end)()
    assert not world.busy
    at_rest(table)


def test_a_crowded_zone_moves_just_as_a_zone_that_is_laid_out_at_every_call(monkeypatch):
    def places():
        table = Table(World(), hands=2)
        for hand in table.hands:
            hand.fill(["As"] * 40)
        for card in table.hands[0][::4]:
            table.move(card, table.hands[1], 7)
        table.world.update(0.1)
        return [(card.x, card.y, card.scale, card.z) for card in table.world.cards]

    put_off = places()
    monkeypatch.setattr("cardfx.table.moves.arranger.CROWD", 1000)
    assert put_off == [pytest.approx(place) for place in places()]
