"""The view that reference scenes are set up in."""

from __future__ import annotations

from PIL import Image

from cardfx.art.card_art import CardArt
from cardfx.views.card_view import CardView

CANVAS = (320, 240)
BACKGROUND = (40, 80, 120)
RED, GREEN, BLUE, YELLOW = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 0)
WHITE, GREY, BLACK = (255, 255, 255), (128, 128, 128), (0, 0, 0)


class ReferenceView(CardView):
    """A flat background, and faces whose colours are known.

    They are "red", "white", "grey", a blue "back", and "quarters": red and green over blue and
    yellow.
    """

    def __init__(self) -> None:
        art = CardArt()
        for name, color in {"red": RED, "white": WHITE, "grey": GREY, "back": BLUE}.items():
            art.add(name, Image.new("RGB", (140, 196), color))
        quarters = Image.frombytes("RGB", (2, 2), bytes(RED + GREEN + BLUE + YELLOW))
        art.add("quarters", quarters.resize((140, 196), Image.Resampling.NEAREST))
        super().__init__(art=art, canvas=CANVAS, seed=0, controllers=False)
        self.background_color = BACKGROUND

    def draw_background(self) -> None:
        """No felt."""
