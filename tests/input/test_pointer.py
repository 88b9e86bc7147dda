import math

import pytest

from cardfx import Tween, World


@pytest.fixture
def events(world):
    events = []
    world.pointer.on_click = lambda card: events.append(("click", card))
    world.pointer.on_double_click = lambda card: events.append(("double", card))
    return events


def click(world, x, y):
    world.pointer.move(x, y)
    world.pointer.press()
    world.pointer.release()


def test_hover_is_told_once_for_each_change(world):
    a, b = world.spawn_many("As 2s", x=[0, 200])
    seen = []
    world.pointer.on_hover = seen.append
    for x in (0, 5, 100, 101, 200):
        world.pointer.move(x, 0)
        world.update(0.1)
    world.pointer.leave()
    assert seen == [a, None, b, None]
    assert (world.pointer.x, world.pointer.y) == (200, 0)


def test_hover_is_picked_again_under_a_still_pointer(world):
    a, b = world.spawn_many("As 2s", x=[0, 400])
    seen = []
    world.pointer.on_hover = seen.append
    world.pointer.move(0, 0)
    b.attach(Tween(x=0))
    world.update(1)
    a.z = 1
    world.update(0)
    a.destroy()
    assert world.pointer.hovered is None
    world.update(0)
    b.destroy()
    heir = world.spawn("3s")
    world.update(0)
    assert seen == [a, b, a, b, heir]


def test_a_click_needs_the_press_and_the_release_on_one_card(world, events):
    a, _ = world.spawn_many("As 2s", x=[0, 200])
    pointer = world.pointer
    for end in (200, 100, 40):
        pointer.move(0, 0)
        pointer.press()
        pointer.move(end, 0)
        pointer.release()
    pointer.release()
    assert events == [("click", a)]


def test_a_card_that_slips_from_under_a_still_press_is_clicked(world, events):
    card = world.spawn("As")
    world.pointer.move(0, 0)
    world.pointer.press()
    card.x = 500
    world.update(0.1)
    world.pointer.release()
    assert events == [("click", card)]


def test_nothing_is_clicked_once_the_pointer_has_left(world, events):
    world.spawn("As")
    world.pointer.move(0, 0)
    world.pointer.press()
    world.pointer.leave()
    world.pointer.release()
    world.pointer.press()
    world.pointer.release()
    assert events == []


@pytest.mark.parametrize(("wait", "doubles"), [(0.35, 1), (0.36, 0)])
def test_double_clicks_are_timed_in_unscaled_seconds(world, events, wait, doubles):
    card = world.spawn("As")
    world.speed = 0
    for _ in range(3):
        click(world, 0, 0)
        world.update(wait)
    assert events.count(("click", card)) == 3
    assert events.count(("double", card)) == doubles


def test_clicks_on_two_cards_are_no_double_click(world, events):
    a, b = world.spawn_many("As 2s", x=[0, 200])
    click(world, 0, 0)
    click(world, 200, 0)
    assert events == [("click", a), ("click", b)]


def test_an_error_in_a_handler_comes_out_and_loses_no_other_event(world, events):
    card = world.spawn("As")
    click(world, 0, 0)
    world.pointer.on_click = lambda card: 1 / 0
    with pytest.raises(ZeroDivisionError):
        click(world, 0, 0)
    assert events == [("click", card), ("double", card)]


def test_a_handler_may_clear_the_world_but_not_update_it(world):
    world.spawn("As")
    world.pointer.on_click = lambda card: world.update(1)
    with pytest.raises(RuntimeError, match="callback"):
        click(world, 0, 0)
    world.pointer.on_click = lambda card: world.clear()
    click(world, 0, 0)
    assert world.pointer.hovered is None


@pytest.mark.parametrize("bad", [math.nan, math.inf, "1", None])
def test_a_bad_position_changes_nothing(world, bad):
    world.pointer.move(3, 4)
    with pytest.raises(ValueError, match="pointer's y"):
        world.pointer.move(9, bad)
    assert (world.pointer.x, world.pointer.y) == (3, 4)


def test_the_focus_moves_by_direction_and_stops_at_the_edge(world):
    cards = world.spawn_many("As 2s 3s 4s 5s 6s", x=[0, 200, 400] * 2, y=[0] * 3 + [250] * 3)
    world.pointer.navigate(1, 0)
    visited = [world.focus]
    for step in [(1, 0), (1, 0), (0, 1), (-1, 0), (-1, -1)]:
        world.pointer.navigate(*step)
        visited.append(world.focus)
    assert [cards.index(card) for card in visited] == [1, 2, 2, 5, 4, 0]


def test_the_keyboard_goes_on_from_the_hovered_card_until_the_mouse_moves(world, events):
    a, b = world.spawn_many("As 2s", x=[0, 200])
    world.pointer.move(0, 0)
    world.pointer.navigate(1, 0)
    world.pointer.move(0, 0)
    world.update(0.1)
    assert world.focus is world.pointer.hovered is b
    world.pointer.activate()
    world.update(1)
    world.pointer.grab()
    assert events == [("click", b)] * 2
    world.pointer.move(1, 0)
    assert (world.focus, world.pointer.hovered) == (None, a)


def test_the_focus_is_lit_in_its_colour_and_leaves_nothing(world):
    card = world.spawn("As")
    rest = card.pose
    world.pointer._impl.focus.color = (10, 200, 250)
    world.focus = card
    world.update(1)
    assert card.pose.outline == 1
    assert card.pose.glow_color == pytest.approx((10, 200, 250))
    assert card.outline == 0
    world.pointer.cancel()
    world.update(1)
    assert card.pose == rest


def test_the_light_of_a_destroyed_focus_never_reaches_another_card(world):
    world.spawn("2s", x=500)
    world.focus = world.spawn("As")
    world.update(1)
    world.focus.destroy()
    heir = world.spawn("3s")
    assert heir.pose.outline == 0
    world.update(0.1)
    assert (world.focus, heir.pose.outline) == (None, 0)


def test_only_a_live_card_of_the_world_can_be_the_focus(world):
    gone = world.spawn("As")
    gone.destroy()
    for bad, words in [("As", "card or None"), (World().spawn(), "another"), (gone, "destroyed")]:
        with pytest.raises(ValueError, match=words):
            world.focus = bad
    world.pointer.navigate(1, 0)
    world.pointer.activate()
    assert world.focus is None
