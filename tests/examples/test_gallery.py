import arcade
import pytest

from cardfx.examples import NAMES, gallery, view_of
from cardfx.testing import Stepper


def test_an_unknown_example_is_named():
    with pytest.raises(ValueError, match="did you mean 'klondike'"):
        view_of("klondyke")


def test_escape_comes_back_from_any_view_and_leaves_no_handlers(window, monkeypatch):
    opened = []
    monkeypatch.setattr(gallery, "view_of", lambda name: opened.append(name) or arcade.View)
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
