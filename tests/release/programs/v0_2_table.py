"""Written against 0.2: seats, chips, routes, a behaviour, events and states, with no window."""

import json

from cardfx import Behavior, History, Oval, Route, SelectBehavior, Table, World, standard_deck


class Magnet(Behavior):
    def update(self, cards, offsets, dt):
        offsets.x = 0.05 * (100 - cards.x)


def make():
    world = World()
    return world, Table(world, hands=9, board=5, seating=Oval(), bottom=3, shoe=False)


def main():
    world, table = make()
    landed = []
    stop = world.listen("land", lambda event: landed.append(event.card))
    table.deck.fill(standard_deck()[:30])
    seat, history = table.hands[3], History(table)
    seat.chips.amount = 1500
    table.deal(2)
    table.pay(seat.chips, seat.bet, 120)
    table.pay([hand.bet for hand in table.hands], table.pot)
    table.move_button(seat)
    world.update(30)
    stop()
    history.mark()
    assert (len(landed), seat.chips.amount, table.pot.amount) == (2 * 9 + 5, 1380, 120)

    card, kept = seat
    toss = Route().rise(20, 0.1).travel(0.4, "arc", arc=90, spin=360).land(0.1)
    table.move(card, table.discard, route=toss)
    table.tap(kept)
    seat.behaviors = [SelectBehavior(most=1), Magnet()]
    seat.selected = [kept]
    world.update(2)
    assert (card.came_from, kept.tapped, list(seat.selected)) == (seat, True, [kept])
    assert kept.pose.x != kept.x

    state = json.loads(json.dumps(table.snapshot()))
    _, other = make()
    other.hands[3].behaviors = [SelectBehavior(most=1)]
    other.restore(state, animate=False)
    assert other.snapshot() == state
    assert [card["face"] for card in table.snapshot(seen_by=seat)["zones"]["hand 0"]] == [None] * 2
    history.undo()
    world.update(2)
    assert (list(seat), kept.tapped) == ([card, kept], False)
    return "ok"
