"""What must hold of states after any play, with pins, undo and interruptions."""

import json
import random
from functools import partial

import pytest

from cardfx import (
    Cascade,
    DragBehavior,
    Fan,
    History,
    MoveError,
    SelectBehavior,
    Stack,
    Table,
    World,
    standard_deck,
)

SEEDS = range(4)
EVERYONE = "everyone"


def make_table(world, seed=1):
    table = Table(world, hands=3, board=3, layout=Fan(), seed=seed, piles=True)
    table.add_zone("column", Cascade(), x=100, y=500)
    table.add_zone("team", Cascade(), x=1100, y=500, seen_by=table.hands[:2])
    table.hands[1].behaviors = [SelectBehavior(most=2), DragBehavior()]
    return table


def cards_of(table):
    return [card for zone in table.zones for card in zone]


def with_pinned(cards):
    cards = list(cards)
    for card in cards:
        cards += card.children
    return cards


def entries_of(state):
    """In the order of `with_pinned(cards_of(table))`."""
    entries = [entry or {"face": None} for zone in state["zones"].values() for entry in zone]
    for entry in entries:
        entries += entry.get("pins", ())
    return entries


def audience(zone):
    who = EVERYONE if zone is None or zone.seen_by == "all" else zone.seen_by
    return who if who is EVERYONE else set(who if isinstance(who, list) else [who])


class Game:
    """Plays at random, and keeps its own account, by the manual's rules, of who may know what.

    Unless the cards are `mortal`, none is made or destroyed. With `twin`, the play is the same
    however the shuffles come out, so long as the faces that a seat sees are made to match.
    """

    def __init__(self, world, seed, *, deck=True, mortal=False, twin=False, shuffles=None):
        self.table = make_table(world, seed if shuffles is None else shuffles)
        self.chance, self.mortal, self.twin = random.Random(seed), mortal, twin
        if deck:
            self.table.deck.fill(standard_deck()[:12] * 2)
        for hand in self.table.hands:
            hand.chips.amount = 100
        self.peeked, self.told = {}, {}  # `told` has who sees a face-up card, if not its zone's
        self.unseen = set()  # pinned cards that only those who know the parent are told of
        self.history = History(self.table)
        self.marks = [self.account()]

    @property
    def cards(self):
        return with_pinned(cards_of(self.table))

    def knows(self, hand, card):
        who = self.told.get(card, audience(card.zone))
        seen = card.face_up and (who is EVERYONE or hand in who)
        return seen or hand in self.peeked.get(card, ())

    def sent_with(self, hand, top):
        """A card, and those of the cards on it that a hand is told of."""
        cards = [top]
        for card in cards:
            if self.knows(hand, card):
                cards += card.children
            elif not card.face_up and card.zone is not self.table.deck:
                cards += [child for child in card.children if child not in self.unseen]
        return cards

    def account(self):
        notes = [(self.peeked.get(c), self.told.get(c), c in self.unseen) for c in self.cards]
        return self.table.snapshot(), notes

    def step(self):
        """One deed, undo or redo. Then some time passes, and the move may be cut short."""
        chance = self.chance
        move = self.rewind() if chance.random() < 0.12 else self.act()
        if chance.random() < 0.5:
            self.history.mark()
            self.marks[self.history.index :] = [self.account()]
        self.table.world.update(chance.choice([0, 0, 0.07, 0.3, 1]))
        cut_short = chance.choice(["cancel", "finish", *[None] * 8])
        if cut_short and hasattr(move, "cancel"):
            getattr(move, cut_short)()

    def rewind(self):
        history, chance = self.history, self.chance
        near = chance.randint(max(history.index - 4, 0), len(history) - 1)
        goto = partial(history.goto, near, chance.random() < 0.8)
        move = goto() if self.twin else chance.choice([history.undo, history.redo, goto])()
        if move:
            state, account = self.marks[history.index]
            assert self.table.snapshot() == state
            pairs = list(zip(self.cards, account, strict=True))
            self.peeked = {card: who for card, (who, _, _) in pairs if who is not None}
            self.told = {card: who for card, (_, who, _) in pairs if who is not None}
            self.unseen = {card for card, (_, _, unseen) in pairs if unseen}
        return move

    def act(self, deed=None):
        before = {card: (card.zone, card.parent, card.face_up) for card in self.cards}
        self.after, self.moved = [], ()
        try:
            move = (deed or self.chance.choice(self.deeds()))()
        except MoveError:
            return None
        for card in self.cards:
            zone, parent, was_up = before.get(card, (card.zone, card.parent, False))
            if (zone, parent) != (card.zone, card.parent):
                self.peeked.pop(card, None)
                who = self.told.pop(card, audience(zone))
                if was_up and who is not EVERYONE and audience(card.zone) is EVERYONE:
                    self.told[card] = who
                self.unseen.discard(card)
                on = card.parent
                if on and on.face_up and self.told.get(on, audience(on.zone)) is not EVERYONE:
                    self.unseen.add(card)
            if card in self.moved or (zone, parent) != (card.zone, card.parent):
                if audience(card.zone) is not EVERYONE and zone is not card.zone:
                    self.show_pinned(card)
                if audience(card.zone) is not EVERYONE or not card.face_up:
                    self.unseen.update(with_pinned(card.children))
            if not card.face_up:
                self.told.pop(card, None)
        for note in self.after:
            note()
        return move

    def deeds(self):
        table, chance = self.table, self.chance
        cards, zone, hand = cards_of(table), chance.choice(table.zones), chance.choice(table.hands)
        out = [card for card in self.cards if card.zone is not table.deck]
        cards = chance.choice([cards, out or cards])
        some = chance.sample(cards, min(len(cards), chance.randint(1, 3)))
        placed = [card for card in some if card.zone]
        side = chance.choice([None, None, True, False])
        payer, paid = chance.sample([table.pot, table.pots[chance.randint(1, 2)], hand.chips], 2)
        mine, column = table.hands[1], table.zones[-2]
        deeds = [
            lambda: self.said_up(table.deal(1, face_up=True)),
            lambda: self.said_up(table.deal(1, source=column, to=hand, face_up=side)),
            lambda: self.move(some, zone, side, index=chance.choice([None, 0])),
            lambda: self.move(some, hand, side, stagger=0.1),
            lambda: self.said_up(table.flip(some, side), side, some),
            lambda: self.move(hand, table.deck, False),
            lambda: table.move(hand[:2], table.discard),
            lambda: self.reveal(some),
            lambda: self.peek(some, hand),
            lambda: self.peek(table.deck[:3], table.hands[1]),
            lambda: table.tap(placed, chance.choice([0, 45, 90])),
            lambda: self.shuffle(table.deck),
            lambda: self.shuffle(chance.choice([hand, zone])),
            lambda: self.said_up(table.draw_from_deck()),
            lambda: self.said_up(table.discard_held()),
            lambda: table.show_win(placed),
            lambda: table.pay(payer, paid, chance.randint(0, payer.amount)),
            lambda: table.move_button(hand),
            lambda: setattr(mine, "selected", mine[: chance.randint(0, 2)]),
            lambda: setattr(hand, "seen_by", chance.choice([hand, hand, "all", [hand, mine]])),
            lambda: setattr(hand, "title", chance.choice(["Zoë", None])),
            lambda: (setattr(zone, "score", chance.random()), setattr(hand, "active", side)),
            lambda: table.data.update(turn=chance.randrange(9)),
            table.clear_win,
        ]
        if len(placed) > 1:
            child, parent = placed[:2]
            deeds += [
                lambda: table.pin(child, parent, 10, -20, scale=0.5),
                lambda: parent.pin(child, 5, 5),
                lambda: child.fields.update(health=chance.randrange(5)),
                lambda: setattr(child, "face_up", not child.face_up),
                lambda: setattr(child, "finish", chance.choice([None, "foil"])),
                lambda: setattr(child, "size", chance.choice([table.world.card_size, (60, 60)])),
            ]
        if not self.twin:  # where each card goes back to is a secret that a shuffle makes
            deeds.append(table.collect)
        if self.mortal:
            doomed = with_pinned(placed)
            deeds += [lambda: table.destroy(doomed), lambda: table.deal(1, source=table.shoe)]
        return deeds

    def move(self, cards, zone, side, **how):
        self.moved = list(cards)
        return self.said_up(self.table.move(cards, zone, face_up=side, **how), side)

    def said_up(self, move, side=True, cards=None):
        def note():
            for card in move.cards if cards is None else cards:
                if self.told.get(card) is not EVERYONE:
                    self.told.pop(card, None)
                self.show_pinned(card)

        self.after += [note] if side else []
        return move

    def show_pinned(self, parent):
        """Those who see a card learn the secrets that are pinned to it."""
        who = self.told.get(parent, audience(parent.zone))
        for child in with_pinned(parent.children):
            if self.told.get(child, EVERYONE) is not EVERYONE:
                del self.told[child]
                self.told |= {} if who is EVERYONE else {child: who}

    def reveal(self, cards):
        self.after.append(lambda: self.told.update(dict.fromkeys(cards, EVERYONE)))
        return self.said_up(self.table.reveal(cards), True, cards)

    def peek(self, cards, hand):
        self.table.peek(cards, by=hand)
        self.peeked |= {card: {hand, *self.peeked.get(card, ())} for card in cards}

    def shuffle(self, zone):
        if self.twin:  # anyone can follow a card that looks unlike the others
            self.table.flip(zone, False)
            self.table.untap(zone)
            zone.cards.size = self.table.world.card_size
            self.table.move([c for card in zone for c in card.children], zone, face_up=False)
            if any(card.children for card in zone):
                return None
            zone.cards.size = self.table.world.card_size

        def note():
            for card in with_pinned(zone):
                self.unseen.add(card)
                self.peeked.pop(card, None)
                in_pile = card.zone is zone and card.face_up and isinstance(zone.layout, Stack)
                if self.told.pop(card, EVERYONE) is not EVERYONE or in_pile:
                    self.told[card] = set()

        self.after.append(note)
        return self.table.shuffle(zone)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_snapshot_changes_nothing_and_gives_the_same_table_in_a_fresh_world(
    world, settle, at_rest, seed
):
    game = Game(world, seed, deck=seed % 2, mortal=True)
    table = game.table

    def faces_known(each):
        states = [each.snapshot(seen_by=hand) for hand in (*each.hands, None)]
        return [[(e["face"], e.get("came_from")) for e in entries_of(state)] for state in states]

    def picture():
        return [(card, card.pose) for card in world.cards], [z.selected for z in table.zones]

    for turn in range(60):
        game.step()
        state, seat, before = table.snapshot(), table.snapshot(seen_by=table.hands[0]), picture()
        assert len(table.restore(state).cards) == 0
        assert (table.snapshot(), table.snapshot(seen_by=table.hands[0])) == (state, seat)
        assert picture() == before
        if turn % 10 == 9:
            other = make_table(World(), None)
            other.restore(json.loads(json.dumps(state)), animate=seed % 4 < 2)
            assert (other.snapshot(), faces_known(other)) == (state, faces_known(table))
        if turn % 3 == 2:
            table.restore(state, interrupt=True)
            assert (table.snapshot(), table.snapshot(seen_by=table.hands[0])) == (state, seat)
    other.world.update(60)
    settle()
    world.update(2)  # a win's light is not busy
    at_rest(table)
    at_rest(other)
    assert table.snapshot() == state
    for mine, theirs in zip(game.cards, with_pinned(cards_of(other)), strict=True):
        assert (theirs.x, theirs.y) == pytest.approx((mine.x, mine.y))
        assert theirs.pose.glow == pytest.approx(mine.pose.glow)
    # What is to come is the same too: the next cards from the shoe, and where each goes back to.
    for each in (table, other):
        each.collect()
        each.shuffle()
        each.deal(1, source=each.shoe, to=each.hands)
    assert [card.face for card in cards_of(other)] == [card.face for card in cards_of(table)]


@pytest.mark.parametrize("seed", SEEDS)
def test_any_walk_through_a_history_leaves_no_card_astray(world, settle, at_rest, seed):
    game = Game(world, seed, deck=seed % 4, mortal=seed % 3 == 0)
    table, all_cards, first = game.table, set(world.cards), game.cards
    for _ in range(100):
        game.step()
        if game.chance.random() < 0.2:
            game.rewind()
    game.history.goto(0)
    settle()
    world.update(2)
    world.cards.skew_y = world.cards.skew_y.round(12)  # a glide that is cut short ends within this
    at_rest(table)
    assert table.snapshot() == game.marks[0][0]
    assert set(world.cards) == set(cards_of(table))
    if seed % 3:
        assert (set(world.cards), game.cards) == (all_cards, first)
    assert {card.pose.glow for card in world.cards} <= {0}


@pytest.mark.parametrize("seed", SEEDS)
def test_what_a_seat_is_sent_depends_on_no_hidden_face_and_on_no_shuffle(seed):
    """Two tables play alike, but their shuffles differ, and so does each hidden card."""
    plain, altered = (Game(World(), seed, twin=True, shuffles=n) for n in (1, 2))
    secret, seat = random.Random(seed), [0, 1, None][seed % 3]
    viewers = [None if seat is None else game.table.hands[seat] for game in (plain, altered)]
    for turn in range(150):
        plain.step()
        altered.step()
        for mine, theirs in zip(plain.cards, altered.cards, strict=True):
            if plain.knows(viewers[0], mine):
                theirs.face, theirs.fields, theirs.finish = mine.face, mine.fields, mine.finish
            else:
                theirs.face, theirs.fields = secret.choice(standard_deck()), {"secret": turn}
                theirs.finish = secret.choice([None, "foil"])
        altered.table.shoe.shuffle()
        altered.table.data["secret"] = turn
        altered.table.snapshot(seen_by=altered.table.hands[2])
        for game in (plain, altered):
            game.table.data["step"] = turn  # so that both have a change to undo
        if secret.random() < 0.6:
            pairs = zip((plain, altered), viewers, strict=True)
            first, second = (game.table.snapshot(seen_by=hand) for game, hand in pairs)
            assert json.dumps(first) == json.dumps(second)


class Player:
    """Sorts, selects and drags the cards of hand 1."""

    def __init__(self, table, chance):
        self.table, self.hand, self.chance = table, table.hands[1], chance
        self.pointer, self.sorted = table.world.pointer, set()

    def fiddle(self):
        table, hand, pointer, chance = self.table, self.hand, self.pointer, self.chance
        if pointer.dragged:
            if chance.random() < 0.2:
                pointer.release()
        elif len(hand) > 1 and chance.random() < 0.25:
            table.move(list(hand)[::-1], hand)
            self.sorted = set(hand)
        elif len(hand) and chance.random() < 0.4:
            hand.selected = chance.sample(list(hand), 1)
        elif len(hand):
            table.world.finish_all()
            pointer.release()
            pointer.move(hand[-1].x, hand[-1].y)
            table.world.update(0.1)
            pointer.press()
            pointer.move(300, 400)
            table.world.update(0.1)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_client_shows_what_its_seat_may_know_and_keeps_what_its_player_did(
    world, settle, at_rest, seed
):
    game, client = Game(World(), seed, mortal=True), make_table(world)
    server, player, kept = game.table, Player(client, random.Random(seed)), set()
    seat, hand = server.hands[1], client.hands[1]

    def look(card, face=None):
        return str(face), bool(face and card.face_up), card.size, card.tapped

    def may_see(top):
        return [look(c, c.face if game.knows(seat, c) else None) for c in game.sent_with(seat, top)]

    for _ in range(150):
        order, selected, dragged = list(hand), set(hand.selected), world.pointer.dragged
        dragged_look = dragged and look(dragged, dragged.face)
        game.step()
        if len(seat) < 2 and len(server.deck):
            game.act(lambda: game.move(server.deck[-1:], seat, True))
        state = json.loads(json.dumps(server.snapshot(seen_by=seat)))
        client.restore(state, interrupt=player.chance.random() < 0.2)
        world.update(player.chance.choice([0, 0.1, 1]))

        for theirs, mine in zip(server.zones, client.zones, strict=True):
            wanted = [may_see(top) for top in theirs]
            got = [[look(card, card.face) for card in with_pinned([top])] for top in mine]
            assert got == wanted or (
                mine is hand and player.sorted and sorted(got) == sorted(wanted)
            )
            assert (mine.score, mine.active) == (theirs.score, theirs.active)
        assert all(card.face or not card.fields for card in with_pinned(cards_of(client)))
        assert (client.bottom, hand.title in ("You", "Zoë", None)) == (1, True)

        staying = [card for card in order if card in hand]
        assert set(hand.selected) == selected & set(staying)
        player.sorted = set(hand) if player.sorted & set(staying) else set()
        if player.sorted:
            assert [card for card in hand if card in staying] == staying
            kept.add("order")
        if dragged in hand and look(dragged, dragged.face) == dragged_look:
            assert world.pointer.dragged is dragged
            kept.add("drag")
        kept |= {"selection"} if hand.selected else set()
        player.fiddle()
    assert kept == {"order", "drag", "selection"}
    world.pointer.release()
    world.update(1)
    settle()
    at_rest(client)
    assert set(world.cards) == set(with_pinned(cards_of(client)))
