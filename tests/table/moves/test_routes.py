"""A game's own routes, and the events that moves raise."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardfx import Fan, Table, World, rel, standard_deck
from cardfx.table.moves.routes.route import Route

TOSS = Route().rise(20, 0.1).travel(0.4, "arc", arc=90, spin=360).land(0.1)
KINDS = ("launch", "land", "flip", "shuffle", "win")


def new_table(world):
    table = Table(world, hands=2, layout=Fan(), board=1, seed=1)
    table.deck.fill(standard_deck()[:8])
    table.hands[0].fill("Ah Kh Qh", face_up=[True, False, False])
    return table


@pytest.fixture
def table(world):
    return new_table(world)


def listen(world):
    events = []
    for kind in KINDS:
        world.listen(kind, events.append)
    return events


def test_a_route_is_a_description_that_its_methods_leave_alone():
    rise = Route().rise(20, 0.1)
    assert (rise.pause(1).duration, rise.duration) == (1.1, 0.1)
    with pytest.raises(AttributeError):
        rise.duration = 5


def test_a_toss_rises_spins_once_over_an_arc_and_lands(world, table, at_rest):
    card, slot = table.deck[-1], table.discard.slot(0)
    y, move = card.y, table.move(card, table.discard, route=TOSS)
    world.update(0.1)
    assert (move.duration, card.y) == pytest.approx((0.6, y + 20))
    poses = []
    for _ in range(40):
        poses.append((card.y, card.angle))
        world.update(0.01)
    heights, angles = zip(*poses, strict=True)
    assert max(heights) > slot.y + 100
    assert (list(angles), angles[0]) == (sorted(angles), pytest.approx(-360))
    assert (card.x, card.y) == pytest.approx((slot.x, slot.y + 20))
    world.update(0.1)
    at_rest(table)


def test_the_short_way_and_a_route_for_each_card(world, table):
    assert table.move(table.deck[-1], table.discard, duration=0.5, arc=40, spin=90).duration == 0.5
    cards = table.hands[0].cards
    move = table.move(cards, table.hands[1], route=lambda k: Route().via(0.2, x=100 * k, y=50))
    world.update(0.2)
    assert (cards.x.tolist(), move.duration) == ([0, 100, 200], 0.5)


def test_a_freed_card_stays_where_its_route_ends(world, table, settle):
    for calm, card in enumerate(table.hands[0][:2]):
        world.reduced_motion = bool(calm)
        table.move(card, None, face_up=True, route=Route().via(0.2, x=5, y=6, lift=1))
        settle()
        assert (card.x, card.y, card.lift, card.flip, world.card_at(5, 6)) == (5, 6, 0, 1, card)


@pytest.mark.parametrize(
    ("says", "make"),
    [
        ("cannot be negative", lambda: {"route": Route().pause(-1)}),
        ("unknown easing", lambda: {"route": Route().travel(1, "nope")}),
        ("did you mean 'angle'", lambda: {"route": Route().via(1, angel=5)}),
        ("must be a finite number", lambda: {"spin": float("nan")}),
        ("must be a number", lambda: {"duration": ""}),
        ("not both", lambda: {"route": TOSS, "arc": 5}),
        ("route is a Route", lambda: {"route": Route}),
        ("must give a Route", lambda: {"route": lambda k: None}),
        ("invalid literal", lambda: {"route": lambda k: TOSS.pause(int("1x"[k]))}),
    ],
)
def test_a_bad_route_changes_nothing(world, table, says, make):
    with pytest.raises(ValueError, match=says):
        table.move(table.hands[0], table.hands[1], **make())
    assert (len(table.hands[0]), world.playing) == (3, [])


seconds, sizes = st.sampled_from([0, 0.05, 0.2]), st.sampled_from([0, -40, 200, 720])
poses = st.fixed_dictionaries(
    {},
    optional=dict.fromkeys(("x", "y", "angle"), sizes | sizes.map(rel))
    | dict.fromkeys(("scale", "scale_y", "lift", "skew_y", "opacity"), st.just(0.5)),
)
phases = st.one_of(
    st.builds(
        lambda t, kind: lambda r: getattr(r, kind)(t),
        seconds,
        st.sampled_from(["pause", "land", "turn", "fade"]),
    ),
    st.builds(lambda t, h: lambda r: r.rise(h, t, grow=1.2), seconds, sizes),
    st.builds(lambda t, at: lambda r: r.turn(t, at=at), seconds, seconds),
    st.builds(lambda t, pose: lambda r: r.via(t, **pose), seconds, poses),
    st.builds(lambda t, a, s: lambda r: r.travel(t, arc=a, spin=s), seconds, sizes, sizes),
)


@st.composite
def routes(draw):
    route = Route()
    for phase in draw(st.lists(phases, max_size=5)):
        route = phase(route)
    return route


INTERRUPTIONS = [
    lambda table, move: None,
    lambda table, move: move.cancel(),
    lambda table, move: move.finish(),
    lambda table, move: table.flip(move.cards) and move.cancel(),
    lambda table, move: table.move(move.cards[0], table.discard) and move.cancel(),
    lambda table, move: move.cards[0].destroy(),
    lambda table, move: setattr(table.hands[1], "angle", 70),
    lambda table, move: setattr(table, "canvas", (540, 960)),
    lambda table, move: setattr(table.world, "reduced_motion", True),
]


def test_any_route_interrupted_anywhere_ends_in_its_slot(at_rest):
    @settings(max_examples=100)
    @given(routes(), seconds, st.floats(0, 1), st.sampled_from(INTERRUPTIONS), st.booleans())
    def check(route, stagger, share, interrupt, calm):
        table = new_table(World())
        table.world.reduced_motion = calm
        move = table.move(table.hands[0], table.hands[1], 0, True, stagger, route=route)
        table.world.update(share * move.duration)
        interrupt(table, move)
        table.world.update(10)
        assert not table.world.busy
        at_rest(table)

    check()


@settings(max_examples=15)
@given(routes(), st.lists(st.floats(0, 0.4), max_size=25), st.booleans())
def test_events_and_their_times_are_the_same_however_time_is_split(route, steps, calm):
    def heard(steps):
        table = new_table(World())
        table.world.reduced_motion, events = calm, listen(table.world)
        table.move(table.hands[0], table.hands[1], face_up=True, stagger=0.07, route=route)
        table.deal(1, source=table.shoe)
        table.shuffle()
        table.draw_from_deck()
        table.show_win(table.hold)
        for dt in (*steps, 20):
            table.world.update(dt)
        return [(e.kind, e.card and e.card.id, pytest.approx(e.time)) for e in events]

    split, whole = heard(steps), heard([])
    assert [(kind, card, time.expected) for kind, card, time in split] == whole
    assert {kind for kind, _, _ in whole} == set(KINDS)


def test_a_draw_launches_turns_edge_on_and_lands(world, table):
    card, flips = table.draw_from_deck().cards[0], []
    events = listen(world)
    world.listen("flip", lambda event: flips.append(event.card.flip))
    world.update(2)
    assert [(e.kind, e.card, e.zone, e.skipped) for e in events] == [
        ("launch", card, table.deck, False),
        ("flip", card, table.hold, False),
        ("land", card, table.hold, False),
    ]
    assert (events[0].time, events[2].time) == pytest.approx((0.2, 1.09))
    assert flips == pytest.approx([0.5], abs=1e-4)


def test_a_shuffle_raises_one_event_and_so_does_a_win(world, table):
    events = listen(world)
    table.shuffle()
    table.show_win(table.hands[0])
    world.update(5)
    assert [(event.kind, event.zone) for event in events] == [
        ("shuffle", table.deck),
        ("win", table.hands[0]),
    ]
    assert [event.time for event in events] == pytest.approx([world.timing.shuffle.split, 1.09])


def test_finish_skips_the_events_that_are_left_and_cancel_raises_none(world, table):
    events, move = listen(world), table.draw_from_deck()
    world.update(0.3)
    move.finish()
    table.discard_held().cancel()
    world.update(1)
    assert [(e.kind, e.skipped) for e in events] == [
        ("launch", False),
        ("flip", True),
        ("land", True),
    ]


@pytest.mark.parametrize("kind", ["launch", "flip", "land"])
@pytest.mark.parametrize(
    "meddle",
    [
        lambda event: 1 / 0,
        lambda event: event.card.destroy() or 1 / 0,
        lambda event: event.card.zone.cards.world.finish_all() or 1 / 0,
        lambda event: event.card.zone.cards.world.cancel_all() or 1 / 0,
    ],
)
def test_the_table_is_whole_whatever_a_listener_does(world, table, at_rest, kind, meddle):
    world.listen(kind, meddle)
    table.move(table.hands[0], table.hands[1], face_up=True, route=TOSS)
    with pytest.raises(ZeroDivisionError):
        world.update(5)
    assert not world.busy
    at_rest(table)


def test_no_flip_is_timed_where_nobody_listens(world, table, monkeypatch):
    monkeypatch.delattr("cardfx.table.moves.routes.route_run.edge_crossings")
    move = table.draw_from_deck()
    world.update(2)
    assert move.done


def test_reduced_motion_in_mid_deal_calms_the_cards_that_have_yet_to_leave(world):
    table = Table(world, hands=2)
    first, second = table.deal(1).cards
    world.update(0.65)
    world.reduced_motion, places = True, {first: set(), second: set()}
    while world.busy:
        for card, seen in places.items():
            seen.add((card.x, card.y))
        world.update(0.01)
    assert len(places[first]) > 10
    assert len(places[second]) == 2
