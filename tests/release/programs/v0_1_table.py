"""Written against 0.1: a table with no window, a layout of its own, and dragging."""

from cardfx import (
    DragBehavior,
    Grid,
    HoverBehavior,
    Move,
    MoveError,
    Playback,
    Slot,
    Table,
    TiltBehavior,
    World,
    standard_deck,
)


class Steps:
    def slots(self, cards):
        return [Slot(40 * i, -10 * i) for i in range(len(cards))]


class Golf(Table):
    def __init__(self, world):
        super().__init__(world, 2, Grid(2, 3), 0, 7)
        # A game's own attributes, under names that a later release might want.
        self.stake, self.notes, self.state = 30, "mine", "dealing"
        self.hands[0].wager, self.hands[0].selected, self.hands[0].purse = 5, [], 100


def main():
    world = World()
    table = Golf(world)
    landed = []
    table.on_land = landed.append
    table.deck.fill(standard_deck())
    deal = table.deal(6)
    table.draw_from_deck()
    old = table.hands[0][2]
    table.swap(old)
    assert isinstance(deal, Move)
    assert isinstance(deal, Playback)
    assert (len(deal.cards), len(table.deck), table.discard[-1]) == (12, 39, old)
    assert table.busy
    world.update(table.backlog + 0.01)
    assert (table.busy, old.zone, old.flip, len(landed)) == (False, table.discard, 1, 15)
    assert (table.stake, table.notes, table.state) == (30, "mine", "dealing")
    assert (table.hands[0].wager, list(table.hands[0].selected), table.hands[0].purse) == (
        5,
        [],
        100,
    )

    steps = table.add_zone("steps", Steps(), x=150, y=400)
    hand = table.hands[0]
    hand.behaviors = [TiltBehavior(), HoverBehavior(), DragBehavior()]
    pointer, card = world.pointer, hand[0]
    pointer.on_drop = lambda card, zone, drop: table.move(drop.cards, zone, drop.index, True)
    pointer.move(card.x, card.y)
    world.update(0.5)
    assert (pointer.hovered, card.tilt.mode) == (card, "hover")
    pointer.press()
    pointer.move(150, 400)
    world.update(0.5)
    pointer.release()
    table.move(hand[0], steps)
    world.update(2)
    assert [(each.x, each.y) for each in steps] == [(150, 400), (190, 390)]
    assert (steps[0], card.face_up, steps.slot(1)) == (card, True, Slot(190, 390))

    table.collect().finish()
    assert len(table.deck) == 52
    try:
        table.discard_held()
    except MoveError:
        return "ok"
