"""Targets that are not cards."""

import gc
import weakref
from dataclasses import dataclass
from types import SimpleNamespace

import arcade
import pytest

from cardfx import Spring, Timeline, Tween, bezier, keyframes, rel


def linear(**options):
    return Tween(**{"duration": 1, "ease": "linear"} | options)


def sprite(x=0):
    return arcade.SpriteSolidColor(8, 8, center_x=x)


def test_cards_and_sprites_share_a_timeline(world):
    card, ship = world.spawn(), sprite()
    world.play(Timeline(linear(x=10).on(card), linear(center_x=rel(90), alpha=0, scale=3).on(ship)))
    world.update(1.5)
    assert (card.x, ship.center_x, ship.alpha, ship.scale) == (10, 45, 128, (2, 2))
    world.update(1)
    assert (ship.position, ship.alpha) == ((90, 0), 0)


def test_a_whole_sprite_list_staggers(world, window):
    sprites = arcade.SpriteList()
    sprites.extend(sprite(x) for x in (0, 10, 20))
    world.play(linear(center_y=[10, 20, 30], color=(55, 255, 255), stagger=0.25).on(sprites))
    world.update(0.5)
    assert [each.position for each in sprites] == [(0, 5), (10, 5), (20, 0)]
    assert [each.color for each in sprites] == [(r, 255, 255, 255) for r in (155, 205, 255)]


def test_overshoot_keeps_colours_in_range(world):
    ship = sprite()
    world.play(Tween(alpha=0, color=(0, 0, 0), ease="back.out", duration=1).on(ship))
    world.update(0.6)
    assert ship.color == (0, 0, 0, 0)


def test_text_and_cameras(world, window):
    text, camera = arcade.Text("Hi", 0, 0), arcade.Camera2D(position=(0, 0))
    world.play(linear(x=100, color=(255, 55, 55)).on(text))
    world.play(linear(position=(40, 80), zoom=3).on(camera))
    world.update(0.5)
    assert (text.x, tuple(text.color), camera.zoom) == (50, (255, 155, 155, 255), 2)
    assert tuple(camera.position) == (20, 40)


def test_position_and_its_parts_take_over_from_each_other(world):
    ship = sprite()
    world.play(linear(position=(100, 100)).on(ship))
    world.update(0.5)
    world.play(Spring(center_x=0).on(ship))
    world.update(5)
    assert ship.position == (0, 100)


def test_the_part_of_a_pair_that_is_not_tweened_stays_the_game_s(world):
    ship = sprite()
    world.play(linear(center_x=100).on(ship))
    for _ in range(4):
        ship.center_y += 1
        world.update(0.125)
    world.play(linear(center_y=rel(10)).on(ship))
    world.update(2)
    assert ship.position == (100, 14)


def test_objects_are_written_before_each_callback_and_on_a_seek(world):
    thing, seen = SimpleNamespace(x=0), []
    playback = world.play(
        Timeline(linear(x=100).on(thing)).call(lambda: seen.append(thing.x), 0.25)
    )
    world.update(0.75)
    assert seen == [25]
    playback.seek(0.5)
    assert thing.x == 50


def test_a_later_step_starts_from_what_the_game_has_since_written(world):
    thing = SimpleNamespace(x=0.0)
    world.play(linear(x=rel(10), delay=1).on(thing))
    world.update(0.5)
    thing.x = 0.1
    world.update(0.25)
    assert thing.x == 0.1
    world.update(5)
    assert thing.x == 10.1


def test_assigning_does_not_take_over(world):
    thing = SimpleNamespace(x=0)
    world.play(linear(x=100).on(thing))
    world.update(0.25)
    thing.x = -5
    world.update(0.25)
    assert thing.x == 50


def test_additive_tweens_ride_on_a_moving_object_and_restore_it(world):
    thing = SimpleNamespace(x=0.1, y=0.0, scale=2.0)
    shake = world.play(linear(x=keyframes(0, 8, 4), y=8, scale=1, additive=True).on(thing))
    for _ in range(4):
        thing.y += 1
        world.update(0.125)
    assert (thing.x, thing.y, thing.scale) == pytest.approx((8.1, 8, 3))
    shake.cancel()
    assert (thing.x, thing.y, thing.scale) == (0.1, 4, 2)


def test_arcs_and_paths_find_a_sprite_s_position(world):
    hopper, flier = sprite(), sprite()
    world.play(linear(center_x=10, arc=30).on(hopper))
    world.play(linear(path=bezier((0, 100), (100, 100), turn=-90)).on(flier))
    world.update(0.5)
    assert (*hopper.position, *flier.position, flier.angle) == pytest.approx((5, 30, 25, 75, -45))


def test_an_object_is_let_go_when_its_playback_ends(world):
    ship = sprite()
    world.play(linear(center_x=1).on(ship))
    gone = weakref.ref(ship)
    del ship
    world.update(2)
    gc.collect()
    assert gone() is None


def test_a_failing_setter_comes_out_of_update_and_the_rest_still_move(world):
    class Fussy:
        x = property(lambda self: 0.0, lambda self, value: 1 / 0)

    thing = SimpleNamespace(x=0)
    world.play(linear(x=10).on([Fussy(), thing]))
    with pytest.raises(ZeroDivisionError):
        world.update(0.5)
    assert thing.x == 5


@dataclass(frozen=True)
class Frozen:
    x: float = 0.0


@pytest.mark.parametrize(
    ("target", "says"),
    [
        (SimpleNamespace(xx=1), "has no property 'x'; did you mean 'xx'"),
        (SimpleNamespace(x="far"), "must be a number"),
        (SimpleNamespace(x=True), "only numbers, pairs and colours"),
        (Frozen(), "read-only"),
        ({"x": 1}, "cannot animate"),
        (None, "cannot animate"),
    ],
)
def test_names_are_checked_on_binding(target, says):
    with pytest.raises(ValueError, match=says):
        Tween(x=1).on(target)


class Box:
    """Iterates over its children, as a GUI's widget does."""

    __cardfx_limits__ = {"width": (0, 300)}  # noqa: RUF012

    def __init__(self, *children):
        self.x, self.y, self.width, self.children = 0.0, 0.0, 100.0, children

    def __iter__(self):
        return iter(self.children)


@pytest.mark.parametrize("step", [Tween(x=5), Timeline(Spring(x=5)), Tween(path=bezier((5, 0)))])
def test_an_iterable_object_that_has_the_attribute_is_the_target(world, step):
    box = Box(Box())
    world.play(step.on(box)).finish()
    assert (box.x, box.children[0].x) == (5, 0)


def test_an_iterable_without_the_attribute_stands_for_its_members(world):
    things = [SimpleNamespace(count=0.0) for _ in range(3)]
    for targets in (things, Box(*things), iter(things)):
        world.play(Tween(count=rel(1)).on(targets)).finish()
    assert [thing.count for thing in things] == [3, 3, 3]


@pytest.mark.parametrize("kind", [Spring, Tween])
@pytest.mark.parametrize("start", [0.0, 2.351, 1234.567])
def test_a_callback_reads_an_object_exactly_as_it_reads_a_card(world, kind, start):
    world.update(start)
    got = []
    for target in (SimpleNamespace(x=0.0), world.spawn()):
        step = kind(x=94, on_complete=lambda target=target: got.append(target.x))
        world.play(Timeline(Tween(duration=0.97), step).on(target)).speed = 0.5
    while world.busy:
        world.update(1 / 30)
    assert got == [94, 94]


@pytest.mark.parametrize("end", [0, 300])
def test_an_overshoot_is_clamped_to_the_limits_of_the_class(world, end):
    box, seen = Box(), []
    world.play(Spring(width=end, bounce=0.6, on_update=lambda: seen.append(box.width)).on(box))
    for _ in range(60):
        world.update(0.05)
    assert 0 <= min(seen) <= max(seen) <= 300
    assert box.width == end


def test_a_spring_may_bring_a_speed_to_zero(world):
    playback = world.spawn().attach(Tween(x=1, duration=9))
    world.play(Spring(speed=0, bounce=0.6).on(playback))
    for _ in range(60):
        world.update(0.05)
    assert playback.speed == 0
