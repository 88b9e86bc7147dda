import numpy as np
import pytest

from cardfx import CardGroup, Tween, World
from cardfx.entities.schema import COLUMNS, FLAGS
from cardfx.world import world_impl


class Art:
    corner = 0.1

    def form(self, name):
        return {"gem": ((48, 32), "alpha"), "disc": (None, "oval")}.get(name, (None, "card"))


def test_a_card_starts_plain_and_of_the_world_s_size():
    card = World(card_size=(50, 70)).spawn()
    assert (card.size, card.shape, card.layer, card.frame) == ((50, 70), "card", "table", 0)
    assert (card.peel, card.peel_angle, card.finish_amount) == (0, 0, 1)


def test_a_group_takes_one_for_all_or_one_for_each(world):
    cards = world.spawn_many("As Kh", size=(10, 20), shape=["oval", "alpha"], layer="hud")
    assert cards.size.tolist() == [[10, 20], [10, 20]]
    assert (cards.shape, cards.layer) == (["oval", "alpha"], ["hud", "hud"])
    cards.size = [(1, 2), (3, 4)]
    cards.size *= 2
    assert [card.size for card in cards] == [(2, 4), (6, 8)]
    assert (cards.world, CardGroup().world, CardGroup().shape) == (world, None, [])


def test_bounds_follow_the_size_and_the_shape(world):
    card = world.spawn(size=(40, 40), angle=45, scale=2)
    assert card.bounds.width == pytest.approx(80 * 2**0.5)
    card.shape = "oval"
    assert card.bounds == pytest.approx((-40, 40, -40, 40))


def test_the_art_supplies_size_and_shape_at_spawn_alone(world):
    world_impl(world).silhouettes = Art()
    cards = world.spawn_many(["gem", "As", None, None], back=["back", "disc", "disc", "back"])
    assert cards.shape == ["alpha", "card", "oval", "card"]
    assert cards.size.tolist() == [[48, 32]] + [[140, 196]] * 3
    card = world.spawn("gem", size=(5, 5))
    card.face = "As"
    assert (card.size, card.shape) == ((5, 5), "alpha")


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("size", (0, 10), "more than 0"),
        ("size", [(5, 5), (5, -1)], "more than 0"),
        ("size", (float("nan"), 10), "finite"),
        ("size", 40, r"size is \(width, height\)"),
        ("size", [(5, 5)] * 3, "for each of 2 cards"),
        ("size", "big", "size must be"),
        ("shape", "ovel", "did you mean 'oval'"),
        ("shape", ["oval", None], "unknown shape None"),
        ("shape", ["oval"], "1 values for 2 cards"),
        ("layer", 1, "unknown layer 1; choose from 'table'"),
    ],
)
def test_a_bad_value_changes_nothing(world, name, value, message):
    cards = world.spawn_many("As Kh")
    before = np.array(getattr(cards, name))
    with pytest.raises(ValueError, match=message):
        setattr(cards, name, value)
    with pytest.raises(ValueError, match=message):
        world.spawn_many("As Kh", **{name: value})
    assert (np.array_equal(getattr(cards, name), before), world.cards) == (True, cards)


def test_frame_and_peel_tween_and_size_says_what_does(world):
    card = world.spawn()
    card.attach(Tween(frame=8, peel=1, peel_angle=90, finish_amount=0, duration=1, ease="linear"))
    world.update(0.25)
    pose = card.pose
    assert (pose.frame, pose.peel, pose.peel_angle, pose.finish_amount) == (2, 0.25, 22.5, 0.75)
    with pytest.raises(ValueError, match="tween scale"):
        card.attach(Tween(size=(1, 2)))


@pytest.mark.parametrize("survivors", [0, 1])
def test_a_row_that_is_used_again_keeps_nothing(world, survivors):
    store = world_impl(world).store
    cards = world.spawn_many([None] * 40)
    arrays = {name: store.columns[name].values for name in COLUMNS}
    arrays |= {name: store.flags[name] for name in FLAGS.keys() - {"id", "parent", "overlay"}}
    fresh = {name: array[1] for name, array in arrays.items()}
    for name in arrays:
        write = store.assign if name in COLUMNS else store.set_flag
        write(name, np.arange(1, 41), not fresh[name] if arrays[name].dtype == bool else 2)
    cards[survivors:].destroy()
    world.spawn_many([None] * 30)
    assert {name: array[20] for name, array in arrays.items()} == fresh


def test_cardfx_s_own_cards_are_not_the_game_s(world):
    impl, first = world_impl(world), world.spawn("As")
    chips = impl.group(impl.spawn([None] * 3, {}, internal=True))
    second = world.spawn("Kh")
    assert (world.cards, second.id, chips.id.min() > 10**9) == ([first, second], 2, True)
    world.clear()
    assert ("0 cards" in repr(world), len(impl.store.draw_order())) == (True, 3)
