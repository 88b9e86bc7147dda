import copy
import gc
import pickle
import warnings
import weakref

import numpy as np
import pytest
from PIL import Image

import cardfx
from cardfx import FOREVER, CardGroup, DragBehavior, StaleCardError, Timeline, Tween, World


def test_every_public_name_can_be_imported():
    assert [name for name in cardfx.__all__ if not hasattr(cardfx, name)] == []
    assert not hasattr(cardfx, "Tweeen")


def test_a_card_reads_plain_values_and_a_group_arrays(world):
    card = world.spawn("10♥", x=100, face_up=False, scale=2, scale_y=3, data="mine")
    assert (type(card.x), card.x, card.flip, card.face, card.data) == (float, 100, 0, "Th", "mine")
    assert (card.scale_x, card.scale_y, card.face_up, card.back) == (2, 3, False, "back")
    cards = world.spawn_many("2c As", x=[0, 150], y=50, finish=["foil", None])
    cards.x += 5
    assert (cards.x.tolist(), cards.y.tolist(), cards.finish) == (
        [5, 155],
        [50, 50],
        ["foil", None],
    )
    assert list(world.cards) == [card, *cards]
    assert cards[-1] is world.cards[2]
    assert cards[cards.x > 100].face == ["As"]
    assert CardGroup([cards[1], card]).id.tolist() == [3, 1]


def test_face_up_sets_flip_but_tweening_flip_leaves_it_alone(world):
    card = world.spawn()
    card.attach(Tween(flip=0))
    world.update(1)
    assert (card.face_up, card.flip) == (True, 0)
    card.face_up = True
    assert card.flip == 1


def test_turn_changes_the_side_at_once_and_the_flip_over_time(world):
    card = world.spawn(face_up=False)
    assert card.turn(face="Qs").duration == 0.32
    assert (card.face_up, card.face, card.flip) == (True, "Qs", 0)
    world.update(0.1)
    card.turn()
    world.update(0.32)
    assert (card.face_up, card.flip) == (False, 0)


def test_bounds_cover_a_turned_card(world):
    assert world.spawn(x=10, angle=90, scale=0.5).bounds == pytest.approx((-39, 59, -35, 35))


def test_an_overlay_is_freed_when_replaced_or_destroyed(world):
    card = world.spawn()
    for colour in ("red", "blue"):
        card.overlay = Image.new("RGB", (2, 2), colour)
    assert (card.overlay.getpixel((0, 0)), len(world._impl.store.overlays)) == ((0, 0, 255, 255), 1)
    card.destroy()
    assert not world._impl.store.overlays


@pytest.mark.parametrize("count", [1, 3])
def test_a_destroyed_card_s_tracks_never_reach_the_card_that_takes_its_row(world, count):
    cards, keeper = world.spawn_many([None] * count), world.spawn()
    old, steps = cards[0], Timeline(Tween(x=100), Tween(y=100), Tween(angle=5, additive=True))
    playback, bound = cards.attach(steps), steps.on(cards)
    world.update(0.1)
    old.destroy()
    new = world.spawn()
    assert new._row == old._row
    assert playback.cancelled == (count == 1)
    for _ in range(8):
        world.update(0.1)
        assert new.pose == keeper.pose
    assert cards[1:].y.tolist() == [100] * (count - 1)
    for use in (lambda: old.x, old.destroy, lambda: cards.x, lambda: world.play(bound)):
        with pytest.raises(StaleCardError, match="card 1 has been destroyed"):
            use()
    assert repr(old) == "<Card 1, destroyed>"


def test_detach_by_component_or_type_stops_it_in_place(world):
    a, b = cards = world.spawn_many([None] * 2)
    slide = Tween(x=100, duration=1, ease="linear")
    cards.attach(slide)
    rise = a.attach(Timeline(Tween(y=100, duration=1, ease="linear")))
    world.update(0.5)
    a.detach(slide)
    world.update(0.25)
    a.detach(Timeline)
    world.update(1)
    assert (a.x, a.y, b.x, rise.cancelled) == (50, 75, 100, True)


def test_tracks_survive_the_arrays_growing(world):
    card = world.spawn()
    card.attach(Tween(x=100, duration=1, ease="linear"))
    world.update(0.25)
    world.spawn_many([None] * 5000, x=np.arange(5000)).attach(Tween(y=1))
    world.update(0.25)
    assert (card.x, world.cards[-1].x) == (50, 4999)


def test_a_lane_is_packed_as_its_tweens_end(world):
    cards = world.spawn_many([None] * 400)
    for i, card in enumerate(cards):
        card.attach(Tween(x=i, duration=2 if i % 20 == 0 else 0.5, ease="linear"))
    world.update(1)
    assert cards[::20].x == pytest.approx(np.arange(0, 400, 20) / 2)
    assert [lane.top for lane in world._clock.tracks.batches._batches.values()] == [20]


def test_a_week_of_frames_keeps_time_to_the_nanosecond(world):
    world.update(7 * 86400)
    playback = world.sleep(100)
    for _ in range(5999):
        world.update(1 / 60)
    assert not playback.done
    world.update(1 / 60)
    assert playback.done


def test_clear_and_empty_groups(world):
    world.spawn().attach(Tween(x=1, additive=True))
    world.clear()
    assert (len(world.cards), world.playing) == (0, [])
    playback = world.cards.attach(Tween(x=1))
    world.update(0)
    assert (playback.done, len(CardGroup().x)) == (True, 0)
    assert CardGroup([]).attach(cardfx.effects.thinking()).done
    assert CardGroup([]).attach(cardfx.HoverBehavior()) is None


def test_cards_share_an_overlay_until_one_is_edited_and_assigned_again(world):
    cards, overlays = world.spawn_many([None] * 20), world._impl.store.overlays
    seal = Image.new("RGBA", (4, 4), "red")
    for card in cards:
        card.overlay = seal
    assert len(overlays) == 1
    seal.putpixel((0, 0), (0, 0, 255, 255))
    cards[0].overlay = seal
    edited = cards[1].overlay
    edited.putpixel((0, 0), (0, 255, 0, 255))
    cards[1].overlay = edited
    colours = [card.overlay.getpixel((0, 0))[:3] for card in cards[:3]]
    assert (colours, len(overlays)) == ([(0, 0, 255), (0, 255, 0), (255, 0, 0)], 3)


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy, pickle.dumps])
def test_copies_of_live_things_are_refused_with_nothing_harmed(world, duplicate):
    cards = world.spawn_many("As Kh")
    playback = cards.attach(Tween(x=100, duration=1))
    for thing in [world, world.pointer, cards[0], playback] + [cards] * (
        duplicate is not copy.copy
    ):
        with pytest.raises(TypeError, match="cannot be"):
            duplicate(thing)
    world.update(1)
    assert (cards.x.tolist(), world.busy, copy.copy(cards)) == ([100, 100], False, cards)


def test_a_near_miss_warns_and_a_game_s_own_attributes_do_not(world):
    with pytest.warns(UserWarning, match="did you mean 'reduced_motion'"):
        world.reduce_motion = True
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        world.seed, world.rows, world.score = 1, 2, 3
    assert (world.reduced_motion, world.spawn("As").fields) == (False, {})


@pytest.mark.parametrize("holder", ["behaviour", "tween"])
def test_a_game_that_its_world_refers_to_is_freed(holder):
    class Game:
        score = 0.0

    game = Game()
    game.world = World()
    if holder == "behaviour":
        game.world.spawn("As").attach(DragBehavior(can_drag=lambda card, game=game: game))
    else:
        game.world.play(Tween(score=1, repeat=FOREVER).on(game))
    game.world.update(0.1)
    left = weakref.ref(game)
    del game
    gc.collect()
    assert left() is None
