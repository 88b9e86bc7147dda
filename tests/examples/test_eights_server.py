"""The server, through real sockets on a free port of this machine."""

import contextlib
import json
import subprocess
import sys

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from cardfx.examples.eights_rules import Game, best_move
from cardfx.examples.eights_server import Server


class Client:
    def __init__(self, socket, **hello):
        self.socket = socket
        self.send(hello)
        self.token = self.read()["token"]

    def send(self, message):
        self.socket.send(message if isinstance(message, str | bytes) else json.dumps(message))

    def read(self):
        return json.loads(self.socket.recv(timeout=20))

    def until(self, wanted):
        while not wanted(message := self.read()):
            pass
        return message

    def turn(self):
        return self.until(lambda message: message.get("moves"))

    def move(self, state):
        self.send({"step": state["step"], "move": best_move(state["moves"]), "suit": "s"})


@pytest.fixture
def server():
    server = Server(Game(3, seed=2)).start()
    yield server
    server.stop()


@pytest.fixture
def dial(server):
    with contextlib.ExitStack() as stack:
        address = f"ws://{server.address}"
        yield lambda **options: stack.enter_context(
            connect(address, proxy=None, max_queue=None, **options)
        )


@pytest.fixture
def join(dial):
    return lambda name="Ann", **hello: Client(dial(), name=name, **hello)


def test_it_listens_on_this_machine_alone_unless_asked(server):
    assert server.socket.getsockname()[0] == "127.0.0.1"


@pytest.mark.parametrize(
    ("options", "host"), [([], "127.0.0.1"), (["--host", "localhost"], "localhost")]
)
def test_it_runs_by_itself(options, host):
    command = [sys.executable, "-m", "cardfx.examples.eights_server", "--players", "2", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            address = process.stdout.readline().split()[-1]
            assert address.startswith(f"{host}:")
            with connect(f"ws://{address}", proxy=None) as socket:
                assert Client(socket, name="Ann").turn()["names"] == ["Ann", "Basil"]
        finally:
            process.kill()


def test_people_take_the_computers_seats_until_the_table_is_full(join):
    clients = [join(name) for name in ("Ann", " Zoë ", "N" * 40)]
    state = clients[-1].read()
    assert (state["names"], state["table"]["seat"]) == (["Ann", "Zoë", "N" * 16], "hand 2")
    assert len({client.token for client in clients}) == 3
    with pytest.raises(ConnectionClosed, match="the table is full"):
        join()


@pytest.mark.parametrize(
    "hello",
    [
        *({"name": name} for name in (None, 7, " ", "a\nb", "\ud800")),
        *({"name": "Eve", "token": token} for token in ("", "guess", "é", ["a"], 0)),
    ],
)
def test_a_bad_greeting_takes_no_seat(server, join, hello):
    join()
    with pytest.raises(ConnectionClosed, match="1008"):
        join(**hello)
    assert [seat.token is None for seat in server.seats] == [False, True, True]


def test_a_web_page_cannot_join(dial):
    with pytest.raises(InvalidStatus, match="403"):
        dial(origin="http://localhost")


def test_illegal_and_malformed_messages_are_refused_and_it_plays_on(server, join):
    ann = join()
    state = ann.turn()
    bob, step = join("Bob"), state["step"]
    before, theirs = server.game.table.snapshot()["zones"], server.game.table.hands[1][0].face.name
    for client, message in [
        *((ann, text) for text in ("", "{", "[]", "null", "[" * 500, b"\xff\xfe\xfd", "9" * 500)),
        *((ann, {"step": step, "move": move}) for move in (theirs, "pass", "ready", None, [], {})),
        (ann, {"step": step, "move": "draw", "suit": []}),
        (ann, {"step": step - 1, "move": "draw"}),
        (ann, {"move": "draw"}),
        (bob, {"step": step, "move": "draw"}),
    ]:
        client.send(message)
        client.until(lambda reply: "refused" in reply)
        assert (server.step, server.game.table.snapshot()["zones"]) == (step, before)
    ann.move(state)
    ann.move(state)
    assert ann.until(lambda reply: "refused" in reply) == {"refused": "the game has moved on"}
    bob.until(lambda reply: reply["step"] > step)


def test_an_oversized_message_ends_only_that_connection(join):
    ann = join()
    state = ann.turn()
    ann.send("x" * 100_000)
    with pytest.raises(ConnectionClosed):
        ann.until(lambda message: False)
    assert join(token=ann.token).turn()["table"]["zones"] == state["table"]["zones"]


def test_a_token_takes_its_seat_back_in_mid_round_even_from_a_live_connection(join):
    ann = join()
    state = ann.turn()
    bob, again = join("Bob"), join("Not Ann", token=ann.token)
    with pytest.raises(ConnectionClosed):
        ann.until(lambda message: False)
    resumed = again.turn()
    assert (resumed["moves"], resumed["names"][0]) == (state["moves"], "Ann")
    again.move(resumed)
    bob.until(lambda reply: reply["step"] > state["step"])


def test_the_computer_plays_for_someone_who_stays_away(server, join):
    ann = join()
    step, bob = ann.turn()["step"], join("Bob")
    server.patience = 0.2
    ann.socket.close()
    away = bob.until(lambda state: state["table"]["titles"]["hand 0"] == "Ann (away)")
    assert (away["step"], bob.turn()["step"] > step) == (step, True)
    server.patience = 20
    assert join(token=ann.token).read()["table"]["titles"]["hand 0"] == "Ann"
