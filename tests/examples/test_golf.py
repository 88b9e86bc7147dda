import functools
import gc
import random
import sys
from collections import deque

import numpy as np
import pytest

from cardfx import Face
from cardfx.examples.golf import YOU, Golf
from cardfx.examples.golf_rules import Phase, score, verdict
from cardfx.testing import Stepper
from cardfx.views.manager import manager_of
from cardfx.views.options import Options, set_options


@pytest.fixture
def golf(window):
    set_options(Options(seed=4))
    try:
        with Stepper(Golf, size=(1280, 720), draw="never") as stepper:
            yield stepper
    finally:
        set_options(None)


def skip_until(view, condition, step=0.25):
    for _ in range(2000):
        if condition():
            return
        view.world.update(step)
    pytest.fail(f"stuck at {view.headline.text!r}")


def your_move(view):
    skip_until(view, lambda: view.question and not view.table.busy)


def button(view, text):
    widgets = manager_of(view)._stage.hud.input_order()
    return next((each for each in widgets if getattr(each, "text", "") == text), None)


def showing(zone):
    return [card.face if card.face_up else None for card in zone]


def assert_mirrors_the_rules(view):
    round, table = view.round, view.table
    assert [showing(hand) for hand in view.hands] == [round.showing(p) for p in view.game.players]
    assert showing(table.discard) == round.discard
    assert showing(table.hold) == ([round.held] if round.held else [])
    assert showing(table.deck) == [None] * len(round.deck)


def your_first_turn(golf, opponents=3):
    golf.key(str(opponents))
    for slot in (0, 1):
        your_move(golf.view)
        golf.click(golf.view.hands[YOU][slot])
    your_move(golf.view)
    return golf.view


def lit(golf):
    """The cards that are prompted, at the height of the glow."""
    peaks = {}
    for _ in range(4):
        golf.view.world.update(0.4)
        peaks |= {card: True for card in golf.view.world.cards if card.pose.outline > 0.3}
    return set(peaks)


CACHED = type(functools.lru_cache(len))


def memory():
    """Python's blocks, and the bytes in containers and arrays, which can grow within one block."""
    # Caches of a fixed size, such as that of text layouts, are still filling with new scores.
    for each in gc.get_objects():
        if type(each) is CACHED and each.__module__.startswith("cardfx.art.text"):
            each.cache_clear()
    gc.collect()
    blocks, tracked = sys.getallocatedblocks(), gc.get_objects()
    arrays = {id(each): each for each in gc.get_referents(*tracked) if type(each) is np.ndarray}
    containers = [each for each in tracked if type(each) in (list, dict, set, deque)]
    return np.array([blocks, sum(map(sys.getsizeof, [*containers, *arrays.values()]))])


def test_a_hundred_rounds_play_themselves_in_flat_memory(golf):
    view, used, games = golf.view, {}, set()
    for number in range(1, 101):
        if number == 10:
            view.new_game(1)  # shorter rounds, after a whole game of four
        skip_until(view, lambda: view.sheet.visible, step=3)
        assert view.game.number == (number - 1) % 9 + 1
        assert [showing(hand) for hand in view.hands] == view.round.hands
        assert [hand.score for hand in view.hands] == view.game.sheet[-1]
        if view.game.over:
            games.add(tuple(view.game.totals))
        if number in (28, 100):  # the same round of two games, once the caches are warm
            used[number] = memory()
        skip_until(view, lambda: not view.sheet.visible, step=3)
    assert len(games) == 11
    assert len(view.world.cards) == 52
    # One object kept for each turn would be about 1,000.
    blocks, size = used[100] - used[28]
    assert blocks < 500
    assert size < 65_536


@pytest.mark.parametrize("seconds", [0, 1.5, 9, 30])
def test_a_click_ends_the_demo_and_the_game_waits_for_you(golf, seconds):
    view = golf.view
    view.world.update(seconds)
    golf.click((640, 560))
    view.world.update(60)
    assert (view.autoplay, view.game.number, view.round.phase) == (False, 1, Phase.OPENING)
    assert view.headline.text == "Turn up two of your cards"
    assert lit(golf) == set(view.hands[YOU])
    assert_mirrors_the_rules(view)


def test_keys_and_buttons_choose_the_opponents(golf):
    view = golf.view
    for count, choose in [
        (1, lambda: golf.key("1")),
        (2, lambda: golf.click(view.buttons[1])),
        (3, lambda: golf.key("3")),
    ]:
        choose()
        your_move(view)
        assert [len(hand) for hand in view.table.hands if hand.visible] == [6] * (count + 1)
        assert_mirrors_the_rules(view)


def test_only_what_may_be_clicked_is_lit(golf):
    view = your_first_turn(golf)
    table = view.table
    assert lit(golf) == {table.deck[-1], table.discard[-1]}
    golf.click(button(view, "Draw"))
    assert view.round.phase is Phase.SWAP_OR_DISCARD
    assert lit(golf) >= set(view.hands[YOU])
    drawn = view.round.held
    golf.click(button(view, "Discard"))
    assert (table.discard[-1].face, view.round.player) == (drawn, 1)
    assert lit(golf) == set()


def test_a_wrong_click_shakes_and_changes_nothing(golf):
    view = your_first_turn(golf)
    for card in (view.hands[YOU][4], view.hands[2][0]):
        golf.click(card)
        golf.step(2)
        assert abs(card.pose.x - card.x) > 1
    golf.click(view.table.discard[-1])
    your_move(view)
    golf.click(view.table.discard)
    golf.click(view.table.deck)
    assert (view.round.phase, view.round.turns) == (Phase.SWAP, 0)
    assert_mirrors_the_rules(view)


def test_the_held_card_can_be_dragged_to_a_slot(golf):
    view = your_first_turn(golf)
    golf.click(view.table.deck)
    your_move(view)
    held = view.table.hold[0]
    golf.drag(held, view.hands[YOU][5])
    assert view.hands[YOU][5] is held
    assert_mirrors_the_rules(view)


def test_the_deck_is_refilled_on_the_table(golf):
    view = your_first_turn(golf, opponents=1)
    table, round = view.table, view.round
    while len(round.deck) > 1:
        round.discard.append(round.deck.pop())
        table.deck_to_discard(face=round.discard[-1]).finish()
    golf.click(table.deck)
    golf.click(table.discard)
    your_move(view)
    assert len(table.deck) >= 38
    assert_mirrors_the_rules(view)


def test_wild_clicking_plays_a_whole_game_by_the_rules(golf, monkeypatch):
    monkeypatch.setattr("cardfx.examples.golf_rules.ROUNDS", 2)
    view, chooser = golf.view, random.Random(1)
    golf.key("1")
    table = view.table
    for _ in range(5000):
        if view.game.over and view.sheet.visible:
            break
        if view.question and (go_on := button(view, "Next round")):
            golf.click(go_on)
        golf.click(chooser.choice([table.deck, table.discard, *view.hands[YOU][::2], *table.hold]))
        golf.click(view.hands[YOU].slot(chooser.randrange(6)))
        view.world.update(chooser.choice([0, 0.1, 3]))
        if view.question and view.round.phase is not Phase.OVER:
            assert_mirrors_the_rules(view)
    assert len(view.game.sheet) == 2
    written = [row[-1].text for row in view.sheet.children]
    assert all(str(total).replace("-", "−") in written for total in view.game.totals)
    golf.step()
    golf.click(button(view, "Play again"))
    assert (view.game.number, view.game.sheet, view.autoplay) == (1, [], False)
    your_move(view)
    assert view.world.cards.visible.all()


@pytest.mark.parametrize(
    ("over", "words"),
    [
        (False, ("A tie for round 9", "West and East each have −2.")),
        (True, ("You win the game!", "The lowest total is 40.")),
    ],
)
def test_the_verdict(over, words):
    game = type("Game", (), {"over": over, "number": 9, "sheet": [[5, -2, -2]]})
    game.totals = [40, 41, 77]
    assert verdict(game, ["You", "West", "East"]) == words


def test_a_turn_with_a_real_mouse(desktop):
    desktop.launch(
        """
        import runpy
        from cardfx.views.options import Options, set_options

        set_options(Options(seed=4, speed=4))
        runpy.run_module("cardfx.examples.golf", run_name="__main__")
        """
    )
    desktop.resize(800, 500)

    def click(thing):
        desktop.until("view.question and not view.table.busy")
        desktop.click(*desktop.ask(f"{thing}.x, {thing}.y"))

    desktop.click(640, 560)
    click("view.hands[0][0]")
    desktop.until("view.hands[0][0].face_up")
    click("view.hands[0][1]")
    desktop.until("view.round.phase.name == 'DRAW'")
    click("view.table.deck")
    drawn = desktop.until("view.round.held")
    click("view.hands[0][5]")
    desktop.until("view.round.turns > 1")
    assert desktop.ask("view.hands[0][5].face, view.hands[0][5].flip") == [drawn, 1]
    faces = [name and Face(name) for name in desktop.ask("view.round.showing(0)")]
    assert desktop.ask("view.hands[0].score") == score(faces)


@pytest.mark.parametrize("size", [(40, 96), (54, 96), (70, 76), (77, 76), (128, 96), (256, 108)])
def test_it_fills_any_window_and_no_panel_covers_a_hand(window, size):
    with Stepper(Golf, size=size, fps=10, draw="never") as game:
        game.wait(0.2)
        view, (width, height) = game.view, game.view.canvas
        assert width / height == pytest.approx(size[0] / size[1])
        for panel in (view.values.container.bounds, view.prompt.bounds):
            assert 0 < panel.left < panel.right < width
            for box in (hand.bounds for hand in view.table.hands):
                apart = panel.right < box.left or panel.left > box.right
                assert apart or panel.top < box.bottom
        view.show_scores(sheet=True)
        game.wait(0.5)
        sheet = view.sheet.bounds
        for box in (hand.bounds for hand in view.table.hands):
            apart = sheet.right < box.left or sheet.left > box.right
            assert apart or sheet.top < box.bottom or sheet.bottom > box.top
