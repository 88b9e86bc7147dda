import random

import pytest

from cardfx import Answer, CardArt, Theme
from cardfx.examples.klondike import Klondike
from cardfx.examples.klondike_rules import (
    COLUMNS,
    FOUNDATIONS,
    STOCK,
    WASTE,
    Move,
    solution,
    suggestion,
)
from cardfx.testing import Stepper
from cardfx.views.options import Options, set_options


@pytest.fixture
def demo(window):
    set_options(Options(seed=3))
    try:
        with Stepper(Klondike, size=(1280, 720), fps=10, draw="never") as stepper:
            yield stepper
    finally:
        set_options(None)


@pytest.fixture
def game(demo):
    demo.click((640, 60))
    demo.settle()
    return demo


def index_of(card):
    """A point on a card that the cards lying on it leave in view."""
    return card.x - 35, card.bounds.top - 12


def play(view, move):
    if move == view.position.turn:
        view.question.answer(Answer("turn", target=view.stock))
    else:
        card, target = view.zones[move.source][-move.size], view.zones[move.target]
        view.question.answer(Answer("play", card, target=target))


def has_won(view):
    return any(card.zone is None for card in view.world.cards)


def skip_to(game, wanted):
    """Play the winning line until `wanted(move)`, and give that move."""
    view = game.view
    for move in solution(view.position):
        if wanted(move):
            view.world.update(60)
            return move
        play(view, move)
    pytest.fail("the game has no such move")


def is_run(move):
    return move.source in COLUMNS and move.size > 1


def assert_table_shows_the_rules(view):
    assert [tuple(card.face for card in zone) for zone in view.zones] == list(view.position.piles)
    assert len(view.world.cards) == 52
    for zone in view.zones:
        for index, card in enumerate(zone):
            assert card.flip == card.face_up == view.position.shows(card.face)
            assert (card.x, card.y) == pytest.approx(zone.slot(index)[:2])
            assert card.visible
            assert card.pickable


def test_it_plays_itself_until_a_key_is_pressed(demo):
    demo.run_until(lambda: demo.view.position.moves == 3)
    demo.key("left")
    demo.wait(2)
    assert demo.view.position.moves == 3
    assert_table_shows_the_rules(demo.view)


def test_left_alone_it_wins_and_deals_again(demo):
    view = demo.view
    view.world.speed = 20
    demo.run_until(lambda: view.position.won)
    demo.run_until(lambda: not view.position.won)
    demo.run_until(lambda: view.position.moves > 0)
    assert len(view.world.cards) == 52


@pytest.mark.parametrize("draw", [1, 3])
def test_quick_clicks_all_draw_and_then_redeal(game, draw):
    view = game.view
    if draw == 3:
        game.click(view.turns)
        game.settle()
    start, stock = view.position, view.zones[STOCK]
    for _ in range(24 // draw):
        game.click((stock.x + 40, stock.y))
        view.world.update(0.02)
    game.settle()
    assert_table_shows_the_rules(view)
    waste = view.zones[WASTE]
    assert len(waste) == 24
    assert sum(card.x > waste.x + 20 for card in waste) == draw - 1
    game.click((stock.x, stock.y))
    game.settle()
    assert view.position.piles == start.piles
    assert_table_shows_the_rules(view)


def test_a_run_is_dragged_undone_and_redone(game):
    view, move = game.view, skip_to(game, is_run)
    before, target = view.position, view.zones[move.target]
    game.drag(index_of(view.zones[move.source][-move.size]), (target.x - 35, target.y))
    game.settle()
    assert view.position == before.after(move)
    assert view.moves.text == str(before.moves + 1)
    assert_table_shows_the_rules(view)
    game.click(view.undo)
    game.settle()
    assert view.position == before
    assert_table_shows_the_rules(view)
    game.click(view.redo)
    game.settle()
    assert (view.position, view.redo.enabled) == (before.after(move), False)
    assert_table_shows_the_rules(view)


def test_face_down_cards_stay_put_and_wrong_drops_come_home(game):
    view, before = game.view, game.view.position
    last = view.zones[COLUMNS[-1]]
    game.press((last.x, last[0].bounds.top - 4))
    game.move((600, 300))
    assert view.world.pointer.dragged is None
    game.release()
    for pile in (STOCK, WASTE, *FOUNDATIONS, *COLUMNS[:2]):
        if not before.allows(Move(COLUMNS[-1], pile)):
            game.drag(last[-1], view.zones[pile])
            game.settle()
    assert view.position == before
    assert_table_shows_the_rules(view)


@pytest.mark.parametrize("gesture", ["click", "double_click"])
def test_a_click_or_two_send_just_one_card_to_its_foundation(game, gesture):
    view, move = game.view, skip_to(game, lambda move: move.target in FOUNDATIONS)
    card, score = view.zones[move.source][-1], view.position.score
    moves = view.position.moves
    getattr(game, gesture)(card)
    assert (card.zone, view.position.moves) == (view.zones[move.target], moves + 1)
    assert int(view.score.text) >= score + 10


def test_the_keyboard_draws_carries_and_plays(game):
    view = game.view
    view.world.focus = view.zones[STOCK][-1]
    game.key("space")
    game.key("space")
    game.key("right")
    assert len(view.zones[WASTE]) == 2
    assert view.world.focus is view.zones[WASTE][-1]
    game.key("z")
    game.key("ctrl+z")
    assert not view.undo.enabled

    move = skip_to(game, lambda move: move.target in FOUNDATIONS)
    card = view.world.focus = view.zones[move.source][-1]
    game.key("enter")
    assert card.zone is view.zones[move.target]

    move = skip_to(game, is_run)
    card = view.world.focus = view.zones[move.source][-move.size]
    game.key("space")
    game.key("right" if move.target > move.source else "left")
    game.key("space")
    assert card.zone is view.zones[move.target]


def test_f_plays_the_card_under_the_mouse_and_d_changes_the_draw(game):
    view = game.view
    game.move(view.stock)
    game.key("f")
    assert len(view.waste) == 1
    game.key("d")
    assert (view.position.draw, len(view.waste)) == (3, 0)


def test_a_hint_lights_the_cards_to_move(game):
    view, move = game.view, skip_to(game, is_run)
    game.key("h")
    game.wait(0.3)
    lit = [card for card in view.world.cards if card.pose.glow > 0]
    assert set(lit) == set(view.zones[move.source][-move.size :])


def test_the_end_plays_itself_and_the_cards_bounce_away(game):
    view = game.view
    move = skip_to(game, lambda move: not view.position.after(move).buried)
    play(view, move)
    game.run_until(lambda: has_won(view))
    assert view.position.won
    game.wait(0.3)
    thrown = max((card for card in view.world.cards if not card.zone), key=lambda card: card.z)
    heights = []
    while thrown.alive:
        heights.append(thrown.bounds.bottom)
        view.world.update(0.04)
    bounce = next(i for i, height in enumerate(heights) if height < 50)
    assert min(heights) > -1e-6
    assert max(heights[bounce:]) > 100
    game.key("n")
    game.settle()
    assert not has_won(view)
    assert view.position.moves == 0
    assert_table_shows_the_rules(view)


def test_the_table_keeps_up_with_a_frantic_player(game):
    view, chance = game.view, random.Random(1)
    for _ in range(150):
        cards = [card for zone in view.zones for card in zone[-2:]]
        deed = chance.choice(["good"] * 5 + ["undo", "double", "grab", "drop", "key", "key"])
        if deed == "good" and view.question and (move := suggestion(view.position)):
            play(view, move)
        elif deed == "double":
            game.double_click(index_of(chance.choice(cards)))
        elif deed == "grab":
            game.press(index_of(chance.choice(cards)))
            game.move(chance.choice(view.zones))
        elif deed == "drop":
            game.release(chance.choice(view.zones))
        elif deed == "key":
            game.key(chance.choice(["space", "enter", "left", "up", "down", "h", "n"]))
        else:
            game.key(chance.choice("zzy"))
        view.world.update(chance.choice([0, 0.03, 0.2, 0.5]))
    game.leave()
    game.key("esc")
    game.settle()
    assert_table_shows_the_rules(view)


def test_it_fits_another_deck_and_theme(window):
    art = CardArt.load(":resources:images/cards")
    set_options(Options(seed=3, art=art, theme=Theme.load("midnight")))
    try:
        with Stepper(Klondike, size=(320, 180), fps=10, draw="never") as game:
            game.wait(2)
            red, _, blue = game.screenshot().getpixel((160, 155))
            columns = game.view.zones[COLUMNS[0] :]
            assert blue > 1.5 * red
            assert columns[0].bounds.right < columns[1].bounds.left
    finally:
        set_options(None)


def test_real_events_hover_drag_drop_and_undo_a_run_in_a_resized_window(desktop):
    desktop.launch("""
        import arcade
        from cardfx.examples.klondike import Klondike
        from cardfx.examples.klondike_rules import COLUMNS, solution
        from cardfx.views.options import Options, set_options

        set_options(Options(seed=3))
        window = arcade.Window(640, 360, resizable=True, antialiasing=False)
        game = Klondike()
        game.autoplay = False
        for move in solution(game.position):
            if move.source in COLUMNS and move.size > 1:
                break
            game.make(move)
        game.rewind(lambda: None)
        game.world.update(60)
        before, source, target = game.position, game.zones[move.source], game.zones[move.target]
        run = list(source[-move.size :])
        window.show_view(game)
        arcade.run()
    """)

    def move(x, y):
        across, up = desktop.ask(f"list(view.camera.project(({x}, {y})))")
        desktop.xdo("mousemove", round(across), round(420 - up))

    desktop.resize(500, 420)
    desktop.until("view.canvas[1] > 1000 and not view.world.busy")
    x, y = desktop.ask("run[0].x - 30, run[0].bounds.top - 18")
    move(x, y)
    desktop.until("view.world.pointer.hovered is run[0] and run[0].pose.y > run[0].y + 5")

    desktop.xdo("mousedown", 1)
    move(x + 30, y - 30)
    desktop.until("view.world.pointer.dragged is run[0]")
    move(*desktop.ask("target.x - 30, target.bounds.bottom + 100"))
    desktop.until("all(abs(card.pose.x - target.x) < 10 for card in run)")
    desktop.xdo("mouseup", 1)
    desktop.until("view.position == before.after(move) and not view.world.busy")
    assert desktop.ask("all(card.zone is target and card.x == target.x for card in run)")

    desktop.xdo("key", "ctrl+z")
    desktop.until("view.position == before and not view.world.busy")
    assert desktop.ask("all(card.zone is source and card.x == source.x for card in run)")
    assert desktop.ask("all(card.flip == before.shows(card.face) for card in source)")


@pytest.mark.parametrize("size", [(54, 96), (70, 76), (128, 96), (256, 108)])
def test_it_fills_any_window_with_no_button_on_a_pile(window, size):
    with Stepper(Klondike, size=(128, 72), fps=10, draw="never") as game:
        game.wait(0.3)
        game.resize(*size)
        game.view.autoplay = False
        game.settle()
        view, (width, height) = game.view, game.view.canvas
        assert width / height == pytest.approx(size[0] / size[1])
        for card in view.world.cards:
            box = card.bounds
            assert 0 < box.left < box.right < width
            assert 0 < box.bottom < box.top < height
            for piece in (view.scores.bounds, view.buttons.bounds):
                across = piece.right < box.left or box.right < piece.left
                assert across or piece.top < box.bottom or box.top < piece.bottom


def test_the_winning_move_can_be_undone_in_mid_cascade(game):
    view = game.view
    play(view, skip_to(game, lambda move: not view.position.after(move).buried))
    game.run_until(lambda: has_won(view))
    game.key("z")
    game.settle()
    assert (view.position.won, view.question is not None) == (False, True)
    assert_table_shows_the_rules(view)


def test_a_click_on_a_card_with_no_move_shakes_it(game):
    view, refused = game.view, []
    view.world.listen("refuse", lambda event: refused.append(event.card))
    movable = {move.source for move in view.position.legal_moves()}
    card = next(view.zones[pile][-1] for pile in COLUMNS if pile not in movable)
    game.click(card)
    assert (refused, view.position.moves) == ([card], 0)
