import numpy as np
import pytest

from cardfx import DragBehavior, Tween


@pytest.fixture
def card(world):
    card = world.spawn("As", x=100, y=100)
    card.attach(DragBehavior())
    return card


@pytest.fixture
def events(world):
    events = []
    world.pointer.on_click = events.append
    world.pointer.on_drop = lambda *drop: events.append(drop)
    return events


def drag(world, to, start=(110, 120)):
    world.pointer.move(*start)
    world.pointer.press()
    world.pointer.move(*to)


def test_the_card_follows_on_the_stiff_spring(world, card):
    world.speed = 0
    drag(world, (210, 120))
    x, velocity = 100.0, 0.0
    for _ in range(10):
        world.update(0.02)
        for _ in range(2000):
            velocity += (1750 * (200 - x) - 50 * velocity) * 1e-5
            x += velocity * 1e-5
        assert card.x == pytest.approx(x, abs=0.5)
    world.update(2)
    assert (card.x, card.y, card.pose.scale, card.pose.lift) == (200, 100, 1.15, 1)
    assert (card.scale, card.lift, world.busy) == (1, 0, False)


@pytest.mark.parametrize("way", [1, -1])
def test_it_swings_with_its_horizontal_speed_unless_motion_is_reduced(world, card, way):
    drag(world, (110 + 200 * way, 120))
    world.update(0.05)
    assert 8 < card.pose.angle * way < 25
    assert card.angle == 0
    world.reduced_motion = True
    world.update(0.01)
    assert card.pose.angle == 0


def test_a_drag_fires_one_drop_and_no_click_and_a_free_card_stays(world, card, events):
    drag(world, (410, 320))
    assert (world.pointer.dragged, world.pointer.hovered) == (card, None)
    world.update(0.02)
    shown = card.pose.x
    world.pointer.release()
    [(dropped, zone, drop)] = events
    assert (dropped, zone, list(drop.cards)) == (card, None, [card])
    assert (drop.x, drop.y, drop.index) == (410, 320, None)
    assert (card.x, card.y, card.pose.x) == (400, 300, pytest.approx(shown))
    world.update(2)
    assert (card.pose.x, card.pose.angle, card.pose.scale, card.pose.lift) == (400, 0, 1, 0)
    assert not any(c.offsets and c.offsets.used for c in world._impl.store.columns.values())


def test_a_shaky_click_is_not_a_drag(world, card, events):
    drag(world, (113, 123))
    world.pointer.release()
    assert events == [card]
    assert card.x == 100


@pytest.mark.parametrize(("end", "x"), [("leave", 400), ("press", 400), ("cancel", 100)])
def test_a_card_never_stays_glued_to_the_pointer(world, card, events, end, x):
    drag(world, (410, 120))
    world.update(0.5)
    getattr(world.pointer, end)()
    assert world.pointer.dragged is None
    world.pointer.leave()
    world.pointer.move(900, 600)
    world.update(3)
    assert (card.pose.x, card.pose.y, events) == (x, 100, [])


def test_a_dragged_card_is_over_every_other_until_it_has_landed(world, card):
    pile = world.spawn_many("2s 3s", x=400, y=100, z=1e9)
    drag(world, (410, 120))
    world.update(1)
    assert world.card_at(400, 100) is card
    world.pointer.release()
    world.update(2)
    assert world.card_at(400, 100) is pile[-1]


def test_a_grab_in_mid_flip_leaves_the_right_side(world, card):
    card.turn()
    card.attach(Tween(x=-500, duration=5, ease="quad.in"))
    world.update(0.1)
    drag(world, (410, 120))
    world.update(1)
    assert (card.face_up, card.flip, card.x) == (False, 0, pytest.approx(400, abs=1))


def test_a_run_trails_and_keeps_its_shape(world, events):
    run = world.spawn_many("9s 8h 7s 6h", x=100, y=[300, 270, 240, 210])
    run.attach(DragBehavior(carries=lambda card: run[run.index(card) + 1 :]))
    drag(world, (400, 350), start=(100, 350))
    world.update(0.05)
    assert run.x[0] == 100
    assert (np.diff(run.x[1:]) < -10).all()
    world.pointer.release()
    assert events[0][2].cards == run[1:]
    assert (run.x.tolist(), run.y.tolist()) == ([100, 400, 400, 400], [300, 270, 240, 210])


def test_can_drag_refuses(world, card):
    card.attach(DragBehavior(can_drag=lambda card: card.data))
    for allowed in (False, True):
        card.data = allowed
        drag(world, (400, 120))
        assert (world.pointer.dragged is card) == allowed
        world.pointer.release()


@pytest.mark.parametrize("run", [None, ["As"]])
def test_a_bad_run_is_refused_at_the_grab(world, card, run):
    card.attach(DragBehavior(carries=lambda card: run))
    with pytest.raises(ValueError, match="card"):
        drag(world, (400, 120))
    assert world.pointer.dragged is None


@pytest.mark.parametrize(
    "take",
    [
        lambda card: card.destroy(),
        lambda card: card.detach(DragBehavior),
        lambda card: setattr(card, "visible", False),
        lambda card: card._world.handle.clear(),
    ],
)
def test_the_game_can_take_a_card_out_of_the_drag(world, card, events, take):
    drag(world, (410, 120))
    world.update(0.05)
    take(card)
    heir = world.spawn("2s", x=5)
    rest = heir.pose
    assert world.pointer.dragged is None
    world.update(0.05)
    world.pointer.release()
    assert (heir.pose, events) == (rest, [])


def test_the_keyboard_carries_a_free_card_in_steps(world, card, events):
    world.focus = card
    world.pointer.grab()
    world.pointer.navigate(1, 0)
    world.pointer.activate()
    assert (card.x, card.y, len(events), world.focus) == (170, 100, 1, card)


@pytest.mark.parametrize("bad", [{"can_drag": True}, {"carries": []}, {"reorder": "no"}])
def test_a_bad_setting_is_named(bad):
    with pytest.raises(ValueError, match=f"DragBehavior's {next(iter(bad))}"):
        DragBehavior(**bad)
