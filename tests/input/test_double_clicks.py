import pytest

from cardfx import DragBehavior, Table


@pytest.fixture
def clicked(world):
    clicked = []
    world.pointer.on_click = clicked.append
    return clicked


@pytest.mark.parametrize(
    ("wait", "aside", "acts"), [(0.1, 2, False), (0.4, 2, True), (0.1, 9, True)]
)
def test_the_second_click_spares_what_the_first_uncovered(
    world, boxes, click, clicked, wait, aside, acts
):
    card, button = world.spawn("As"), boxes.add(0, 0)
    button.on_click = lambda: boxes.remove(button)
    click(0, 0)
    world.update(wait)
    click(aside, 0)
    assert clicked == [card] * acts


def test_the_second_click_spares_what_the_first_brought_up_but_the_third_does_not(
    world, boxes, click
):
    world.spawn("As")
    world.pointer.on_click = lambda card: boxes.add(0, 0)
    click(0, 0)
    click(0, 0)
    assert boxes.all[0].heard == []
    click(0, 0)
    click(0, 0)
    assert boxes.all[0].heard == ["click", "click"]


@pytest.mark.parametrize(("face_up", "taken"), [(False, 2), (True, 1)])
def test_a_stock_deals_twice_but_a_waste_pile_gives_one_card(world, click, face_up, taken):
    table = Table(world, hands=1)
    pile = table.add_zone("pile", x=200, y=400)
    pile.fill("As 2s 3s", face_up=face_up)
    world.pointer.on_click = lambda card: table.move(card, table.hands[0])
    for _ in range(2):
        click(200, 400)
        world.update(0.1)
    assert len(table.hands[0]) == taken


def test_what_was_uncovered_can_be_dragged_at_once(world, click):
    under, _ = cards = world.spawn_many("As 2s")
    cards.attach(DragBehavior())
    world.pointer.on_click = lambda card: card.destroy()
    click(0, 0)
    world.pointer.press()
    world.pointer.move(50, 0)
    assert world.pointer.dragged is under
