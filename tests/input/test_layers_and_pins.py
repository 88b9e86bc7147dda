"""Hovering, dragging and the keys, on pinned cards and across layers."""

import numpy as np
import pytest

from cardfx import AimBehavior, DragBehavior, HoverBehavior, Table, TiltBehavior
from cardfx.entities.group import group_rows
from cardfx.entities.schema import SCREEN, TABLE
from cardfx.input.pointer import pointer_impl


def zoom(world):
    """The table's (1000, 500) is at the screen's origin, and is drawn twice the size."""
    picker = pointer_impl(world.pointer).picker
    picker.to_screen = lambda x, y: (2 * (x - 1000), 2 * (y - 500))
    return picker


def drag(world, start, end):
    world.pointer.move(*start)
    world.pointer.press()
    world.pointer.move(*end)
    world.update(1)
    world.pointer.release()
    world.update(2)


@pytest.fixture
def family(world):
    parent = world.spawn("As", x=300, y=200)
    return parent, parent.pin(world.spawn("gem", size=(40, 40)), x=70, y=80)


def test_a_hovered_child_rises_and_leans_with_its_parent(world, family):
    parent, child = family
    parent.attach(HoverBehavior(rise=60, scale=1))
    parent.attach(TiltBehavior(ambient=0))
    world.pointer.move(380, 280)
    world.update(2)
    assert (world.pointer.hovered, parent.pose.y, parent.tilt.mode) == (child, 260, "hover")
    assert (child.pose.y > 330, child.pose.lean_x) == (True, parent.pose.lean_x)
    world.pointer.move(340, 330)
    world.update(2)
    assert (world.pointer.hovered, parent.pose.y) == (parent, 260)


def test_a_child_with_a_hover_of_its_own_rises_alone(world, family):
    parent, child = family
    world.cards.attach(HoverBehavior(rise=10))
    world.pointer.move(380, 280)
    world.update(2)
    assert (parent.pose.y, child.pose.y) == (200, 290)


def test_an_oval_does_not_keep_the_pointer_in_its_corner(world):
    coin = world.spawn("coin", size=(100, 100), shape="oval")
    for point, hovered in [((0, 0), coin), ((45, 45), None)]:
        world.pointer.move(*point)
        assert world.pointer.hovered is hovered


def test_dragging_a_child_takes_it_off_and_a_drop_can_pin_it_again(world, family):
    parent, child = family
    child.attach(DragBehavior())
    drag(world, (375, 285), (605, 405))
    assert (child.parent, child.x, child.y) == (None, 600, 400)
    world.pointer.on_drop = lambda card, zone, drop: drop.target.pin(card, y=-50)
    drag(world, (600, 400), (300, 200))
    assert (child.parent, child.pose.x, child.pose.y) == (parent, 300, 150)


def test_a_dragged_parent_keeps_its_children_even_if_it_carries_them(world, family):
    parent, child = family
    parent.attach(DragBehavior(carries=lambda card: card.children))
    drag(world, (300, 200), (500, 200))
    assert (child.parent, child.pose.x) == (parent, 570)


def test_pinning_a_card_in_mid_drag_ends_the_drag(world, family):
    parent, _ = family
    card = world.spawn("Kh", x=700)
    card.attach(DragBehavior())
    world.pointer.move(700, 0)
    world.pointer.press()
    world.pointer.move(750, 0)
    world.update(0.05)
    parent.pin(card, x=5)
    world.pointer.release()
    world.update(2)
    assert (world.pointer.dragged, card.pose.x, card.pose.y) == (None, 305, 200)


def test_a_card_on_the_screen_is_dragged_in_its_own_pixels_onto_a_zone_of_the_table(world):
    zoom(world)
    table, drops = Table(world), []
    zone = table.add_zone("pile", x=1400, y=900)
    zone.accepts = True
    world.pointer.on_drop = lambda card, zone, drop: drops.append(zone)
    card = world.spawn("As", x=100, y=100, layer="screen")
    card.attach(DragBehavior())
    drag(world, (1055, 550), (1405, 900))
    assert (card.x, card.y, drops) == (800, 800, [zone])


def test_the_keys_go_by_where_cards_are_seen(world, family):
    parent, child = family
    zoom(world)
    fixed = world.spawn("Kh", x=-2000, y=-600, layer="screen")
    world.focus = parent
    for direction, card in [((1, 1), child), ((-1, 0), parent), ((-1, 0), fixed), ((1, 0), parent)]:
        world.pointer.navigate(*direction)
        assert world.focus is card


def test_an_arrow_snaps_to_a_target_on_the_screen(world):
    zoom(world)
    hero, aims = world.spawn("hero", x=200, y=200, size=(80, 80), layer="screen"), []
    world.spawn("As").attach(AimBehavior(lambda card: [hero]))
    world.pointer.on_aim = lambda card, target: aims.append(target)
    drag(world, (0, 0), (200, 200))
    drag(world, (0, 0), (1130, 600))
    assert aims == [hero]


def test_cards_carried_to_another_layer_stay_where_they_are_seen(world, family):
    parent, child = family
    layers, rows = zoom(world).layers, group_rows(world.cards[:1])
    before = layers.bounds(child)
    layers.carry(rows, SCREEN)
    assert (parent.x, parent.scale, child.layer) == (-1400, 2, "screen")
    assert np.allclose(layers.bounds(child), before)
    layers.carry(rows, TABLE)
    assert (parent.x, parent.y, parent.scale, child.layer) == (300, 200, 1, "table")


def test_a_card_goes_from_a_hand_on_the_screen_to_a_pile_on_the_table_without_a_jump(world):
    layers, table, clicked = zoom(world).layers, Table(world), []
    hand, pile = table.add_zone("tray", x=100, y=100), table.add_zone("pile", x=1400, y=900)
    hand.layer, hand.behaviors, pile.accepts = "screen", [DragBehavior()], True
    (card,) = hand.fill("As")
    world.pointer.on_zone_click = clicked.append
    world.pointer.on_drop = lambda card, zone, drop: table.move(card, zone)
    drag(world, (1050, 550), (1050, 550))
    world.pointer.press()
    world.pointer.move(1390, 890)
    world.update(1)
    world.pointer.release()
    for _ in range(60):
        world.update(1 / 30)
        box = layers.bounds(card)
        assert box.left < 1400 < box.right
    assert (clicked, card.zone, card.layer, card.x, card.y) == ([hand], pile, "table", 1400, 900)
