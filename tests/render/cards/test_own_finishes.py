"""A game's own finishes."""

import numpy as np
import pytest
from PIL import Image

from cardfx.art.card_art import CardArt
from cardfx.art.templates.layers import ColorBox
from cardfx.art.templates.template import Template
from cardfx.entities.finish import Finish
from cardfx.motion.steps.tween import Tween
from cardfx.render.card_sprite_list import sprite_list_impl

RED, BLUE, WHITE = (255, 0, 0), (0, 0, 255), (255, 255, 255)


def finish(name, expression, before="", **options):
    return Finish(name, f"{before}\nvec3 finish(Surface s) {{ return {expression}; }}", **options)


@pytest.fixture
def card(world):
    return world.spawn("white", x=200, y=200)


@pytest.mark.parametrize("pose", [{}, {"lean_x": 30, "lean_y": 20}, {"flip": 0.7}, {"flip": 0.3}])
def test_uv_is_fixed_to_the_face_under_a_lean_and_a_flip(art, card, shoot, write, pose):
    u, v = np.meshgrid(np.linspace(0, 255, 140), np.linspace(255, 0, 196))
    art.add("ramps", Image.fromarray(np.dstack([u, v, 0 * u]).round().astype(np.uint8)))
    write(card, **pose)
    card.face = "ramps"
    printed = shoot()
    card.face, card.finish = "white", finish("ramps", "vec3(s.uv, 0.0)")
    assert np.abs(shoot() - printed).max() <= 3


def test_lean_time_and_seed_reach_the_shader(world, card, shoot, write):
    probe = finish("probe", "vec3(0.5 + 0.5 * s.lean.x, 0.1 * s.time, s.seed)")
    card.finish = world.spawn("white", x=350, y=200).finish = probe
    first, other = shoot()[[200, 350], 200]
    assert first[:2] == pytest.approx((128, 0), abs=1)
    assert abs(first[2] - other[2]) > 20
    world.update(5)
    assert shoot()[200, 200] == pytest.approx((128, 128, first[2]), abs=1)
    world.reduced_motion = True
    assert shoot()[200, 200, 1] == 0
    write(card, lean_x=8)
    assert shoot()[200, 200, 0] > 170


def test_params_are_each_cards_own_and_tween(world, card, shoot):
    mixer = finish("mixer", "vec3(r, s.color.r * warmth, 0.0)", params={"r": 1, "warmth": 0})
    card.finish = world.spawn("white", x=350, y=200).finish = mixer
    card.params["r"] = 0.2
    card.attach(Tween(warmth=1, duration=1, ease="linear"))
    world.update(0.6)
    assert shoot()[[200, 350], 200].tolist() == [[51, 153, 0], [255, 0, 0]]


def test_finish_amount_fades_it(card, shoot):
    card.finish, card.finish_amount = finish("red", "vec3(1.0, 0.0, 0.0)"), 0.25
    assert shoot()[200, 200] == pytest.approx((255, 191, 191), abs=1)


@pytest.mark.parametrize(("mode", "off"), [("L", "black"), ("RGBA", (255, 255, 255, 0))])
def test_a_mask_keeps_a_built_in_finish_to_a_part(world, card, shoot, mode, off):
    mask = Image.new(mode, (140, 196), off)
    mask.paste("white", (0, 0, 140, 98))
    card.finish = "negative"
    whole = shoot()
    card.finish = Finish.named("negative", mask=mask)
    world.spawn("white", x=350, y=200).finish = "negative"
    pixels = shoot()
    assert np.abs(pixels - whole)[140:260, 205:290].max() <= 1
    assert pixels[140:260, 110:195].min() == 255
    assert pixels[350, 150].max() < 150


def test_finishes_may_use_the_same_names_as_each_other_and_as_the_card_shader(world, shoot):
    helpers = """
        #define DEPTH {0}
        struct Pose {{ float shadow; }};  // vec3 finish(
        const float card = DEPTH, time[1] = float[1](1.0);
        float shadow(Pose over) {{ return over.shadow * time[0]; }}
    """
    for x, level in ((100, "0.2"), (300, "0.8")):
        body = "vec3(shadow(Pose(card)), s.time, 0.0)"
        world.spawn("white", x=x, y=200).finish = finish(level, body, helpers.format(level))
    assert shoot()[[100, 300], 200].tolist() == [[51, 0, 0], [204, 0, 0]]


@pytest.mark.parametrize(
    ("glsl", "message"),
    [
        ("/* a\nb */\nvec3 finish(Surface s) {\n  return sparkle;\n}", r"line 4: .*sparkle"),
        ("vec3 finish(Surface s) {\n  return s.color;", "line 2"),
        ("vec3 shade(Surface s) { return s.color; }", r"must define vec3 finish\(Surface s\)"),
    ],
)
def test_an_error_names_the_finish_and_its_own_line(sprites, glsl, message):
    with pytest.raises(ValueError, match=f"'broken' does not compile: .*{message}"):
        sprite_list_impl(sprites).check_finish(Finish("broken", glsl))


def test_outside_a_view_a_broken_finish_warns_once_and_spoils_no_other(world, card, shoot, recwarn):
    card.finish = finish("wrong", "sparkle")
    world.spawn("white", x=350, y=200).finish = finish("red", "vec3(1.0, 0.0, 0.0)")
    with pytest.warns(RuntimeWarning, match="'wrong' does not compile: line 2"):
        shoot()
    world.spawn("white", x=50, y=200).finish = card.finish
    assert [tuple(each) for each in shoot()[[50, 200, 350], 200]] == [WHITE, WHITE, RED]
    assert not recwarn


def test_a_templates_box_is_a_mask(tmp_path, world, sprites, shoot):
    (tmp_path / "cards.csv").write_text("title\nImp\n", "utf-8")
    boxes = [((0, 0, 140, 196), "paper"), ((0, 0, 70, 98), "art")]
    template = Template(*(ColorBox(box=box, color="white", name=name) for box, name in boxes))
    sprites.art = CardArt.load(tmp_path / "cards.csv", template=template)
    world.spawn("Imp", x=200, y=200).finish = Finish.named("negative", mask="art")
    pixels = shoot()
    assert pixels[165, 250].max() < 150
    assert tuple(pixels[235, 250]) == tuple(pixels[165, 150]) == WHITE
    with pytest.raises(ValueError, match="portrait"):
        sprite_list_impl(sprites).check_finish(Finish.named("foil", mask="portrait"))
