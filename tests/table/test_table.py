"""A table, its zones and its shoe as Python objects: freed, subclassed, copied and misspelt."""

import copy
import gc
import pickle
import warnings
import weakref

import pytest

from cardfx import DragBehavior, SelectBehavior, Spring, Table, effects


def drop_at(world, card, x, y):
    drops = []
    world.pointer.on_drop = lambda cards, zone, index: drops.append(zone)
    card.attach(DragBehavior())
    world.pointer.move(card.x, card.y)
    world.pointer.press()
    world.pointer.move(x, y)
    world.pointer.release()
    return drops[0]


@pytest.fixture
def no_gc():
    gc.disable()
    yield
    gc.enable()


def test_a_dropped_table_is_freed_with_all_that_it_holds(world):
    table = Table(world, hands=2)
    table.deck.fill("As Ks Qs Js")
    table.hands[0].attach(effects.turn_pulse())
    table.show_win(table.deal(1).cards[0])
    table.draw_from_deck()
    world.update(5)
    table.clear()
    world.update(5)
    parts = [weakref.ref(each) for each in (table, table._impl, table.deck._impl, table.shoe)]
    del table
    gc.collect()
    assert [part() for part in parts] == [None] * 4


def test_a_dropped_tables_zones_take_no_drops_before_any_collection(world, no_gc):
    table = Table(world)
    table.deal(2).finish()
    place = table.hands[0].x, table.hands[0].y
    table.clear()
    assert drop_at(world, world.spawn("As", x=100, y=600), *place) is table.hands[0]
    world.pointer.on_drop = None
    world.clear()
    del table
    assert drop_at(world, world.spawn("As", x=100, y=600), *place) is None


def test_a_zone_or_a_card_is_enough_to_keep(world):
    empty = Table(world, hands=0).add_zone("empty", x=900, y=500)
    card = Table(world).hands[0].fill("As")[0]
    card.zone.stake = 5
    gc.collect()
    card.zone.x = 200
    world.update(1)
    assert (card.x, card.zone.stake) == (200, 5)
    assert drop_at(world, card, 900, 500) is empty


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy, pickle.dumps])
def test_copies_are_refused(world, duplicate):
    table = Table(world)
    for each in (table, table.hands[0], table.shoe):
        with pytest.raises(TypeError, match="cannot be copied"):
            duplicate(each)


def test_a_near_miss_warns_and_a_games_own_attribute_does_not(world):
    table = Table(world)
    hand = table.hands[0]
    for owner, typed, meant in [
        (hand, "behaviours", "behaviors"),
        (hand, "titel", "title"),
        (table, "onland", "on_land"),
        (table.shoe, "visable", "visible"),
    ]:
        with pytest.warns(UserWarning, match=f"did you mean '{meant}'"):
            setattr(owner, typed, 1)
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        table.trumps = hand.scores = hand.player = table.shoe.cut = 1


def test_a_games_own_attributes_never_meet_the_engines(world):
    table = Table(world)
    hand = table.hands[0]
    table.queue = table.win = table.random = hand.seat = hand.held = table.shoe.stock = "mine"
    card = table.deal(1).cards[0]
    world.update(5)
    assert (table.queue, hand.seat, table.shoe.stock, card.x) == ("mine", "mine", "mine", 640)


@pytest.mark.parametrize(
    ("owner", "names"),
    [
        (lambda table: table, "pot pots canvas data hands deck discard hold board shoe world"),
        (lambda table: table.hands[0], "chips bet place layer selected scroll focusable panel"),
        (lambda table: table.deck, "kind name"),
    ],
)
def test_an_assignment_that_cannot_work_raises_and_changes_nothing(world, owner, names):
    table = Table(world)
    table.hands[0].fill("As")
    for name in names.split():
        before = repr(getattr(owner(table), name))
        with pytest.raises((AttributeError, ValueError)):
            setattr(owner(table), name, 500)
        assert repr(getattr(owner(table), name)) == before
    with pytest.raises(ValueError, match="no SelectBehavior"):
        table.hands[0].selected = table.hands[0][:1]
    with pytest.raises(AttributeError, match=r"assign hand\.chips\.amount"):
        table.hands[0].chips = 500


def test_a_subclass_may_override_moves(world):
    class Poker(Table):
        def __init__(self, world):
            self._state = "new"
            super().__init__(world, hands=3)

        def deal(self, count=2, **options):
            return super().deal(count, to=self.hands[1:] + self.hands[:1], **options)

    table = Poker(world)
    second = table.hands[1]
    assert table.deal().cards[0].zone is second
    assert [len(hand) for hand in table.hands] == [2, 2, 2]


def test_a_spring_on_the_speed_stops_at_nothing(world):
    table, speeds = Table(world), []
    world.play(Spring(speed=0, bounce=0.6).on(table))
    for _ in range(60):
        world.update(0.02)
        speeds.append(table.speed)
    assert speeds.count(0) > 1
    assert min(speeds) == 0


def test_winners_glow_in_the_worlds_own_colour(world):
    for channel, value in enumerate((0.0, 80.0, 255.0)):
        world._impl.store.set_default(f"glow_color.{channel}", value)
    table = Table(world)
    card = table.hands[0].fill("As")[0]
    table.show_win(card)
    world.update(1)
    assert card.pose.glow_color == pytest.approx((0, 80, 255))


def test_the_selection_is_in_the_zones_order_and_outlasts_equal_behaviours(world):
    table = Table(world, hands=2)
    hand = table.hands[0]
    a, _, c = hand.fill("As Ks Qs")
    hand.behaviors = [SelectBehavior()]
    hand.selected = [c, a]
    hand.behaviors = [SelectBehavior(), DragBehavior()]
    assert hand.selected == [a, c]
    table.move(a, table.hands[1])
    assert (hand.selected, a.came_from) == ([c], hand)


class Moody:
    """A layout that fails while it is told to."""

    failing = False

    def slots(self, cards):
        if self.failing:
            raise KeyError("moody")
        return [(30 * i, 0) for i in range(len(cards))]


@pytest.mark.parametrize(
    "act",
    [
        lambda table, zone: zone[0].destroy(),
        lambda table, zone: zone[0].turn(),
        lambda table, zone: setattr(zone[0], "size", (50, 50)),
        lambda table, zone: setattr(table, "canvas", (540, 960)),
        lambda table, zone: table.world.update(5),
        lambda table, zone: table.world.cancel_all(),
        lambda table, zone: table.world.finish_all(),
        lambda table, zone: zone.fill("2c"),
        lambda table, zone: table.shuffle(zone),
        lambda table, zone: table.collect(),
    ],
)
def test_the_table_is_whole_after_any_error_in_a_layout(world, settle, at_rest, act):
    table, layout = Table(world), Moody()
    zone = table.add_zone("own", layout, x=200, y=500)
    zone.fill("As Ks Qs")
    table.deal(2, to=zone)
    layout.failing = True
    with pytest.raises(KeyError, match="moody"):
        act(table, zone)
    layout.failing = False
    table.move(zone, zone)
    settle()
    assert set(zone) == set(world.cards)
    at_rest(table)


def test_the_queue_goes_on_after_errors_in_its_callbacks(world, at_rest):
    table, landed = Table(world, hands=2), []
    table.on_land = lambda card: landed.append(card) or 1 / 0
    table.deal(1, on_complete=lambda: 1 / 0)
    last = table.deal(1)
    with pytest.raises(ZeroDivisionError):
        world.update(10)
    assert (last.done, len(landed)) == (True, 4)
    at_rest(table)
