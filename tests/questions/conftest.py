import pytest

from cardfx import Row, Table, World
from cardfx.questions.asker import Asker
from cardfx.questions.question import Terms
from cardfx.world import world_impl


class Game:
    """A table with no window: a hand of five, a deck, a discard pile and a field of two."""

    def __init__(self):
        self.world = World()
        self.table = table = Table(self.world, hands=1, shoe=False, piles=True)
        self.hand, self.deck, self.discard = table.hands[0], table.deck, table.discard
        self.field = table.add_zone("field", Row(), x=640, y=620, scale=0.7)
        self.cards = list(self.hand.fill("As 2s 3h 4h 5c", face_up=True))
        self.deck.fill("6d 7d 8d")
        self.field.fill("Kc Qc", face_up=True)
        self.asker = world_impl(self.world).system(Asker)
        self.answers = []

    def ask(self, *options, **terms):
        return self.asker.ask(options, Terms(on_complete=self.answers.append, **terms))

    def wait(self, seconds, fps=20):
        for _ in range(round(seconds * fps)):
            self.world.update(1 / fps)


@pytest.fixture
def game():
    return Game()
