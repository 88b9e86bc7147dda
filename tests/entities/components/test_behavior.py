import numpy as np
import pytest

from cardfx import Behavior, Table


class Magnet(Behavior):
    def __init__(self, pull=0.1):
        self.pull, self.log = pull, []

    def update(self, cards, offsets, dt):
        self.log.append(("update", len(cards), dt))
        offsets.x += self.pull * (600 - cards.x)

    def attached(self, cards):
        self.log.append(("attached", len(cards)))

    def detached(self, cards):
        self.log.append(("detached", len(cards)))


class Does(Behavior):
    def __init__(self, act):
        self.act = act

    def update(self, cards, offsets, dt):
        self.act(cards, offsets)


def test_it_is_called_once_a_frame_for_all_its_cards_and_shows_in_the_pose_alone(world):
    cards, magnet = world.spawn_many([None] * 3, x=[0, 100, 600]), Magnet()
    cards[:2].attach(magnet)
    cards.attach(magnet)
    world.speed = 0
    for _ in range(2):
        world.update(0.25)
    assert [card.pose.x for card in cards] == [60, 150, 600]
    assert (cards.x.tolist(), world.busy) == ([0, 100, 600], False)
    cards[0].detach(Magnet)
    assert cards[0].pose.x == 0
    assert magnet.log == [
        ("attached", 2),
        ("attached", 1),
        *[("update", 3, 0.25)] * 2,
        ("detached", 1),
    ]


def test_another_of_its_class_replaces_it_and_other_classes_add_up(world):
    card, weak = world.spawn(), Magnet()
    for behavior in (weak, Magnet(0.5), Does(lambda cards, offsets: setattr(offsets, "x", 1))):
        card.attach(behavior)
        world.update(0.1)
    assert (card.pose.x, weak.log[-1]) == (301, ("detached", 1))


def test_offsets_start_each_frame_at_zero(world):
    card, names = world.spawn(scale=2), ["scale", "lean_x"]
    card.attach(Does(lambda cards, offsets: setattr(offsets, names.pop(0), 0.5)))
    world.update(0.1)
    assert (card.pose.scale_x, card.pose.scale_y, card.pose.lean_x) == (3, 3, 0)
    world.update(0.1)
    assert (card.pose.scale, card.pose.lean_x) == (2, 0.5)


def test_a_zone_gives_it_to_its_cards(world):
    table, magnet = Table(world), Magnet()
    table.hands[0].behaviors = [magnet]
    first, second = table.hands[0].fill("As Kd")
    table.move(first, table.discard)
    world.update(2)
    assert (first.pose.x == first.x, second.pose.x == second.x) == (True, False)


def test_it_may_destroy_its_cards_and_their_rows_come_back_clean(world):
    def act(cards, offsets):
        offsets.y = 5
        cards[0].destroy()

    cards = world.spawn_many([None] * 2)
    cards.attach(Does(act))
    world.update(0.1)
    assert (world.spawn().pose.y, cards[1].pose.y) == (0, 5)
    world.update(0.1)
    world.update(0.1)
    assert world.spawn().pose.y == 0


def set_nan(cards, offsets):
    offsets.x[0] = np.nan


@pytest.mark.parametrize(
    ("act", "error", "said"),
    [
        (lambda cards, offsets: 1 / 0, ZeroDivisionError, "division"),
        (lambda cards, offsets: setattr(offsets, "angel", 1), ValueError, "did you mean 'angle'"),
        (lambda cards, offsets: setattr(offsets, "x", [1, 2]), ValueError, "2 values for 1"),
        (set_nan, ValueError, "offsets.x must hold finite"),
    ],
)
def test_its_error_comes_out_of_update_with_the_world_whole(world, act, error, said):
    card = world.spawn()
    card.attach(Does(act))
    card.attach(Magnet())
    with pytest.raises(error, match=said):
        world.update(0.1)
    assert (card.pose.x, world.time) == (60, 0.1)
