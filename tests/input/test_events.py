import pytest

from cardfx import AimBehavior, DragBehavior, SelectBehavior, Table
from cardfx.feel.behaviors.behavior_system import lend
from cardfx.world import world_impl


@pytest.fixture
def table(world):
    table = Table(world, hands=0)
    table.add_zone("left", x=200, y=400).fill("As", face_up=True)
    table.add_zone("right", x=500, y=400)
    table.add_zone("far", x=800, y=400)
    return table


@pytest.fixture
def heard(world):
    heard = []
    world_impl(world).events.listen(None, heard.append)
    return heard


def kinds(events):
    return " ".join(each.kind for each in events if not each.kind.startswith("hover"))


def drag(world, start, end):
    world.pointer.move(start, 400)
    world.pointer.press()
    world.pointer.move(end, 400)
    world.pointer.release()


def test_clicks_on_a_card_a_zone_and_the_felt(world, table, heard, click):
    left, right, _ = table.zones[-3:]
    for x in (200, 200, 500, 1100):
        click(x, 400)
    assert kinds(heard) == (
        "input click zone_click input click double_click zone_click "
        "input click zone_click input click"
    )
    assert [(each.card, each.zone) for each in heard if each.kind == "click"] == [
        *[(left[0], left)] * 2,
        *((None, right), (None, None)),
    ]


def test_listeners_come_before_the_hook_and_emit_calls_none(world, click):
    card, order = world.spawn("As"), []
    world.pointer.on_click = lambda card: order.append("hook")
    world.listen("click", lambda event: order.append("listener"))
    click(0, 0)
    world.emit("click", card)
    assert order == ["listener", "hook", "listener"]


def test_one_press_of_a_key_is_one_event(world, heard):
    world.focus = world.spawn("As")
    for key in ("ctrl+z", "lshift", "enter", "pad_y", "esc", "esc"):
        world.pointer.key(key)
    assert kinds(heard) == "input key input click input key input cancel input cancel key"
    assert [each.key for each in heard if each.kind == "key"] == ["ctrl+z", "pad_y", "escape"]
    assert all(each.by_keys for each in heard if each.kind == "click")


def test_a_listener_can_use_a_key_or_a_cancel(world):
    card = world.focus = world.spawn("As")
    assert not world.pointer.key("q")
    for kind in ("key", "cancel"):
        world.listen(kind, lambda event: event.use())
    assert (world.pointer.key("q"), world.pointer.key("esc"), world.focus) == (True, True, card)


def test_next_gives_the_first_event_of_its_kinds_and_stops_listening(world, click):
    got = []

    async def script():
        for _ in range(2):
            got.append(await world.next("click", "key"))
        got.append(await world.race(world.next("key"), world.sleep(1)))

    world.start(script())
    world.pointer.key("n")
    click(0, 0)
    world.update(2)
    assert [(each.kind, each.key) for each in got[:2]] == [("key", "n"), ("click", None)]
    assert len(got) == 3
    assert not any(map(world_impl(world).events.wants, ("click", "key")))
    for bad in ((), (3,)):
        with pytest.raises(ValueError, match="kind"):
            world.next(*bad)


def test_a_drag_goes_only_to_the_zones_that_it_names(world, table, heard):
    left, right, far = table.zones[-3:]
    left.behaviors, far.accepts = [DragBehavior(to=lambda card: [far])], False
    for end in (right.x, far.x):
        drag(world, 200, end)
        world.update(2)
    assert [each.zone for each in heard if each.kind == "release"] == [None, far]


@pytest.mark.parametrize("ending", ["release", "move", "grab"])
def test_a_held_drop_waits_where_it_fell(world, table, heard, ending):
    (left, _, far), releases = table.zones[-3:], []
    left.behaviors, card = [DragBehavior()], left[0]
    world.pointer.on_drop = lambda card, zone, drop: releases.append(drop.hold())
    drag(world, 200, 500)
    world.update(3)
    assert (card.pose.x, card.zone, kinds(heard)) == (500, left, "input grab release drop")
    if ending == "release":
        releases[0]()
    elif ending == "move":
        table.move(card, far)
    else:
        world.pointer.on_drop = None
        drag(world, 500, 600)
    world.update(3)
    releases[0]()
    world.update(3)
    assert card.pose.x == (800 if ending == "move" else 200)
    with pytest.raises(ValueError, match="while the drop is being reported"):
        next(each for each in heard if each.kind == "release").drop.hold()


def test_a_card_picked_up_by_a_click_follows_the_mouse_until_the_next(world, table, heard, click):
    left, right, _ = table.zones[-3:]
    left.behaviors = [AimBehavior(lambda card: [right])]
    world.pointer.on_click = world.pointer.pick_up
    click(200, 400)
    world.update(1)
    assert world.pointer.aiming is left[0]
    click(500, 400)
    assert [(each.card, each.target) for each in heard if each.kind == "aim"] == [(left[0], right)]


def test_a_lent_behaviour_hides_a_cards_own_until_the_loan_ends(world, table, click):
    left = table.zones[-3]
    left.behaviors = [DragBehavior()]
    ends = [lend(left, each) for each in (DragBehavior(lambda card: False), SelectBehavior())]
    click(200, 400)
    assert (list(left.selected), world.pointer.pick_up(left[0])) == (list(left), False)
    for end in ends * 2:
        end()
    assert (list(left.selected), world.pointer.pick_up(left[0])) == ([], True)
