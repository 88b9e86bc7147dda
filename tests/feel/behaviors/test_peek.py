import pytest

from cardfx import PeekBehavior


@pytest.fixture
def card(world):
    card = world.spawn("As", x=300, y=300, face_up=False)
    card.attach(PeekBehavior())
    return card


@pytest.mark.parametrize(
    ("dx", "dy", "angle"),
    [(0, 90, 0), (63, 88, 45), (0, -90, 180), (-63, -88, -135), (-60, 0, -90)],
)
def test_it_peels_from_where_it_is_held_and_falls_back(world, card, dx, dy, angle):
    clicks = []
    world.pointer.on_click = clicks.append
    world.pointer.move(300 + dx, 300 + dy)
    world.pointer.press()
    world.update(1)
    touched = card.pose.peel
    world.pointer.move(300, 300)
    world.update(1)
    assert 0 < touched < 0.2 < 0.4 < card.pose.peel < 0.7
    assert (card.pose.peel_angle - angle + 180) % 360 == pytest.approx(180, abs=1)
    world.pointer.release()
    world.update(2)
    assert (card.pose.peel, card.peel, card.face_up, clicks) == (0, 0, False, [])


def test_the_focus_peels_it_unless_it_is_face_up(world, card):
    world.focus = card
    world.update(1)
    assert card.pose.peel > 0.4
    card.face_up = True
    world.update(2)
    assert card.pose.peel == 0


def test_a_destroyed_card_leaves_no_peel_on_its_row(world, card):
    world.focus = card
    world.update(1)
    card.destroy()
    world.update(0)
    assert world.spawn().pose.peel == 0
