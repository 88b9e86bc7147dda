from decimal import Decimal

import numpy as np
import pytest

from cardfx import CardArt, Oval, TableView, Theme
from cardfx.render.ui.primitives import Arc, TextRun
from cardfx.render.ui.renderer import UiRenderer
from cardfx.testing import Stepper


@pytest.fixture
def drawn(monkeypatch):
    """Draws a frame, and gives its primitives of one kind."""
    marks, draw = [], UiRenderer.draw

    def spy(ui, name, primitives):
        marks.extend(primitives)
        draw(ui, name, primitives)

    def drawn(game, kind):
        marks.clear()
        game.screenshot()
        return [mark for mark in marks if isinstance(mark, kind)]

    monkeypatch.setattr(UiRenderer, "draw", spy)
    return drawn


def start(**options):
    return Stepper(lambda: TableView(2, shoe=False, **options), size=(640, 360), draw="never")


def words(runs):
    return {run.layout.lines[0] for run in runs}


def redness(game, chips):
    x, y = round(chips.x / 2), round(360 - chips.y / 2)
    red, green, _ = np.asarray(game.screenshot().convert("RGB"), int)[
        y - 8 : y + 5, x - 6 : x + 6
    ].T
    return (red > green + 60).mean()


@pytest.mark.parametrize("seating", [None, Oval()], ids=repr)
def test_figures_show_what_is_on_the_felt(window, drawn, seating):
    with start(seating=seating) as game:
        table = game.view.table
        seat, table.pot.title, table.pot.amount = table.hands[0], "Pot", Decimal("1250.50")
        seat.chips.amount, seat.score = 1500, "Call"
        assert {"You", "1,500", "Call", "Pot 1,250.50"} <= words(drawn(game, TextRun))
        table.pay(seat.chips, seat.bet, 120)
        game.step()
        assert "120" not in words(drawn(game, TextRun))
        game.settle()
        assert {"1,380", "120"} <= words(drawn(game, TextRun))
        seat.panel = False
        assert words(drawn(game, TextRun)) & {"You", "Call", "1,380"} == {"1,380"}


@pytest.mark.parametrize("seating", [None, Oval()], ids=repr)
def test_a_timer_runs_down_and_goes(window, drawn, seating):
    with start(seating=seating) as game:
        game.view.table.hands[1].timer(2)
        game.wait(1.5)
        assert [arc.sweep for arc in drawn(game, Arc)] == pytest.approx([360, 90])
        game.wait(0.6)
        assert not drawn(game, Arc)


def test_chips_are_no_part_of_the_deck_and_outlast_a_change_of_art(window):
    with start(seating=Oval()) as game:
        view, bet = game.view, game.view.table.hands[0].bet
        names, bare = view.art.names, redness(game, bet)
        bet.amount = 20
        assert bare < 0.2 < redness(game, bet)
        assert (view.art.names, len(view.world.cards)) == (names, 0)
        view.art = CardArt(Theme(four_color=True))
        assert redness(game, bet) > 0.2


def test_the_oval_is_painted_for_the_canvas_of_the_moment(window):
    with start(seating=Oval(), fit="expand", portrait=(540, 960)) as game:
        for size, felt, floor in (
            ((640, 360), (150, 174), (8, 174)),
            ((180, 320), (90, 110), (8, 40)),
        ):
            game.resize(*size)
            game.wait(0.3)
            shot = game.screenshot()
            assert shot.getpixel(felt)[1] > 80 > shot.getpixel(floor)[1]
