import random

import numpy as np
import pytest

from cardfx import CardArt, Theme
from cardfx.audio.recording import SoundRecording
from cardfx.examples import shelf_art
from cardfx.examples.shelf import Shelf, faces_of
from cardfx.examples.shelf_rules import CHARMS, height, judge, scoring_run
from cardfx.testing import Stepper
from cardfx.views.options import Options, set_options


@pytest.fixture
def demo(window):
    set_options(Options(seed=3))
    try:
        with Stepper(Shelf, size=(1280, 720), fps=10, draw="never") as stepper:
            yield stepper
    finally:
        set_options(None)


@pytest.fixture
def game(demo):
    demo.click((320, 350))
    demo.settle()
    return demo


def charm(view, name):
    return next((card for card in view.shelf if card.face == name), None)


def choose(game, cards):
    for card in list(cards):
        game.click((card.x - 15, card.y))


def test_the_shelf_has_every_finish_and_counters(game):
    shelf = game.view.shelf
    finishes = {"foil", "holographic", "polychrome", "negative", "stardust"}
    assert set(map(str, shelf.cards.finish)) == finishes
    assert [bool(card.children) for card in shelf] == [bool(each.step) for each in CHARMS]
    assert all(card.data.text in card.tooltip for card in shelf)
    assert len({shelf_art.paint(each.name).tobytes() for each in CHARMS}) == len(CHARMS)


def test_it_plays_its_best_hand_by_itself(demo):
    view = demo.view
    demo.run_until(lambda: len(view.hand.selected) == 5)
    demo.run_until(lambda: len(view.played) == 5)
    assert len(judge(faces_of(view.played)).scoring) == 5
    demo.run_until(lambda: view.scoreboard.total)


def test_its_cursor_visits_the_charms_and_gives_way_to_the_mouse_and_to_a_click(demo):
    view, pointer = demo.view, demo.view.world.pointer
    demo.run_until(lambda: pointer.hovered in view.shelf)
    assert view.cursor.dot.visible
    demo.move((320, 350))
    demo.wait(1)
    assert (view.cursor.dot.visible, pointer.x, view.autoplay) == (False, pytest.approx(320), True)
    demo.click(view.hand[0])
    assert list(view.hand.selected) == [view.hand[0]]


def test_a_click_takes_over_even_with_its_cards_raised(demo):
    view = demo.view
    demo.run_until(lambda: view.hand.selected)
    demo.click((320, 350))
    demo.wait(5)
    assert (view.autoplay, len(view.hand), view.scoreboard.total) == (False, 8, 0)
    assert view.hand.cards.x == pytest.approx([view.hand.slot(i).x for i in range(8)])


def test_up_to_five_cards_are_chosen_and_raised(game):
    hand = game.view.hand
    choose(game, hand[:6])
    choose(game, hand[:1])
    game.leave()
    game.settle()
    raised = [card for card in hand if card.pose.y > card.y + 20]
    assert raised == list(hand.selected) == list(hand[1:5])
    assert game.view.scoreboard.heading.text == judge(faces_of(raised)).name


def test_the_hand_is_reordered_and_sorted(game):
    hand = game.view.hand
    cards = list(hand)
    heights = [height(card.face) for card in hand]
    assert heights == sorted(heights, reverse=True)
    game.drag(cards[0], cards[3])
    assert list(hand) == [*cards[1:4], cards[0], *cards[4:]]
    game.key("s")
    suits = [card.face.suit for card in hand]
    assert suits == sorted(suits, key="shcd".index)


def test_chosen_cards_dropped_on_the_table_score_and_are_replaced(game):
    view = game.view
    cards = list(view.hand[:3])
    last = list(scoring_run(judge(faces_of(cards)), view.counters))[-1]
    choose(game, cards)
    game.drag(cards[2], view.played)
    assert list(view.played) == cards
    game.drag(view.hand[-1], view.played)
    assert list(view.played) == cards
    game.run_until(lambda: cards[0].dissolve > 0)
    game.settle()
    assert view.scoreboard.total_label.text == f"{last.chips * last.mult:,}"
    assert not any(card.alive for card in cards)
    assert len(view.hand) == 8


def test_a_charm_cannot_be_played_and_a_card_cannot_be_shelved(game):
    view = game.view
    game.drag(view.shelf[2], view.played)
    game.drag(view.hand[2], view.shelf)
    assert [len(zone) for zone in (view.shelf, view.played, view.hand)] == [6, 0, 8]


def test_the_hourglass_counts_down_burns_and_comes_back(game):
    view, seen = game.view, []
    for _ in range(3):
        choose(game, view.hand[:1])
        game.key("p")
        view.world.update(30)
        glass = charm(view, "The Hourglass")
        seen.append(glass and glass.children[0].children[0].text)
    assert seen == ["1", None, "2"]
    assert charm(view, "The Spire").children[0].children[0].text == "6"


def test_a_big_hand_climbs_a_scale_and_sets_the_backdrop_alight(demo):
    view = demo.view
    demo.resize(160, 90)
    calm = np.asarray(demo.screenshot(), int)[60:80, 36:48]
    with SoundRecording(lambda: demo.time) as tape:
        demo.run_until(lambda: view.scoreboard.total)
    pitches = [name[1] for name in (voice.cue.kind for voice in tape.voices) if name[1]]
    assert len(pitches) > 10
    assert pitches == sorted(set(pitches))
    assert ("win", None) in [voice.cue.kind for voice in tape.voices]
    alight = np.asarray(demo.screenshot(), int)[60:80, 36:48]
    assert abs(alight - calm).mean() > 5
    demo.key("m")
    assert view.autoplay


def test_a_frantic_player_runs_through_the_deck_and_loses_no_card(game):
    view, chance, decks = game.view, random.Random(2), set()
    for _ in range(110):
        choose(game, chance.sample(list(view.hand), 3))
        game.press(chance.choice([*view.hand, *view.shelf]))
        game.move(chance.choice([view.played, view.shelf, view.hand]))
        game.key(chance.choice(["p", "d", "d", "s", "space"]))
        view.world.update(chance.choice([0, 0.1, 0.5, 3]))
        game.release()
        decks.add(len(view.deck) and view.deck[0].id)
    game.settle()
    assert len(decks - {0}) > 1
    assert len(set(faces_of([*view.hand, *view.deck]))) == 8 + len(view.deck)
    assert len(view.world.cards) == 8 + len(view.deck) + len(view.shelf)


def test_it_fits_another_deck_and_theme(window):
    art = CardArt.load(":resources:images/cards")
    set_options(Options(seed=3, art=art, theme=Theme.load("midnight")))
    try:
        with Stepper(Shelf, size=(320, 180), fps=10, draw="never") as game:
            game.wait(1)
            _, green, blue = np.asarray(game.screenshot())[70:120, 70:85].mean((0, 1))[:3]
            assert blue > green > 10
            assert game.view.played.bounds.top < game.view.shelf.bounds.bottom
    finally:
        set_options(None)
