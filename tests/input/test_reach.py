"""Every card can be reached, piles give their top card, and the closer fit takes a drop."""

import itertools

import pytest

from cardfx import DragBehavior, Fan, HoverBehavior, Row, Stack, Table, standard_deck


@pytest.fixture
def table(world):
    return Table(world, hands=0)


@pytest.mark.parametrize("layout", [Fan(), Fan(spacing=0.2), Row(gap=-100)])
@pytest.mark.parametrize(("rise", "scale"), [(5, 1.05), (40, 1.25), (120, 2.5)])
@pytest.mark.parametrize("way", [1, -1])
def test_a_sweep_hovers_each_card_once(world, table, layout, rise, scale, way):
    hand = table.add_zone("hand", layout, x=640, y=140)
    hand.behaviors = [HoverBehavior(rise=rise, scale=scale, front=True, straighten=True)]
    hand.fill(standard_deck()[:7], face_up=True)
    seen = []
    world.pointer.on_hover = lambda card: seen.append(card and hand.index(card))
    for x in range(100, 1180, 6)[::way]:
        world.pointer.move(x, 150)
        world.update(1 / 30)
    assert seen == [*range(7)[::way], None]


@pytest.mark.parametrize(("splay", "expected"), [(0, {51}), (3, {49, 50, 51})])
def test_any_point_of_a_pile_gives_a_card_that_is_not_buried(world, table, splay, expected):
    pile = table.add_zone("pile", Stack(splay=splay, scatter=3), x=300, y=300)
    pile.fill(standard_deck())
    found = {
        world.card_at(x, y) for x, y in itertools.product(range(200, 480, 9), range(190, 440, 9))
    }
    assert {pile.index(card) for card in found - {None}} == expected


def drop_at(world, card, x, y):
    dropped = []
    world.pointer.on_drop = lambda card, zone, drop: dropped.append((zone, drop))
    world.pointer.move(card.x, card.y)
    world.pointer.press()
    world.pointer.move(x, y)
    world.pointer.release()
    world.update(2)
    return dropped[0]


@pytest.mark.parametrize("pile_first", [False, True])
def test_a_pile_on_a_row_takes_the_drops_that_are_mostly_on_it(world, table, pile_first):
    kinds = [("row", Row()), ("pile", Stack())][:: -1 if pile_first else 1]
    zones = {name: table.add_zone(name, layout, x=700, y=450) for name, layout in kinds}
    zones["row"].fill("2s 3s 4s 5s 6s")
    card = world.spawn(x=100, y=100, z=99)
    card.attach(DragBehavior())
    got = [drop_at(world, card, 700 + miss, 450)[0].name for miss in (0, 20, 60, 90, 250)]
    assert got == ["pile"] * 3 + ["row"] * 2
    zones["pile"].accepts = False
    assert drop_at(world, card, 720, 450)[0].name == "row"


def test_a_drop_names_the_card_under_it(world):
    card, other = world.spawn_many("As Kd", x=[100, 500], y=100, z=[1, 0])
    card.attach(DragBehavior())
    assert drop_at(world, card, 510, 100)[1].target is other
    assert drop_at(world, card, 900, 100)[1].target is None


class Three:
    def slots(self, cards):
        return [[(0, 0), (150, 0), (300, 0)][i] for i in range(len(cards))]


@pytest.mark.parametrize("fault", ["layout", "accepts", "on_drop", "listener"])
def test_an_error_in_the_games_code_leaves_no_card_on_the_pointer(world, table, fault):
    row = table.add_zone("row", Three() if fault == "layout" else Row(), x=400, y=500)
    row.fill("2s 3s 4s")
    hand = table.add_zone("hand", Row(), x=400, y=100)
    hand.behaviors = [DragBehavior()]
    (card,), pointer, errors = hand.fill("As"), world.pointer, []
    if fault == "accepts":
        row.accepts = lambda cards: [][0]
    elif fault == "on_drop":
        pointer.on_drop = lambda *_: [][0]
    elif fault == "listener":
        world.listen("refuse", lambda event: [][0])
    pointer.move(400, 100)
    for act in (pointer.press, lambda: pointer.move(500, 500), pointer.release):
        try:
            act()
        except IndexError as error:
            errors.append(error)
    world.update(3)
    assert errors
    assert (pointer.dragged, card.pose.x, card.pose.y, card.pose.scale) == (None, 400, 100, 1)


def test_the_pointer_raises_its_events(world, table):
    hand, pile = table.add_zone("hand", x=100, y=100), table.add_zone("pile", x=600, y=100)
    hand.behaviors = [DragBehavior()]
    (card,), heard = hand.fill("As"), []
    for kind in ("hover", "grab", "drop", "refuse"):
        world.listen(kind, lambda event: heard.append((event.kind, event.card, event.zone)))
    drop_at(world, card, 600, 100)
    assert heard[:3] == [("hover", card, hand), ("grab", card, hand), ("refuse", card, pile)]
    world.pointer.move(100, 100)
    world.pointer.press()
    world.pointer.move(600, 100)
    world.pointer.on_drop = lambda card, zone, drop: table.move(card, zone)
    world.pointer.release()
    assert heard[-1] == ("drop", card, pile)
