import decimal
import random
from decimal import Decimal

import numpy as np
import pytest

from cardfx import MoveError, Table, World
from cardfx.table.chips.amounts import DENOMINATIONS, break_down
from cardfx.table.chips.chips import chips_impl
from cardfx.table.chips.stacks import MAX_HEIGHT, MAX_STACKS
from cardfx.table.table import table_impl
from cardfx.world import world_impl

PAYMENT = 0.16 + 0.38 + 0.2


class Art:
    size, rise, turns = (48, 42), 5, 4

    def chip_face(self, value, turn):
        return f"chip {value} {turn}"

    def button_face(self):
        return "button"


def make_table(world, hands=3):
    table = Table(world, hands=hands)
    table_impl(table).chips.set_art(Art())
    for hand in table.hands:
        hand.chips.amount = 1000
    return table


@pytest.fixture
def table(world):
    return make_table(world)


def shown(chips):
    return chips_impl(chips).shown


def pieces(world):
    """The face, x, y and opacity of each card that cardfx has made for itself."""
    impl = world_impl(world)
    cards = impl.group(np.flatnonzero(impl.store.flags["id"][: impl.store.top]))
    return sorted((c.face.name.rsplit(" ", 1)[0], c.x, c.y, c.opacity) for c in cards)


def assert_tidy(table):
    """The picture is that of a new table that was simply given the amounts."""
    fresh = Table(World(), hands=len(table.hands))
    table_impl(fresh).chips.set_art(Art())
    state = table.snapshot()
    fresh.restore({"chips": state["chips"], "button": state["button"]}, animate=False)
    assert pieces(table.world) == pieces(fresh.world)
    assert all(pile.shown == pile.amount for pile in table_impl(table).chips.piles.values())


def test_amounts_change_at_the_call_and_the_picture_catches_up(world, table):
    seat, heard = table.hands[1], []
    world.listen("chips", heard.append)
    move = table.pay(seat.chips, seat.bet, 120)
    assert (seat.chips.amount, seat.bet.amount, move.duration) == (880, 120, pytest.approx(PAYMENT))
    world.update(0.3)
    assert (shown(seat.chips), shown(seat.bet), table.busy, heard) == (880, 0, False, [])
    world.update(1)
    assert (move.done, shown(seat.bet), len(world.cards)) == (True, 120, 0)
    assert [(e.zone, e.time, e.skipped) for e in heard] == [(seat, pytest.approx(0.54), False)]
    assert_tidy(table)


def test_a_payment_waits_only_for_payments_into_its_sources(world, table):
    a, b, c = table.hands
    bets = [table.pay(hand.chips, hand.bet, 100) for hand in table.hands]
    gather = table.pay([hand.bet for hand in table.hands], table.pot)
    wins = [table.pay(table.pot, hand.chips, 150) for hand in (a, b)]
    free = table.pay(c.chips, c.bet, 5)
    assert table.backlog == pytest.approx(3 * PAYMENT)
    world.update(PAYMENT + 0.01)
    assert all(move.done for move in (*bets, free))
    assert (gather.time, wins[0].time) == (pytest.approx(0.01), 0)
    world.update(PAYMENT)
    assert [move.time for move in wins] == pytest.approx([0.01, 0.01])


def test_a_blocking_payment_takes_its_turn_with_the_cards(world, table):
    deal = table.deal(1)
    table.pay(table.hands[0].chips, table.pot, 10, blocking=True)
    assert table.backlog == pytest.approx(deal.duration + PAYMENT)


def test_each_source_pays_the_amount_or_none_does(table):
    stacks = [hand.chips for hand in table.hands]
    table.pay(stacks, table.pot, 10)
    stacks[2].amount = 5
    with pytest.raises(MoveError, match="'hand 2 chips' holds 5, and cannot pay 10"):
        table.pay(stacks, table.pot, 10)
    assert [each.amount for each in (*stacks, table.pot)] == [990, 990, 5, 30]


@pytest.mark.parametrize(
    "amount",
    [
        -1,
        0.5,
        float("nan"),
        float("inf"),
        Decimal("NaN"),
        Decimal("-2"),
        "5",
        True,
        Decimal("1e9999"),
    ],
)
def test_a_bad_amount_is_refused(table, amount):
    before, chips = table.snapshot(), table.hands[0].chips
    with pytest.raises(ValueError, match="the amount to pay"):
        table.pay(chips, table.pot, amount)
    with pytest.raises(ValueError, match="the amount of 'hand 0 chips'"):
        chips.amount = amount
    with pytest.raises(ValueError, match="the amount of 'bank'"):
        table.add_chips("bank", 0, 0, amount)
    assert table.snapshot() == before


def test_other_mistakes_are_named(world, table):
    chips = table.hands[0].chips
    for call, words in [
        (lambda: table.pay(table.hands[0], 5), "to must be this table's chips"),
        (lambda: table.pay(Table(world).pot, chips), "each source must be"),
        (lambda: table.pay([chips, chips], table.pot), "same chips twice"),
        (lambda: table.pay(chips, chips), "same chips twice"),
        (lambda: table.add_chips("pot 3", 0, 0), "already has chips named"),
        (lambda: table.move_button(table.deck), "only a hand"),
        (lambda: table.deck.timer(1), "only a hand"),
        (lambda: table.hands[0].timer(-1), "cannot be negative"),
        (lambda: setattr(chips, "denominations", [0, 1]), "more than 0"),
        (lambda: table.pots[100], "a pot's index"),
    ]:
        with pytest.raises(ValueError, match=words):
            call()
    assert not hasattr(table.deck, "chips")


def test_decimals_are_exact_whatever_the_games_context(table):
    chips = table.hands[0].chips
    chips.amount = Decimal("123456.78")
    with decimal.localcontext(prec=3):
        table.pay(chips, table.pot, Decimal("0.03")).finish()
    assert (chips.amount, table.pot.amount) == (Decimal("123456.75"), Decimal("0.03"))
    chips.amount = 20.0
    assert type(chips.amount) is int


@pytest.mark.parametrize("amount", [1, 7, 120, 1500, 98_765, Decimal("12.37")])
@pytest.mark.parametrize("plenty", [0, 16])
def test_the_chips_add_up(amount, plenty):
    counts = break_down(amount, DENOMINATIONS, plenty)
    assert sum(value * count for value, count in counts.items()) == amount
    assert isinstance(amount, Decimal) or min(counts) >= 1


@pytest.mark.parametrize("amount", [Decimal("0.001"), 3, 999_999, 10**100])
def test_any_amount_draws_a_bounded_number_of_chips(world, amount):
    table = make_table(world, hands=0)
    bank = table.add_chips("bank", 100, 100, amount)
    assert 1 <= len(pieces(world)) <= MAX_STACKS * MAX_HEIGHT
    table.pay(bank, table.pot).finish()
    assert 1 <= len(pieces(world)) <= MAX_STACKS * MAX_HEIGHT


def test_a_table_with_no_view_makes_no_cards(world):
    table = Table(world)
    table.pay(table.add_chips("bank", 0, 0, 500), table.pot)
    table.move_button(table.hands[0])
    world.update(0.3)
    assert pieces(world) == []


def test_places_follow_the_canvas_unless_assigned(table):
    bank = table.add_chips("bank", -90, -60, 5, stick="top-right")
    table.pot.y, bet = 300, table.hands[0].bet
    before = bet.x
    table.canvas = 1600, 900
    assert (bank.x, bank.y, chips_impl(bank).x, chips_impl(bank).y) == (-90, -60, 1510, 840)
    assert (table.pot.y, bet.x != before) == (300, True)
    assert (table.pots[0], len(table.pots)) == (table.pot, 1)
    assert table.pots[2].name == "pot 2"
    assert len({pot.x for pot in table.pots}) == 3


def test_the_button_slides_from_seat_to_seat(world, table):
    spots = table_impl(table).chips.spots.buttons
    for hand in table.hands:
        table.move_button(hand)
    assert table.snapshot()["button"] == "hand 2"
    world.update(2 * 0.38)
    assert pieces(world)[0] == pytest.approx(("button", *spots[1][:2], 1))
    world.update(1)
    assert pieces(world)[0] == ("button", *spots[2][:2], 1)


def test_a_timer_is_never_busy_and_outlasts_finish_all(world, table):
    seat, results = table.hands[0], []

    async def turn():
        results.append(await seat.timer(15))

    timer = seat.timer(15)
    world.finish_all()
    assert (world.busy, table.busy, timer.done) == (False, False, False)
    world.start(turn())
    assert timer.cancelled
    world.update(15)
    world.start(turn())
    table.clear()
    assert (results, table_impl(table).chips.timers) == ([True, False], {})


def test_clear_empties_the_chips_in_mid_payment(world, table):
    table.pay(table.hands[0].chips, table.pot, 300)
    table.pay(table.pot, table.hands[1].chips)
    table.deal(1)
    table.move_button(table.hands[0], blocking=True)
    world.update(0.2)
    table.clear()
    assert not any(table.snapshot()["chips"].values())
    assert (pieces(world), world.busy) == ([], False)


@pytest.mark.parametrize("seed", range(4))
def test_chips_are_conserved_in_random_interrupted_play(world, table, settle, seed):
    chance, moves, total, states = random.Random(seed), [], 3000, [table.snapshot()]
    piles = [table.pot, table.pots[1], *(p for h in table.hands for p in (h.chips, h.bet))]
    for _ in range(120):
        source, other, target = chance.sample(piles, 3)
        match chance.randrange(12):
            case 0 if moves:
                chance.choice([(move := chance.choice(moves[-4:])).cancel, move.finish])()
            case 1:
                moves.append(table.pay([source, other], target, blocking=chance.random() < 0.5))
            case 2:
                total -= source.amount
                source.amount = chance.randrange(2000)
                total += source.amount
                states = [table.snapshot()]
            case 3:
                states.append(table.snapshot())
                moves.append(table.restore(chance.choice(states), interrupt=chance.random() < 0.5))
            case 4:
                moves.append(table.move_button(chance.choice([*table.hands, None])))
            case 5:
                world.reduced_motion, table.speed = chance.random() < 0.2, chance.choice([1, 3])
            case _:
                moves.append(table.pay(source, target, chance.randint(0, source.amount)))
        world.update(chance.choice([0, 0.05, 0.4]))
        assert sum(pile.amount for pile in piles) == total
        assert all(shown(pile) >= 0 for pile in piles)
    chance.choice([world.cancel_all, world.finish_all, settle])()
    settle()
    assert_tidy(table)


@pytest.mark.parametrize("canvas", [(1280, 720), (1280, 1280), (540, 960)])
@pytest.mark.parametrize("hands", [1, 2, 4, 6])
def test_a_hand_that_grows_in_its_panel_covers_no_chips(world, hands, canvas):
    table = Table(world, hands=hands)
    table.canvas = canvas
    piles = [(pile.x, pile.y) for hand in table.hands for pile in (hand.chips, hand.bet)]
    for hand in table.hands:
        hand.fill(["As"] * 9)
        box = hand.bounds
        assert not any(box.left < x < box.right and box.bottom < y < box.top for x, y in piles)


def test_with_a_board_the_players_chips_lie_near_two_cards(world):
    hand = Table(world, hands=6, board=5).hands[0]
    hand.fill("As Kd")
    assert 0 < hand.chips.x - hand.bounds.right < 100
    assert hand.bounds.bottom < hand.chips.y < hand.bounds.top + 120
