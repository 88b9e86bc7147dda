"""Pushes and removes a window's handlers with the garbage collector held off.

pyglet holds handlers weakly. When it drops a collected object's frame, it deletes the first empty
one, which in the middle of a push is the new frame. The new handlers then overwrite the view's,
and the game takes no more input. A `UIManager` that was never disabled is enough to cause it.
"""

from __future__ import annotations

from typing import Any

from cardfx.common.collector import collector_paused


def push_handlers(dispatcher: Any, *handlers: object, **named: object) -> None:
    with collector_paused():
        dispatcher.push_handlers(*handlers, **named)


def remove_handlers(dispatcher: Any, *handlers: object, **named: object) -> None:
    with collector_paused():
        dispatcher.remove_handlers(*handlers, **named)
