import numpy as np
import pytest

from cardfx import CardView, Table, TiltBehavior, Tween, World


def box(game, channel):
    return game.screenshot().getchannel(channel).point(lambda level: level > 120).getbbox()


@pytest.fixture
def card(game):
    return game.view.world.spawn("red", x=160, y=90, scale=0.5)


def square(game, color="lime"):
    return game.view.panel(0, 0, 40, 40, color=color, border_color=color, radius=0)


@pytest.mark.parametrize(
    "pose",
    [{}, {"angle": 30, "scale": 0.8}, {"flip": 0.75}, {"skew_y": 0.3}, "lean"],
    ids=str,
)
@pytest.mark.parametrize("upright", [False, True])
def test_a_widget_lies_where_a_pinned_card_does(game, card, pose, upright):
    pin = {"x": 40, "y": -60, "angle": 20, "scale": 1.2, "upright": upright}
    if pose == "lean":
        card.attach(TiltBehavior())
        game.move((190, 130))
        game.wait(0.5)
        assert abs(card.pose.lean_x) > 3
    else:
        for name, value in pose.items():
            setattr(card, name, value)
    twin = card.pin(game.view.world.spawn("green", size=(40, 40), pickable=False), **pin)
    wanted = box(game, "G")
    twin.destroy()
    panel = card.pin(square(game), **pin)
    panel.radius = 4
    assert box(game, "G") == pytest.approx(wanted, abs=2)


@pytest.mark.parametrize(("side", "seen"), [("face", [1, 0]), ("back", [0, 1]), ("both", [1, 1])])
def test_it_shows_on_its_side_and_is_not_mirrored(game, card, side, seen):
    card.pin(square(game), x=40, shown_on=side)
    for card.face_up, shows in zip((True, False), seen, strict=True):
        assert box(game, "G") == ((170, 80, 190, 100) if shows else None)


def test_it_fades_and_hides_with_its_parent_and_may_lie_behind_it(game, card):
    card.pin(square(game), x=70, behind=True)
    assert box(game, "G") == pytest.approx((195, 80, 205, 100), abs=2)
    card.opacity = 0.25
    assert game.screenshot().getpixel((203, 90))[1] == pytest.approx(64, abs=6)
    card.visible = False
    assert game.screenshot().getbbox() is None


def test_it_sorts_with_its_parent_in_its_parents_layer(game, card):
    panel = card.pin(square(game))
    panel.z = 99
    other = game.view.world.spawn("blue", x=160, y=90, scale=0.3)
    assert box(game, "G") is None
    card.layer, game.view.camera.position = "screen", (100, 90)
    assert box(game, "G") == (150, 80, 170, 100)
    assert panel.layer == "screen"
    with pytest.raises(ValueError, match="takes its parent's layer"):
        panel.layer = "hud"
    card.pin(other).z = 100
    assert box(game, "G") is None


def test_text_is_sharp_on_a_leaning_zoomed_card(game, card):
    card.scale = 3
    card.attach(TiltBehavior())
    card.pin(game.view.label("HIH", 0, 0, size=20, color="lime", outline=1))
    game.view.camera.zoom = 2
    game.move((175, 100))
    game.wait(0.5)
    row = np.asarray(game.screenshot())[70, :, 1]
    assert (row > 245).sum() >= 40
    assert ((row > 40) & (row < 215)).sum() <= 10  # five stems have ten edges


def test_its_own_place_is_tweened_on_the_card_and_kept_by_unpin(game, card):
    card.angle = 90
    panel = card.pin(square(game))
    game.view.world.play(Tween(x=60).on(panel))
    game.settle()
    assert (panel.parent, card.children, box(game, "G")) == (card, (panel,), (150, 110, 170, 130))
    panel.unpin()
    card.x = 40
    assert (panel.parent, card.children, box(game, "G")) == (None, (), (150, 110, 170, 130))
    assert (panel.x, panel.y, panel.angle, panel.scale) == pytest.approx((160, 60, 90, 0.5))


def test_it_goes_with_its_parent_and_not_to_the_card_that_takes_its_row(game, card):
    gone, removed = card.pin(square(game)), card.pin(square(game))
    removed.remove()
    assert card.children == (gone,)
    game.step()
    card.destroy()
    game.view.world.spawn("red", x=160, y=90)
    assert (gone.parent, box(game, "G")) == (None, None)


def test_bad_pins_change_nothing(game, card):
    removed = square(game)
    removed.remove()
    for parent, child, complaint in (
        (card, game.view.arrow((0, 0), (9, 9)), "cannot be pinned"),
        (card, removed, "has been removed"),
        (card, CardView().label("Hi", 9, 9), "another world"),
        (World().spawn(), game.view.label("Hi", 9, 9), "another world"),
    ):
        place = child.x, child.y
        with pytest.raises(ValueError, match=complaint):
            parent.pin(child, x=5)
        assert (child.parent, (child.x, child.y), parent.children) == (None, place, ())


@pytest.mark.parametrize("then", ["nothing", "remove", "unpin", "destroy the parent"])
def test_a_widget_is_its_parents_from_the_call_and_joins_it_in_its_turn(game, then):
    view, table = game.view, Table(game.view.world)
    (parent,) = table.hands[0].fill("As", face_up=True)
    badge = view.label("+1", 7, 8)
    table.enqueue(Tween(duration=1.0), parent)
    table.pin(badge, parent, 40, 60)
    assert (badge.parent, parent.children, badge.canvas_position) == (parent, (badge,), (7, 8))
    with pytest.raises(ValueError, match="cannot be pinned"):
        table.pin(view.arrow((0, 0), (9, 9)), parent)
    if then == "destroy the parent":
        parent.destroy()
    elif then != "nothing":
        getattr(badge, then)()
    game.wait(1.1)
    assert (badge.parent, badge.x) == ((parent, 40) if then == "nothing" else (None, 7))
