import arcade
import numpy as np
import pytest
from PIL import Image

from cardfx.art.card_art import CardArt
from cardfx.entities.card import row_of
from cardfx.render.card_sprite_list import CardSpriteList
from cardfx.world import world_impl

_COLOURS = {
    "red": (255, 0, 0),
    "green": (0, 255, 0),
    "white": (255, 255, 255),
    "grey": (128, 128, 128),
    "back": (0, 0, 255),
}


def _quarters(*colours):
    image = Image.new("RGBA", (140, 196))
    for index, colour in enumerate(colours):
        x, y = index % 2 * 70, index // 2 * 98
        image.paste(colour, (x, y, x + 70, y + 98))
    return image


@pytest.fixture
def art():
    """Flat colours by name, and two pictures whose quarters all differ."""
    art = CardArt()
    for name, colour in _COLOURS.items():
        art.add(name, Image.new("RGB", (140, 196), colour))
    art.add("quarters", _quarters("red", "lime", "blue", "white"))
    art.add("other quarters", _quarters("yellow", "cyan", "magenta", "white"))
    return art


@pytest.fixture
def sprites(window, world, art):
    sprites = CardSpriteList(world, art)
    yield sprites
    sprites.release()


@pytest.fixture
def shoot(window, sprites):
    """Draws, and returns the lower left of the window as RGB, indexed [x, y] with y up."""

    def shoot(draw=sprites.draw, *, background=(0, 0, 0), size=(400, 400)):
        window.clear(background)
        draw()
        pixels = np.asarray(arcade.get_image(0, 0, *size).convert("RGB"))
        return pixels[::-1].transpose(1, 0, 2).astype(int)

    return shoot


@pytest.fixture
def write(world):
    """Sets a card's columns unchecked, as behaviours and overshooting curves do."""

    def write(card, **values):
        for name, value in values.items():
            column = world_impl(world).store.columns[name]
            column.values[row_of(card)] = value
            column.stamp += 1

    return write


@pytest.fixture
def software(monkeypatch):
    """Draw as for a software renderer, even on a GPU. List it before `sprites` or `ui`."""
    monkeypatch.setattr("cardfx.render.gl.has_gpu", lambda ctx: False)


@pytest.fixture
def fresh_shaders(window, monkeypatch):
    """The context forgets what it has compiled, until the test ends."""
    monkeypatch.setattr(window.ctx, "cardfx_cache", {}, raising=False)
