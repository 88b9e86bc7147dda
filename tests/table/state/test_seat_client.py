"""A table that is given one seat's states."""

import pytest

from cardfx import AimBehavior, DragBehavior, History, Table, Tween, World, standard_deck
from cardfx.table.zone import zone_impl


@pytest.fixture
def server():
    server = Table(World(), hands=3, seed=1, shoe=False)
    server.deck.fill(standard_deck())
    server.deal(4, face_up=True)
    return server


@pytest.fixture
def client(world, server):
    client = Table(world, hands=3, shoe=False)
    client.restore(server.snapshot(seen_by=server.hands[2]), animate=False)
    return client


@pytest.fixture
def send(server, client):
    return lambda **options: client.restore(server.snapshot(seen_by=server.hands[2]), **options)


def test_it_sits_at_the_bottom_and_the_default_titles_follow(world, server, client, at_rest):
    assert (client.bottom, client.hands[2].y) == (2, Table(World(), hands=3, shoe=False).hands[0].y)
    assert [hand.title for hand in client.hands] == ["Player 1", "Player 2", "You"]
    client.restore(server.snapshot(seen_by=None))
    assert (client.bottom, client.hands[2].title) == (2, "Player 3")
    client.bottom = 1
    world.update(3)
    at_rest(client)
    assert [hand.title for hand in client.hands] == ["Player 1", "You", "Player 3"]
    assert client.hands[1].y < client.hands[2].y
    with pytest.raises(ValueError, match="bottom must be from 0 to 2"):
        client.bottom = 3


def test_the_servers_titles_come_and_go_and_the_clients_own_stay(server, client, send):
    history, client.deck.title = History(server), "Stock"
    server.hands[0].title = "Zoë"
    history.mark()
    send()
    assert (client.hands[0].title, client.deck.title) == ("Zoë", "Stock")
    history.undo()
    send()
    assert (client.hands[0].title, client.deck.title) == ("Player 1", "Stock")


def test_the_very_card_that_an_opponent_plays_flies(server, client, send):
    hidden = client.hands[0][1]
    server.move(server.hands[0][1], server.discard, face_up=True)
    assert list(send().cards) == [hidden]
    assert hidden.face == server.discard[0].face


def test_a_card_that_goes_out_of_sight_keeps_nothing_of_its_face(server, client, send):
    card, kept = client.hands[2][:2]
    for each in (card, kept):
        each.data, each.tooltip, each.finish = "strong", "Dragon", "foil"
    server.move(server.hands[2][0], server.deck, face_up=False)
    server.flip(server.hands[2][0])
    send()
    assert (card.face, card.data, card.tooltip, card.finish) == (None, None, None, None)
    assert (kept.face, kept.data, kept.tooltip) == (None, "strong", "Dragon")


def test_a_restarted_server_with_new_keys_moves_nothing(server, client, send):
    server.move(server.hands[2][0], server.discard, face_up=True)
    send()
    restarted = Table(World(), hands=3, shoe=False)
    restarted.restore(server.snapshot())
    assert len(client.restore(restarted.snapshot(seen_by=restarted.hands[2])).cards) == 0
    hidden = client.hands[0][1]
    restarted.move(restarted.hands[0][1], restarted.discard, face_up=True)
    assert list(client.restore(restarted.snapshot(seen_by=restarted.hands[2])).cards) == [hidden]


def test_a_drag_of_several_cards_goes_on_without_one_that_is_taken(world, server, client, send):
    hand, pointer, dropped = client.hands[2], world.pointer, []
    taken, *rest = hand[1:]
    hand.behaviors = [DragBehavior(carries=lambda card: hand[1:])]
    pointer.on_drop = lambda card, zone, drop: dropped.extend(drop.cards)
    pointer.move(rest[-1].x, rest[-1].y)
    world.update(0.1)
    pointer.press()
    pointer.move(300, 400)
    world.update(0.1)
    server.move(server.hands[2][1], server.discard, face_up=True)
    send()
    world.update(1)
    pointer.release()
    assert (dropped, taken.x) == (rest, client.discard.slot(0).x)


def test_the_server_orders_the_hand_until_the_player_does(server, client, send):
    theirs, mine = server.hands[2], client.hands[2]
    server.move(list(theirs)[::-1], theirs)
    send()
    assert mine.cards.face == theirs.cards.face
    a, b, c, d = mine
    client.move([b, a], mine, 0)
    server.show_win(theirs[0])
    server.move(theirs[1], server.discard, face_up=True)  # the two orders now agree
    send()
    server.move(theirs[0], theirs)
    server.deal(1, to=theirs, face_up=True)
    send()
    assert (list(mine[:3]), client.snapshot()["win"]["lit"]) == ([a, c, d], {"hand 2": [0]})
    server.move(theirs, server.discard)
    server.deal(3, to=theirs, face_up=True)
    send()
    server.move(list(theirs)[::-1], theirs)
    send()
    assert mine.cards.face == theirs.cards.face


@pytest.mark.parametrize("interrupt", [False, True])
@pytest.mark.parametrize("aims", [False, True])
def test_a_drag_or_an_aim_goes_on_while_the_hand_changes(
    world, server, client, send, aims, interrupt
):
    hand, pointer, aimed = client.hands[2], world.pointer, []
    card = hand[0]
    hand.behaviors = [AimBehavior(lambda card: [client.deck]) if aims else DragBehavior()]
    pointer.on_aim = pointer.on_drop = lambda card, zone, *drop: aimed.append((card, zone))
    pointer.move(card.x, card.y)
    world.update(0.1)
    pointer.press()
    pointer.move(300, 400)
    world.update(0.1)
    server.move(server.hands[2][0], server.hands[2])
    server.deal(1, face_up=True)
    send(interrupt=interrupt)
    world.update(2)
    pointer.move(client.deck.x, client.deck.y)
    world.update(0.5)
    pointer.release()
    assert aimed == [(card, client.deck)]


def test_titles_scores_and_lights_show_after_the_blocking_moves_before_them(world, client):
    hand, seen = client.hands[0], zone_impl(client.hands[0])

    def shown():
        return seen.shown_title("Du", "Nr. {number}"), seen.score.shown, seen.active.shown

    client.enqueue(Tween(duration=1))
    hand.title, hand.score, hand.active = "Zoë", 1, True
    client.enqueue(Tween(duration=1))
    client.restore({"scores": {"hand 0": 2}, "active": []})
    assert (hand.title, hand.score, hand.active) == ("Zoë", 2, False)
    for wanted in [("Nr. 1", None, False), ("Zoë", 1, True), ("Zoë", 2, False)]:
        world.update(0.7)
        assert shown() == wanted


@pytest.mark.parametrize("speed", [1, 0.5])
def test_states_that_pile_up_are_shown_within_two_seconds(world, server, client, send, speed):
    def turn():
        server.deck_to_discard()
        return send()

    client.speed = speed
    moves = [turn() for _ in range(30)]
    assert client.backlog > 8
    world.update(1.7)
    assert (client.speed, moves[0].done, moves[-1].done) == (speed, True, False)
    world.update(0.31)
    assert not client.busy
    move = turn()
    world.update(0.1)
    assert move.time == pytest.approx(0.1 * speed)


def test_whole_states_that_pile_up_play_at_the_usual_speed(world, server):
    table = Table(world, hands=3, shoe=False)
    for _ in range(20):
        server.deck_to_discard()
        table.restore(server.snapshot())
    backlog = table.backlog
    world.update(3)
    assert table.backlog == pytest.approx(backlog - 3, abs=0.01)
