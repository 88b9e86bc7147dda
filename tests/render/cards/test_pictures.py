"""Which pictures are painted, when, how large, and what is evicted."""

import threading
import time

import arcade
import numpy as np
import pyglet
import pytest
from PIL import Image

from cardfx.art.card_art import CardArt, art_impl
from cardfx.render import atlas, gl
from cardfx.render.card_sprite_list import sprite_list_impl
from cardfx.render.mipmaps import MipChain


@pytest.fixture
def painted(art, monkeypatch):
    """Each (name, width, whether on the drawing thread) that the art is asked for."""
    calls, image = [], art_impl(art).image

    def record(name, size, frame=0):
        calls.append((name, size[0], threading.current_thread() is threading.main_thread()))
        return image(name, size, frame)

    monkeypatch.setattr(art_impl(art), "image", record)
    return calls


@pytest.fixture
def small_budget(monkeypatch):
    """Room for eight pictures at scale 1."""
    monkeypatch.setattr(atlas, "PAGE", (1000, 1200))


def colour(number):
    return (number % 16 * 16, number // 16 % 16 * 16, number // 256 * 16 + 16)


def collection(world, art, count, **place):
    names = [f"item {number}" for number in range(count)]
    for number, name in enumerate(names):
        art.add(name, Image.new("RGB", (5, 7), colour(number)))
    return world.spawn_many(names, **place)


def let_the_painter_finish(sprites):
    queue = sprite_list_impl(sprites).renderer().cache.queue
    while queue._queued:
        sprites.draw()
        queue._latest.exception()
    queue._latest.exception()


def test_face_down_cards_need_only_the_back_and_are_painted_ahead(world, sprites, shoot, painted):
    cards = world.spawn_many(["red", "green", "white"], x=200, y=200, face_up=False)
    sprite_list_impl(sprites).prepare()
    assert [name for name, _, _ in painted] == ["back"]
    let_the_painter_finish(sprites)
    cards[2].face_up = True
    assert tuple(shoot()[200, 200]) == (255, 255, 255)
    assert [(name, here) for name, _, here in painted[1:]] == [
        ("white", False),
        ("green", False),
        ("red", False),
    ]


def test_a_face_still_being_painted_is_waited_for(world, art, shoot, monkeypatch):
    card = world.spawn("red", x=200, y=200, face_up=False)
    go, image = threading.Event(), art_impl(art).image

    def slow(name, size, frame=0):
        assert name == "back" or go.wait(20)
        return image(name, size, frame)

    monkeypatch.setattr(art_impl(art), "image", slow)
    shoot()
    card.face_up = True
    timer = threading.Timer(0.05, go.set)
    timer.start()
    assert tuple(shoot()[200, 200]) == (255, 0, 0)
    timer.join()


def test_art_edited_after_it_was_painted_ahead_shows_as_edited(world, art, sprites, shoot):
    card = world.spawn("red", x=200, y=200, face_up=False)
    shoot()
    let_the_painter_finish(sprites)
    art.add("red", Image.new("RGB", (5, 7), (9, 99, 199)))
    card.face_up = True
    assert tuple(shoot()[200, 200]) == (9, 99, 199)


def test_replacing_a_face_repaints_only_that_face(world, art, shoot, painted):
    world.spawn_many(["red", "green"], x=[100, 300], y=200)
    shoot()
    art.add("red", Image.new("RGB", (5, 7), (9, 99, 199)))
    assert shoot()[[100, 300], 200].tolist() == [[9, 99, 199], [0, 255, 0]]
    assert [name for name, _, _ in painted if name != "back"] == ["red", "green", "red"]


def test_a_missing_face_is_an_error_only_while_it_shows(world, art, shoot):
    card = world.spawn("fireball", x=200, y=200, face_up=False)
    shoot()
    card.face_up = True
    for _ in range(2):
        with pytest.raises(ValueError, match="no face 'fireball'"):
            shoot()
    art.add("fireball", Image.new("RGB", (5, 7), (9, 99, 199)))
    assert tuple(shoot()[200, 200]) == (9, 99, 199)
    art.remove("fireball")
    with pytest.raises(ValueError, match="no face 'fireball'"):
        shoot()


def test_pulsing_and_popping_in_repaint_nothing(world, sprites, painted):
    card = world.spawn("back", x=200, y=200)
    for scale in (0.01, 0.1, 0.5, 1, 1.25, 0.9, 1.15):
        card.scale = scale
        sprite_list_impl(sprites).prepare()
    assert len(painted) == 1


def test_resolution_follows_the_zoom_in_few_steps(world, sprites, painted):
    world.spawn("back", x=640, y=360)
    camera = arcade.Camera2D()
    for zoom in (*np.linspace(1, 3, 60), *np.linspace(3, 1, 20)):
        camera.zoom = zoom
        with camera.activate():
            sprite_list_impl(sprites).prepare()
        assert painted[-1][1] >= 140 * zoom
    assert len(painted) <= 4


def test_a_4k_framebuffer_gets_4k_art(window, world, art, sprites):
    stripes = np.indices((588, 420))[1] // 3 % 2 * 255
    art.add("stripes", Image.fromarray(stripes.astype(np.uint8)))
    world.spawn("stripes", x=640, y=20)
    sprites.draw()
    # A strip of a 3840-pixel screen, at three pixels to the unit.
    target = window.ctx.framebuffer(color_attachments=[window.ctx.texture((3840, 60))])
    camera = arcade.Camera2D(
        projection=arcade.LRBT(-640, 640, -10, 10), position=(640, 20), render_target=target
    )
    with camera.activate():
        sprites.draw()
    row = np.frombuffer(target.read(viewport=(1800, 30, 240, 1)), np.uint8)[::3]
    assert row.min() < 15
    assert row.max() > 240


def test_a_hidpi_window_gets_sharper_art(window, world, sprites, painted, monkeypatch):
    world.spawn("back", x=200, y=200)
    with monkeypatch.context() as patch:
        patch.setattr(window, "get_pixel_ratio", lambda: 2.0)
        window.ctx.screen.viewport = (0, 0, 1280, 720)
        sprite_list_impl(sprites).prepare()
    window.ctx.screen.viewport = (0, 0, 1280, 720)
    assert painted[0][1] >= 280


def test_one_large_card_does_not_enlarge_the_others(world, sprites, painted):
    cards = world.spawn_many(["red", "green"], x=200, y=200)
    sprite_list_impl(sprites).prepare()
    cards[0].scale = 4
    sprite_list_impl(sprites).prepare()
    assert [(name, width >= 560) for name, width, _ in painted[2:]] == [("red", True)]


def test_the_atlas_grows_without_losing_a_face(world, art, sprites, shoot, small_budget):
    cards = collection(world, art, 6, x=60 + 60 * np.arange(6), y=200)
    sizes = set()
    cards.visible = False
    for count, card in enumerate(cards, 1):
        card.visible = True
        row = shoot()[10 + 60 * np.arange(count), 200]
        assert [tuple(pixel) for pixel in row] == [colour(number) for number in range(count)]
        sizes.add(sprite_list_impl(sprites).renderer().atlas.texture.size)
    assert len(sizes) > 1


def test_the_least_recently_seen_face_goes_first(world, art, sprites, painted, small_budget):
    cards = collection(world, art, 200, x=-1000, y=200)

    def visit(number):
        cards.x = np.where(np.arange(200) == number, 200, -1000)
        before = len(painted)
        sprite_list_impl(sprites).prepare()
        return len(painted) > before

    for number in range(1, 20):
        visit(0)
        assert visit(number)
    assert [name for name, _, _ in painted].count("item 0") == 1
    assert not visit(18)
    assert visit(1)


def test_more_faces_than_fit_are_all_drawn_and_not_repainted(
    world, art, sprites, shoot, painted, small_budget
):
    x = 80 + 9 * np.arange(100)
    cards = collection(world, art, 100, x=x, y=200)
    row = shoot(size=(1280, 400))[x - 68, 200]
    assert np.abs(row - [colour(number) for number in range(100)]).max() <= 5
    assert sprite_list_impl(sprites).renderer().atlas.texture.height <= 1200
    cards.y = 210
    sprite_list_impl(sprites).prepare()
    assert sum(name != "back" for name, _, _ in painted) == 100
    cards.x = np.where(np.arange(100) == 7, 200, -1000)
    sprite_list_impl(sprites).prepare()
    assert painted[-1][:2] == ("item 7", 203)


def test_two_thousand_faces_load_on_sight_within_the_budget(world, art, sprites, shoot, painted):
    x, y = 10 + np.arange(2000) % 64 * 20, 11 + np.arange(2000) // 64 * 22
    cards = collection(world, art, 2000, x=x, y=y - 3000)
    cards.scale = 0.1
    cards[5].y = 200
    sprite_list_impl(sprites).prepare()
    assert [name for name, _, _ in painted] == ["item 5"]
    cards.y = y
    pixels = shoot(size=(1280, 720))
    assert [tuple(pixel) for pixel in pixels[x, y]] == [colour(number) for number in range(2000)]
    assert sprites.stats.draw_calls == 1
    texture = sprite_list_impl(sprites).renderer().atlas.texture
    assert texture.width * texture.height * 4 <= 256 << 20


@pytest.mark.parametrize("size", [(140, 196), (140, 190), (300, 200), (2.5, 3.5), (900, 4)])
def test_levels_never_overlap_or_leave_their_block(size):
    chain = MipChain(size, atlas.PAGE)
    assert chain.highest >= 12
    for block, boxes in zip(chain.blocks[:13], chain.boxes, strict=False):
        covered = np.zeros(block, np.int8)
        for x, y, w, h in boxes:
            covered[x - 1 : x + w + 1, y - 1 : y + h + 1] += 1
        assert covered.max() == 1
        assert covered.sum() == sum((w + 2) * (h + 2) for _, _, w, h in boxes)


@pytest.mark.parametrize("seed", range(3))
def test_every_card_shows_its_own_picture_whatever_came_before(
    world, art, sprites, shoot, small_budget, seed
):
    rng = np.random.default_rng(seed)
    x, y = 40 + np.arange(30) % 6 * 64, 40 + np.arange(30) // 6 * 80
    collection(world, art, 200)
    world.clear()
    cards = world.spawn_many([None] * 30, x=x, y=y)
    faces, overlays = [None] * 30, [None] * 30
    giant = world.spawn("white", x=900, y=360)
    for _ in range(25):
        for index in rng.choice(30, rng.integers(1, 20)).tolist():
            faces[index] = int(rng.integers(200))
            overlays[index] = int(rng.integers(200)) if rng.random() < 0.2 else None
            card = cards[index]
            card.face, card.face_up = f"item {faces[index]}", bool(rng.random() < 0.7)
            card.overlay = None
            if overlays[index] is not None:
                card.overlay = Image.new("RGB", (2, 2), colour(overlays[index]))
        cards.scale = rng.choice((0.05, 0.2, 0.35), 30)
        giant.scale = rng.choice((0.1, 1, 2))
        some = np.flatnonzero(rng.random(30) < 0.7).tolist()
        drawn = [giant, *(cards[index] for index in some)]
        pixels = shoot(lambda drawn=drawn: sprites.draw(drawn))
        for index in some:
            number = faces[index] if overlays[index] is None else overlays[index]
            hidden = number is None or not cards[index].face_up
            assert tuple(pixels[x[index], y[index]]) == ((0, 0, 255) if hidden else colour(number))


@pytest.fixture
def live(monkeypatch):
    monkeypatch.setattr(pyglet.app.event_loop, "is_running", True)


def until_sharp(sprites):
    pictures, deadline = sprite_list_impl(sprites).renderer().cache, time.monotonic() + 20
    while pictures.sharpening:
        assert time.monotonic() < deadline
        sprites.draw()
        time.sleep(0.001)


def test_a_live_window_shows_the_soft_picture_until_the_sharp_one_is_painted(
    world, art, sprites, shoot, painted, live, monkeypatch
):
    stripes = np.indices((588, 420))[1] // 2 % 2 * 255
    art.add("stripes", Image.fromarray(stripes.astype(np.uint8)))
    card = world.spawn("stripes", x=200, y=200)
    shoot()
    go, image = threading.Event(), art_impl(art).image
    monkeypatch.setattr(art_impl(art), "image", lambda *asked: go.wait(20) and image(*asked))
    card.scale = 3
    soft = shoot()[100:300, 200, 0]
    go.set()
    assert np.abs(soft - 128).max() < 60
    until_sharp(sprites)
    assert np.ptp(shoot()[100:300, 200, 0]) > 180
    assert [here for name, _, here in painted if name == "stripes"] == [True, False]


def test_art_edited_while_it_is_sharpened_shows_as_edited(world, art, sprites, shoot, live):
    card = world.spawn("red", x=200, y=200)
    shoot()
    card.scale = 3
    shoot()
    art.add("red", Image.new("RGB", (5, 7), (9, 99, 199)))
    assert tuple(shoot()[200, 200]) == (9, 99, 199)
    until_sharp(sprites)
    assert tuple(shoot()[200, 200]) == (9, 99, 199)


def test_sharpening_in_a_full_atlas_comes_to_an_end(world, art, sprites, shoot, small_budget, live):
    x = 30 + 20 * np.arange(18)
    cards = collection(world, art, 18, x=x + 70, y=200)
    for scale in (0.3, 1):
        cards.scale = scale
        shoot()
        until_sharp(sprites)
    assert np.abs(shoot()[x + 5, 200] - [colour(number) for number in range(18)]).max() <= 5
    assert not sprite_list_impl(sprites).renderer().cache.sharpening


def test_a_card_that_starts_to_turn_is_painted_before_the_others(world, sprites, painted):
    cards = world.spawn_many(["red", "green", "white"], x=200, y=200, face_up=False)
    cards[0].flip = 0.1
    sprite_list_impl(sprites).prepare()
    let_the_painter_finish(sprites)
    assert [name for name, _, _ in painted] == ["back", "red", "white", "green"]


def test_warming_up_compiles_a_shader_a_frame_and_leaves_a_glow_none(
    software, window, world, sprites, shoot, fresh_shaders, monkeypatch
):
    card = world.spawn("red", x=200, y=200)
    shoot()
    compiled, counts = gl.per_context(window.ctx, gl._ShaderCache), []
    for _ in range(5):
        assert not shoot(lambda: sprite_list_impl(sprites).warm_up()).any()
        counts.append(len(compiled))
    assert counts == [1, 2, 3, 4, 4]
    monkeypatch.delattr(gl, "Shader")
    card.glow = 1
    assert shoot()[275, 200, 0] > 50


def test_a_live_frame_that_has_stalled_on_a_cold_compile_takes_the_rest_with_it(
    software, window, world, sprites, shoot, fresh_shaders, live, monkeypatch
):
    monkeypatch.setattr("cardfx.render.cards.renderer._COLD_COMPILE", 0)
    world.spawn("red", x=200, y=200)
    shoot()
    sprite_list_impl(sprites).warm_up()
    assert len(gl.per_context(window.ctx, gl._ShaderCache)) == 4


@pytest.mark.parametrize(("cold", "most"), [(0, 20), (60, 1)])
def test_on_a_gpu_the_first_frame_compiles_all_that_the_driver_has_not_cached(
    window, world, sprites, shoot, fresh_shaders, live, monkeypatch, cold, most
):
    monkeypatch.setattr(gl, "has_gpu", lambda ctx: True)
    monkeypatch.setattr("cardfx.render.warm_up._COLD", cold)
    monkeypatch.setattr("cardfx.render.warm_up._LONGEST", 60)
    sprite_list_impl(sprites).warm_up()
    assert len(gl.per_context(window.ctx, gl._ShaderCache)) <= most
    monkeypatch.delattr(gl, "Shader")
    card = world.spawn("red", x=200, y=200, glow=1, shape="oval")
    if not cold:
        card.peel = card.dissolve = 0.05
    assert shoot()[200, 200, 0] > 200


def test_a_card_too_faint_to_draw_stalls_no_frame_for_its_picture(world, sprites, shoot, painted):
    world.spawn("red", x=200, y=200, face_up=False, opacity=1e-4)
    sprite_list_impl(sprites).prepare()
    assert painted == []


def test_an_expected_deck_fits_the_atlas_that_its_first_card_makes(world, sprites):
    sprites.art = CardArt()
    for name in sprites.art.deck():
        sprites.art.add(name, Image.new("RGB", (14, 20), "red"))
    impl = sprite_list_impl(sprites)
    impl.expect_deck()
    world.spawn("As", x=200, y=200)
    impl.prepare()
    first = impl.renderer().atlas.texture
    world.spawn_many(sprites.art.deck(), x=200, y=200)
    impl.prepare()
    assert impl.renderer().atlas.texture is first


def test_a_subclass_of_the_art_paints_through_its_own_image_method(world, sprites, shoot):
    class Green(CardArt):
        def image(self, face, size=None, *, frame=0):
            return Image.new("RGBA", size, "lime") if face == "As" else super().image(face, size)

    sprites.art, card = Green(), world.spawn("As", x=200, y=200)
    assert tuple(shoot()[200, 200]) == (0, 255, 0)
    card.face = "2s"
    assert shoot()[200, 200].min() > 200
