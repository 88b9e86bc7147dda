import gc

import pytest

from cardfx import CardManager, CardView
from cardfx.testing import Stepper


class Forgotten:
    """Has handlers on the window and waits for the collector, as a `UIManager` left enabled."""

    def __init__(self, window):
        self.cycle = self
        window.push_handlers(self)

    def on_activate(self):
        pass


class Game(CardView):
    def __init__(self):
        super().__init__()
        self.card, self.clicks = self.world.spawn("As", x=640, y=360), 0

    def on_card_click(self, card):
        self.clicks += 1


@pytest.fixture
def collector():
    threshold = gc.get_threshold()
    yield
    gc.set_threshold(*threshold)
    gc.enable()


@pytest.mark.usefixtures("collector")
@pytest.mark.parametrize("pusher", ["view", "manager"])
def test_a_collection_in_the_middle_of_a_push_costs_the_view_no_handlers(window, pusher):
    with Stepper(Game, draw="never") as game:
        view, other = game.view, CardManager()
        for attempt in range(1, 30):
            window.hide_view()
            gc.disable()
            Forgotten(window)
            window.show_view(view)
            view.on_hide_view()
            gc.set_threshold(gc.get_count()[0] + attempt)
            gc.enable()
            if pusher == "manager":
                other.enable()
                other.disable()
            view.on_show_view()
            game.click(view.card)
            assert view.clicks == attempt
