import pytest

from cardfx.examples import holdem
from cardfx.examples.holdem import Holdem
from cardfx.examples.holdem_rules import Action
from cardfx.testing import Stepper
from cardfx.views.options import Options, set_options


@pytest.fixture
def game(window):
    set_options(Options(seed=3))
    try:
        with Stepper(Holdem, size=(640, 360), fps=10, draw="never") as game:
            yield game
    finally:
        set_options(None)


def until_asked(game):
    game.key("x")
    game.run_until(lambda: game.view.question and not game.view.table.backlog, timeout=90)
    return game.view.game.deal


def controls(view):
    """The fold, call and raise buttons, and the slider."""
    return [each for each in view.foot._family() if each.takes_focus]


def test_it_plays_itself_and_the_chips_follow_the_rules(game):
    game.key("9")
    game.view.autoplay = True
    view, table = game.view, game.view.table
    view.world.speed = 8
    while table.data["hand"] < 3:
        game.step()
        deal = view.game.deal
        assert [seat.chips.amount for seat in table.hands] == deal.stacks or deal.settled
        assert [seat.bet.amount for seat in table.hands] == deal.bets
        assert sum(table.snapshot()["chips"].values()) == 9 * 1500
        if not deal.decided:
            assert all(card.face is None for seat in table.hands[1:] for card in seat)
        assert game.time < 60


def test_side_pots_are_shown_and_paid(game, monkeypatch):
    def all_in(deal, _):
        return Action("raise", deal.raise_range[1]) if deal.raise_range else Action("call")

    class Uneven(holdem.Game):
        def __init__(self, players, shuffler):
            super().__init__(players, shuffler)
            self.stacks = [100, 300, 700, 1500]

    monkeypatch.setattr(holdem, "computer_action", all_in)
    monkeypatch.setattr(holdem, "Game", Uneven)
    game.key("4")
    game.view.autoplay = True
    table, deal = game.view.table, game.view.game.deal
    game.run_until(lambda: len(table.board) == 5)
    assert [pot.amount for pot in table.pots] == [400, 600, 800]
    game.run_until(lambda: table.data["news"])
    assert [seat.chips.amount for seat in table.hands] == deal.stacks
    assert all([card.face for card in table.hands[i]] == deal.holes[i] for i in deal.live)
    assert game.view.news.text == table.data["news"]


def test_the_keys_alone_peek_turn_and_raise(game):
    game.key("c")
    game.key("2")
    deal, view = until_asked(game), game.view
    you, least = view.table.hands[0], deal.raise_range[0]
    assert not any(card.face_up for card in you)
    game.key("right")  # to the buttons
    game.key("up")
    game.wait(1)
    assert max(card.pose.peel for card in you) > 0.4
    game.key("enter")
    assert all(card.face_up for card in you)
    game.wait(1)
    for key in ("shift+tab",) * 2 + ("right",) * 2:
        game.key(key)
    assert least < (chosen := controls(view)[-1].value)
    game.key("r")
    game.step()
    assert you.bet.amount == chosen
    assert view.question is None


def test_a_player_who_does_nothing_folds_when_the_timer_ends(game):
    deal = until_asked(game)
    assert deal.to_call
    assert game.run_until(lambda: 0 not in deal.live) == pytest.approx(holdem.SECONDS_TO_ACT, abs=1)
    assert not len(game.view.table.hands[0])


def test_the_replayer_stops_the_game_and_gives_it_back(game):
    deal, view = until_asked(game), game.view
    now, slider = view.table.snapshot(), view.marks
    game.drag(slider, (0, slider.canvas_position[1]))
    game.wait(holdem.SECONDS_TO_ACT + 2)
    assert (view.history.index, view.heading.text) == (0, "Replay of hand 1")
    assert [(len(seat), seat.chips.amount) for seat in view.table.hands] == [(0, 1500)] * 6
    assert not controls(view)
    game.drag(slider, (600, slider.canvas_position[1]))
    assert view.table.snapshot() == now
    owed = deal.to_call
    game.wait(0.5)
    game.click(controls(view)[1])
    game.step()
    assert view.table.hands[0].bet.amount == owed


def test_real_events_peek_and_call(desktop):
    desktop.launch("""
        import arcade
        from cardfx.examples.holdem import Holdem
        from cardfx.views.options import Options, set_options

        set_options(Options(seed=3))
        window = arcade.Window(480, 270, resizable=True, antialiasing=False)
        game = Holdem(2)
        game.world.pointer.key('x')
        game.new_game(2)
        while not game.question:
            game.world.update(0.1)
        you = game.table.hands[0]
        window.show_view(game)
        arcade.run()
    """)
    desktop.until("view.canvas == (1280, 720) and not view.world.busy")
    x, y = desktop.ask("you[1].x + 20, you[1].y + 45")
    desktop.move(x, y)
    desktop.xdo("mousedown", 1)
    desktop.move(x - 30, y - 70)
    desktop.until("you[1].pose.peel > 0.3")
    desktop.xdo("mouseup", 1)
    assert not desktop.ask("you[1].face_up")
    desktop.click(
        *desktop.ask("[w for w in view.foot._family() if w.takes_focus][1].canvas_position")
    )
    desktop.until("you.chips.amount == 1480")
