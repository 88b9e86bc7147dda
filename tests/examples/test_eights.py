"""The client, against real servers on free ports of this machine."""

import asyncio
import contextlib
import json
import re
import socket
import subprocess
import sys
import threading
import time

import pytest
from websockets.asyncio.client import connect
from websockets.asyncio.server import serve
from websockets.exceptions import ConnectionClosed

from cardfx.examples import view_of
from cardfx.examples.eights import Eights
from cardfx.examples.eights_rules import Game, in_order
from cardfx.examples.eights_server import Server
from cardfx.testing import Stepper

GOAL, DELAY = 10, 0.2


def until(game, condition):
    """The network runs on the wall clock, so the game's own time is no limit."""
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        game.step()
        time.sleep(0.001)


def fill_in(game, name, address=""):
    game.wait(0.5)
    game.type(name)
    game.key("tab")
    game.type(address)
    game.key("enter")


@pytest.fixture
def game(window):
    with Stepper(Eights, size=(640, 360), fps=20, draw="never") as game:
        game.view.random.seed(1)
        yield game


@pytest.fixture
def server():
    """A table for two, whose first hand has just been dealt as the tests need."""
    rules = Game(2, seed=1)
    rules.deal()
    rules.table.hands[0].fill("8s 2h 3c 4c", face_up=True)
    rules.table.hands[1].fill("5d 6d 9d", face_up=True)
    rules.table.discard.fill("7h", face_up=True)
    rules.suit = "h"
    server = Server(rules).start()
    yield server
    server.stop()


def test_it_hosts_on_this_machine_and_stops_when_it_is_left(game):
    view = game.view
    fill_in(game, "Zoë")
    until(game, lambda: view.question)
    assert view.server.address.startswith("127.0.0.1:")
    assert view.server.address in view.hint
    assert [hand.title for hand in view.table.hands] == ["Zoë", "Basil", "Cleo", "Dex"]
    assert [sum(card.face_up for card in hand) for hand in view.table.hands] == [5, 0, 0, 0]
    # The server keeps the order of the deal, so that a card's place tells nothing of the others.
    assert list(view.hand) == in_order(view.hand)
    assert all(list(hand) != in_order(hand) for hand in view.server.game.table.hands)
    view.on_hide_view()
    until(game, lambda: view.server.socket.fileno() == -1)


def test_an_eight_is_dragged_to_the_pile_and_waits_there_for_its_suit(game, server):
    view = game.view
    fill_in(game, "Ann", server.address)
    until(game, lambda: view.question)
    table, eight = view.table, view.hand.find("8s")
    game.drag(view.hand.find("3c"), table.discard)
    game.wait(0.5)
    game.drag(eight, table.discard)
    game.wait(0.5)
    assert [answer.name for answer in view.question.answers()] == list("shcd")
    assert (eight.zone, server.step) == (view.hand, 0)
    assert eight.x == pytest.approx(table.discard.x, abs=30)
    view.question.answer(list(view.question.answers())[3])
    until(game, lambda: len(table.discard) == 3)
    assert (table.discard[1], table.discard[2].face) == (eight, "9d")


def test_a_drag_outlasts_a_lost_connection_and_a_lost_move_is_asked_for_again(game, server):
    view = game.view
    fill_in(game, "Ann", server.address)
    until(game, lambda: view.question)
    question, card, pile = view.question, view.hand.find("2h"), view.table.discard
    game.press(card)
    game.move(pile, seconds=0.2)
    (first := view.connection.socket).socket.shutdown(socket.SHUT_RDWR)
    until(game, lambda: view.connection.socket is not first)
    view.receive(server.view_for(0))
    assert (view.question, view.world.pointer.dragged) == (question, card)

    (second := view.connection.socket).socket.shutdown(socket.SHUT_RDWR)
    game.release()
    assert question.done
    until(game, lambda: view.connection.socket is not second and view.question)
    game.settle()
    game.drag(card, pile)
    until(game, lambda: card.zone is pile)


def test_an_address_that_is_none_leads_back_to_the_lobby(game):
    view = game.view
    fill_in(game, "Ann", "127.0.0.1:port")
    until(game, lambda: view.connection)
    until(game, lambda: not view.hint)
    fill_in(game, "Ann")
    until(game, lambda: view.question)


def test_it_goes_back_to_the_lobby_when_the_host_leaves(game, server):
    view = game.view
    fill_in(game, "Ann", server.address)
    until(game, lambda: view.question)
    server.stop()
    until(game, lambda: not view.table.hands)
    fill_in(game, "")
    until(game, lambda: view.question)
    assert (len(view.table.hands), view.hand.title) == (4, "Ann")


def test_without_the_extra_it_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "websockets", None)
    with pytest.raises(ValueError, match=r'pip install "cardfx\[online\]"'):
        view_of("eights")


class AuditedServer(Server):
    """Notes, for each message that it writes, the faces that its seat may know."""

    def view_for(self, index):
        message, table = super().view_for(index), self.game.table
        hands = table.hands if self.game.turn is None else [table.hands[index]]
        faces = {card.face for zone in (*hands, table.discard) for card in zone}
        self.allowed[json.dumps(message)] = index, faces
        return message


class SlowNetwork:
    """Relays to a server, `DELAY` late each way. It notes what it delivers, and drops one link."""

    def __init__(self, address):
        self.target, self.delivered, self.done = f"ws://{address}", [], threading.Event()
        self.socket = socket.create_server(("127.0.0.1", 0))
        self.address = f"127.0.0.1:{self.socket.getsockname()[1]}"
        threading.Thread(target=lambda: asyncio.run(self.run()), daemon=True).start()

    async def run(self):
        async with serve(self.relay, sock=self.socket):
            await asyncio.to_thread(self.done.wait)

    async def relay(self, client):
        self.delivered.append(texts := [])
        doomed = len(self.delivered) == 2

        async def pump(source, sink, notes):
            async def deliver(text, earlier):
                # On a coarse clock, two sleeps that end together may wake in either order.
                await asyncio.gather(asyncio.sleep(DELAY), *earlier)
                if doomed and len(texts) == 6:
                    return client.transport.abort()
                notes.append(text)
                with contextlib.suppress(ConnectionClosed):
                    await sink.send(text)

            pending = []
            with contextlib.suppress(ConnectionClosed):
                async for text in source:
                    pending.append(asyncio.create_task(deliver(text, pending[-1:])))

        async with connect(self.target, proxy=None) as server:
            pumps = [pump(client, server, []), pump(server, client, texts)]
            tasks = map(asyncio.create_task, pumps)
            await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)


PLAYER = """
import json, sys, time
from cardfx.examples.eights import Eights
from cardfx.testing import Stepper

class Player(Eights):
    finished = None

    async def show_scores(self, message):
        if message["result"].startswith("Game"):
            self.finished = {hand.title.split()[0]: hand.score for hand in self.table.hands}
            await self.world.sleep(1e9)
        await super().show_scores(message)

with Stepper(Player, size=(320, 180), fps=10, draw="never") as game:
    game.wait(0.5)
    game.type(sys.argv[1])
    game.key("tab")
    game.type(sys.argv[2])
    print("ready", flush=True)
    input()
    game.key("enter")
    game.view.autoplay = True
    while not game.view.finished:
        game.step()
        time.sleep(0.003)
    print(json.dumps(game.view.finished))
"""


def test_two_clients_on_a_slow_network_finish_a_game_and_are_sent_no_hidden_face():
    server = AuditedServer(Game(3, seed=4, goal=GOAL))
    server.allowed = {}
    network = SlowNetwork(server.start().address)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    players = [
        subprocess.Popen([sys.executable, "-c", PLAYER, name, network.address], **pipes)
        for name in ("Ann", "Bob")
    ]
    try:
        assert all("ready\n" in player.stdout for player in players)
        for player in players:
            print(file=player.stdin, flush=True)
        sheets = [json.loads(player.communicate(timeout=120)[0]) for player in players]
    finally:
        for player in players:
            player.kill()
        network.done.set()
        server.stop()

    assert sheets[0] == sheets[1]
    assert (set(sheets[0]), list(sheets[0].values())) == (
        {"Ann", "Bob", "Cleo"},
        server.game.totals,
    )
    assert max(server.game.totals) >= GOAL
    seats, tokens = [], []
    for greeting, *texts in network.delivered:
        tokens.append(json.loads(greeting)["token"])
        audits = [(text, *server.allowed[text]) for text in texts if "refused" not in text[:12]]
        (seat,) = {index for _, index, _ in audits}
        seats.append(seat)
        for text, _, allowed in audits:
            assert set(re.findall(r"\b[2-9TJQKA][shdc]\b", text)) == allowed
            assert not re.search("shuffler|token", text)
    # The second link was cut in mid-round, and its player came back to the same seat.
    assert (sorted(seats[:2]), seats[2:], tokens[2:]) == ([0, 1], seats[1:2], tokens[1:2])
