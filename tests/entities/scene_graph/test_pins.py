import contextlib
from itertools import pairwise

import numpy as np
import pytest

from cardfx import (
    CardGroup,
    DragBehavior,
    HoverBehavior,
    StaleCardError,
    Table,
    TiltBehavior,
    Tween,
)
from cardfx.entities.card import row_of, world_of
from cardfx.entities.scene_graph.pins import Pin
from cardfx.entities.scene_graph.placement import placements
from cardfx.world import World, world_impl


class Badge:
    """The least that a thing needs in order to be pinned."""

    parent = pin = None
    removed = False

    def __cardfx_pin__(self, parent, pin):
        if self.removed:
            raise ValueError("the badge has been removed")
        self.parent, self.pin = parent, pin

    def __cardfx_parent_destroyed__(self):
        self.removed = True
        world_of(self.parent).pins.forget(self)


def placed(card):
    pose = card.pose
    return pytest.approx((pose.x, pose.y, pose.angle, pose.scale_x, pose.scale_y), abs=1e-9)


def chain(world, count):
    cards = world.spawn_many([None] * count)
    for parent, child in pairwise(cards):
        parent.pin(child, x=10)
    return cards


def test_a_child_is_measured_from_its_parent_and_posed_on_the_canvas(world):
    parent = world.spawn("As", x=300, y=200, angle=90, scale=2, opacity=0.5)
    child = world.spawn("Kh", x=9, y=9, size=(20, 40), opacity=0.5)
    assert parent.pin(child, 50, 10, angle=90, scale=0.25) is child
    assert (child.parent, parent.children, parent.parent) == (parent, (child,), None)
    assert (child.x, child.y, child.angle, child.scale) == (50, 10, 90, 0.25)
    assert placed(child) == (320, 100, 180, 0.5, 0.5)
    assert child.pose.opacity == 0.25
    assert child.bounds == pytest.approx((315, 325, 90, 110))


def test_both_can_be_tweened_at_once(world):
    parent, child = chain(world, 2)
    parent.attach(Tween(x=100, duration=1, ease="linear"))
    child.attach(Tween(y=40, duration=1, ease="linear"))
    world.update(0.5)
    assert placed(child) == (60, 20, 0, 1, 1)


def test_a_parent_s_effect_shows_in_the_child_s_pose_and_not_in_its_bounds(world):
    parent, child = chain(world, 2)
    before = child.bounds
    parent.attach(Tween(y=40, duration=1, ease="linear", additive=True))
    world.update(0.5)
    assert (child.pose.y, child.bounds) == (20, before)


def test_an_upright_child_follows_the_turn_and_stays_level(world):
    root, middle, child = world.spawn_many([None] * 3, angle=60)
    root.pin(middle, angle=30).pin(child, x=50, angle=5, upright=True)
    assert placed(child) == (0, -50, 5, 1, 1)


@pytest.mark.parametrize(
    ("shown_on", "opacities"), [("face", [1, 0]), ("back", [0, 1]), ("both", [1, 1])]
)
def test_a_child_shows_on_its_side_and_is_never_mirrored(world, shown_on, opacities):
    parent, child = world.spawn_many("As Kh")
    parent.pin(child, x=40, shown_on=shown_on)
    for flip, opacity in zip((2 / 3, 1 / 3), opacities, strict=True):
        parent.flip = flip
        assert (placed(child), child.pose.opacity) == ((20, 0, 0, 0.5, 1), opacity)


def test_unpinning_leaves_a_card_where_it_is_seen_with_its_own_children(world):
    root, child, grandchild = chain(world, 3)
    root.x, root.angle, root.scale_x, root.scale_y, root.z, root.layer = 70, 30, 2, 3, 5, "hud"
    child.angle = 20
    before = [(placed(card), pytest.approx(card.bounds)) for card in (child, grandchild)]
    child.unpin()
    child.unpin()
    root.x = 500
    for card, (pose, bounds) in zip((child, grandchild), before, strict=True):
        assert (card.pose.x, card.pose.y, card.pose.angle, card.pose.scale_x) == pytest.approx(
            pose.expected[:4]
        )
        assert card.bounds == bounds
    assert (child.parent, root.children, grandchild.parent) == (None, (), child)
    assert (child.layer, child.z > root.z) == ("hud", True)


def test_a_card_unpinned_in_mid_flip_is_not_left_squashed(world):
    parent, child = chain(world, 2)
    parent.flip = 2 / 3
    child.unpin()
    assert placed(child) == (5, 0, 0, 1, 1)


def test_pinning_again_changes_the_parent(world):
    first, second, child = world.spawn_many([None] * 3)
    badge = Badge()
    for parent in (first, second):
        parent.pin(badge, 1, 2, behind=True)
        parent.pin(child, 3, 4, upright=True, shown_on="both")
    assert (first.children, second.children) == ((), (badge, child))
    assert (badge.parent, badge.pin) == (second, Pin(1, 2, behind=True))
    assert world_impl(world).pins.pin_of(row_of(child)) == Pin(3, 4, upright=True, shown_on="both")


def test_children_take_their_parent_s_layer(world):
    root, child, grandchild = cards = chain(world, 3)
    root.layer = "screen"
    assert cards.layer == ["screen"] * 3
    with pytest.raises(ValueError, match="takes its parent's layer"):
        child.layer = "table"
    cards.layer = "hud"
    world.spawn().pin(child)
    assert (root.layer, child.layer, grandchild.layer) == ("hud", "table", "table")


def test_destroying_a_parent_removes_its_things_and_unpins_its_cards(world):
    root, middle, leaf = cards = chain(world, 3)
    root.x = 100
    badge, kept = middle.pin(Badge()), leaf.pin(Badge())
    cards[[1, 0]].destroy()
    assert (badge.removed, kept.removed, leaf.parent, leaf.x) == (True, False, None, 120)
    fresh = world.spawn_many("As Kh")
    assert [(card.parent, card.children) for card in fresh] == [(None, ())] * 2
    assert leaf.children == (kept,)


def test_a_destroyed_child_leaves_its_parent(world):
    parent, child = chain(world, 2)
    child.destroy()
    assert (parent.children, world.spawn().parent) == ((), None)
    with pytest.raises(StaleCardError):
        parent.pin(child)


def test_pins_nest_eight_deep(world):
    cards = chain(world, 9)
    assert cards[8].pose.x == 80
    with pytest.raises(ValueError, match="at most 8 deep"):
        cards[8].pin(world.spawn())
    with pytest.raises(ValueError, match="would make 9"):
        world.spawn().pin(cards[0])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda a, b, c: a.pin(a), "itself"),
        (lambda a, b, c: c.pin(a), "loop"),
        (lambda a, b, c: a.pin(World().spawn()), "another world"),
        (lambda a, b, c: a.pin("7"), "takes a card or a widget"),
        (lambda a, b, c: a.pin([c]), "takes a card or a widget"),
        (lambda a, b, c: a.pin(c, x=float("nan")), "x must be a finite"),
        (lambda a, b, c: a.pin(c, scale="big"), "scale must be a number"),
        (lambda a, b, c: a.pin(c, shown_on="front"), "unknown shown_on"),
        (lambda a, b, c: a.pin(c, behind="no"), "True or False"),
    ],
)
def test_a_bad_pin_changes_nothing(world, call, message):
    a, b, c = cards = chain(world, 3)
    with pytest.raises(ValueError, match=message):
        call(a, b, c)
    assert [card.parent for card in cards] == [None, a, b]
    assert ([card.children for card in cards], cards.x.tolist()) == ([(b,), (c,), ()], [0, 10, 10])


def test_a_thing_that_refuses_is_no_child(world):
    card, badge = world.spawn(), Badge()
    badge.removed = True
    with pytest.raises(ValueError, match="removed"):
        card.pin(badge)
    assert card.children == ()


@pytest.mark.parametrize("seed", range(5))
def test_the_arrays_agree_with_each_card_s_pose_and_with_plain_matrices(world, seed):
    random, store = np.random.default_rng(seed), world_impl(world).store
    cards = world.spawn_many([None] * 9)
    for i in range(1, 9):
        cards[int(random.integers(i))].pin(cards[i], shown_on="both")
    for name, low, high in [("x", -90, 90), ("y", -90, 90), ("angle", -400, 400)]:
        setattr(cards, name, random.uniform(low, high, 9))
    cards.scale_x, cards.scale_y, cards.skew_y = random.uniform(0.4, 1.5, (3, 9))

    cards[0].flip = 0.2

    def matrix(pose, squash=1.0):
        cos, sin = np.cos(np.radians(pose.angle)), np.sin(np.radians(pose.angle))
        turn = np.array([[cos, sin, pose.x], [-sin, cos, pose.y], [0, 0, 1]])
        across = pose.scale_x
        return turn @ [[across * squash, 0, 0], [-pose.skew_y * across, pose.scale_y, 0], [0, 0, 1]]

    arrays, _ = placements(store, store.posed)
    for card in cards:
        expected, parent = matrix(card), card
        while parent := parent.parent:
            expected = matrix(parent, abs(np.cos(np.pi * parent.flip))) @ expected
        assert matrix(card.pose) == pytest.approx(expected)
        assert [each[row_of(card)] for each in arrays] == pytest.approx(
            [getattr(card.pose, name) for name in arrays._fields]
        )


@pytest.mark.parametrize("seed", range(6))
def test_families_stay_whole_through_any_run_of_changes(world, seed):
    random, store = np.random.default_rng(seed), world_impl(world).store
    pointer = world.pointer

    def spawn():
        card = world.spawn("As", x=random.uniform(0, 300), shape=random.choice(["card", "oval"]))
        for behavior in (HoverBehavior(front=True), TiltBehavior(), DragBehavior()):
            if random.random() < 0.6:
                card.attach(behavior)

    def pin(a, b):
        with contextlib.suppress(ValueError):
            a.pin(b, *random.uniform(-60, 60, 2), angle=30, behind=random.random() < 0.5)

    changes = [
        *[pin] * 4,
        *[lambda a, b: pointer.move(a.pose.x, a.pose.y)] * 3,
        lambda a, b: a.pin(Badge()),
        lambda a, b: a.unpin(),
        lambda a, b: CardGroup([a, b]).destroy(),
        lambda a, b: a.parent or setattr(a, "layer", random.choice(["table", "hud", "screen"])),
        lambda a, b: a.turn(),
        lambda a, b: a.attach(Tween(x=40, scale=0.8)),
        lambda a, b: pointer.press(),
        lambda a, b: pointer.release(),
        lambda a, b: pointer.navigate(1, 0),
        lambda a, b: pointer.grab(),
    ]
    for _ in range(150):
        while len(world.cards) < 8:
            spawn()
        changes[random.integers(len(changes))](*world.cards[random.permutation(8)[:2]])
        world.update(random.choice([0, 0.03]))
        for card in world.cards:
            assert all(child.parent is card for child in card.children)
            if parent := card.parent:
                assert (card in parent.children, card.layer) == (True, parent.layer)
        assert sorted(store.draw_order()) == sorted(map(row_of, world.cards))
        assert pointer.dragged is None or pointer.dragged.parent is None


@pytest.mark.parametrize("wait", [0, 0.2, 5])
def test_pinning_takes_a_card_from_its_zone_and_a_move_unpins_it(world, wait):
    table = Table(world, hands=1)
    table.deck.fill("As Kh Qd")
    hand, parent = table.hands[0], world.spawn("Js", x=300, y=300)
    table.move(table.deck.cards, hand, face_up=True)
    child = hand.cards[0]
    world.update(wait)
    parent.pin(child, x=20)
    assert (child.zone, len(hand.cards)) == (None, 2)
    world.update(5)
    assert (placed(child), child.flip, world.busy) == ((320, 300, 0, 1, 1), 1, False)
    assert world.card_at(385, 300) is child
    table.move(child, hand)
    world.update(5)
    assert (child.parent, child.zone, parent.children) == (None, hand, ())
    assert hand.bounds.left < child.pose.x < hand.bounds.right
