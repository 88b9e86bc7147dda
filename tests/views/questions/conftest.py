import pytest

from cardfx import (
    Fan,
    TableView,
    standard_deck,
)
from cardfx.testing import Stepper


class Game(TableView):
    def __init__(self, hands=2, **options):
        style = {"shoe": False, "fit": "expand", "portrait": (540, 960), "seed": 1}
        super().__init__(hands, Fan(), **style | options)
        self.table.deck.fill(standard_deck())
        self.table.deal(5, face_up=True).finish()
        self.hand, self.answers = self.table.hands[0], []
        self.hint = "[N] new game"

    def offer(self, *options, **terms):
        return self.ask(*options, on_complete=self.answers.append, **terms)


@pytest.fixture
def play(window):
    with Stepper(Game, size=(320, 180), fps=20, draw="never") as stepper:
        stepper.step()
        yield stepper


@pytest.fixture
def new_game():
    return Game
