"""A stagger is a few clips, settled a frame at a time, and looks just as card by card would."""

import numpy as np
import pytest

from cardfx import Fan, Route, Table, Tween, World, standard_deck

TOSS = Route().rise(20, 0.1, grow=1.2).travel(0.2, arc=30, spin=360).land(0.1)
MOVES = {
    "move": lambda table: table.move(table.deck, table.discard, face_up=True, stagger=0.02),
    "route": lambda table: table.move(table.deck, table.hands[0], stagger=0.02, route=TOSS),
    "shoe": lambda table: table.deal(10, source=table.shoe, step=0.02, lead_in=0),
    "reveal": lambda table: table.reveal(table.deck, step=0.02),
    "shuffle": Table.shuffle,
}
MEDDLINGS = {
    "nothing": lambda table, move: None,
    "destroy": lambda table, move: move.cards[-2].destroy(),
    "zone": lambda table, move: [setattr(zone, "x", zone.x + 90) for zone in table.zones],
    "calm": lambda table, move: setattr(table.world, "reduced_motion", True),
    "side": lambda table, move: setattr(move.cards[-1], "face_up", not move.cards[-1].face_up),
    "tween": lambda table, move: move.cards.attach(Tween(x=9, delay=0.03, stagger=0.01)),
    "speed": lambda table, move: setattr(move, "speed", 2),
    "pause": lambda table, move: move.pause(),
}


def make_table(count=20):
    table = Table(World(), hands=2, layout=Fan(), seed=1, piles=True)
    table.deck.fill((standard_deck() * 9)[:count])
    return table


def poses(table):
    names = ("x", "y", "angle", "scale_x", "lift", "flip", "opacity")
    return [[card.z, *(getattr(card.pose, name) for name in names)] for card in table.world.cards]


@pytest.mark.parametrize("meddling", MEDDLINGS)
@pytest.mark.parametrize("name", MOVES)
def test_frames_of_any_length_and_clips_of_any_size_show_the_same(name, meddling, monkeypatch):
    def film(steps, *, listened):
        table, frames = make_table(), []
        if listened:  # which stops the clock for each card
            table.world.listen("launch", lambda event: None)
        move = MOVES[name](table)
        for frame in range(9):
            for _ in range(steps):
                table.world.update(0.113 / steps)
            if frame == 2:
                MEDDLINGS[meddling](table, move)
            frames += poses(table)
        return np.array(frames)

    in_batches = film(1, listened=False)
    monkeypatch.setattr("cardfx.table.moves.routes.route_run._CLIP_SIZE", 1)
    assert in_batches == pytest.approx(film(3, listened=True), abs=1e-6)


@pytest.mark.parametrize("name", MOVES)
def test_the_clips_and_playbacks_of_a_move_do_not_grow_with_its_cards(name):
    table = make_table(200)
    move = MOVES[name](table)
    table.world.update(move.duration - 0.01)
    assert len(move._impl.clips) <= 6
    assert len(table.world.playing) <= 2


def test_each_card_pulses_as_it_lands_and_none_while_it_is_paused_in_the_air():
    table = make_table(3)
    world, pulse = table.world, table.world.timing.effect.pulse_discard
    move = table.move(table.deck, table.discard, stagger=0.25)
    world.update(0.3 + pulse / 2)
    swell = [card.pose.scale / card.scale for card in move.cards]
    assert swell == pytest.approx([1.08, 1, 1])
    move.pause()
    world.update(0.25)
    assert [card.pose.scale for card in move.cards] == move.cards.scale.tolist()
    move.resume()
    world.update(0.25)
    assert move.cards[1].pose.scale / move.cards[1].scale == pytest.approx(1.08)


def test_events_at_one_instant_keep_their_order():
    table, heard = make_table(5), []
    cards = list(table.deck)
    for kind in ("launch", "land"):
        table.world.listen(kind, lambda event: heard.append((event.kind, cards.index(event.card))))
    table.move(cards, table.hands[0], stagger=0.1)
    table.world.update(0.41)
    assert heard[2:] == [("launch", 2), ("land", 0), ("launch", 3), ("launch", 4), ("land", 1)]
