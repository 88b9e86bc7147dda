"""The same pixels where new memory is not zero, at any pixel ratio, and in two windows."""

import copy
import gc
import pickle

import arcade
import numpy as np
import pytest
from PIL import Image

from cardfx.render.card_sprite_list import sprite_list_impl


@pytest.fixture
def scene(world):
    """One card for each shader, none of them square to the pixels."""
    cards = world.spawn_many(["quarters"] * 4, x=[100, 300, 100.3, 300], y=[100, 100, 300, 300.6])
    cards.scale, cards.angle = 0.7, [0, 10, 20, 30]
    cards[1].glow, cards[2].overlay = 1, Image.new("RGBA", (4, 4), (0, 0, 0, 90))
    cards[3].finish, cards[1].peel = "foil", 0.4
    cards[0].pin(world.spawn("white", size=(40, 60), shape="oval"), x=40, y=40)
    cards[2].pin(world.spawn("green", size=(30, 30), shape="alpha", outline=1), y=90)
    return cards


def poison(ctx, monkeypatch):
    """Textures and buffers that are made with no data start full of 0xFF."""

    def poisoned(make):
        def texture(size, *, data=None, components=4, dtype="f1", **options):
            if data is None:
                data = b"\xff" * (int(np.prod(size)) * components * int(dtype[1]))
            return make(size, data=data, components=components, dtype=dtype, **options)

        return texture

    def buffer(*, data=None, reserve=0, make=ctx.buffer, **options):
        return make(data=b"\xff" * reserve if data is None else data, **options)

    monkeypatch.setattr(ctx, "texture", poisoned(ctx.texture))
    monkeypatch.setattr(ctx, "texture_array", poisoned(ctx.texture_array))
    monkeypatch.setattr(ctx, "buffer", buffer)


def test_nothing_depends_on_new_memory_being_zero(window, scene, sprites, shoot, monkeypatch):
    clean = shoot(background=(0, 90, 0))
    sprites.release()
    poison(window.ctx, monkeypatch)
    assert np.array_equal(shoot(background=(0, 90, 0)), clean)
    atlas = sprite_list_impl(sprites).renderer().atlas.texture
    assert not any(atlas.read()[-4000:])


@pytest.mark.parametrize("ratio", [1.25, 1.5, 2])
def test_a_denser_screen_shows_the_same_scene_as_sharply(window, scene, sprites, shoot, ratio):
    usual, side = shoot(background=(0, 90, 0)), round(400 * ratio)
    target = window.ctx.framebuffer(color_attachments=[window.ctx.texture((side, side))])
    projection = arcade.LRBT(-200, 200, -200, 200)
    with arcade.Camera2D(
        projection=projection, position=(200, 200), render_target=target
    ).activate():
        target.clear(color=(0, 90, 0))
        sprites.draw()
    dense = Image.frombytes("RGB", (side, side), target.read())
    reduced = np.asarray(dense.resize((400, 400), Image.Resampling.BOX)).transpose(1, 0, 2)
    assert np.abs(reduced - usual).mean() < 1.5
    blue = np.asarray(dense)[round(70 * ratio), : round(80 * ratio), 2]
    assert ((blue > 5) & (blue < 250)).sum() <= 1
    assert np.argmax(blue > 127) == pytest.approx(51 * ratio, abs=0.6)


def test_the_atlas_grows_with_no_read_back_and_under_any_scissor(
    window, world, sprites, shoot, monkeypatch
):
    world.spawn("quarters", x=200, y=200)
    before, atlas = shoot(), sprite_list_impl(sprites).renderer().atlas
    small = atlas.texture
    monkeypatch.setattr(type(small), "read", None)
    window.ctx.active_framebuffer.scissor = (0, 0, 5, 5)
    atlas.reserved = 0.2
    atlas._grow()
    window.ctx.active_framebuffer.scissor = None
    assert atlas.texture.height > small.height
    assert np.abs(shoot() - before).max() <= 1


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy, pickle.dumps])
def test_a_copy_is_refused_and_harms_nothing(window, scene, sprites, shoot, duplicate):
    before = shoot()
    with pytest.raises(TypeError, match="CardSpriteList"):
        duplicate(sprites)
    gc.collect()
    window.ctx.gc()
    assert np.array_equal(shoot(), before)


def test_a_list_draws_in_whichever_window_is_being_drawn(desktop):
    desktop.launch("""
        import arcade
        from PIL import Image
        from cardfx import CardArt, CardSpriteList, World

        world, art = World(), CardArt()
        art.add("red", Image.new("RGB", (5, 7), "red"))
        world.spawn("red", x=50, y=50)
        sprites = CardSpriteList(world, art)
        seen = {}

        class Game(arcade.Window):
            def on_draw(self):
                self.ctx.screen.clear()
                sprites.draw()
                seen[self.caption] = list(self.ctx.screen.read(viewport=(50, 50, 1, 1)))

        windows = [Game(100, 100, name, antialiasing=False) for name in "ab"]
        windows[1].seen = seen
        arcade.run()
    """)
    desktop.until("len(window.seen) == 2")
    assert desktop.ask("window.seen") == {"a": [255, 0, 0], "b": [255, 0, 0]}
