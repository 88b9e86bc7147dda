"""Answering by mouse, touch, keys and controller, with no window."""

import arcade
import pytest

from cardfx import (
    AimBehavior,
    Answer,
    DragBehavior,
    History,
    HoverBehavior,
    PeekBehavior,
    Pick,
    Play,
    Select,
)
from cardfx.table.zone import zone_impl

FELT = (150, 400)


def is_home(card):
    return (card.x, card.y) == pytest.approx(card.zone.slot(card.zone.index(card))[:2], abs=0.5)


def test_a_click_picks_a_card_or_a_zone_empty_or_not(game):
    for thing in (game.cards[1], game.deck, game.discard):
        game.ask(Pick([game.cards[1], game.deck, game.discard]))
        game.click(thing)
    picked = [answer.card or answer.target for answer in game.answers]
    assert picked == [game.cards[1], game.deck, game.discard]


def test_an_empty_zone_is_lit_for_as_long_as_it_is_offered(game):
    target = zone_impl(game.discard).target
    question = game.ask(Pick(game.discard), Play(game.cards, game.field))
    game.drag(game.cards[0], FELT)
    assert target.drop_light == 0.5
    question.cancel()
    assert target.drop_light == 0


def test_a_click_on_an_attachment_picks_its_card(game):
    king = game.field[0]
    king.pin(game.world.spawn("2d"), 0, 0)
    game.ask(Pick(king))
    game.click(king)
    assert game.answers == [Answer("pick", king)]


def test_a_run_is_dragged_only_to_its_targets_whatever_zones_accept(game):
    game.field.accepts, run = False, game.cards[3:]
    game.ask(Play(run[0], game.field, carries=lambda card: run))
    game.drag(run[0], game.discard)
    assert (game.answers, game.refused, all(map(is_home, run))) == ([], run[:1], True)
    game.drag(run[0], game.field)
    assert game.answers == [Answer("play", run[0], run, game.field)]


@pytest.mark.parametrize("gesture", ["drag", "two clicks", "double click"])
@pytest.mark.parametrize("kind", ["zone", "card", "sprite", "anywhere", "own zone", "unseen"])
def test_each_kind_of_target_by_each_gesture(game, gesture, kind):
    ace, sprite = game.cards[0], arcade.SpriteSolidColor(80, 80, *FELT)
    game.deck.visible = False
    target, place = {
        "zone": (game.discard, game.discard),
        "card": (game.field[1], game.field[1]),
        "sprite": (sprite, FELT),
        "anywhere": (None, FELT),
        "own zone": (game.hand, game.cards[3]),
        "unseen": (game.deck, FELT),
    }[kind]
    game.ask(Play(game.cards, target))
    if gesture == "drag":
        game.drag(ace, place)
    else:
        game.click(ace, 0.5 * (gesture == "two clicks"))
        assert game.answers == []
        game.click(place if gesture == "two clicks" else ace)
    assert game.answers == [Answer("play", ace, [ace], target)]


def test_a_slow_second_click_plays_a_card_that_needs_no_target_and_puts_back_any_other(game):
    ace, two = game.cards[:2]
    game.ask(Play(ace), Play(two, game.discard))
    for card in (two, two, ace, ace):
        game.click(card)
    assert game.answers == [Answer("play", ace, [ace])]
    assert is_home(two)


def test_a_card_that_is_let_go_in_its_own_zone_is_not_played(game):
    game.ask(Play(game.cards))
    game.drag(game.cards[0], game.cards[2])
    assert (game.answers, is_home(game.cards[0])) == ([], True)


def test_a_tap_on_another_card_picks_that_up_instead(game):
    game.ask(Play(game.cards, game.discard))
    for thing in (game.cards[0], game.cards[3], game.discard):
        game.click(thing)
    assert [answer.card for answer in game.answers] == [game.cards[3]]


def test_on_a_shared_card_a_click_picks_or_selects_and_a_drag_plays(game):
    ace, two = game.cards[:2]
    options = Pick(ace), Select(two, 1), Play([ace, two], game.discard)
    game.ask(*options)
    game.click(two)
    assert (game.selection, game.pointer.dragged) == ([two], None)
    game.click(ace)
    for card in (ace, two):
        game.ask(*options)
        game.drag(card, game.discard)
    assert [(each.name, each.card) for each in game.answers] == [
        ("pick", ace),
        ("play", ace),
        ("play", two),
    ]


def test_two_plays_share_a_card_by_their_targets(game):
    ace, king = game.cards[0], game.field[0]
    for place in (king, game.discard):
        game.ask(Play(ace, king, name="attack"), Play(ace, game.discard, name="discard"))
        game.drag(ace, place)
    assert [answer.name for answer in game.answers] == ["attack", "discard"]


@pytest.mark.parametrize(
    "keys", ["enter up enter", "space up space", "pad_a pad_up pad_a", "pad_x pad_up pad_x"]
)
@pytest.mark.parametrize("aims", [False, True])
def test_keys_and_controllers_carry_and_aim(game, keys, aims):
    card = game.world.focus = game.cards[2]
    target = game.field[0] if aims else game.field
    game.ask(Play(game.cards, target))
    game.keys(keys)
    assert game.answers == [Answer("play", card, [card], target)]


def test_a_hand_still_reorders_and_its_own_behaviours_come_back(game):
    ace, two, three, four, five = game.cards
    game.hand.behaviors = [DragBehavior(reorder=True), HoverBehavior(rise=20)]
    game.ask(Play([ace, two]))
    game.drag(ace, three)
    game.drag(five, two)
    game.world.focus = two
    game.keys("space right space")
    assert (game.answers, list(game.hand)) == ([], [five, three, two, ace, four])
    game.keys("space space")
    assert game.answers == [Answer("play", two, [two])]
    game.drag(two, five)
    game.point_at(four)
    game.wait(0.5)
    assert (game.hand[0], four.pose.y) == (two, pytest.approx(four.y + 20))


def test_a_games_own_aim_gives_way_during_a_question(game):
    game.hand.behaviors = [AimBehavior(lambda card: game.field.cards)]
    game.ask(Play(game.cards, game.discard))
    game.drag(game.cards[0], game.discard)
    assert [answer.target for answer in game.answers] == [game.discard]


@pytest.mark.parametrize("gesture", ["click", "drag", "reorder", "key"])
def test_a_refused_card_shakes_once_and_says_why(game, gesture):
    five = game.cards[4]
    game.hand.behaviors = [DragBehavior(reorder=True)] * (gesture == "reorder")
    game.ask(Play(game.cards[:2], game.discard), why=lambda card: f"Not {card.face}")
    if gesture == "key":
        game.world.focus = five
        game.keys("space")
    elif gesture == "click":
        game.click(five, 0.05)
        assert five.pose.x != five.x
    else:
        game.drag(five, game.discard)
    assert (game.answers, game.refused, game.reasons) == ([], [five], ["Not 5c"])


def test_a_card_elsewhere_is_left_alone_unless_why_speaks_of_it(game):
    king, queen = game.field
    game.ask(Pick(game.deck), why=lambda card: "Mine" if card is queen else None)
    for card in (king, queen, game.cards[0]):
        game.click(card)
    assert (game.refused, game.reasons) == ([queen, game.cards[0]], ["Mine"])


def test_peeking_is_no_mistake(game):
    five = game.cards[4]
    five.face_up = False
    five.attach(PeekBehavior())
    game.ask(Play(game.cards[:2], game.discard))
    game.drag(five, (five.x - 30, five.y + 30))
    assert game.refused == []


def test_reduced_motion_keeps_a_refused_card_still(game):
    game.world.reduced_motion = True
    game.ask(Pick(game.cards[0]))
    game.click(five := game.cards[4], 0.05)
    assert (game.refused, five.pose.x) == ([five], five.x)


def test_a_selection_is_counted_across_zones_and_lowered_at_the_end(game):
    (ace, two, *_), (king, queen) = game.cards, game.field
    question = game.ask(Select([ace, two, king, queen], 2))
    for card in (king, ace, queen):
        game.click(card)
    assert (game.selection, ace.pose.y > ace.y + 10) == ([ace, king], True)
    game.table.move(king, game.discard)
    game.wait(0.5)
    assert game.selection == [ace]
    question.cancel()
    game.wait(1)
    assert [card.pose.y for card in (ace, king, queen)] == [ace.y, king.y, queen.y]


def test_with_a_count_of_one_a_click_changes_the_selection(game):
    game.ask(Select([*game.cards, *game.field], 1))
    for card in (game.cards[0], game.cards[1], game.field[0]):
        game.click(card)
        assert game.selection == [card]


@pytest.mark.parametrize("then", ["move", "ask again", "undo"])
def test_a_dropped_card_waits_until_it_is_moved_or_cards_are_offered(game, then):
    ace, history = game.cards[0], History(game.table)
    game.table.move(game.deck[-1], game.field)
    game.ask(Play(ace, game.discard))
    game.drag(ace, (game.discard.x + 20, game.discard.y))
    game.ask("Hearts", "Spades")
    game.table.restore(game.table.snapshot())
    game.wait(2)
    assert (ace.zone, ace.x, game.refused) == (game.hand, pytest.approx(game.discard.x + 20), [])
    if then == "move":
        game.table.move(ace, game.discard)
    elif then == "undo":
        history.undo()
    else:
        game.ask(Pick(game.hand.cards))
    game.wait(2)
    assert (is_home(ace), ace.zone) == (True, game.discard if then == "move" else game.hand)


def test_a_game_that_asks_again_at_once_sends_the_card_home(game):
    async def stubborn():
        while True:
            await game.ask(Play(game.cards, game.discard))

    game.world.start(stubborn())
    for _ in range(2):
        game.drag(game.cards[0], game.discard)
    assert (len(game.answers), is_home(game.cards[0])) == (2, True)


def test_a_drag_goes_on_into_the_next_question_and_answers_only_if_that_allows(game):
    ace = game.cards[0]
    for target in (game.field, game.discard):
        game.ask(Play(ace, game.discard))
        game.click(ace)
        game.ask(Play(ace, target))
        assert game.pointer.dragged is ace
        game.click(game.field, 1)
    assert game.answers == [Answer("play", ace, [ace], game.field)]


def test_a_timeout_takes_the_card_from_the_players_hand(game):
    game.ask(Play(game.cards, game.discard), timeout=1)
    game.click(game.cards[0])
    game.point_at(game.discard)
    game.wait(2)
    game.click(game.discard)
    assert (game.answers, is_home(game.cards[0])) == ([Answer("timeout")], True)


def test_a_killed_sprite_drops_out(game):
    sprites = arcade.SpriteList(lazy=True)
    sprites.extend([arcade.SpriteSolidColor(80, 80, x, 400) for x in (100, 300)])
    question = game.ask(Play(game.cards[0], sprites))
    sprites[0].kill()
    assert [answer.target for answer in question.answers()] == list(sprites)
    sprites[0].kill()
    assert question.cancelled


@pytest.mark.parametrize("device", ["mouse", "key", "pad"])
def test_the_first_press_ends_autoplay(game, device):
    game.asker.autoplay.on = True
    game.ask(Pick(game.cards))
    game.point_at(FELT)
    assert game.asker.autoplay.on
    game.click(FELT, 0) if device == "mouse" else game.keys({"key": "x", "pad": "pad_y"}[device])
    game.wait(2)
    assert (game.asker.autoplay.on, game.answers) == (False, [])


@pytest.mark.parametrize(("keys", "plays"), [("enter enter", True), ("space space", False)])
def test_enter_twice_plays_a_card_that_has_one_target(game, keys, plays):
    card = game.world.focus = game.cards[1]
    game.ask(Play(game.hand, to=game.discard))
    game.keys(keys)
    assert game.answers == [Answer("play", card, [card], game.discard)] * plays
