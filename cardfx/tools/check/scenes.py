"""The reference scenes. The expected colours follow from what is drawn, not from a screenshot."""

from __future__ import annotations

import tempfile
from collections.abc import Callable
from pathlib import Path

from PIL import Image

from cardfx.art.card_art import CardArt
from cardfx.art.templates.face_painter import BETTER
from cardfx.art.templates.layers import ColorBox, Stat
from cardfx.art.templates.template import Template
from cardfx.art.theme import Theme
from cardfx.entities.finish import Finish
from cardfx.feel.particles.description import Particles
from cardfx.feel.post_effect import PostEffect
from cardfx.table.seating.oval import Oval
from cardfx.table.table import Table
from cardfx.tools.check.probes import Coverage, Pixel, Probe
from cardfx.tools.check.reference_view import (
    BACKGROUND,
    BLACK,
    BLUE,
    GREEN,
    GREY,
    RED,
    WHITE,
    YELLOW,
    ReferenceView,
)
from cardfx.views.card_view import CardView

ReferenceScene = Callable[[ReferenceView], list[Probe]]
SCENES: dict[str, ReferenceScene] = {}


def reference_scene(set_up: ReferenceScene) -> ReferenceScene:
    """Decorates a function that fills a view, and returns what must then be seen."""
    SCENES[set_up.__name__.replace("_", " ")] = set_up
    return set_up


@reference_scene
def a_card(view: ReferenceView) -> list[Probe]:
    view.world.spawn("quarters", x=160, y=120)
    quarters = {(94, 170): RED, (226, 170): GREEN, (94, 70): BLUE, (226, 70): YELLOW}
    corner, edge = Pixel(89, 219, BACKGROUND, 30), Pixel(319, 239, BACKGROUND)
    return [corner, edge, *(Pixel(*place, color) for place, color in quarters.items())]


@reference_scene
def turned_and_flipped(view: ReferenceView) -> list[Probe]:
    view.world.spawn("quarters", x=70, y=120, scale=0.5, angle=90)
    view.world.spawn("red", x=170, y=120, scale=0.5, face_up=False)
    view.world.spawn("red", x=260, y=120, scale=0.5).flip = 2 / 3  # 60° over, so half as wide
    turned = Pixel(95, 138, RED), Pixel(95, 102, GREEN)
    return [*turned, Pixel(170, 120, BLUE), Coverage((260, 120, 70, 20), RED, 0.4, 0.6, 90)]


@reference_scene
def order_and_blending(view: ReferenceView) -> list[Probe]:
    view.world.spawn("red", x=110, y=120, scale=0.5, z=1)
    view.world.spawn("white", x=70, y=120, scale=0.5, tint=GREEN)
    view.world.spawn("white", x=250, y=120, scale=0.5, opacity=0.5)
    # The faded card's own shadow shows through it.
    return [Pixel(90, 120, RED), Pixel(50, 120, GREEN), Pixel(250, 120, (144, 160, 176), 16)]


@reference_scene
def shadow_and_glow(view: ReferenceView) -> list[Probe]:
    view.world.spawn("white", x=80, y=130, scale=0.6, lift=1)
    view.world.spawn("white", x=240, y=130, scale=0.6, glow=1, glow_color=RED)
    shadow, glow = (80, 66, 60, 6), (195, 130, 3, 60)
    return [
        *(Coverage(box, BACKGROUND, most=0.05) for box in (shadow, glow)),
        Pixel(80, 66, (28, 56, 84), 32),
        Pixel(80, 130, WHITE),
        Pixel(160, 232, BACKGROUND),
    ]


@reference_scene
def finishes(view: ReferenceView) -> list[Probe]:
    probes: list[Probe] = []
    for x, finish in zip((60, 160, 260), ("foil", "holographic", "polychrome"), strict=True):
        view.world.spawn("grey", x=x, y=120, scale=0.6, finish=finish)
        box = (x, 120, 70, 100)
        # Many drivers draw a NaN as black.
        probes += [Coverage(box, GREY, most=0.8, tolerance=2), Coverage(box, BLACK, most=0)]
        probes.append(Coverage(box, BACKGROUND, most=0.05))
    return probes


@reference_scene
def dissolving(view: ReferenceView) -> list[Probe]:
    view.world.spawn("white", x=160, y=120, dissolve=0.5)
    return [Coverage((160, 120, 130, 186), WHITE, 0.1, 0.8)]


@reference_scene
def many_small_pictures(view: ReferenceView) -> list[Probe]:
    probes: list[Probe] = []
    for index in range(80):
        x, y = 25 + index % 10 * 30, 15 + index // 10 * 30
        color = (3 * index, 255 - 3 * index, index * 50 % 256)
        view.art.add(f"shade {index}", Image.new("RGB", (35, 49), color))
        view.world.spawn(f"shade {index}", x=x, y=y, scale=0.12)
        probes.append(Pixel(x, y, color, 4))
    return probes


@reference_scene
def a_crowd(view: ReferenceView) -> list[Probe]:
    x = [10 + index % 100 * 3 for index in range(7000)]
    y = [15 + index // 100 * 3 for index in range(7000)]
    view.world.spawn_many(["red"] * 7000, x=x, y=y, scale=0.04)
    return [Coverage((160, 120, 290, 200), RED, least=0.9, tolerance=70)]


@reference_scene
def the_built_in_deck(view: ReferenceView) -> list[Probe]:
    view.world.spawn_many(["10h", "10s"], x=[85, 235], y=120)
    hearts, spades = (85, 120, 130, 186), (235, 120, 130, 186)
    return [
        Coverage(hearts, (200, 30, 45), 0.1, 0.4, tolerance=50),
        Coverage(spades, (25, 25, 35), 0.1, 0.4, tolerance=50),
        *(Coverage(box, WHITE, 0.5, 0.9, tolerance=40) for box in (hearts, spades)),
    ]


@reference_scene
def panels_and_text(view: ReferenceView) -> list[Probe]:
    view.panel(160, 120, 280, 160, color=BLACK, radius=40)
    view.label("Hit 21", 160, 120, size=60, color=WHITE, bold=True)
    return [
        Pixel(24, 44, BACKGROUND, 30),
        Coverage((160, 120, 160, 44), WHITE, 0.2, 0.6),
        Coverage((160, 70, 200, 40), BLACK, least=1),
    ]


@reference_scene
def widgets_that_scroll_and_have_cut_corners(view: ReferenceView) -> list[Probe]:
    view.button("", 80, 180, width=120, height=60, color=RED)
    view.image(view.art.image("quarters"), 80, 70, height=100)
    boxes = [view.panel(width=90, height=70, color=c, radius=0) for c in (GREEN, BLUE, YELLOW)]
    view.column(*boxes, x=240, y=120, height=100, gap=0).scroll = 30
    button = Pixel(21, 209, BACKGROUND, 30), Pixel(80, 182, RED, 12)
    # The shading of the gilt edge: bright at the top, and darker at the bottom.
    gilt = (
        Coverage((80, 209, 60, 1), (250, 205, 110), 0.45, 1, 45),
        Coverage((80, 155, 60, 1), (150, 120, 60), 0.45, 1, 45),
    )
    picture = Pixel(55, 105, RED), Pixel(105, 35, YELLOW)
    list_ = Pixel(230, 150, GREEN, 30), Pixel(230, 90, BLUE, 30), Pixel(230, 62, BACKGROUND)
    return [*button, *gilt, *picture, *list_, Pixel(230, 178, BACKGROUND)]


@reference_scene
def sizes_and_shapes(view: ReferenceView) -> list[Probe]:
    step = Image.new("RGBA", (100, 100), RED)
    step.paste((0, 0, 0, 0), (50, 0, 100, 50))
    view.art.add("step", step)
    view.world.spawn("white", x=80, y=120, size=(120, 60), shape="oval")
    cut_out = view.world.spawn("step", x=230, y=120, size=(120, 120), shape="alpha")
    cut_out.outline, cut_out.glow_color = 1, GREEN
    oval = Pixel(24, 120, WHITE), Pixel(26, 146, BACKGROUND)
    return [*oval, Pixel(200, 150, RED), Pixel(231, 150, GREEN, 60), Pixel(275, 165, BACKGROUND)]


@reference_scene
def pinned_cards(view: ReferenceView) -> list[Probe]:
    parent = view.world.spawn("white", x=160, y=120, angle=90)
    parent.pin(view.world.spawn("quarters", size=(40, 40)), y=60, upright=True)
    parent.pin(view.world.spawn("red", size=(40, 40)), y=-98, behind=True)
    return [
        Pixel(210, 130, RED),
        Pixel(230, 130, GREEN),
        Pixel(48, 120, RED),
        Pixel(72, 120, WHITE),
    ]


@reference_scene
def a_peel(view: ReferenceView) -> list[Probe]:
    view.world.spawn("red", x=160, y=120, face_up=False, peel=0.6, peel_angle=180)
    return [Pixel(160, 200, BLUE), Pixel(160, 125, RED, 60), Pixel(160, 30, BACKGROUND)]


@reference_scene
def a_finish_of_the_games_own(view: ReferenceView) -> list[Probe]:
    glsl = "vec3 finish(Surface s) { return vec3(step(0.5, s.uv.x), green, 0.0); }"
    view.world.spawn("white", x=160, y=120, finish=Finish("check", glsl, {"green": 1.0}))
    return [Pixel(120, 120, GREEN), Pixel(200, 120, YELLOW)]


@reference_scene
def an_oval_table_and_chips(view: ReferenceView) -> list[Probe]:
    table = Table(view.world, 1, canvas=view.canvas, seating=Oval(), shoe=False)
    theme = view.theme = Theme(felt=(0, 0, 200), rail=BLACK, drop_glow=GREEN)
    view._card_manager.table = table
    view.draw_background = lambda: CardView.draw_background(view)  # type: ignore[method-assign]
    chips = table.add_chips("fives", 160, 130)
    chips.denominations, chips.amount = [5], 250
    seat = table.hands[0]
    seat.timer(1000)
    felt, floor = Pixel(110, 125, theme.felt, 40), Pixel(10, 228, BLACK, 40)
    clay = Coverage((160, 134, 24, 18), (170, 30, 40), 0.1, 0.9, 50)
    return [felt, floor, clay, Coverage((146, seat.y - 22, 14, 14), GREEN, 0.05, 0.5, 110)]


@reference_scene
def particles(view: ReferenceView) -> list[Probe]:
    cloud = Particles(count=300, radius=40, speed=0, size=30, life=9, colors=[RED], blend="alpha")
    view.burst(cloud, 160, 120, seed=1).seek(1)
    return [Coverage((160, 120, 40, 40), RED, least=0.9, tolerance=130), Pixel(40, 120, BACKGROUND)]


@reference_scene
def a_post_effect(view: ReferenceView) -> list[Probe]:
    view.world.spawn("red", x=80, y=120)
    mirror = "vec4 post(vec2 uv) { return texture(blurred, vec2(1.0 - uv.x, uv.y)); }"
    view.post_effects = [PostEffect(mirror, {"radius": 6})]
    return [
        Pixel(240, 120, RED),
        Pixel(80, 120, BACKGROUND),
        Coverage((171, 120, 2, 60), RED, most=0),
    ]


@reference_scene
def a_template_with_changed_fields(view: ReferenceView) -> list[Probe]:
    template = Template(ColorBox(color="{paint}"), Stat("health", (70, 98), size=90))
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "cards.csv")
        path.write_text("title,paint,health\nImp,blue,1\n", "utf-8")
        view.art = CardArt.load(path, template=template)
    changed = view.world.spawn_many(["Imp", "Imp"], x=[80, 240], y=120)[1]
    changed.fields.update(paint="red", health=8)
    printed = Pixel(25, 200, BLUE), Coverage((80, 120, 60, 70), WHITE, 0.15, 0.5)
    return [*printed, Pixel(185, 200, RED), Coverage((240, 120, 60, 70), BETTER[:3], 0.3, 0.8)]
