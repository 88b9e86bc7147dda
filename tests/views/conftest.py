import pytest
from PIL import Image

from cardfx import CardView, Theme
from cardfx.testing import Stepper


class Bare(CardView):
    """Black, with plain red, green and blue faces."""

    def __init__(self, **options):
        super().__init__(**{"theme": Theme(rail="black"), "canvas": (320, 180), **options})
        for name, color in {"red": "#f00", "green": "#0f0", "blue": "#00f", "back": "#444"}.items():
            self.art.add(name, Image.new("RGB", (20, 28), color))

    def draw_background(self):
        pass


@pytest.fixture
def bare(window):
    """Plays a `Bare` view with some options; one pixel of its canvas is one of the window's."""
    games = []

    def play(size=(320, 180), pixel_ratio=1, **options):
        games.append(Stepper(lambda: Bare(**options), size=size, pixel_ratio=pixel_ratio))
        return games[-1]

    yield play
    for game in games:
        game.close()


@pytest.fixture
def game(bare):
    return bare()
