"""Any mix of moves, interruptions and time leaves every card accounted for, and at rest."""

import contextlib

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from cardfx import (
    Cascade,
    DragBehavior,
    Fan,
    Grid,
    MoveError,
    Route,
    Row,
    Stack,
    Table,
    Tween,
    World,
    standard_deck,
)

numbers = st.integers(0, 50)
sides = st.sampled_from([None, True, False])
TOSS = Route().rise(20, 0.1).via(0.1, opacity=0.5).travel(0.2, spin=360).land(0.1)
SIMPLE = ["draw_from_deck", "draw_from_discard", "deck_to_discard", "discard_held", "collect"]


class Game(RuleBasedStateMachine):
    at_rest = None

    def __init__(self):
        super().__init__()
        self.world = World()
        self.table = Table(self.world, hands=2, board=2, seed=1)
        self.table.add_zone("column", Cascade(), x=150, y=500)
        self.table.deck.fill(standard_deck()[:10])
        self.table.hands[0].fill("Ah Kh", face_up=True)
        self.moves, self.ends = [], []

    def zone(self, number):
        return self.table.zones[number % len(self.table.zones)]

    def cards(self, picks):
        cards = self.world.cards
        return list({cards[pick % len(cards)]: 0 for pick in picks}) if len(cards) else []

    def make(self, name, *args, **options):
        with contextlib.suppress(MoveError):
            move = getattr(self.table, name)(*args, **options)
            move._impl.add_waiter(lambda: self.ends.append(move))
            self.moves.append(move)

    @rule(name=st.sampled_from(SIMPLE), blocking=st.booleans())
    def simple(self, name, blocking):
        self.make(name, blocking=blocking)

    @rule(shoe=st.booleans(), side=sides, blocking=st.booleans())
    def deal(self, shoe, side, blocking):
        self.make(
            "deal", 1, source=self.table.shoe if shoe else None, face_up=side, blocking=blocking
        )

    @rule(
        name=st.sampled_from(["flip", "reveal", "show_win"]),
        picks=st.lists(numbers, max_size=3),
        blocking=st.booleans(),
    )
    def in_place(self, name, picks, blocking):
        self.make(name, self.cards(picks), blocking=blocking)

    @rule(pick=numbers, blocking=st.booleans())
    def swap(self, pick, blocking):
        self.make("draw_from_deck", blocking=blocking, face="RJ")
        for card in self.cards([pick]):
            self.make("swap", card, blocking=blocking, face="BJ")

    @rule(
        picks=st.lists(numbers, max_size=3),
        zone=st.none() | numbers,
        first=st.booleans(),
        side=sides,
    )
    def move(self, picks, zone, first, side):
        zone = None if zone is None else self.zone(zone)
        self.make("move", self.cards(picks), zone, 0 if first else None, side, 0.05)

    @rule(pick=numbers, zone=numbers)
    def toss(self, pick, zone):
        self.make("move", self.cards([pick]), self.zone(zone), route=TOSS)

    @rule(picks=st.lists(numbers, max_size=2), blocking=st.booleans())
    def dissolve(self, picks, blocking):
        self.make("destroy", self.cards(picks), blocking=blocking)

    @rule(picks=st.lists(numbers, max_size=2), step=st.sampled_from([Tween(glow=1), lambda: None]))
    def enqueue(self, picks, step):
        if cards := self.cards(picks):
            self.make("enqueue", step, cards)

    @rule(picks=st.lists(numbers, min_size=2, max_size=2), as_move=st.booleans())
    def pin(self, picks, as_move):
        cards = self.cards(picks)
        # Each child has an older parent, so no pin makes a loop.
        if len(cards) == 2 and (cards := sorted(cards, key=lambda card: -card.id))[1].zone:
            if as_move:
                self.make("pin", *cards)
            else:
                cards[1].pin(cards[0])

    @rule(canvas=st.sampled_from([(540, 960), (1280, 720)]))
    def resize(self, canvas):
        self.table.canvas = canvas

    @rule(zone=numbers, blocking=st.booleans())
    def shuffle(self, zone, blocking):
        self.make("shuffle", self.zone(zone), blocking=blocking)

    @rule(how=st.sampled_from(["cancel", "finish"]), which=numbers)
    def cut_short(self, how, which):
        if playing := self.world.playing:
            getattr(playing[which % len(playing)], how)()

    @rule(how=st.sampled_from(["cancel_all", "finish_all"]))
    def cut_all_short(self, how):
        getattr(self.world, how)()

    @rule(pick=numbers)
    def destroy(self, pick):
        for card in self.cards([pick]):
            card.destroy()

    @rule(zone=numbers, clear=st.booleans())
    def restore(self, zone, clear):
        if clear:
            self.table.clear()
            self.table.deck.fill(standard_deck()[:8])
        self.zone(zone).fill(["Qd"])

    @rule(
        zone=numbers,
        change=st.sampled_from(
            [("x", 300), ("y", 222), ("angle", 200), ("scale", 0.4)]
            + [("layout", layout) for layout in (Row(), Fan(), Grid(2, 2), Stack(), Cascade())]
        ),
    )
    def lay_out(self, zone, change):
        setattr(self.zone(zone), *change)

    @rule(pick=numbers)
    def assign(self, pick):
        for card in self.cards([pick]):
            card.face_up, card.face = not card.face_up, "9c"

    @rule(pick=numbers, zone=numbers, dt=st.sampled_from([0, 0.1]))
    def drag(self, pick, zone, dt):
        pointer = self.world.pointer
        for card in self.cards([pick]):
            self.world.cards.attach(DragBehavior(reorder=True))
            pointer.move(card.x, card.y)
            pointer.press()
            pointer.move(self.zone(zone).x + 20, self.zone(zone).y)
            self.world.update(dt)
            pointer.release()

    @rule(calm=st.booleans(), speed=st.sampled_from([0.5, 1, 3]))
    def settings(self, calm, speed):
        self.world.reduced_motion, self.table.speed = calm, speed

    @rule(dt=st.sampled_from([0, 0.05, 0.1, 0.25, 0.3, 0.65]) | st.floats(0, 3))
    def wait(self, dt):
        self.world.update(dt)

    @invariant()
    def no_card_is_lost_or_doubled(self):
        held = [card for zone in self.table.zones for card in zone]
        assert len(held) == len(set(held))
        assert set(held) == {card for card in self.world.cards if card.zone}

    @invariant()
    def an_idle_table_is_at_rest(self):
        if not self.world.busy:
            Game.at_rest(self.table)
            assert (self.table.busy, self.table.backlog) == (False, 0)

    def teardown(self):
        self.world.update(1000)
        assert not self.world.busy
        self.an_idle_table_is_at_rest()
        assert sorted(map(id, self.ends)) == sorted(map(id, self.moves))
        scheduler = self.table._impl.scheduler
        assert not scheduler.claims
        assert not scheduler.leaving
        assert not scheduler.presenter._lagging.any()
        assert not scheduler.presenter.slots.flights


@pytest.mark.parametrize("crowd", [0, 1000], ids=["layouts put off", "layouts at once"])
def test_any_game(at_rest, monkeypatch, crowd):
    monkeypatch.setattr("cardfx.table.moves.arranger.CROWD", crowd)
    Game.at_rest = at_rest
    run_state_machine_as_test(Game, settings=settings(max_examples=60, stateful_step_count=30))
