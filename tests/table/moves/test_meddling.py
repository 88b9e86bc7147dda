"""What a game does to cards, zones and the pointer while moves are under way."""

import pytest

from cardfx import DragBehavior, History, Route, Table, Tween, effects, standard_deck
from cardfx.table.moves.request import MoveRequest, in_place
from cardfx.table.moves.routes import builtin_routes


@pytest.fixture
def table(world):
    table = Table(world, hands=2, board=1, seed=1, piles=True)
    table.deck.fill(standard_deck()[:8])
    table.hands[0].fill("Ah Kh", face_up=True)
    return table


def test_the_pointer_passes_through_a_card_from_the_call_until_it_lands(world, table):
    under = world.spawn("2c", scale=20, z=-99)
    table.flip(table.hands[0][1])
    card = table.hands[0][0]
    move = table.move(card, table.hands[1], blocking=True)
    while not move.done:
        assert world.card_at(card.x, card.y) is not card
        world.update(0.01)
    assert world.card_at(card.x, card.y) is card
    assert world.card_at(5, 5) is under


def test_a_card_flying_past_a_still_pointer_is_never_hovered(world, table):
    hovers = []
    world.pointer.on_hover = hovers.append
    card, start, end = table.hands[0][0], table.hands[0].slot(0), table.hands[1].slot(0)
    world.pointer.move((start.x + end.x) / 2, (start.y + end.y) / 2)
    table.move(card, table.hands[1])
    for _ in range(40):
        world.update(0.01)
    assert hovers == []


def test_a_click_on_the_deck_in_mid_deal_finds_the_decks_true_top(world, table):
    table.deal(2, lead_in=1)
    assert world.card_at(table.deck.x, table.deck.y) is table.deck[-1]


@pytest.mark.parametrize("how", ["cancel", "finish"])
def test_cards_can_be_picked_once_their_moves_are_cut_short(world, table, how):
    card = table.hands[0][0]
    moves = [table.move(card, table.discard), table.move(card, table.hands[1])]
    world.update(0.1)
    for move in reversed(moves):
        getattr(move, how)()
    assert world.card_at(card.x, card.y) is card


def test_a_card_that_turns_in_place_or_springs_home_keeps_the_pointer(world, table):
    card, other = table.hands[0]
    table.flip(other)
    world.update(0.1)
    assert world.card_at(other.x, other.y) is other
    card.attach(DragBehavior())
    world.pointer.move(card.x, card.y)
    world.pointer.press()
    world.pointer.move(100, 650)
    world.pointer.release()
    world.update(0.01)
    assert world.card_at(card.x, card.y) is card


def test_a_card_hidden_by_a_held_offset_cannot_be_picked(world):
    world.spawn("As").attach(effects.offset(opacity=-1))
    world.update(1)
    assert world.card_at(0, 0) is None


@pytest.mark.parametrize("when", [0, 0.2, 0.4])
def test_a_side_and_face_assigned_during_a_move_are_the_ones_shown(
    world, table, settle, at_rest, when
):
    table.flip(table.hands[0])
    cards = table.deal(1, lead_in=0.3).cards
    world.update(when)
    cards.face_up, cards.face = True, "9c"
    settle()
    at_rest(table)
    assert cards.flip.tolist() == [1, 1, 1]


@pytest.mark.parametrize("source", ["deck", "shoe"])
def test_a_flip_cancelled_before_its_card_is_dealt_still_shows(table, settle, at_rest, source):
    table.flip(table.hands[0])
    cards = table.deal(1, source=getattr(table, source)).cards
    table.flip(cards).cancel()
    settle()
    at_rest(table)


def test_a_flip_cancelled_before_a_win_is_not_left_half_turned(world, table, settle, at_rest):
    flip = table.flip(table.hands[0])
    table.show_win(table.hands[0])
    world.update(0.1)
    flip.cancel()
    settle()
    at_rest(table)


def test_a_zone_moved_away_and_back_at_the_end_of_a_flight(world, table, settle, at_rest):
    table.move(table.deck[-1], table.hands[1])
    world.update(0.25)
    table.hands[1].x += 100
    table.hands[1].x -= 100
    settle()
    at_rest(table)


def test_cards_still_in_a_shoe_that_has_moved_leave_by_its_new_waypoint(world):
    table = Table(world)
    card = table.deal(1).cards[0]
    world.update(0.1)
    table.shoe.position = 181, 571
    world.update(0.6)
    assert (card.x, card.y) == pytest.approx((90, 470))


def test_a_card_that_needs_no_turning_still_gets_its_face(world, table):
    cards = table.hands[1].fill([None, None], face_up=[True, False])
    assert table.reveal(cards, faces="As Ks").cards == cards[1:]
    assert cards.face == ["As", "Ks"]


def test_clear_win_reaches_a_card_that_is_in_no_zone(world, table, settle):
    card = world.spawn("As")
    table.show_win(card)
    settle()
    assert card.pose.glow == 1
    table.clear_win()
    world.update(1)
    assert card.pose.glow == 0


def test_a_card_that_leaves_a_zone_leaves_its_loops_behind(world, table):
    gone, kept = table.hands[0]
    table.hands[0].attach(effects.offset(y=30))
    table.move(gone, table.hands[1])
    world.update(1)
    assert (gone.pose.y - gone.y, kept.pose.y - kept.y) == (0, 30)


@pytest.mark.parametrize(("effect", "duration"), [("shake", 0.3), ("turn_pulse", float("inf"))])
def test_shakes_play_in_full_on_an_empty_zone(world, table, effect, duration):
    playback = table.hands[1].attach(getattr(effects, effect)())
    world.update(0.07)
    assert (playback.duration, playback.done) == (duration, False)
    assert abs(table.hands[1].pose.x) > 1


def test_with_reduced_motion_a_collected_card_fades_out_where_it_lies(world, settle):
    table = Table(world)
    card = table.deal(1, face_up=False).cards[0]
    settle()
    world.reduced_motion, place = True, (card.x, card.y)
    table.collect()
    seen = []
    while card.alive:
        assert (card.x, card.y) == place
        seen.append(card.pose.opacity)
        world.update(0.02)
    assert seen == sorted(seen, reverse=True)
    assert (seen[0], seen[-1]) == (1, 0)


def test_two_tables_keep_their_own_stocks_and_piles(world, settle):
    first, second = Table(world, seed=1), Table(world, seed=2)
    second.move(first.deal(2).cards, second.hands[0])
    second.clear()
    assert (first.shoe.remaining, second.shoe.remaining) == (52, 52)
    first.deck.fill("As")
    second.move(first.deal(1).cards, second.hands[0])
    second.collect()
    assert (len(first.deck), second.deck.visible) == (1, False)


def test_a_big_move_builds_each_phase_only_when_it_is_due(world):
    table = Table(world)
    table.deck.fill(standard_deck())
    move = table.shuffle()
    assert [clip.count for clip in move._impl.clips] == [52]
    move.finish()
    assert table.deck.cards.x.tolist() == [table.deck.slot(i).x for i in range(52)]


def test_a_games_tween_keeps_a_property_that_the_move_has_done_with(world, table):
    card = table.deck[-1]
    move = table.draw_from_deck()
    world.update(0.6)
    card.attach(Tween(x=5, duration=0.1))
    move.finish()
    world.update(0.1)
    assert (card.x, card.flip) == (5, 1)


@pytest.mark.parametrize("when", [0, 0.1])
def test_a_collect_cancelled_while_it_waits_still_ends_the_win(world, table, when):
    table.flip(table.hands[0])
    table.show_win(table.hands[0][0])
    world.update(0.32 + when - 0.05)
    table.collect().cancel()
    world.update(5)
    assert {(card.pose.glow, card.pose.brightness) for card in table.deck} == {(0, 1)}


@pytest.mark.parametrize(
    "meddle", [lambda world: world.cards.detach(Tween), lambda world: world.playing[0].reverse()]
)
def test_cards_that_follow_their_zone_arrive_whatever_is_done(
    world, table, settle, at_rest, meddle
):
    table.hands[0].x = 200
    world.update(0.1)
    meddle(world)
    settle()
    at_rest(table)


@pytest.mark.parametrize(
    "take",
    [
        lambda table, card: table.move(card, table.hands[1]),
        lambda table, card: setattr(card, "visible", False),
    ],
)
def test_a_card_taken_between_press_and_release_is_not_clicked(world, table, take):
    card, clicks = table.hands[0][0], []
    world.pointer.on_click = clicks.append
    world.pointer.move(card.x, card.y)
    world.pointer.press()
    take(table, card)
    world.pointer.release()
    assert clicks == []


def test_cards_leave_the_shoe_when_their_deal_is_cancelled_before_a_flip(table, settle, at_rest):
    for deal in (table.deal(1, source=table.shoe), loose := table.shoe.deal([(200, 300)])):
        table.flip(deal.cards)
        deal.cancel()
    settle()
    at_rest(table)
    assert table.world.card_at(200, 300) is loose.cards[0]


def test_a_card_whose_flight_is_cancelled_comes_down_in_its_next_move(
    world, table, settle, at_rest
):
    draw = table.draw_from_deck()
    table.move(draw.cards, table.hands[0])
    world.update(0.3)
    draw.cancel()
    settle()
    at_rest(table)


def test_a_card_cut_off_before_it_sets_off_takes_its_depth(world, table, settle, at_rest):
    move = table.move(table.deck[-2:], table.hands[0], 0, stagger=1)
    parts = [in_place(card, card.face_up, builtin_routes.move) for card in move.cards]
    table._impl.submit(MoveRequest("settle", parts), False, None)  # it leaves the order alone
    move.cancel()
    settle()
    at_rest(table)


@pytest.mark.parametrize("how", ["flip", "move", "restore"])
def test_a_move_overrules_a_turn_begun_at_the_same_instant(world, settle, how):
    table = Table(world, hands=2)
    (card,), state = table.hands[0].fill("As"), table.snapshot()
    card.turn()
    {
        "flip": lambda: table.flip(card),
        "move": lambda: table.move(card, table.hands[1], face_up=False),
        "restore": lambda: table.restore(state),
    }[how]()
    settle()
    assert (card.face_up, card.flip) == (False, 0)


def test_a_card_that_is_pinned_as_it_dissolves_still_goes(world, settle):
    table = Table(world)
    card, parent = table.hands[0].fill("As Kd")
    table.destroy(card)
    world.update(0.1)
    parent.pin(card)
    settle()
    assert (card.alive, parent.children) == (False, ())


@pytest.mark.parametrize("by_move", [False, True])
def test_a_card_leaves_its_parents_layer_for_its_next_zones(world, settle, by_move):
    table = Table(world, hands=2)
    (card,), (parent,) = table.hands[0].fill("As"), table.hands[1].fill("Kd")
    table.hands[1].layer = "screen"
    table.pin(card, parent) if by_move else parent.pin(card)
    settle()
    assert card.layer == "screen"
    table.move(card, table.hands[0])
    settle()
    assert card.layer == "table"


def test_a_zone_changes_layer_while_one_of_its_cards_is_being_pinned(world, settle):
    table = Table(world)
    child, *others = table.hands[0].fill("As Kd Qh")
    table.pin(child, others[-1])
    world.update(0.05)
    table.hands[0].layer = "hud"
    settle()
    assert [card.layer for card in (child, *others)] == ["hud"] * 3


def test_a_card_that_never_takes_off_keeps_its_zones_layer(world, settle):
    table = Table(world)
    table.deck.layer = "screen"
    (card,) = table.deck.fill("As")
    table.move(card, table.hands[0], route=Route().turn(1).travel(1))
    world.update(0.5)
    table.move(card, table.deck)
    world.cancel_all()
    assert (card.zone, card.layer) == (table.deck, "screen")


def test_an_undo_overrules_a_turn_of_a_card_that_has_a_move_to_come(world, table, settle):
    history, card = History(table), table.deck[-1]
    table.move(card, table.hands[1], duration=2)
    card.turn()
    history.undo()
    settle()
    assert (card.face_up, card.flip) == (False, 0)


@pytest.mark.parametrize("how", ["flip", "turn", "assign"])
def test_a_staggered_turn_leaves_a_card_whose_side_was_chosen_since(world, table, settle, how):
    card = table.deck[-1]
    turn = table.deck.cards.turn(stagger=0.2)
    world.update(0.1)
    {
        "flip": lambda: table.flip(card),
        "turn": card.turn,
        "assign": lambda: setattr(card, "face_up", False),
    }[how]()
    settle()
    assert table.deck.cards.flip.tolist() == [1] * 7 + [0]
    assert (turn.done, turn.cancelled) == (True, False)


def test_a_staggered_turn_cancelled_during_a_flip_leaves_the_true_side(world, table, settle):
    card = table.deck[-1]
    table.flip(card)
    world.update(0.1)
    table.deck.cards.turn(stagger=0.2).cancel()
    settle()
    assert (card.face_up, card.flip) == (False, 0)


@pytest.mark.parametrize("off", [-1e-12, 0, 1e-12])
def test_a_card_that_starts_edge_on_raises_no_flip_however_it_was_rounded(
    world, table, settle, off
):
    card, flips = table.deck[-1], []
    world.listen("flip", flips.append)
    card.flip = 0.5 + off
    table.flip(card, True)
    settle()
    assert (card.flip, flips) == (1, [])


def test_a_card_taken_off_one_that_is_leaving_the_shoe_lands_square(world, settle):
    table = Table(world, hands=1)
    table.deal(1)
    parent, card = table.hands[0][0], world.spawn("As")
    parent.pin(card)
    assert parent.skew_y != 0
    table.move(card, table.deck)
    settle()
    assert card.skew_y == pytest.approx(0)
