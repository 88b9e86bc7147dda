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
        self.answers, self.refused, self.reasons, self.selection = [], [], [], []
        self.pointer = self.world.pointer
        self.world.listen("refuse", lambda event: self.refused.append(event.card))
        self.asker.display.show_reason = lambda card, reason: self.reasons.append(reason)
        self.asker.display.show_selection = lambda cards: setattr(self, "selection", cards)
        self.wait(0.1)

    def ask(self, *options, **terms):
        return self.asker.ask(options, Terms(on_complete=self.answers.append, **terms))

    def wait(self, seconds, fps=20):
        for _ in range(round(seconds * fps)):
            self.world.update(1 / fps)

    def point_at(self, thing):
        self.pointer.move(*(thing if isinstance(thing, tuple) else (thing.x, thing.y)))

    def click(self, thing, then_wait=0.5):
        self.point_at(thing)
        self.pointer.press()
        self.pointer.release()
        self.wait(then_wait)

    def drag(self, source, target):
        self.point_at(source)
        self.pointer.press()
        self.point_at((self.pointer.x + 9, self.pointer.y + 9))
        self.point_at(target)
        self.wait(0.2)
        self.pointer.release()
        self.wait(1)

    def keys(self, keys):
        for key in keys.split():
            self.pointer.key(key)
            self.wait(0.05)


@pytest.fixture
def game():
    return Game()
