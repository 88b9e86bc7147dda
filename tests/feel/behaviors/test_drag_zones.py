import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from cardfx import (
    Cascade,
    DragBehavior,
    Fan,
    Grid,
    HoverBehavior,
    Row,
    Stack,
    Table,
    TiltBehavior,
    World,
)
from cardfx.entities.storage.store import ON_TABLE

RUNS = DragBehavior(
    can_drag=lambda card: card.face_up, carries=lambda card: card.zone[card.zone.index(card) :]
)


class Game:
    """Three columns and a pile, over a hand that reorders."""

    def __init__(self):
        self.world = World()
        self.pointer = self.world.pointer
        self.table = table = Table(self.world, hands=0)
        self.columns = [table.add_zone(str(x), Cascade(), x=x, y=600) for x in (200, 360, 520)]
        self.pile = table.add_zone("pile", Stack(), x=900, y=600)
        self.hand = table.add_zone("hand", Fan(), x=640, y=130)
        for column in self.columns:
            column.behaviors = [TiltBehavior(), HoverBehavior(), RUNS]
        self.hand.behaviors = [
            TiltBehavior(),
            HoverBehavior(front=True, straighten=True),
            DragBehavior(reorder=True),
        ]
        self.columns[0].fill("Kd 9s 8h 7c", face_up=[False, True, True, True])
        self.columns[1].fill("Td", face_up=True)
        self.pile.fill("2d 3d 4d")
        self.hand.fill("As 2s 3s 4s 5s", face_up=True)
        self.drops = []
        self.pointer.on_drop = lambda card, zone, drop: self.drops.append((zone, drop.index))

    def agree(self):
        self.pointer.on_drop = lambda card, zone, drop: (
            zone and self.table.move(drop.cards, zone, index=drop.index)
        )

    def drag(self, card, x, y):
        """Take a card by its top left corner, and aim its centre at a point."""
        self.pointer.move(card.x - 50, card.y + 85)
        assert self.pointer.hovered is card
        self.pointer.press()
        self.pointer.move(0, 0)
        self.pointer.move(x - 50, y + 85)

    def steps(self, *directions):
        for direction in directions:
            self.pointer.navigate(*direction)
            yield str(self.world.focus.face) if self.world.focus else None

    def assert_at_rest(self):
        self.pointer.leave()
        self.world.focus = None
        for _ in range(4):
            self.world.update(3)
        assert not self.world.busy
        for zone in self.table.zones:
            assert (zone._impl.target.drop_light, zone._impl.target.focused, zone._impl.gap) == (
                0,
                False,
                None,
            )
            assert (zone.cards.z[1:] > zone.cards.z[:-1]).all()
            for i, card in enumerate(zone):
                assert (card.x, card.y, card.scale) == pytest.approx((*zone.slot(i)[:2], 1))
                assert (card.angle - zone.slot(i).angle + 180) % 360 == pytest.approx(180)
                assert (card.flip, card.lift) == (card.face_up, 0)
                assert self.world._impl.store.flags["band"][card._row] == ON_TABLE
        assert not any(
            c.offsets and c.offsets.used for c in self.world._impl.store.columns.values()
        )


@pytest.fixture
def game():
    return Game()


def faces(zone):
    return " ".join(str(card.face) for card in zone)


LEFT, RIGHT, UP, DOWN = (-1, 0), (1, 0), (0, 1), (0, -1)


def test_a_run_is_dropped_and_sets_off_from_where_it_is_seen(game):
    game.agree()
    card = game.columns[0][1]
    game.drag(card, 380, 500)
    game.world.update(0.05)
    seen = card.pose
    game.pointer.release()
    assert faces(game.columns[1]) == "Td 9s 8h 7c"
    assert (card.pose.x, card.pose.y) == pytest.approx((seen.x, seen.y))
    game.assert_at_rest()


def test_zones_that_accept_light_up_and_the_target_most(game):
    game.columns[2].accepts = lambda cards: len(cards) == 3
    game.pile.accepts = lambda cards: len(cards) == 1
    game.hand.accepts = False
    game.drag(game.columns[0][1], 360, 560)
    lights = [zone._impl.target.drop_light for zone in (*game.columns, game.pile, game.hand)]
    assert lights == [0, 1, 0.5, 0, 0]
    game.columns[1].accepts = False
    game.world.update(0)
    assert game.columns[1]._impl.target.drop_light == 0
    game.assert_at_rest()
    assert game.drops == []


@pytest.mark.parametrize(
    ("x", "column"), [(360, None), (380, None), (425, 2), (520, 2), (690, 2), (715, None)]
)
def test_a_near_miss_is_forgiven_and_a_plain_miss_is_not(game, x, column):
    game.columns[1].accepts = game.pile.accepts = False
    game.drag(game.columns[0][-1], x, 600)
    game.pointer.release()
    assert game.drops == [(None, None) if column is None else (game.columns[column], 0)]


@pytest.mark.parametrize("delay", [None, 0.05])
def test_a_refused_drop_returns_to_the_live_slot(game, delay):
    card = game.columns[0][1]
    game.drag(card, 1100, 350)
    game.world.update(0.3)
    if delay:
        game.pointer.release()
        game.world.update(delay)
    game.columns[0].x = 90
    game.world.update(0.1)
    game.pointer.release()
    game.assert_at_rest()
    assert card.x == 90


def test_a_card_passes_over_a_pile_both_ways_and_over_cards_in_flight(game):
    card = game.columns[0][-1]
    game.drag(card, 900, 600)
    game.world.update(0.5)
    game.table.move(game.hand[0], game.pile)
    game.world.update(0.2)
    assert game.world._impl.store.draw_order()[-1] == card._row
    game.world.update(1)
    game.pointer.release()
    while card.x > 300:
        assert game.world._impl.store.draw_order()[-1] == card._row
        game.world.update(0.02)


def test_a_card_nearly_home_slips_into_its_hand_before_it_stops(game):
    card = game.hand[1]
    game.drag(card, 1100, 400)
    game.pointer.release()
    game.world.update(0.25)
    assert game.world.busy
    assert game.world.card_at(card.x + 50, card.y) is not card


def test_a_raised_card_does_not_sink_as_it_is_grabbed(game):
    card = game.hand[2]
    game.hand.behaviors = [HoverBehavior(rise=40), DragBehavior()]
    game.pointer.move(card.x - 50, card.y)
    game.world.update(1)
    raised = card.pose.y
    game.pointer.press()
    game.pointer.move(card.x - 30, card.y)
    game.world.update(1)
    assert (card.pose.y, card.pose.scale) == pytest.approx((raised, 1.15))


def test_reordering_opens_a_gap_and_is_true_at_the_drop(game):
    hand = game.hand
    first, second = hand[0], hand[1]
    slots = [hand.slot(i) for i in range(5)]
    game.drag(first, slots[3].x, slots[3].y + 20)
    game.world.update(1)
    assert hand.cards.x[1:] == pytest.approx([slots[i].x for i in (0, 1, 2, 4)])
    assert hand[0] is first
    assert abs(first.pose.angle) < 5
    orders = []
    game.pointer.on_drop = lambda card, zone, drop: orders.append((faces(zone), drop.index))
    game.pointer.release()
    assert orders == [("2s 3s 4s As 5s", 3)]
    game.pointer.move(slots[0].x - 40, slots[0].y)
    game.world.update(1)
    assert game.pointer.hovered is second
    assert (first.pose.scale, first.pose.y) == pytest.approx((1, slots[3].y))
    game.assert_at_rest()


def test_a_hand_is_sorted_by_a_drag_past_its_end_and_not_by_one_put_back(game):
    game.drag(game.hand[0], game.hand.bounds.right + 150, 130)
    game.pointer.cancel()
    game.assert_at_rest()
    assert faces(game.hand) == "As 2s 3s 4s 5s"
    game.drag(game.hand[0], game.hand.bounds.right + 150, 130)
    game.pointer.release()
    assert faces(game.hand) == "2s 3s 4s 5s As"


def test_a_card_in_mid_flip_cannot_be_grabbed(game):
    card = game.hand[-1]
    game.table.flip(card)
    game.world.update(0.1)
    game.drag(card, 900, 300)
    assert game.pointer.dragged is None
    game.assert_at_rest()
    assert card.flip == 0


@pytest.mark.parametrize("finish", [False, True])
def test_a_move_on_a_carried_card_wins(game, finish):
    game.drag(game.columns[0][1], 700, 400)
    game.world.update(0.1)
    move = game.table.move(game.columns[0][-1], game.pile)
    if finish:
        move.finish()
    assert game.pointer.dragged is None
    game.pointer.release()
    game.assert_at_rest()
    assert (faces(game.columns[0]), game.drops) == ("Kd 9s 8h", [])


def test_an_error_in_the_drop_event_still_sends_the_cards_home(game):
    game.pointer.on_drop = lambda *_: 1 / 0
    game.drag(game.columns[0][1], 700, 400)
    with pytest.raises(ZeroDivisionError):
        game.pointer.release()
    game.assert_at_rest()


@pytest.mark.parametrize("layout", [Grid(1, 2), Row(), Stack()])
def test_a_card_can_be_dragged_over_a_full_zone(game, layout):
    zone = game.table.add_zone("full", layout, x=1050, y=350)
    zone.fill("Ah Kh")
    game.drag(game.hand[0], 1050, 350)
    game.pointer.release()
    assert game.drops[0][0] is zone


def test_a_click_in_a_zone_comes_after_the_cards_and_finds_empty_ones(game):
    clicks = []
    game.pointer.on_click = game.pointer.on_zone_click = clicks.append
    for x in (900, 520, 700):
        game.pointer.move(x, 600)
        game.pointer.press()
        game.pointer.release()
    assert clicks == [game.pile[-1], game.pile, game.columns[2]]


def test_the_focus_visits_cards_and_empty_zones_and_skips_buried_cards(game):
    assert list(game.steps(UP, RIGHT, LEFT, LEFT, LEFT)) == ["2s", "3s", "2s", "As", "7c"]
    assert list(game.steps(UP, UP, RIGHT, RIGHT)) == ["8h", "9s", "Td", None]
    assert game.columns[2]._impl.target.focused
    assert list(game.steps(RIGHT, UP, DOWN)) == ["4d", "4d", "5s"]
    assert not game.columns[2]._impl.target.focused


def test_one_key_draws_a_pile_down_and_then_clicks_its_empty_place(game):
    zones = []
    game.pointer.on_click = lambda card: game.table.move(card, game.hand)
    game.pointer.on_zone_click = zones.append
    game.world.focus = game.pile[-1]
    for _ in range(4):
        game.pointer.activate()
    assert faces(game.hand).endswith("4d 3d 2d")
    assert (zones, game.pile._impl.target.focused) == ([game.pile] * 4, True)
    game.table.move(game.hand[:2], game.pile)
    game.world.update(0)
    assert game.world.focus is game.pile[-1]


def test_the_keyboard_carries_a_run_between_the_zones_that_accept(game):
    game.agree()
    game.columns[1].accepts = False
    card = game.world.focus = game.columns[0][2]
    game.pointer.grab()
    game.pointer.navigate(*RIGHT)
    game.world.update(1)
    assert (game.pointer.dragged, game.columns[2]._impl.target.drop_light) == (card, 1)
    assert abs(card.x - 520) < 20
    game.pointer.grab()
    assert (faces(game.columns[2]), game.world.focus) == ("8h 7c", card)
    game.assert_at_rest()


def test_the_keyboards_drop_index_follows_a_zone_that_changes(game):
    game.world.focus = game.columns[0][-1]
    game.pointer.grab()
    game.pointer.navigate(*RIGHT)
    game.columns[1][0].destroy()
    game.pointer.activate()
    assert game.drops == [(game.columns[1], 0)]


def test_the_keyboard_reorders_a_hand(game):
    game.world.focus = game.hand[1]
    game.pointer.grab()
    list(game.steps(RIGHT, RIGHT, RIGHT, LEFT))
    game.pointer.activate()
    assert faces(game.hand) == "As 3s 4s 2s 5s"
    game.assert_at_rest()


def test_moving_the_mouse_puts_back_what_the_keyboard_carries(game):
    game.world.focus = game.hand[1]
    game.pointer.grab()
    game.pointer.navigate(*RIGHT)
    game.pointer.move(5, 5)
    assert (game.pointer.dragged, game.world.focus, game.drops) == (None, None, [])
    game.assert_at_rest()


def act(game, name, a, b):
    pointer, table, world = game.pointer, game.table, game.world
    zones = [*game.columns, game.pile, game.hand]
    zone, cards = zones[b % 5], world.cards
    card = pointer.dragged or (cards[a % len(cards)] if len(cards) else None)
    if name in ("press", "release", "leave", "grab", "activate", "cancel"):
        getattr(pointer, name)()
    elif name == "point":
        pointer.move(zone.x + a - 50, zone.y)
    elif name == "navigate":
        pointer.navigate(*[LEFT, RIGHT, UP, DOWN][a % 4])
    elif name == "update":
        world.update(a / 250)
    elif name == "shift":
        zone.x += a - 50
    elif name in ("finish_all", "cancel_all"):
        getattr(world, name)()
    elif card is None:
        return
    elif name == "take":
        pointer.move(card.x, card.y + 85)
        pointer.press()
        pointer.move(zone.x + a - 50, zone.y)
    elif name == "focus":
        world.focus = card
        pointer.grab()
    elif name == "move":
        table.move(card, zone, blocking=a % 2 == 0)
    elif name == "flip":
        table.flip(card)
    elif name == "destroy":
        cards[a % len(cards)].destroy()


ACTS = ["take", "release", "update", "point", "navigate"] * 3
ACTS += ["press", "leave", "focus", "grab", "activate", "cancel"]
ACTS += ["shift", "finish_all", "cancel_all", "move", "flip", "destroy"]


@settings(max_examples=80)
@example(True, [("take", 0, 0)] * 5 + [("take", 8, 0), ("take", 0, 4), ("release", 0, 0)])
@given(
    st.booleans(),
    st.lists(
        st.tuples(st.sampled_from(ACTS), st.integers(0, 100), st.integers(0, 4)),
        min_size=8,
        max_size=30,
    ),
)
def test_whatever_the_player_and_the_game_do_every_card_comes_to_rest(agree, acts):
    game = Game()
    if agree:
        game.agree()
    for each in acts:
        act(game, *each)
    game.assert_at_rest()
