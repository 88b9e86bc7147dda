import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardfx import DragBehavior, World
from cardfx.input import keys, mouse
from cardfx.input.key_codes import Key
from cardfx.input.pointer import pointer_impl
from cardfx.input.scrolling import Scroller
from cardfx.world import world_impl


def press(world, names):
    return [world.pointer.key(name) for name in names.split()]


def focus_of(world):
    return pointer_impl(world.pointer).focus.target


def test_a_control_is_told_of_the_hover_the_press_and_the_focus(world, boxes):
    box, pointer = boxes.add(0, 0), world.pointer
    pointer.move(0, 0)
    assert box.state == {"hovered"}
    pointer.press()
    assert box.state == {"hovered", "pressed"}
    pointer.move(300, 0)
    assert box.state == {"hovered"}
    pointer.release()
    assert (box.state, box.heard) == (set(), [])
    press(world, "tab enter")
    assert (box.state, box.heard) == ({"hovered", "pressed", "focused"}, ["click"])
    world.update(0.2)
    assert box.state == {"focused"}


def test_a_control_that_only_has_a_tooltip_lets_the_mouse_through(world, boxes):
    card, label = world.spawn("As"), boxes.add(0, 0, blocks_mouse=False, takes_focus=False)
    world.pointer.move(0, 0)
    assert (world.pointer.hovered, pointer_impl(world.pointer).pointed) == (card, label)
    card.layer = "screen"
    world.update(0)
    assert (world.pointer.hovered, pointer_impl(world.pointer).pointed) == (card, None)


def test_a_text_field_has_the_keyboard_until_a_click_elsewhere(world, boxes, click):
    field, bound, impl = boxes.add(0, 0, takes_text=True), [], pointer_impl(world.pointer)
    button = boxes.add(200, 0, shortcuts=[Key("h")])
    impl.bindings.add([Key("u")], lambda: bound.append("u"))
    impl.bindings.add([Key("m")], lambda: bound.append("m"), in_dialogs=True)
    world.listen("key", bound.append)
    click(0, 0)
    world.pointer.move(200, 0)
    assert all(press(world, "h u m space left"))
    with impl.event():
        keys.type_text(impl, "a\rb\x00")
    assert field.heard == ["click", "h", "u", "m", "space", "left", "ab"]
    assert (bound, button.heard, button.state) == ([], [], {"hovered"})
    click(500, 500)
    press(world, "u h")
    assert (bound, button.heard) == (["u"], ["click"])


def test_each_modal_control_gives_back_the_focus_that_it_took(world, boxes):
    card = world.focus = world.spawn("As")
    first, a = boxes.add(0, 0, z=1, is_modal=True, takes_focus=False), boxes.add(0, 0, z=2)
    press(world, "down")
    second, b = boxes.add(0, 0, z=3, is_modal=True, takes_focus=False), boxes.add(0, 0, z=4)
    press(world, "down")
    seen = [focus_of(world)]
    for gone in ((second, b), (first, a)):
        boxes.remove(*gone)
        world.update(0)
        seen.append(focus_of(world))
    assert seen == [b, a, card]


def test_a_modal_control_ends_a_drag_with_no_event(world, boxes):
    card, dropped = world.spawn("As"), []
    card.attach(DragBehavior())
    world.listen("release", dropped.append)
    world.pointer.move(0, 0)
    world.pointer.press()
    world.pointer.move(100, 0)
    boxes.add(0, 0, is_modal=True, takes_focus=False)
    world.pointer.release()
    world.update(2)
    assert (dropped, card.x) == ([], 0)


@pytest.mark.parametrize("across", [False, True])
def test_the_wheel_and_a_finger_scroll_a_container(world, boxes, across):
    impl, pointer = pointer_impl(world.pointer), world.pointer
    scroller = Scroller(world_impl(world), lambda: None, across)
    scroller.resize(200, 1000)
    outer = boxes.add(0, 0, 200, 200, scroller=scroller, takes_focus=False)
    button = boxes.add(0, 0, z=1, outer=outer)
    pointer.move(0, 0)
    with impl.event():
        assert mouse.scroll(impl, -1)
    world.update(1)
    assert scroller.offset == 110
    pointer.press()
    pointer.move(*((-15, 0) if across else (0, 15)))
    pointer.release()
    assert (scroller.offset, button.heard) == (125, [])


def test_a_held_key_repeats_the_same_at_any_frame_rate():
    for frames in (1, 7, 60):
        world = World()
        cards, impl = (
            world.spawn_many([None] * 9, x=range(0, 1800, 200)),
            pointer_impl(world.pointer),
        )
        world.focus = cards[0]
        with impl.event():
            keys.press(impl, Key("right"), "keyboard")
        for _ in range(frames):
            world.update(0.75 / frames)
        impl.repeat.let_go("keyboard", "right")
        world.update(1)
        assert world.focus is cards[5]


places = st.tuples(st.integers(0, 1200), st.integers(0, 700), st.integers(10, 500))


@settings(max_examples=40)
@given(st.lists(places, min_size=1, max_size=12), st.integers(0, 3), st.booleans())
def test_tab_and_the_shoulders_reach_every_control(boxes, shapes, cards, on_pad):
    world, boxes = World(), type(boxes)()
    pointer_impl(world.pointer).captures.sources.append(boxes)
    world.spawn_many([None] * cards, x=range(0, 200 * cards, 200))
    for index, (x, y, width) in enumerate(shapes):
        boxes.add(x, y, width, takes_text=index % 3 == 1, takes_focus=index % 4 != 2)
    reached = []
    for _ in shapes:
        world.pointer.key("pad_leftshoulder" if on_pad else "tab")
        reached.append(focus_of(world))
    assert set(reached) == {each for each in boxes.all if each.takes_focus}
