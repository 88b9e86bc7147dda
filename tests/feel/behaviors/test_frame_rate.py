"""Given the same pointer events at the same times, behaviours move the same at any frame rate."""

import attrs
import numpy as np
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from cardfx import (
    DragBehavior,
    Fan,
    HoverBehavior,
    Row,
    SelectBehavior,
    Table,
    TiltBehavior,
    World,
)

EVENTS = st.one_of(
    st.tuples(st.just("move"), st.integers(450, 830), st.integers(100, 560)),
    st.tuples(st.just("move"), st.integers(520, 760), st.just(150)),
    st.tuples(st.just("navigate"), st.sampled_from([-1, 1]), st.just(0)),
    st.tuples(st.sampled_from(["press", "release", "grab", "activate", "cancel", "leave"])),
)
SCRIPTS = st.lists(st.tuples(EVENTS, st.sampled_from([0, 0.04, 0.1, 0.3, 1])), max_size=10)


def play(script, zoned, frames):
    world = World()
    behaviors = [
        TiltBehavior(),
        HoverBehavior(rise=30, scale=1.2, front=True, straighten=True),
        DragBehavior(reorder=True),
        SelectBehavior(),
    ]
    if zoned:
        table = Table(world, hands=0)
        table.add_zone("row", Row(), x=640, y=480)
        hand = table.add_zone("hand", Fan(), x=640, y=150)
        hand.behaviors = behaviors
        cards = hand.fill("As Kd Qc", face_up=True)
    else:
        cards = world.spawn_many("As Kd Qc", x=[540, 640, 740], y=150)
        for behavior in behaviors:
            cards.attach(behavior)
    poses = []
    for (name, *arguments), wait in [(("move", 640, 150), 0.1), (("press",), 0), *script]:
        getattr(world.pointer, name)(*arguments)
        for _ in range(frames if wait else 0):
            hovered = world.pointer.hovered
            world.update(wait / frames)
            # A card that slides under a still pointer is noticed once a frame.
            assume(world.pointer.hovered is hovered)
        poses += [np.hstack(attrs.astuple(card.pose)) for card in cards]
    return np.array(poses)


@settings(max_examples=60)
@given(SCRIPTS, st.booleans())
def test_poses_do_not_depend_on_the_frame_rate(script, zoned):
    assert np.abs(play(script, zoned, 1) - play(script, zoned, 9)).max() < 0.05


def test_a_card_that_springs_home_from_under_the_pointer_leans_alike_at_any_frame_rate():
    def leans(frames):
        world = World()
        hand, pointer = Table(world).hands[0], world.pointer
        hand.behaviors = [TiltBehavior(), DragBehavior()]
        (card,) = hand.fill("Kd")
        pointer.move(card.x - 30, card.y + 40)
        pointer.press()
        pointer.move(card.x - 150, card.y + 200)
        world.update(0.3)
        pointer.release()
        for _ in range(frames):
            world.update(0.12 / frames)
        return np.array([card.pose.lean_x, card.pose.lean_y])

    assert np.abs(leans(1) - leans(20)).max() < 0.01
