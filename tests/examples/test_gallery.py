import pytest

from cardfx import CardView
from cardfx.examples import NAMES, gallery, view_of
from cardfx.testing import Stepper
from cardfx.ui.hint import hint_entries
from cardfx.views.manager import manager_of, stage_of


def test_an_unknown_example_is_named():
    with pytest.raises(ValueError, match="did you mean 'klondike'"):
        view_of("klondyke")


@pytest.mark.parametrize("name", ["battler", "embed"])
def test_a_tap_on_the_hint_comes_back(window, name):
    with Stepper(view_of("gallery"), size=(320, 180), fps=10, draw="never") as game:
        menu = game.view
        menu.open(name)
        game.key("x")
        hud = stage_of(manager_of(game.view)).hud
        box = dict(hint_entries(hud.hint, hud.theme, hud.canvas[0]))["Esc"]
        game.click(hud.world.spawn(None, x=box.right - 9, y=box.top - 9, pickable=False))
        assert game.view is menu


def test_escape_comes_back_and_leaves_no_handlers(window, monkeypatch):
    opened = []
    monkeypatch.setattr(gallery, "view_of", lambda name: opened.append(name) or CardView)
    with Stepper(view_of("gallery"), size=(320, 180), fps=10) as game:
        menu, handlers = game.view, len(game.window._event_stack)
        for name in NAMES:
            game.settle()
            game.click(menu.covers.find(name))
            assert game.view is not menu
            game.key("escape")
            assert game.view is menu
        game.settle()
        for key in ("up", "left", "enter", "escape", "escape"):
            game.key(key)
        assert opened == [*NAMES, (reached := list(NAMES)[-2 - gallery.COLUMNS])]
        game.settle()
        assert [card.face for card in menu.covers if card.glow] == [reached]
        assert game.view is menu
        assert len(game.window._event_stack) == handlers


def test_a_real_mouse_goes_to_an_example_and_back_by_its_hint(desktop):
    desktop.launch("""
        import cardfx
        from cardfx.examples.gallery import Gallery
        from cardfx.ui.hint import hint_entries

        def place_of(view, cap):
            hud = view._card_manager._stage.hud
            box = dict(hint_entries(hud.hint, hud.theme, hud.canvas[0]))[cap]
            return box.right - 9, box.top - 9

        cardfx.CardView.place_of = place_of
        cardfx.run(Gallery, size=(480, 270))
    """)
    desktop.until("len(view.covers) and not view.table.busy")
    desktop.click(*desktop.ask("[(card := view.covers.find('klondike')).x, card.y]"))
    desktop.until("type(view).__name__ == 'Klondike'")
    desktop.click(*desktop.ask("view.place_of('D')"))
    desktop.until("view.position.draw == 3")
    desktop.click(*desktop.ask("view.place_of('Esc')"))
    desktop.until("type(view).__name__ == 'Gallery'")
