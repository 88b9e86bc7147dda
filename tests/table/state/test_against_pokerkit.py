"""pokerkit plays hands. One table follows by `pay`, and another by restoring what it sees."""

import random

import pytest

from cardfx import Table, World

pokerkit = pytest.importorskip("pokerkit")
SEATS = 6


def amounts(table, players):
    hands = table.hands[:players]
    pots = [pot.amount for pot in table.pots if pot.amount]
    return [hand.chips.amount for hand in hands], [hand.bet.amount for hand in hands], pots


def gather(table, bets, paid, live):
    """Pay the bets into the pots, a layer for each sum that a live player has put in."""
    floor = 0
    for index, level in enumerate(sorted({paid[seat] for seat in live})):
        last = level == max(paid[seat] for seat in live)
        for seat, bet in enumerate(bets):
            share = (paid[seat] if last else min(paid[seat], level)) - max(paid[seat] - bet, floor)
            if share > 0:
                table.pay(table.hands[seat].bet, table.pots[index], share)
        floor = level


def play_hand(table, client, chance):
    players = chance.randint(2, SEATS)
    stacks = [chance.choice([9, 30, 75, 200]) for _ in range(players)]
    automatic = ("CARD_BURNING", "HOLE_DEALING", "BOARD_DEALING", "RUNOUT_COUNT_SELECTION")
    automations = tuple(pokerkit.Automation[name] for name in automatic)
    game = pokerkit.NoLimitTexasHoldem.create_state(
        automations, True, 0, (1, 2), 2, stacks, players
    )
    chips = {f"hand {seat} chips": (stacks + [0] * SEATS)[seat] for seat in range(SEATS)}
    table.restore({"chips": chips}, interrupt=True)
    hands, paid, most_pots = table.hands, [0] * players, 0

    def follow():
        state = table.snapshot(seen_by=hands[0])
        client.restore({"chips": state["chips"]}, interrupt=chance.random() < 0.5)
        for each in (table, client):
            each.world.update(chance.choice([0, 0.3]))

    while not (game.can_kill_hand() or game.can_push_chips()):
        seat = game.actor_index
        if game.can_post_blind_or_straddle():
            blind = game.post_blind_or_straddle()
            table.pay(hands[blind.player_index].chips, hands[blind.player_index].bet, blind.amount)
        elif game.can_collect_bets():
            bets, live = game.collect_bets().bets, [k for k in range(players) if game.statuses[k]]
            paid = [before + bet for before, bet in zip(paid, bets, strict=True)]
            if len(live) > 1:
                gather(table, bets, paid, live)
                for hand in hands:
                    table.pay(hand.bet, hand.chips)  # what nobody called
            else:
                for hand, bet in zip(hands, bets, strict=False):
                    table.pay(hand.bet, table.pot, bet)
                table.pay(table.pots[1:], table.pot)
            follow()
            expected = list(game.stacks), list(game.bets), [pot.amount for pot in game.pots]
            assert amounts(table, players) == amounts(client, players) == expected
            most_pots = max(most_pots, len(expected[2]))
        elif game.can_show_or_muck_hole_cards(True):
            game.show_or_muck_hole_cards(True)
        elif chance.random() < 0.12 and game.checking_or_calling_amount:
            game.fold()
        elif chance.random() < 0.3 and game.can_complete_bet_or_raise_to():
            least = game.min_completion_betting_or_raising_to_amount
            to = chance.choice([least, game.max_completion_betting_or_raising_to_amount])
            game.complete_bet_or_raise_to(to)
            table.pay(hands[seat].chips, hands[seat].bet, to - hands[seat].bet.amount)
        else:
            table.pay(hands[seat].chips, hands[seat].bet, game.check_or_call().amount)
    while game.can_kill_hand():
        game.kill_hand()
    table.pay(table.pots[1:], table.pot)
    while game.can_push_chips():
        for hand, amount in zip(hands, game.push_chips().amounts, strict=False):
            if amount:
                table.pay(table.pot, hand.bet, amount)
    while game.can_pull_chips():
        seat = game.pull_chips().player_index
        table.pay(hands[seat].bet, hands[seat].chips)
    follow()
    assert amounts(table, players) == amounts(client, players) == (game.stacks, [0] * players, [])
    return most_pots


def test_200_random_hands_agree_on_every_stack_and_side_pot():
    random.seed(14)  # pokerkit shuffles with the module's own generator
    chance = random.Random(14)
    table, client = (Table(World(), hands=SEATS) for _ in range(2))
    most_pots = [play_hand(table, client, chance) for _ in range(200)]
    assert sum(count > 1 for count in most_pots) > 30
