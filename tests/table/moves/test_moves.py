import numpy as np
import pytest

from cardfx import Cascade, Fan, Grid, MoveError, Table, Timing, World, effects, standard_deck


def held(table):
    table.draw_from_deck().finish()
    return table


MOVES = {
    "flip": (0.32, lambda t: t.flip(t.hands[1][:2])),
    "draw_from_deck": (1.09, lambda t: t.draw_from_deck()),
    "hidden draw": (1.09, lambda t: t.draw_from_deck(face_up=False)),
    "draw_from_discard": (0.54, lambda t: t.draw_from_discard()),
    "deck_to_discard": (0.41, lambda t: t.deck_to_discard()),
    "swap": (0.52, lambda t: held(t).swap(t.hands[1][2])),
    "discard_held": (0.52, lambda t: held(t).discard_held()),
    "move": (0.3, lambda t: t.move(t.hands[1][0], t.hands[2], index=1)),
    "staggered move": (0.5, lambda t: t.move(t.deck[-3:], t.discard, face_up=True, stagger=0.1)),
    "deal": (0.3 + 2 * 0.08, lambda t: t.deal(1)),
    "reveal": (0.9, lambda t: t.reveal(t.hands[1][:3])),
    "shuffle": (1.09, lambda t: t.shuffle(t.deck)),
    "collect": (0.8, lambda t: t.collect()),
}


@pytest.mark.parametrize("calm", [False, True], ids=["", "reduced motion"])
@pytest.mark.parametrize("name", MOVES)
def test_each_move_takes_its_total_and_ends_at_rest(world, golf, at_rest, name, calm):
    world.reduced_motion = calm
    golf.hands[1].angle = 90
    world.update(1)
    total, make = MOVES[name]
    move = make(golf)
    assert move.duration == pytest.approx(total)
    world.update(total - 1e-6)
    assert not move.done
    world.update(1e-6)
    assert move.done
    at_rest(golf)


@pytest.mark.parametrize("how", ["cancel", "finish"])
@pytest.mark.parametrize("after", [0, 0.15, 0.29])
@pytest.mark.parametrize("name", MOVES)
def test_a_move_cut_short_snaps_to_slot_and_side(world, golf, at_rest, name, after, how):
    move = MOVES[name][1](golf)
    world.update(after)
    getattr(move, how)()
    at_rest(golf)
    assert not world.busy


@pytest.mark.parametrize(
    ("change", "name", "pause", "total"),
    [
        ({"draw": {"deck_move": 0.5}}, "draw_from_deck", "post_draw_settle", 1.34),
        ({"draw": {"discard_move": 1}}, "draw_from_discard", "post_draw_settle", 1.34),
        ({"swap": {"arc": 0.5}}, "swap", "post_action_pause", 0.7),
        ({"card": {"lift": 0.3}}, "discard_held", "post_action_pause", 0.72),
        ({"discard": {"turn": 0.6}}, "deck_to_discard", "post_action_pause", 0.77),
    ],
)
def test_one_key_of_timing_changes_the_move_and_the_server_s_pause(
    world, golf, change, name, pause, total
):
    world.timing = Timing(**change)
    assert MOVES[name][1](golf).duration == pytest.approx(total)
    assert world.timing.server_pauses()[pause] == pytest.approx(total)


def test_a_draw_waits_rises_travels_and_only_then_turns(world, golf):
    card, top = golf.deck[-1], golf.deck.slot(-1)
    golf.draw_from_deck()
    world.update(0.2)
    assert (card.x, card.y) == top[:2]
    assert golf.deck.pose.ring > 0
    world.update(0.12)
    assert (card.x, card.y) == pytest.approx((top.x, top.y + 15))
    world.update(0.25 + 0.08)
    assert (card.x, card.y, card.flip) == pytest.approx((*golf.hold.slot(0)[:2], 0))


def test_state_changes_at_the_call_and_the_picture_does_not(world, golf):
    old, drawn, hand = golf.hands[0][2], golf.deck[-1], golf.hands[0]
    before = [(card.pose, card.z) for card in (old, drawn)]
    golf.draw_from_deck(face="RJ")
    golf.swap(old, face="BJ")
    assert (golf.discard[-1], hand[2], len(golf.hold)) == (old, drawn, 0)
    assert (old.face, old.face_up, old.zone, drawn.face) == ("BJ", True, golf.discard, "RJ")
    assert [(card.pose, card.z) for card in (old, drawn)] == before
    assert world._impl.store.names.items[world._impl.store.flags["shown"][old._row]] != "BJ"


def test_what_lands_on_the_discard_pile_pulses_and_so_does_the_card_after_a_face_up_one(
    world, golf
):
    old = golf.hands[0][0]
    old.face_up = True
    new = held(golf).hold[0]
    golf.swap(old)
    world.update(0.52 + 0.375 / 2)
    assert old.pose.scale == pytest.approx(old.scale * 1.08)
    assert new.pose.brightness != 1
    assert not golf.busy


def test_stepped_by_the_millisecond_nothing_jumps_and_no_face_shows_early(world, golf, at_rest):
    golf.hands[1].layout, golf.hands[2].angle = Fan(), 135
    world.update(1)
    store, cards = world._impl.store, world.cards
    drawn, opened = golf.deck[-1], golf.hands[1][3]
    golf.draw_from_deck(face="RJ")
    golf.swap(opened, face="BJ")
    golf.draw_from_discard()
    golf.swap(golf.hands[2][0])
    golf.move(golf.hands[1][:2], golf.hands[0], index=0, stagger=0.05)
    golf.draw_from_deck(face_up=False)
    golf.discard_held()
    golf.flip(golf.hands[2])
    golf.deck_to_discard()
    golf.collect()
    golf.shuffle(golf.deck)
    names = ("x", "y", "scale_x", "scale_y", "flip", "angle")
    limits = np.array([8, 8, 0.01, 0.01, 0.02, 2])[:, None]

    def look():
        return np.array([store.posed(name)[cards._rows] for name in names]), store.flags["shown"][
            cards._rows
        ]

    last, seen_at = look(), {}
    start = world.time
    while world.busy:
        world.update(0.001)
        now = look()
        change = np.abs(now[0] - last[0])
        change[5] = np.abs((change[5] + 180) % 360 - 180)
        assert (change <= limits).all(), world.playing[0]
        assert (now[0][4][now[1] != last[1]] < 0.5).all()
        for card in (drawn, opened):
            if card.flip > 0.5:
                seen_at.setdefault(card, world.time - start)
        last = now
    assert 0.65 < seen_at[drawn] < 0.97
    assert 1.19 < seen_at[opened] < 1.51
    at_rest(golf)


def test_blocking_moves_wait_for_each_other_and_others_only_for_their_cards(world, golf):
    ends = {}

    def note(name):
        return {"on_complete": lambda: ends.setdefault(name, round(world.time - start, 6))}

    start, drawn = world.time, golf.deck[-1]
    golf.draw_from_deck(**note("draw"))
    golf.flip(golf.hands[1][0], **note("blocking"))
    golf.flip(golf.hands[2][0], blocking=False, **note("free"))
    golf.move(drawn, golf.hands[0], **note("same card"))
    golf.draw_from_discard(blocking=False, **note("same area"))
    assert golf.backlog == pytest.approx(1.93)
    world.update(1.4)
    assert golf.busy
    world.update(0.02)
    assert not golf.busy
    world.update(9)
    assert ends == {
        "free": 0.32,
        "draw": 1.09,
        "same card": 1.39,
        "blocking": 1.41,
        "same area": 1.93,
    }


def test_table_speed_catches_up_in_mid_move(world, golf):
    golf.draw_from_deck()
    last = golf.discard_held()
    world.update(0.61)
    golf.speed = 4
    assert golf.backlog == pytest.approx(1)
    world.update(0.249)
    assert not last.done
    world.update(0.001)
    assert last.done


def test_finishing_a_move_first_finishes_those_it_waits_for_and_no_others(world, golf):
    log = []
    golf.draw_from_deck(on_complete=lambda: log.append("draw"))
    aside = golf.move(golf.hands[1][0], golf.hands[2])
    swap = golf.swap(golf.hands[0][0], on_complete=lambda: log.append("swap"))
    later = golf.deck_to_discard()
    swap.finish()
    assert (log, aside.done, later.done) == (["draw", "swap"], False, False)


def test_a_cancelled_move_leaves_a_card_to_the_later_move_that_claims_it(
    world, golf, settle, at_rest
):
    draw, card = golf.draw_from_deck(), golf.hold[0]
    golf.discard_held()
    world.update(0.4)
    before = card.x, card.y
    draw.cancel()
    assert (card.x, card.y) == pytest.approx(before)
    settle()
    at_rest(golf)


def test_past_a_thousand_waiting_moves_the_oldest_is_finished(world, golf, at_rest):
    moves = [golf.flip(golf.hands[0][0]) for _ in range(1005)]
    assert [move.done for move in moves[:5]] == [True] * 4 + [False]
    moves[-1].finish()
    at_rest(golf)


@pytest.mark.parametrize("after", [0.1, 0.35, 0.5, 0.7])
def test_a_flight_follows_a_zone_that_moves(world, golf, settle, at_rest, after):
    golf.draw_from_deck()
    card = golf.hold[0]
    world.update(after)
    golf.hold.x += 200
    golf.hold.scale = 0.4
    for _ in range(round((1.09 - after) * 500)):
        x = card.x
        world.update(0.002)
        assert abs(card.x - x) < 12
    at_rest(golf)


def test_neighbours_make_room_and_close_the_gap(world):
    table = Table(world, hands=2)
    a, b = table.hands[0].fill("As Ks")
    (c, d), gap = table.hands[1].fill("2c 3c"), b.x - a.x
    table.move(c, table.hands[0], index=1)
    world.update(0.3)
    assert (list(table.hands[0]), b.x - a.x, d.x) == ([a, c, b], 2 * gap, table.hands[1].x)


def test_freed_cards_stay_where_they_are(world, golf, settle):
    card = golf.hands[0][0]
    place = card.x, card.y
    golf.move(card, None, face_up=True)
    settle()
    assert (card.zone, (card.x, card.y), card.flip, len(golf.hands[0])) == (None, place, 1, 5)


def test_flip_with_a_side_skips_the_cards_already_so(world, golf):
    golf.hands[0][1].face_up = True
    assert list(golf.flip(golf.hands[0][:3], True, faces="As Ks Qs").cards.face) == ["As", "Qs"]
    assert golf.flip(golf.hands[0][:3], True).duration == 0


def test_a_shuffle_is_seeded_and_cuts_the_pile_in_two(world, golf):
    before = list(golf.deck)
    golf.shuffle(golf.deck)
    assert list(golf.deck) != before
    assert set(golf.deck) == set(before)
    world.update(0.25)
    assert [card.x > golf.deck.x for card in before] == [False] * 16 + [True] * 17

    def shuffled(seed):
        table = Table(World(), seed=seed)
        table.deck.fill(standard_deck())
        table.shuffle()
        return table.deck.cards.face

    assert shuffled(1) == shuffled(1) != shuffled(2)


def test_collect_returns_cards_to_their_source_and_ends_their_loops(world, golf, settle):
    kitty, shelf = golf.add_zone("kitty"), golf.add_zone("shelf")
    kitty.fill("RJ BJ")
    shelf.fill("RJ")
    golf.deal(1, source=kitty, to=golf.hands[0])
    golf.hands[1].cards.attach(effects.flip_prompt())
    golf.collect()
    settle()
    assert (len(golf.deck), len(kitty), len(shelf), world.playing) == (52, 2, 1, [])
    assert not golf.deck.cards.face_up.any()


def test_on_land_reports_each_card_once_even_when_finished_from_within(world, golf):
    landed = []
    golf.on_land = lambda card: (landed.append(card), second.finish())
    first, second = golf.deal(1), golf.deck_to_discard()
    world.update(5)
    assert landed == [*first.cards, *second.cards]


def test_reduced_motion_fades_a_card_across(world, golf):
    world.reduced_motion = True
    card = golf.hands[1][0]
    start, places = (card.x, card.y), set()
    golf.move(card, golf.discard)
    for frame in range(1, 31):
        world.update(0.01)
        places.add((card.x, card.y))
        assert card.pose.opacity == pytest.approx(abs(frame - 15) / 15, abs=1e-6)
    assert places == {start, golf.discard.slot(-1)[:2]}


def test_destroying_a_card_takes_it_out_of_its_zone_and_its_moves(world, golf, settle, at_rest):
    draw, drawn = golf.draw_from_deck(), golf.hold[0]
    swap = golf.swap(golf.hands[0][0])
    world.update(0.4)
    drawn.destroy()
    assert (draw.cancelled, swap.done, len(golf.hands[0])) == (True, False, 5)
    settle()
    at_rest(golf)


def test_clear_and_fill_restore_a_game_in_mid_move(world, golf, at_rest):
    results = []

    async def turn():
        golf.hands[0].attach(effects.turn_pulse())
        golf.draw_from_deck()
        results.append(await golf.discard_held())

    world.start(turn())
    world.update(0.4)
    golf.clear()
    assert (results, len(world.cards), golf.busy, world.playing) == ([False], 0, False, [])
    golf.hands[0].fill(["As", None], face_up=[True, False])
    golf.hold.fill("Kd", face_up=True)
    at_rest(golf)


def test_a_column_is_laid_out_by_the_sides_that_it_is_seen_to_have(world, golf, settle, at_rest):
    column = golf.add_zone("column", Cascade(), x=200, y=500)
    _, top = column.fill("As Ks")
    y = top.y
    golf.draw_from_deck()
    golf.flip(column[0])
    world.update(1)
    assert top.y == y
    settle()
    assert top.y < y
    column[0].turn()
    settle()
    at_rest(golf)


def test_the_spring_home_from_a_drag_runs_while_the_world_is_paused(world, golf, at_rest):
    world.speed, hand = 0, golf.hands[0]
    hand._impl.target.grip([hand[0]])
    hand[0].x = 0
    hand._impl.target.ungrip([hand[0]])
    world.update(0.05)
    assert 0 < hand[0].x < hand.slot(0).x
    world.update(5)
    at_rest(golf)


class Short:
    def slots(self, cards):
        return [(0, 0)] * min(len(cards), 1)


IMPOSSIBLE = {
    "no card is held": lambda t: t.discard_held(),
    "draw_from_deck.. or": lambda t: t.swap(t.hands[0][0]),
    "the deal needs 36": lambda t: t.deal(12),
    "one card at a time": lambda t: t.move(t.deck[:2], t.hold),
    "the board has 0 slots": lambda t: t.move(t.deck[0], t.board),
    "index 9 is outside hand 1": lambda t: t.move(t.deck[0], t.hands[1], index=9),
    "from itself": lambda t: t.deal(1, to=t.deck),
}
MISTAKEN = {
    "1 faces for 3 cards": lambda t: t.deal(1, faces=["As"]),
    "2 faces for 1 cards": lambda t: t.flip(t.deck[0], faces="As Ks"),
    "same card is given twice": lambda t: t.flip([t.deck[0]] * 2),
    "expected a card": lambda t: t.flip("As"),
    "one of this table's zones": lambda t: t.move(t.deck[0], Table(World()).deck),
    "on_complete must be": lambda t: t.draw_from_deck(on_complete=1),
    "count must be at least 0|from 0 to": lambda t: t.deal(-1),
    "gave 1 slots for 2": lambda t: t.move(t.deck[:2], t.add_zone("odd", Short())),
    "gave 1 slots for 6": lambda t: t.deal(6, source=t.shoe, to=t.add_zone("odd", Short())),
    "slots.. gave 1": lambda t: setattr(t.hands[0], "layout", Short()),
    "a layout is": lambda t: setattr(t.hands[0], "layout", Grid),
    "scale must be more than 0": lambda t: setattr(t.deck, "scale", 0),
}


@pytest.mark.parametrize("says", IMPOSSIBLE | MISTAKEN)
def test_a_refused_call_says_why_and_changes_nothing(world, golf, at_rest, says):
    def state():
        cards = [(card, card.face, card.face_up, card.zone) for card in world.cards]
        return cards, [list(zone) for zone in golf.zones[:7]], golf.shoe.remaining

    before = state()
    with pytest.raises(MoveError if says in IMPOSSIBLE else ValueError, match=says):
        (IMPOSSIBLE | MISTAKEN)[says](golf)
    assert (state(), world.playing) == (before, [])
    at_rest(golf)


def test_draws_are_refused_from_an_empty_pile_or_with_a_card_held(world, golf):
    move = golf.draw_from_discard()
    with pytest.raises(MoveError, match="the discard pile is empty"):
        golf.draw_from_discard()
    with pytest.raises(MoveError, match="one card at a time"):
        golf.draw_from_deck()
    for call in (move.reverse, lambda: move.seek(0)):
        with pytest.raises(MoveError, match="a table move cannot be"):
            call()
