"""Order, selections, cameras, GL state, uploads and release."""

import gc
import threading

import arcade
import numpy as np
import pytest
from PIL import Image

from cardfx.art.card_art import CardArt
from cardfx.entities.card import row_of
from cardfx.entities.group import group_rows
from cardfx.entities.scene_graph.draw_order import tier
from cardfx.entities.schema import HUD
from cardfx.entities.storage.store import IN_FLIGHT, IN_HAND, IN_SHOE, ON_TABLE
from cardfx.render.arcade_internals import opengl
from cardfx.render.card_sprite_list import CardSpriteList, sprite_list_impl
from cardfx.render.cards.draw_list import cut_runs
from cardfx.world import World, world_impl

RED, GREEN, BLUE, BLACK = (255, 0, 0), (0, 255, 0), (0, 0, 255), (0, 0, 0)


def draw_layers(sprites, lowest, highest):
    frame = sprite_list_impl(sprites).prepare()
    frame.draw(*frame.span(lowest, highest))


def test_higher_z_is_on_top_and_ties_go_by_spawn_order(world, shoot):
    red, green = world.spawn_many(["red", "green"], x=200, y=200)
    assert tuple(shoot()[200, 200]) == GREEN
    red.z = 1
    assert tuple(shoot()[200, 200]) == RED
    red.visible = False
    assert tuple(shoot()[200, 200]) == GREEN
    green.destroy()
    assert shoot().max() == 0


def test_a_shadow_falls_on_the_card_beneath_only(world, shoot):
    _, top = world.spawn_many(["white", "white"], x=200, y=[150, 260])
    top.lift = 1
    pixels = shoot()
    assert pixels[200, 155, 0] < 200
    assert pixels[140:260, 165:350].min() == 255


@pytest.mark.parametrize("count", [6, 120])
def test_cards_of_every_kind_stay_in_order(world, sprites, shoot, count):
    cards = world.spawn_many(["red", "green"] * (count // 2), x=100 + 8 * np.arange(count), y=200)
    for card in list(cards)[1::3]:
        card.overlay = Image.new("RGBA", (2, 2))
    cards[2].dissolve = 1e-6
    row = shoot(size=(1280, 400))[32 + 8 * np.arange(count), 200]
    assert row.argmax(axis=1).tolist() == [0, 1] * (count // 2)
    assert sprites.stats.draw_calls <= 33


def test_runs_cover_every_card_with_a_shader_that_can_draw_it():
    rng = np.random.default_rng(0)
    for size in (1, 2, 40, 5000):
        features = rng.choice((0, 1, 2, 4, 8, 16, 32), size, p=(0.7, *[0.05] * 6)).astype(np.int8)
        runs = cut_runs(features)
        drawn_with = np.concatenate([[needs] * (stop - first) for needs, first, stop in runs])
        assert len(runs) <= 33
        assert (drawn_with & features == features).all()


def test_plain_cards_do_not_share_a_glowing_cards_shader():
    features = np.zeros(10_000, np.int8)
    features[700] = 1
    assert cut_runs(features) == [(0, 0, 700), (1, 700, 701), (0, 701, 10_000)]


def test_a_gpus_one_call_draws_what_softwares_many_do(software, world, sprites, shoot, monkeypatch):
    cards = world.spawn_many(["quarters"] * 7, x=80 + 40 * np.arange(7), y=200, angle=9)
    cards[1::3].glow, cards[3].shape, cards[3].finish = 1, "alpha", "foil"
    wanted, calls = shoot(background=(0, 90, 0)), sprites.stats.draw_calls
    sprites.release()
    monkeypatch.setattr("cardfx.render.gl.has_gpu", lambda ctx: True)
    assert abs(shoot(background=(0, 90, 0)) - wanted).max() <= 2
    assert sprites.stats.draw_calls == calls + 1


def test_on_a_gpu_a_world_that_outgrows_one_shader_looks_the_same(
    software, world, sprites, shoot, monkeypatch
):
    cards = world.spawn_many(["quarters"] * 3, x=[80, 200, 320], y=200, angle=12)
    cards[0].glow, cards[1].shape, cards[2].peel = 1, "oval", 0.5
    wanted = shoot()
    sprites.release()
    monkeypatch.setattr("cardfx.render.gl.has_gpu", lambda ctx: True)
    for unseen in (0, 600):
        world.spawn_many(["red"] * unseen, visible=False)
        calls = sprites.stats.draw_calls
        assert abs(shoot() - wanted).max() <= 2
        assert sprites.stats.draw_calls - calls == (3 if unseen else 1)


@pytest.mark.parametrize("count", [255, 256, 257, 1023, 1024, 3000])
def test_many_cards_take_one_call_and_none_is_lost_or_doubled(world, sprites, shoot, count):
    x, y = 3 + np.arange(count) % 60 * 6, 4 + np.arange(count) // 60 * 8
    cards = world.spawn_many(["red"] * count, x=x, y=y)
    cards.scale, cards.opacity = 0.03, 0.5
    assert np.abs(shoot()[x, y] - (128, 0, 0)).max() <= 2
    assert sprites.stats.draw_calls == 1


def test_cards_spawned_later_leave_the_first_whole(world, shoot):
    world.spawn("red", x=200, y=200).tint = (128, 0, 0)
    before = shoot()
    world.spawn_many(["green"] * 3000, x=-500, y=0)
    assert np.array_equal(shoot(), before)
    world.clear()
    world.spawn("green", x=200, y=200)
    assert tuple(shoot()[200, 200]) == GREEN


def test_some_cards_can_be_drawn_alone_in_their_own_order(world, sprites, shoot):
    cards = world.spawn_many(["red", "green", "white"], x=[150, 200, 250], y=200)
    red, green, _ = cards
    for some in ([green, red], (card for card in (red, green)), cards[:2]):
        pixels = shoot(lambda some=some: sprites.draw(some))
        assert [tuple(pixels[x, 200]) for x in (100, 200, 300)] == [RED, GREEN, BLACK]
    red.z = 1
    assert tuple(shoot(lambda: sprites.draw([green, red]))[200, 200]) == RED
    assert shoot(lambda: sprites.draw([])).max() == 0


def test_more_selections_than_are_remembered(world, sprites, shoot):
    x = 5 + 9 * np.arange(40)
    cards = world.spawn_many(["red", "green"] * 20, x=x, y=200)
    cards.scale = 0.05
    for _ in range(2):
        pixels = shoot(lambda: [sprites.draw([card]) for card in cards])
        assert pixels[x, 200].tolist() == [list(RED), list(GREEN)] * 20


def test_layers_can_be_drawn_apart(world, sprites, shoot):
    cards = world.spawn_many(["red", "green", "white"], x=[60, 200, 340], y=200)
    world_impl(world).store.set_flag("band", group_rows(cards), [IN_FLIGHT, IN_SHOE, ON_TABLE])

    def drawn(*layers):
        pixels = shoot(lambda: draw_layers(sprites, *layers))
        return pixels[[60, 200, 340], 200].any(axis=1).tolist()

    assert drawn(IN_SHOE, IN_SHOE) == [False, True, False]
    assert drawn(ON_TABLE, IN_HAND) == [True, False, True]
    assert drawn(IN_HAND, IN_HAND) == [False, False, False]
    world_impl(world).store.set_flag("band", row_of(cards[2]), IN_SHOE)
    assert drawn(IN_SHOE, IN_SHOE) == [False, True, True]


def test_the_three_layers_under_a_moved_camera(world, sprites, shoot):
    world.spawn("red", x=5000, y=0, z=9)
    world.spawn("green", x=5050, y=0, layer="hud")
    world.spawn("back", x=300, y=200, z=-9, layer="screen").pin(world.spawn("white"), scale=0.1)
    camera = arcade.Camera2D(arcade.LBWH(0, 0, 400, 400), position=(5000, 0))

    def draw():
        with camera.activate():
            frame = sprite_list_impl(sprites).prepare(screen=False)
            first, stop = frame.span(tier(HUD, IN_SHOE), tier(HUD, IN_HAND))
            frame.draw(0, first)
            arcade.draw_lrbt_rectangle_filled(4960, 5100, -10, 10, (9, 9, 9))
            frame.draw(first, stop)
        sprite_list_impl(sprites).prepare(screen=True).draw()

    row = shoot(draw)[[140, 170, 200, 250, 300], 200]
    assert [tuple(each) for each in row] == [RED, (9, 9, 9), GREEN, BLUE, (255, 255, 255)]
    shoot(draw)
    sent = sprites.stats.bytes_uploaded
    shoot(draw)
    assert sprites.stats.bytes_uploaded == sent


def test_the_active_camera_is_used(world, sprites, shoot):
    world.spawn("quarters", x=5000, y=-3000)
    camera = arcade.Camera2D(arcade.LBWH(0, 0, 400, 400), position=(5000, -3000), zoom=2)

    def draw():
        with camera.activate():
            sprites.draw()

    pixels = shoot(draw)
    assert [tuple(pixels[x, 380]) for x in (58, 62, 338, 342)] == [BLACK, RED, GREEN, BLACK]


@pytest.mark.parametrize("flags", [(), ("BLEND",), ("DEPTH_TEST", "CULL_FACE")])
def test_gl_state_is_left_as_found_and_does_not_matter(window, world, shoot, flags):
    def state():
        names = ("BLEND", "DEPTH_TEST", "CULL_FACE", "SCISSOR_TEST", "DRAW_FRAMEBUFFER_BINDING")
        names += ("BLEND_SRC_RGB", "BLEND_DST_RGB", "BLEND_SRC_ALPHA", "BLEND_DST_ALPHA")
        found = {}
        for name in (*names, "VIEWPORT", "SCISSOR_BOX"):
            gl = opengl()
            values = (gl.GLint * 4)()
            gl.glGetIntegerv(getattr(gl, f"GL_{name}"), values)
            found[name] = list(values)
        return found

    ctx = window.ctx
    world.spawn_many(["red", "green"], x=200, y=200)
    with ctx.enabled_only(*(getattr(ctx, flag) for flag in flags)):
        ctx.blend_func = (ctx.ONE, ctx.ONE, ctx.ZERO, ctx.SRC_ALPHA)
        before = state()
        pixels = shoot()
        after = state()
        ctx.blend_func = ctx.BLEND_DEFAULT
    assert after == before
    assert tuple(pixels[200, 200]) == GREEN


def test_cards_draw_between_other_sprite_lists(world, sprites, shoot):
    under, over = arcade.SpriteList(), arcade.SpriteList()
    under.append(arcade.SpriteSolidColor(300, 50, 200, 200, GREEN))
    over.append(arcade.SpriteSolidColor(20, 20, 200, 200, (0, 0, 255, 128)))
    world.spawn("red", x=200, y=200)
    for _ in range(2):
        pixels = shoot(lambda: (under.draw(), sprites.draw(), over.draw()))
        assert [tuple(pixels[x, 200]) for x in (70, 160)] == [GREEN, RED]
        assert pixels[200, 200] == pytest.approx((127, 0, 128), abs=2)


def test_an_idle_table_uploads_nothing(world, sprites):
    cards = world.spawn_many(["red", "green", "white"], x=200, y=200, face_up=False)
    cards[0].glow = 1

    def frame():
        world.update(1 / 60)
        sprites.draw()
        sprites.draw(cards[:2])
        draw_layers(sprites, IN_SHOE, IN_SHOE)

    frame()
    frame()
    sent = sprites.stats.bytes_uploaded
    for _ in range(20):
        frame()
    assert sprites.stats.bytes_uploaded == sent > 0


def test_a_move_uploads_only_the_motion_and_only_once(world, sprites):
    cards = world.spawn_many(["back"] * 2047, x=200, y=200)
    cards.scale = 0.01
    sprites.draw()
    sent = sprites.stats.bytes_uploaded
    cards.x, cards.y, cards.angle = 210, 190, 30
    sprite_list_impl(sprites).prepare()
    assert sprites.stats.bytes_uploaded - sent == 16 * 2048
    sprites.draw()
    assert sprites.stats.bytes_uploaded - sent == 16 * 2048


def test_release_frees_everything_and_a_later_draw_starts_afresh(window, world, sprites, shoot):
    def alive():
        gc.collect()
        window.ctx.gc()
        kinds = ("texture", "buffer", "program", "vertex_array", "framebuffer")
        counts = [getattr(window.ctx.stats, kind) for kind in kinds]
        return [made - freed for made, freed in counts], threading.active_count()

    cards = world.spawn_many(["red", "green"], x=200, y=200, face_up=False)
    before = shoot()
    sprites.release()
    held = alive()
    for _ in range(3):
        assert np.array_equal(shoot(), before)
        sprites.draw(cards[:1])
        assert alive() != held
        sprites.release()
        sprites.release()
        assert alive() == held


def test_two_lists_share_a_context(world, art, sprites, shoot):
    other_world = World(card_size=(50, 50))
    other_world.spawn("green", x=340, y=200)
    world.spawn("red", x=200, y=200)
    other = CardSpriteList(other_world, art)
    for _ in range(2):
        pixels = shoot(lambda: (sprites.draw(), other.draw()))
        assert [tuple(pixels[x, 200]) for x in (200, 360, 372)] == [RED, GREEN, BLACK]
    other.release()


def test_the_built_in_deck_is_the_default(window, world, shoot):
    world.spawn("Ah", x=200, y=200)
    sprites = CardSpriteList(world)
    drawn = shoot(sprites.draw)[130:270, 102:298]
    sprites.release()
    painted = np.asarray(CardArt().image("Ah", (140, 196)))[::-1].transpose(1, 0, 2)
    assert np.abs(drawn - painted[..., :3])[8:-8, 8:-8].mean() < 3


def test_new_art_takes_effect(world, sprites, shoot):
    world.spawn("red", x=200, y=200)
    shoot()
    sprites.art = CardArt()
    sprites.art.add("red", Image.new("RGB", (5, 7), BLUE))
    assert tuple(shoot()[200, 200]) == BLUE


def test_bad_arguments_are_named(world, sprites):
    with pytest.raises(ValueError, match=r"world must be a cardfx\.World, not list"):
        CardSpriteList([])
    with pytest.raises(ValueError, match=r"not str; CardArt\.load"):
        CardSpriteList(world, "decks/mine")
    with pytest.raises(ValueError, match="world"):
        sprites.draw([World().spawn("As")])
