"""`enqueue`, `destroy` and `pin`."""

import pytest

from cardfx import FOREVER, MoveError, Table, Tween


@pytest.fixture
def table(world):
    table = Table(world, hands=2)
    table.hands[0].fill("Ah Kh Qh", face_up=True)
    table.hands[1].fill("2c", face_up=True)
    return table


def glow(**options):
    return Tween(glow=1, duration=1, ease="linear", **options)


def test_an_enqueued_step_waits_its_turn_and_keeps_the_tables_time(world, table):
    card, log = table.hands[0][0], []
    table.flip(card)
    step = glow(on_complete=lambda: log.append("step"))
    move = table.enqueue(step, card, on_complete=lambda: log.append("move"))
    assert table.backlog == pytest.approx(1.32)
    world.update(0.32 + 0.25)
    table.speed = 2
    world.update(0.125)
    move.pause()
    world.update(1)
    assert card.glow == pytest.approx(0.5)
    move.resume()
    world.update(0.25)
    assert (card.glow, log, table.busy) == (1, ["step", "move"], False)


@pytest.mark.parametrize(("how", "left"), [("finish", 1), ("cancel", 0.5)])
def test_an_enqueued_step_ends_as_its_move_does(world, table, how, left):
    card = table.hands[0][0]
    move = table.enqueue(glow().on(card))
    world.update(0.5)
    getattr(move, how)()
    assert (card.glow, world.busy) == (pytest.approx(left), False)


@pytest.mark.parametrize(
    "end", [lambda move: None, lambda move: move.cancel(), lambda move: move.finish()]
)
def test_a_function_runs_once_and_before_the_next_move(world, table, end):
    card, calls = table.hands[0][0], []
    table.flip(table.hands[1])
    move = table.enqueue(lambda: calls.append((card.flip, later.finish())))
    later = table.flip(card)
    end(move)
    world.update(5)
    assert calls == [(1, None)]


def test_a_step_whose_card_has_gone_holds_nothing_up(world, table):
    card = table.hands[0][0]
    table.flip(table.hands[1])
    move = table.enqueue(glow().on(card))
    card.destroy()
    world.update(5)
    assert (move.done, table.busy) == (True, False)


def test_destroyed_cards_leave_at_once_and_their_neighbours_close_up_after(world, table, at_rest):
    left, card, _ = table.hands[0]
    x, move = left.x, table.destroy(card)
    assert (card.zone, len(table.hands[0]), world.card_at(card.x, card.y)) == (None, 2, None)
    with pytest.raises(MoveError, match="on its way out"):
        table.flip(card)
    world.update(move.duration / 2)
    assert (card.dissolve, left.x) == pytest.approx((0.5, x))
    world.update(5)
    assert (card.alive, move.cancelled) == (False, False)
    at_rest(table)


@pytest.mark.parametrize("how", ["cancel", "finish"])
def test_a_destroy_that_is_cut_short_while_it_waits_still_destroys(
    world, table, settle, at_rest, how
):
    card = table.hands[0][0]
    table.move(card, table.hands[1])
    getattr(table.destroy(card, glow()), how)()
    settle()
    assert not card.alive
    at_rest(table)


@pytest.mark.parametrize(
    ("says", "call"),
    [
        ("never ends", lambda table, card: table.enqueue(glow(repeat=FOREVER), card)),
        ("never ends", lambda table, card: table.destroy(card, glow(repeat=FOREVER))),
        ("has no target", lambda table, card: table.enqueue(glow())),
        ("takes a step", lambda table, card: table.enqueue(5)),
        ("step must be", lambda table, card: table.destroy(card, print)),
        ("would make a loop", lambda table, card: table.pin(card, card)),
        ("parent is a card", lambda table, card: table.pin(card, table.deck)),
        ("takes a card or a widget", lambda table, card: table.pin("As", card)),
        (
            "unknown shown_on",
            lambda table, card: table.pin(card, table.hands[1][0], shown_on="top"),
        ),
    ],
)
def test_bad_input_changes_nothing(world, table, says, call):
    with pytest.raises(ValueError, match=says):
        call(table, table.hands[0][0])
    assert (len(table.hands[0]), world.playing) == (3, [])


def test_a_pinned_card_slides_into_place_with_no_jump(world, table, at_rest):
    table.hands[1].angle = 40
    world.update(1)
    child, parent = table.hands[0][0], table.hands[1][0]
    before = child.pose
    table.pin(child, parent, 10, 20, scale=0.5)
    assert (child.parent, child.zone) == (parent, None)
    for name in ("x", "y", "angle", "scale"):
        assert getattr(child.pose, name) == pytest.approx(getattr(before, name))
    world.update(0.3)
    assert (child.x, child.y, child.angle, child.scale) == (10, 20, 0, 0.5)
    at_rest(table)


@pytest.mark.parametrize("how", ["cancel", "finish"])
@pytest.mark.parametrize("after", [0, 0.4])
def test_a_pin_that_is_cut_short_still_pins(world, table, how, after):
    child, parent = table.hands[0][0], table.hands[1][0]
    table.flip(parent)
    move = table.pin(child, parent, 10, 20)
    world.update(after)
    getattr(move, how)()
    assert (child.parent, child.x, child.y) == (parent, 10, 20)


@pytest.mark.parametrize("after", [0, 0.4, 1])
def test_a_move_unpins_a_card_and_a_flip_does_not(world, table, settle, at_rest, after):
    child, parent = table.hands[0][0], table.hands[1][0]
    table.flip(parent)
    table.pin(child, parent, 10, 20)
    world.update(after)
    table.flip(child)
    assert child.parent is parent
    table.move(child, table.hands[0])
    settle()
    assert (child.parent, parent.children) == (None, ())
    at_rest(table)


def test_pinning_a_card_in_flight_takes_it_out_of_its_zone_and_its_move(
    world, table, settle, at_rest
):
    cards, parent = table.hands[0][:2], table.hands[0][2]
    table.move(cards, table.hands[1], face_up=False)
    world.update(0.1)
    child = parent.pin(cards[0], 3, 4)
    settle()
    assert (child.zone, child.x, child.y, child.flip, child.pose.lift) == (None, 3, 4, 0, 0)
    assert len(table.hands[1]) == 2
    at_rest(table)
