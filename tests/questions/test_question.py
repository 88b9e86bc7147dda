"""Questions as a game sees them, with no player and no window."""

import itertools
import math
from decimal import Decimal

import attrs
import pytest

from cardfx import Amount, Answer, History, Pick, Play, Press, Select, Table, World
from cardfx.world import world_impl


def test_answers_lists_each_legal_answer_once(game):
    (ace, two, three, *_), (king, queen) = game.cards, game.field
    question = game.ask(
        Pick([king, game.deck, king]),
        Play([ace, two, three], to=lambda card: {ace: [game.discard, queen], two: []}.get(card)),
        Select([three, two, ace], 2, valid=lambda cards: ace in cards),
        "Pass",
        Press("Skip", name="Pass"),
        None,
        Amount("Bet", 10, 95, 10),
    )
    assert list(question.answers()) == [
        Answer("pick", king),
        Answer("pick", target=game.deck),
        Answer("play", ace, [ace], game.discard),
        Answer("play", ace, [ace], queen),
        Answer("play", three, [three]),
        Answer("select", cards=[three, ace]),
        Answer("select", cards=[two, ace]),
        Answer("Pass"),
        Answer("Bet", amount=10),
        Answer("Bet", amount=95),
    ]


def test_no_combination_is_tried_until_it_is_asked_for(game):
    tried = []
    cards = game.world.spawn_many(["As"] * 104)
    question = game.ask(Select(cards, (10, 50), valid=lambda cards: not tried.append(cards)))
    game.wait(0.5)
    assert tried == []
    assert len(list(itertools.islice(question.answers(), 3))) == len(tried) == 3


def test_an_answer_is_given_once_and_with_all_its_parts(game):
    cards = game.cards
    question = game.ask(Play(cards[2], game.field, carries=lambda card: cards[3:]))
    question.answer(Answer("play", cards[2], target=game.field))
    assert game.answers == [Answer("play", cards[2], cards[2:], game.field)]
    assert (question.done, question.cancelled, list(question.answers())) == (True, False, [])
    with pytest.raises(ValueError, match="too late"):
        question.answer(game.answers[0])
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        game.answers[0].card = None


def test_an_illegal_answer_is_refused_and_the_question_stays_open(game):
    (ace, two, three, four, _), king = game.cards, game.field[0]
    question = game.ask(
        Pick([king, game.deck]),
        Play(ace, game.discard),
        Select([two, three, four], 2, valid=lambda cards: four not in cards),
        Amount("Bet", 10, 95, 10),
        "Pass",
    )
    illegal = [Answer("timeout"), Answer("fold"), Answer("Pass", ace), Answer("pick"), "Pass"]
    illegal += [Answer("pick", ace), Answer("pick", target=king), Answer("pick", game.deck)]
    illegal += [Answer("play", ace), Answer("play", two, target=game.discard)]
    illegal += [Answer("play", ace, [ace, two], game.discard), Answer("pick", [])]
    chosen = [[two], [two, two], [two, four], [two, ace], [two, three, four], [two, []]]
    illegal += [Answer("select", cards=cards) for cards in chosen]
    amounts = [None, 0, 15, 100, 20.0, True, Decimal("NaN"), Decimal("20.5"), "20"]
    illegal += [Answer("Bet", amount=amount) for amount in amounts]
    for answer in illegal:
        with pytest.raises(ValueError, match=r"not legal|an answer is"):
            question.answer(answer)
    question.answer(Answer("select", cards=[three, two]))
    assert game.answers == [Answer("select", cards=[two, three])]


@pytest.mark.parametrize("amount", ["0.10", "0.35", "0.99"])
def test_amounts_stay_exact_and_the_most_is_legal_between_steps(game, amount):
    bet = Amount("Bet", Decimal("0.10"), Decimal("0.99"), Decimal("0.25"))
    game.ask(bet).answer(Answer("Bet", amount=Decimal(amount)))
    assert repr(game.answers[0]) == f"Answer('Bet', amount=Decimal('{amount}'))"


def test_a_script_gets_the_answer_at_the_call(game):
    async def turn():
        answer = await game.ask(Play(game.hand, to=game.discard))
        game.table.move(answer.card, answer.target)

    game.world.start(turn())
    question = game.asker.question.handle()
    question.answer(next(question.answers()))
    assert (list(game.discard), game.asker.question) == (game.cards[:1], None)


BAD = {
    "nothing to offer": lambda g: g.ask(Pick([]), Play(g.cards, to=[]), Select(g.cards, 6)),
    "spread a list": lambda g: g.ask(["Yes", "No"]),
    "Pick takes cards, zones and sprites": lambda g: Pick("As"),
    "take cards, and was given <Zone": lambda g: Play([g.deck]),
    "a zone, a card or a sprite, not 'discard'": lambda g: g.ask(Play(g.cards, to="discard")),
    "another world": lambda g: g.ask(Pick(World().spawn("As"))),
    "not on a table": lambda g: g.ask(Pick(Table(World()).deck)),
    "most must be at least 3": lambda g: Select(g.cards, (3, 2)),
    "count must be a whole": lambda g: Select(g.cards, 1.5),
    "less than its low": lambda g: Amount("Bet", 5, 4),
    "step must be more": lambda g: Amount("Bet", 0, 4, 0),
    r"Decimal\('0.5'\)": lambda g: Amount("Bet", 0.5, 4),
    "name is text": lambda g: Amount(str, 0, 4),
    "unknown key": lambda g: Press("Fold", key="eff"),
    "time runs out": lambda g: g.ask("timeout"),
    "label is text": lambda g: g.ask(" "),
    "timeout cannot be negative": lambda g: g.ask("OK", timeout=-1),
    "timeout must be a finite": lambda g: g.ask("OK", timeout=math.inf),
    "why must be a function": lambda g: g.ask("OK", why="no"),
    "clicking .* both 'select' and 'pick'": lambda g: g.ask(Pick(g.cards), Select(g.cards, 2)),
    "playing .* both 'play' and 'burn'": lambda g: g.ask(Play(g.hand), Play(g.hand, name="burn")),
    "pressing 'f' would": lambda g: g.ask(Press("Fold", "f"), Press("Fight", "F")),
}


@pytest.mark.parametrize("message", BAD)
def test_bad_input_is_refused_at_the_call_and_the_open_question_stays(game, message):
    question = game.ask("Pass")
    with pytest.raises(ValueError, match=message):
        BAD[message](game)
    assert not question.done


@pytest.mark.parametrize(("speed", "fps"), [(0, 20), (1, 7), (4, 144)])
def test_a_timeout_is_in_real_seconds_at_any_frame_rate(game, speed, fps):
    game.world.speed = speed
    clock, times = world_impl(game.world).clock, []

    async def turn():
        await game.ask("Pass", timeout=1.5)
        times.append(clock.unscaled.now)

    game.world.start(turn())
    game.wait(1, fps)
    assert game.asker.question.handle().time_left == pytest.approx(0.5)
    assert not game.world.busy
    game.world.finish_all()
    game.wait(1, fps)
    assert (game.answers, times) == ([Answer("timeout")], [pytest.approx(0.1 + 1.5)])


def test_a_pause_menu_stops_the_time_and_an_answer_ends_it(game):
    clock, question = world_impl(game.world).clock, game.ask("Pass", timeout=1)
    clock.paused = True
    game.wait(3)
    clock.paused = False
    game.wait(0.5)
    assert question.time_left == pytest.approx(0.5)
    question.answer(Answer("Pass"))
    game.wait(1)
    assert game.answers == [Answer("Pass")]


def undo(game):
    history = History(game.table)
    game.table.move(game.deck[-1], game.discard)
    history.undo()


CANCELLATIONS = {
    "cancel": lambda game: game.asker.question.handle().cancel(),
    "another": lambda game: game.ask("Other"),
    "undo": undo,
    "cleared": lambda game: game.table.clear(),
    "moved": lambda game: game.table.move(game.cards, game.discard),
    "destroyed in turn": lambda game: game.table.destroy(game.cards),
}


@pytest.mark.parametrize("way", CANCELLATIONS)
def test_a_cancelled_question_gives_none_and_never_inside_another_call(game, way):
    given = []

    async def turn():
        given.append(await game.ask(Pick(game.cards), timeout=0.5))

    game.world.start(turn())
    question = game.asker.question.handle()
    CANCELLATIONS[way](game)
    assert question.cancelled
    assert given == [None] * (way == "cancel")
    game.wait(1)
    assert (given, game.answers) == ([None], [])


@pytest.mark.parametrize("awaits", [True, False])
def test_it_is_cancelled_with_its_script(game, awaits):
    async def turn():
        question = game.ask("Pass")
        await (question if awaits else game.world.sleep(9))

    game.world.start(turn()).cancel()
    assert game.asker.question is None


def test_it_is_cancelled_with_the_only_script_that_awaits_it(game):
    async def wait_for(question):
        await question

    question = game.ask("Pass")
    game.world.start(wait_for(question)).cancel()
    assert question.cancelled


def test_it_outlasts_a_lost_race_and_a_script_that_returns(game):
    async def turn():
        question = game.ask("Pass")
        await game.world.race(question, game.world.sleep(0.1))
        return question

    script = game.world.start(turn())
    game.wait(0.5)
    assert script.done
    assert game.asker.question is not None


def test_cards_and_targets_drop_out_as_they_go(game):
    (ace, two, three, four, five), (king, queen) = game.cards, game.field
    targets = {ace: [king, queen], two: [queen], three: game.discard}
    question = game.ask(Play(targets, to=targets.get), Select([four, five], 2))
    lazily = question.answers()
    assert next(lazily).target is king
    queen.destroy()
    game.table.move([three, five], game.field)
    assert list(lazily) == []
    assert list(question.answers()) == [Answer("play", ace, [ace], king)]
    game.table.move(three, game.hand)
    game.table.move(king, game.discard)
    assert question.cancelled


def test_it_goes_on_through_a_restore_less_what_that_takes(game):
    before = game.table.snapshot()
    game.table.move(game.cards[0], game.discard)
    game.table.move(game.deck[-1], game.hand)
    after = game.table.snapshot()
    game.table.restore(before, animate=False)
    question = game.ask(Pick(game.cards))
    game.table.restore(after)
    game.wait(1)
    assert [answer.card for answer in question.answers()] == game.cards[1:]


def test_hint_gives_and_lights_the_suggestion(game):
    ace = game.cards[0]
    assert game.ask(Pick(ace)).hint() is None
    question = game.ask(Pick(game.cards), highlight=False, suggest=lambda q: next(q.answers()))
    assert question.hint() == Answer("pick", ace)
    game.wait(0.2)
    assert [card.pose.glow > 0.5 for card in game.cards] == [True, False, False, False, False]
    assert not question.done
    with pytest.raises(ValueError, match="not legal"):
        game.ask(Pick(ace), suggest=lambda _: Answer("Pass")).hint()


def looks(cards):
    return "".join(
        "G" if card.pose.glow > 0.5 else "d" if card.pose.brightness < 0.7 else "-"
        for card in cards
    )


def test_offered_cards_glow_and_the_rest_of_their_zones_dim(game):
    question = game.ask(Play(game.cards[:2], to=game.cards[4]), Pick(game.deck))
    game.wait(0.5)
    assert [looks(zone) for zone in (game.hand, game.deck, game.field)] == ["GGdd-", "--G", "--"]
    game.table.move(game.cards[0], game.field)
    game.cards[2].destroy()
    fresh = game.world.spawn("9c")
    game.wait(0.5)
    assert [looks(zone) for zone in (game.hand, game.field, [fresh])] == ["Gd-", "---", "-"]
    question.cancel()
    game.wait(0.5)
    assert {(card.pose.glow, card.pose.brightness) for card in game.world.cards} == {(0, 1)}
    game.ask(Pick(game.cards[1]), highlight=False)
    game.wait(0.5)
    assert looks(game.hand) == "---"


def test_autoplay_follows_suggest_after_a_beat(game):
    game.asker.autoplay.on = True
    game.ask(Pick(game.cards), "Pass", suggest=lambda _: Answer("pick", game.cards[3]))
    game.wait(0.2)
    assert game.answers == []
    game.wait(0.5)
    assert game.answers == [Answer("pick", game.cards[3])]


def test_autoplay_reaches_every_kind_of_answer_at_random(game):
    async def play():
        while True:
            cards = game.cards
            await game.ask(
                Pick(game.deck), Play(cards), Select(cards, 2), Amount("Bet", 5, 52, 5), "Pass"
            )

    game.asker.autoplay.on = True
    game.world.start(play())
    game.wait(40, fps=2)
    assert {answer.name for answer in game.answers} == {"pick", "play", "select", "Bet", "Pass"}
    assert {answer.amount for answer in game.answers} <= {None, 52, *range(5, 52, 5)}


def test_autoplay_finds_the_one_valid_selection_in_thousands(game):
    cards = list(game.world.spawn_many(["As"] * 20))
    game.asker.autoplay.on = True
    game.ask(Select(cards, 4, valid=lambda chosen: chosen == cards[-4:]))
    game.wait(3)
    assert game.answers == [Answer("select", cards=cards[-4:])]
