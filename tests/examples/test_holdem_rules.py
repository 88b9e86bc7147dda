import random
from collections import Counter

import pytest
from pokerkit import Automation, Mode, NoLimitTexasHoldem

from cardfx import Face
from cardfx.examples.holdem_rules import Action, Deal, Game, Pot, RuleError, computer_action

CALL, FOLD = Action("call"), Action("fold")


def deal_of(*stacks):
    """The last seat has the button."""
    return Deal(stacks, len(stacks) - 1, (10, 20), random.Random(0))


def play_out(deal, choose):
    while True:
        while deal.player is not None:
            deal.play(choose(deal))
        deal.gather()
        if deal.decided:
            return deal.settle()
        deal.next_street()


def names(faces):
    return "".join(map(str, faces))


def random_action(deal, rng):
    allowed, roll = deal.raise_range, rng.random()
    if allowed and roll < 0.3:
        return Action("raise", rng.choice([*allowed, allowed[0], rng.randint(*allowed)]))
    return FOLD if deal.to_call and roll > 0.8 else CALL


def test_pokerkit_agrees_on_200_random_hands():
    automatic = (
        Automation.ANTE_POSTING,
        Automation.BLIND_OR_STRADDLE_POSTING,
        Automation.RUNOUT_COUNT_SELECTION,
        Automation.HOLE_CARDS_SHOWING_OR_MUCKING,
        Automation.HAND_KILLING,
        Automation.CHIPS_PUSHING,
        Automation.CHIPS_PULLING,
    )
    seen = Counter()
    for seed in range(200):
        rng = random.Random(seed)
        count = 2 + seed % 8
        stacks = [rng.randint(1, rng.choice([60, 400, 3000])) for _ in range(count)]
        deal = Deal(stacks, count - 1, (10, 20), rng)
        state = NoLimitTexasHoldem.create_state(
            automatic, True, 0, (10, 20), 20, stacks, count, mode=Mode.TOURNAMENT
        )
        for seat in range(count):
            state.deal_hole(names(deal.holes[seat]), seat)
        while True:
            while deal.player is not None:
                assert (deal.player, deal.to_call) == (
                    state.actor_index,
                    state.checking_or_calling_amount,
                ), seed
                assert (deal.stacks, deal.bets) == (state.stacks, state.bets), seed
                least = state.min_completion_betting_or_raising_to_amount
                most = state.max_completion_betting_or_raising_to_amount
                # House rules differ on one point: for us, an opening all-in that is less than
                # the big blind does not let those who have acted raise.
                if not (
                    deal.raise_range is None and 0 < state.completion_betting_or_raising_amount < 20
                ):
                    assert deal.raise_range == (least and (least, most)), seed
                action = random_action(deal, rng)
                deal.play(action)
                if action.kind == "raise":
                    state.complete_bet_or_raise_to(action.to)
                else:
                    state.fold() if action == FOLD else state.check_or_call()
            deal.gather()
            assert state.actor_index is None, seed
            if state.can_collect_bets():
                state.collect_bets()
            if deal.decided:
                break
            assert deal.pots == [(pot.amount, pot.player_indices) for pot in state.pots], seed
            state.burn_card("??")
            state.deal_board(names(deal.next_street()))
        payouts = deal.settle()
        assert not state.status
        # pokerkit joins pots that have the same winners before it shares out their odd chips.
        shares = Counter(payout.pot for payout in payouts)
        odd = sum(pot.amount % shares[number] for number, pot in enumerate(deal.pots))
        assert deal.stacks == pytest.approx(state.stacks, abs=odd if odd > 1 else 0), seed
        seen.update(
            side=len(deal.pots) > 2, split=len(payouts) > len(deal.pots), folded=len(deal.live) == 1
        )
    assert min(seen.values()) >= 3, seen


def test_heads_up_the_button_posts_the_small_blind_and_acts_first_only_before_the_flop():
    deal = deal_of(500, 0, 500)
    assert (deal.bets, deal.player) == ([20, 0, 10], 2)
    deal.play(CALL)
    assert (deal.player, deal.to_call) == (0, 0)
    deal.play(CALL)
    deal.gather()
    assert len(deal.next_street()) == 3
    assert deal.player == 0


def test_a_short_all_in_does_not_reopen_the_betting():
    deal = deal_of(130, 1000, 1000)
    deal.play(Action("raise", 100))
    assert deal.raise_range == (130, 130)
    deal.play(Action("raise", 130))
    assert deal.raise_range == (210, 1000)
    deal.play(CALL)
    assert (deal.player, deal.to_call, deal.raise_range) == (2, 30, None)


def test_side_pots_an_uncalled_bet_and_an_odd_chip():
    deal = deal_of(51, 200, 900)
    for action in (Action("raise", 900), CALL, CALL):
        deal.play(action)
    assert deal.gather() == (2, 700)
    assert deal.pots == [Pot(153, (0, 1, 2)), Pot(298, (1, 2))]
    deal.board = list(map(Face.parse, ["As", "Kd", "9c", "7h", "2s"]))
    for seat, hole in enumerate(["Ah Qc", "Ad Qd", "Kh 3c"]):
        deal.holes[seat] = list(map(Face.parse, hole.split()))
    assert deal.settle() == [(0, 0, 77), (0, 1, 76), (1, 1, 298)]
    assert deal.stacks == [77, 374, 700]


@pytest.mark.parametrize(
    "mistake",
    [
        lambda deal: deal.play(Action("raise", 39)),
        lambda deal: deal.play(Action("raise", 501)),
        lambda deal: deal.play(Action("raise", 60.5)),
        lambda deal: deal.play(Action("shove")),
        Deal.gather,
        Deal.next_street,
        Deal.settle,
    ],
)
def test_a_forbidden_play_changes_nothing(mistake):
    deal = deal_of(500, 500, 500)
    with pytest.raises(RuleError):
        mistake(deal)
    assert (deal.player, deal.bets, deal.board) == (2, [10, 20, 0], [])


@pytest.mark.parametrize("players", [2, 6, 9])
def test_computers_play_a_game_to_its_end(players):
    rng = random.Random(players)
    game, kinds, hands = Game(players, rng, stack=300), Counter(), 0

    def choose(deal):
        kinds[(action := computer_action(deal, rng)).kind] += 1
        return action

    while not game.over:
        deal = game.next_deal()
        assert deal.button == deal.order[-1]
        play_out(deal, choose)
        assert sum(game.stacks) == 300 * players
        assert (hands := hands + 1) < 1000
    assert min(kinds[kind] for kind in ("fold", "call", "raise")) > 0.05 * kinds.total()
    with pytest.raises(RuleError, match="over"):
        game.next_deal()


def test_a_computer_beats_a_player_who_always_calls():
    rng, won = random.Random(1), 0
    for number in range(150):
        deal = Deal([1000, 1000], number % 2, (10, 20), rng)
        play_out(deal, lambda deal: CALL if deal.player else computer_action(deal, rng))
        won += deal.stacks[0] - 1000
    assert won > 1000
