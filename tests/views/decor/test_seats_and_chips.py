from decimal import Decimal

import numpy as np
import pytest
from PIL import Image

from cardfx import CardArt, DragBehavior, Oval, Row, Table, TableView, Theme, effects
from cardfx.render.ui.primitives import Arc, Icon, TextRun
from cardfx.testing import Stepper
from cardfx.views.manager import manager_of


def drawn(game, kind):
    """The primitives of one kind that a frame's widgets draw."""
    game.screenshot()
    widgets = manager_of(game.view)._stage.hud.order()
    return [mark for each in widgets for mark in each._primitives() if isinstance(mark, kind)]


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
def test_figures_show_what_is_on_the_felt(window, seating):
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
def test_a_timer_runs_down_and_goes(window, seating):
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


@pytest.mark.parametrize("seating", [None, Oval()], ids=repr)
def test_amounts_take_a_format_and_a_short_score_is_never_cut(window, seating):
    with start(seating=seating) as game:
        table = game.view.table
        seat, other = table.hands
        table.chip_format = seat.score_format = "${:,.2f}"
        seat.title, seat.score, seat.chips.amount = "A title that is much too long", 1234567, 40
        other.score, table.pot.amount, table.pot.format = "Three of a kind, kings", 9, "{} gold"
        assert {"$1,234,567.00", "$40.00", "9 gold", other.score} <= words(drawn(game, TextRun))
        seat.score = "All in"
        assert "All in" in words(drawn(game, TextRun))
        for owner, name in ((table, "chip_format"), (seat, "score_format"), (table.pot, "format")):
            with pytest.raises(ValueError, match="cannot show one number"):
                setattr(owner, name, "{} of {}")


@pytest.mark.parametrize("seating", [None, Oval()], ids=repr)
def test_a_title_is_markup_only_if_it_is_rich(window, seating):
    with start(seating=seating) as game:
        table = game.view.table
        seat, table.pot.amount = table.hands[0], 5
        seat.title = table.pot.title = "{crown} *A*"
        assert {"{crown} *A*", "{crown} *A* 5"} <= words(drawn(game, TextRun))
        icons = len(drawn(game, Icon))
        seat.rich = table.pot.rich = True
        assert len(drawn(game, Icon)) == icons + 2
        assert not any("*" in line for line in words(drawn(game, TextRun)))


def test_a_title_a_score_and_the_turn_light_are_drawn_in_their_turn(window):
    with start(seating=Oval()) as game:
        table = game.view.table
        seat, move = table.hands[0], table.enqueue(effects.juice(), table.deck.fill([None]))
        seat.title, seat.score = "Winner", 21
        game.step(2)
        assert not move.done
        assert not {"Winner", "21"} & words(drawn(game, TextRun))
        game.settle()
        assert {"Winner", "21"} <= words(drawn(game, TextRun))


def test_a_plate_shows_an_avatar_in_place_of_its_initial(window):
    def magenta(game):
        return (np.asarray(game.screenshot()) == (255, 0, 255)).all(-1).sum()

    with start(seating=Oval()) as game:
        seat = game.view.table.hands[0]
        seat.avatar = picture = Image.new("RGB", (90, 30), "magenta")
        assert 200 < magenta(game) < 320  # a disc that is 19 pixels across
        assert "Y" not in words(drawn(game, TextRun))
        with pytest.raises(ValueError, match="nowhere"):
            seat.avatar = "nowhere.png"
        assert seat.avatar is picture
        seat.avatar = None
        assert (magenta(game), "Y" in words(drawn(game, TextRun))) == (0, True)


def test_each_placeholder_looks_different_and_a_card_hides_it(window):
    def look(placeholder):
        pile.placeholder = placeholder
        return game.screenshot().crop((110, 130, 190, 230)).tobytes()

    with start() as game:
        pile = game.view.table.add_zone("pile", x=300, y=360, placeholder="K")
        kinds = None, "A", 10, "spades", "h", "recycle", Image.new("RGB", (4, 4), "red")
        assert len({look(each) for each in kinds}) == len(kinds)
        assert (look("ace"), look("♠")) == (look("A"), look("spades"))
        pile.fill([None])
        game.wait(1)
        assert look("A") == look("K")
        with pytest.raises(ValueError, match="a rank such as 'A'"):
            game.view.table.add_zone("other", placeholder="reycle")
        assert game.view.table.zones[-1] is pile


@pytest.mark.parametrize("outlined", [True, False])
def test_a_zone_takes_a_drop_with_or_without_a_box(window, outlined):
    with start() as game:
        table, dropped = game.view.table, []
        (card,) = table.hands[0].fill([None])
        table.hands[0].behaviors = [DragBehavior()]
        game.view.on_card_drop = lambda card, zone, drop: dropped.append(zone)
        before = game.screenshot().crop((0, 100, 80, 260))
        field = table.add_zone("field", Row(), x=300, y=360, min_size=(500, 200), outlined=outlined)
        game.press(card)
        game.move((450, 360), seconds=0.5)
        game.wait(0.5)
        assert (game.screenshot().crop((0, 100, 80, 260)) != before) == outlined
        game.release()
        assert dropped == [field]


def test_a_table_that_is_replaced_takes_its_widgets_with_it(window):
    with start(seating=Oval()) as game:
        view, hud = game.view, manager_of(game.view)._stage.hud
        game.step()
        count, view.table.pot.amount = len(hud.widgets), 50
        view.table.hands[0].timer(5)
        game.step()
        assert len(hud.widgets) == count + 2
        view.table = Table(view.world, 2, seating=Oval(), shoe=False)
        game.step()
        assert len(hud.widgets) == count
