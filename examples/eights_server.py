"""The server of Crazy Eights. It holds the table, and sends each seat only what it may know.

Every message is JSON. A client sends ``{"name": "Ann", "token": null}``, and is given its
``{"token": ...}``, with which it can take its seat again. After each change it is sent what
`Server.view_for` gives. It moves with ``{"step": 12, "move": "8s", "suit": "h"}``, and anything
that the server cannot accept is answered by ``{"refused": why}``.
"""

from __future__ import annotations

import argparse
import asyncio
import contextlib
import json
import secrets
import socket
import threading
from dataclasses import dataclass
from typing import Any

from websockets.asyncio.server import ServerConnection, broadcast, serve
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode

from cardfx.examples.eights_rules import EIGHTS, SUITS, Game, RuleError, best_move, best_suit

LONGEST_NAME, LONGEST_MESSAGE = 16, 512  # in characters, and in bytes
COMPUTERS = ("Ada", "Basil", "Cleo", "Dex")


@dataclass
class Seat:
    """A place at the table. The computer plays it until a person takes it."""

    name: str
    token: str | None = None
    """The secret of the person who has taken it."""
    connection: ServerConnection | None = None
    grace: asyncio.TimerHandle | None = None
    """Runs while the game waits for a person who has been cut off."""
    ready: bool = True
    """Whether they have seen the scores."""

    @property
    def is_person(self) -> bool:
        return self.connection is not None or self.grace is not None


class Server:
    """One table. It listens from the start: on a free port of this machine alone, by default."""

    patience = 20.0
    """Seconds to wait for a newcomer's name, or for someone who has been cut off."""

    def __init__(self, game: Game, host: str = "127.0.0.1", port: int = 0) -> None:
        self.game = game
        self.seats = [Seat(name) for name in COMPUTERS[: len(game.table.hands)]]
        self.step = 0
        """Counts the game's changes, so that a late or repeated move is known for one."""
        self.socket = socket.create_server((host, port))
        self.address = f"{host}:{self.socket.getsockname()[1]}"
        self.stopped = threading.Event()

    def start(self) -> Server:
        """Run on a thread of its own, until `stop` or the end of the program."""
        threading.Thread(target=lambda: asyncio.run(self.run()), daemon=True).start()
        return self

    def stop(self) -> None:
        self.stopped.set()

    async def run(self) -> None:
        # With no origins allowed, a web page cannot make its visitor's browser take a seat.
        async with serve(self.attend, sock=self.socket, max_size=LONGEST_MESSAGE, origins=[None]):
            while not self.stopped.is_set():
                await asyncio.sleep(0.1)

    # Connections.

    async def attend(self, connection: ServerConnection) -> None:
        """Look after one client, for as long as it stays."""
        try:
            hello = await asyncio.wait_for(connection.recv(), self.patience)
            index = self.find_seat(parse(hello))
        except (RuleError, TimeoutError, ConnectionClosed) as error:
            reason = str(error) if isinstance(error, RuleError) else "no name came"
            await connection.close(CloseCode.POLICY_VIOLATION, reason)
            return
        seat = self.seats[index]
        former, seat.connection = seat.connection, connection
        if former:
            former.transport.abort()
        self.stop_waiting(seat)
        try:
            await connection.send(json.dumps({"token": seat.token}))
            self.advance()
            async for text in connection:
                try:
                    self.accept(index, parse(text))
                except RuleError as error:
                    await connection.send(json.dumps({"refused": str(error)}))
        except ConnectionClosed:
            pass
        finally:
            if seat.connection is connection:
                seat.connection = None
                seat.grace = asyncio.get_running_loop().call_later(
                    self.patience, self.give_up, seat
                )
                self.send_states()

    def find_seat(self, hello: dict[str, Any]) -> int:
        """The seat that a token is for, or else a free one."""
        name, token = hello.get("name"), hello.get("token")
        if token is not None:
            for index, seat in enumerate(self.seats):
                if seat.token and secrets.compare_digest(ascii(token), ascii(seat.token)):
                    return index
            raise RuleError("that seat is no longer yours")
        if not (isinstance(name, str) and name.isprintable() and name.strip()):
            raise RuleError("a name is needed")
        for index, seat in enumerate(self.seats):
            if seat.token is None:
                seat.name, seat.token = name.strip()[:LONGEST_NAME], secrets.token_urlsafe()
                return index
        raise RuleError("the table is full")

    def stop_waiting(self, seat: Seat) -> None:
        if seat.grace:
            seat.grace.cancel()
        seat.grace = None

    def give_up(self, seat: Seat) -> None:
        """Let the computer play for someone, until they come back."""
        self.stop_waiting(seat)
        self.advance()

    # The game.

    def moves(self, index: int) -> list[str]:
        return self.game.moves(index) if self.seats[index].ready else ["ready"]

    def accept(self, index: int, message: dict[str, Any]) -> None:
        move, suit = message.get("move"), message.get("suit")
        if not isinstance(move, str) or not isinstance(suit, str | None):
            raise RuleError("a move and a suit are text")
        if message.get("step") != self.step:
            raise RuleError("the game has moved on")
        if move == "ready" and not self.seats[index].ready:
            self.seats[index].ready = True
        else:
            self.play(index, move, suit)
        self.advance()

    def play(self, index: int, move: str, suit: str | None) -> None:
        self.game.play(index, move, suit)
        self.step += 1
        for seat in self.seats:
            seat.ready = self.game.turn is not None

    def advance(self) -> None:
        """Tell everyone of a change, and play on until a person must act."""
        game = self.game
        self.send_states()
        while any(seat.connection for seat in self.seats):
            if game.turn is None:
                if any(seat.is_person and not seat.ready for seat in self.seats):
                    return
                self.next_round()
            elif game.moves(game.turn) == ["pass"] or not self.seats[game.turn].is_person:
                hand = game.table.hands[game.turn]
                self.play(game.turn, best_move(game.moves(game.turn)), best_suit(hand))
            else:
                return
            self.send_states()

    def next_round(self) -> None:
        for index, seat in enumerate(self.seats):
            seat.ready = True
            if self.game.over and not seat.is_person:
                self.seats[index] = Seat(COMPUTERS[index])
        self.step += 1
        self.game.gather()
        self.send_states()
        self.game.deal()
        self.step += 1

    # What the clients are told.

    def send_states(self) -> None:
        game, table = self.game, self.game.table
        for index, (seat, hand) in enumerate(zip(self.seats, table.hands, strict=True)):
            away = seat.token is not None and seat.connection is None
            hand.title = f"{seat.name} (away)" if away else seat.name
            gone_out = len(hand) == 0 and len(table.discard) > 0
            hand.score, hand.active = game.totals[index], index == game.turn or gone_out
        named = game.turn is not None and table.discard[-1].face in EIGHTS
        table.discard.title, table.discard.active = SUITS[game.suit] if named else None, named
        table.world.finish_all()  # nobody watches this table move
        for index, seat in enumerate(self.seats):
            if seat.connection:
                broadcast([seat.connection], json.dumps(self.view_for(index)))

    def view_for(self, index: int) -> dict[str, Any]:
        """All that one seat may know."""
        game, table = self.game, self.game.table
        moves = self.moves(index)
        return {
            "table": table.snapshot(seen_by=table.hands[index]),
            "step": self.step,
            "moves": [] if moves == ["pass"] else moves,  # the server passes for them
            "suit": None if game.turn is None else game.suit,
            "names": [seat.name for seat in self.seats],
            "rounds": game.rounds,
            "totals": game.totals,
            "result": self.result(),
        }

    def result(self) -> str | None:
        """Who has won the last round, or the game."""
        if not self.game.rounds:
            return None
        scores = self.game.rounds[-1]
        winner = self.seats[scores.index(max(scores))].name
        return f"Game to {winner}" if self.game.over else f"Round to {winner}"


def parse(text: str | bytes) -> dict[str, Any]:
    with contextlib.suppress(ValueError):
        if isinstance(message := json.loads(text), dict):
            return message
    raise RuleError("a message is a JSON object")


def main() -> None:
    parser = argparse.ArgumentParser(description="Serve one table of Crazy Eights.")
    parser.add_argument("--players", type=int, choices=(2, 3, 4), default=4)
    parser.add_argument("--host", default="127.0.0.1", help="the address to listen on")
    parser.add_argument("--port", type=int, default=0, help="by default, any that is free")
    options = parser.parse_args()
    try:
        server = Server(Game(options.players), options.host, options.port)
    except (OSError, OverflowError) as error:
        parser.error(f"cannot listen on {options.host}:{options.port}: {error}")
    print(f"Join at {server.address}", flush=True)
    with contextlib.suppress(KeyboardInterrupt):
        asyncio.run(server.run())


if __name__ == "__main__":
    main()
