"""Cards of any size and shape, and their frames."""

import numpy as np
import pytest
from PIL import Image, ImageDraw

from cardfx.render import atlas
from cardfx.render.card_sprite_list import sprite_list_impl
from cardfx.render.cards.distance_field import SPAN, distance_field
from cardfx.render.stats import DrawStats

RED, GREEN, BLUE, BLACK, WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (0, 0, 0), (255, 255, 255)


def box(pixels):
    x, y = np.nonzero(pixels.max(axis=2) > 100)
    return x.min(), x.max() + 1, y.min(), y.max() + 1


@pytest.fixture
def ell(world, art):
    """A red L, 160 square and 40 thick, along the left and the bottom."""
    image = Image.new("RGBA", (160, 160))
    image.paste("red", (0, 0, 40, 160))
    image.paste("red", (0, 120, 160, 160))
    art.add("ell", image)
    return world.spawn("ell", x=200, y=200, size=(160, 160), shape="alpha")


@pytest.mark.parametrize("size", [(16, 16), (300, 20), (6, 380)])
def test_a_card_is_drawn_at_its_own_size_beside_a_usual_one(world, shoot, size):
    world.spawn("quarters", x=600, y=200)
    usual = shoot(size=(800, 400))[400:]
    world.spawn("quarters", x=200, y=200, size=size)
    pixels, (dx, dy) = shoot(size=(800, 400)), np.array(size) // 2
    assert box(pixels[:400]) == (200 - dx, 200 + dx, 200 - dy, 200 + dy)
    assert pixels[199 - dx // 2, 200 + dy // 2] == pytest.approx(RED, abs=5)
    assert np.abs(pixels[400:] - usual).max() <= 1


def test_an_oval_is_an_ellipse_with_a_smooth_edge(world, shoot):
    world.spawn("white", x=200, y=200, size=(240, 100), shape="oval")
    cover = shoot()[..., 0] / 255
    assert cover.sum() == pytest.approx(np.pi * 120 * 50, rel=0.003)
    assert 400 < ((cover > 0.03) & (cover < 0.97)).sum() < 800


@pytest.mark.parametrize(("shape", "square"), [("card", True), ("oval", False)])
def test_only_a_rectangle_has_corners_to_its_shadow(world, shoot, shape, square):
    world.spawn("red", x=200, y=200, size=(160, 160), shape=shape, lift=0.5)
    green = shoot(background=WHITE)[..., 1]
    assert green[205, 116] < 200
    assert (green[272, 116] < 220) == square


@pytest.mark.parametrize("lift", [0.3, 1])
@pytest.mark.parametrize("scale", [0.5, 1, 2])
def test_a_cut_outs_shadow_follows_its_outline_softly(ell, shoot, lift, scale):
    ell.scale, ell.lift = scale, lift
    green = shoot(background=WHITE)[..., 1]

    def at(x, y):
        return green[round(200 + x * scale), round(200 + y * scale)]

    assert at(-37, 20) < 225
    assert at(40, 40) == 255
    fading = green[round(200 - 38 * scale) : 240, 200]
    assert np.abs(np.diff(fading)).max() < 16 / scale


@pytest.mark.parametrize("scale", [0.5, 1, 2])
def test_a_cut_outs_glow_and_outline_follow_it_into_its_corner(ell, shoot, scale):
    ell.scale, ell.glow_color, ell.outline = scale, GREEN, 1
    inner, far = round(200 - 40 * scale), round(200 + 40 * scale)
    pixels = shoot()
    assert pixels[inner, 200, 1] > 190
    assert pixels[200, inner, 1] > 190
    assert pixels[inner + 8 :, inner + 8 :].max() == 0
    ell.outline, ell.glow = 0, 1
    green = shoot()[..., 1]
    assert green[inner + 3, 200] > 60
    assert (np.diff(green[inner + 1 : far, 200]) <= 0).all()
    assert green[far, far] == 0


@pytest.mark.parametrize("shape", ["oval", "alpha"])
def test_a_pile_of_one_shape_does_not_cast_a_black_shadow(world, ell, shoot, shape):
    ell.shape, ell.lift = shape, 0.5
    one = shoot(background=WHITE)[205, 114, 1]
    world.spawn_many(["ell"] * 20, x=200, y=200, size=(160, 160), shape=shape, lift=0.5)
    assert 0.8 * one < shoot(background=WHITE)[205, 114, 1] <= one < 220


def test_the_distance_field_of_a_disc():
    image = Image.new("RGBA", (800, 800))
    ImageDraw.Draw(image).ellipse((200, 200, 599, 599), fill="white")
    field = np.asarray(distance_field(image, (300, 300))) / 127.5 - 1
    exact = np.hypot(*(np.indices((300, 300)) - 149.5)) * SPAN / 300 - 0.25
    near = np.abs(exact) < 0.05
    assert np.abs(field[..., 0] / 16 - exact)[near].max() < 0.002
    assert np.abs(field[..., 1] * np.abs(field[..., 1]) - exact).max() < 0.02


@pytest.mark.parametrize(
    ("frame", "colour"), [(0, RED), (0.99, RED), (1, GREEN), (5.5, BLUE), (-0.1, BLUE), (3e9, RED)]
)
def test_frame_is_floored_and_wrapped(world, art, shoot, frame, colour):
    art.add("lamp", [Image.new("RGB", (5, 7), each) for each in (RED, GREEN, BLUE)])
    cards = world.spawn_many(["lamp", "white"], x=[100, 300], y=200)
    shoot()
    cards.frame = frame
    assert shoot()[[100, 300], 200].tolist() == [list(colour), list(WHITE)]


def test_an_animation_paints_each_frame_once(world, art, sprites):
    art.add("lamp", [Image.new("RGB", (5, 7), each) for each in (RED, GREEN, BLUE)])
    card, sent = world.spawn("lamp", x=200, y=200, back="lamp"), []
    for frame in range(9):
        card.frame = frame
        sprites.draw()
        sent.append(sprites.stats.bytes_uploaded)
    assert max(np.diff(sent[4:])) < 200


def test_icons_and_a_portrait_share_the_atlas_with_no_bleeding(world, art, sprites, shoot):
    rng = np.random.default_rng(0)
    colours, sizes = rng.integers(0, 256, (240, 3)), 2 * rng.integers(4, 13, (240, 2))
    x, y = 20 + np.arange(240) % 15 * 26, 14 + np.arange(240) // 15 * 24
    art.add("portrait", Image.new("RGB", (14, 20), WHITE))
    world.spawn("portrait", x=1200, y=300, size=(1400, 2000))
    for index, (colour, size) in enumerate(zip(colours.tolist(), sizes.tolist(), strict=True)):
        art.add(f"icon {index}", Image.new("RGB", (16, 16), tuple(colour)))
        world.spawn(f"icon {index}", x=x[index], y=y[index], size=size)
    pixels = shoot()
    for edge in (x - sizes[:, 0] // 2, x + sizes[:, 0] // 2 - 1):
        assert np.abs(pixels[edge, y] - colours).max() <= 1
    renderer = sprite_list_impl(sprites).renderer()
    heights = sorted(region.shelf.height for region in renderer.cache.regions.values())
    assert heights[-1] >= 2000
    assert heights[len(heights) // 2] < 50
    assert renderer.atlas.texture.height < atlas.PAGE[1] * 0.6


def test_regions_never_overlap_and_all_room_comes_back(window, monkeypatch):
    monkeypatch.setattr(atlas, "PAGE", (300, 400))
    shelves, held, rng = atlas.Atlas(window.ctx, DrawStats()), [], np.random.default_rng(0)
    for _ in range(600):
        width, height = rng.integers(1, 70, 2).tolist()
        if region := shelves.allocate(width, height):
            held.append((region, height))
        if held and (region is None or rng.random() < 0.3):
            shelves.deallocate(held.pop(rng.integers(len(held)))[0])
        covered = np.zeros((300, 400), int)
        for each, tall in held:
            covered[each.x : each.x + each.width, each.shelf.y : each.shelf.y + tall] += 1
        assert np.count_nonzero(covered) == sum(each.width * tall for each, tall in held)
    for each, _ in held:
        shelves.deallocate(each)
    assert shelves.allocate(300, 400)
