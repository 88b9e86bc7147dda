"""A client's connection to the Crazy Eights server, which takes its seat again if it is cut off."""

from __future__ import annotations

import contextlib
import json
import threading
from collections.abc import Callable
from typing import Any

from websockets.exceptions import ConnectionClosed, WebSocketException
from websockets.frames import CloseCode
from websockets.sync.client import ClientConnection, connect

Message = dict[str, Any]
ATTEMPTS, PAUSE = 30, 1.0  # to get back, with the seconds between them


class Connection:
    """Passes the server's messages to `receive`, on a thread of its own.

    It adds two messages: ``{"lost": why}`` while it tries to get back, and ``{"ended": why}``.
    """

    def __init__(self, address: str, name: str, receive: Callable[[Message], object]) -> None:
        self.address, self.name, self.receive = address, name, receive
        self.token: str | None = None
        self.socket: ClientConnection | None = None
        self.closed = threading.Event()
        self.failures = 0
        threading.Thread(target=self.run, daemon=True).start()

    def send(self, message: Message) -> None:
        """If the message is lost, the server asks again once the connection is back."""
        if self.socket:
            with contextlib.suppress(ConnectionClosed):
                self.socket.send(json.dumps(message))

    def close(self) -> None:
        self.receive = lambda message: None
        self.closed.set()

    def run(self) -> None:
        while not self.closed.is_set():
            try:
                self.listen()
            except (OSError, ValueError, KeyError, WebSocketException) as error:
                self.failures += 1
                if why := self.reason_to_stop(error):
                    self.receive({"ended": why})
                    return
                if self.failures == 1:
                    self.receive({"lost": "Reconnecting…"})
                self.closed.wait(PAUSE)

    def listen(self) -> None:
        with connect(f"ws://{self.address}", proxy=None) as socket:
            socket.send(json.dumps({"name": self.name, "token": self.token}))
            self.token = json.loads(socket.recv())["token"]
            self.socket, self.failures = socket, 0
            while not self.closed.is_set():
                with contextlib.suppress(TimeoutError):
                    message = json.loads(socket.recv(timeout=0.2))
                    self.receive(message)

    def reason_to_stop(self, error: Exception) -> str | None:
        close = error.rcvd if isinstance(error, ConnectionClosed) else None
        if close and close.code == CloseCode.POLICY_VIOLATION:
            return f"Turned away: {close.reason}"
        if close and close.code == CloseCode.GOING_AWAY:
            return "The host has left"
        if self.token is None or self.failures > ATTEMPTS:
            return f"No game answers at {self.address}"
        return None
