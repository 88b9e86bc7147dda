"""`KeyRepeat`: keys and sticks that are held down, and when each acts again."""

from __future__ import annotations

from collections.abc import Iterator

from cardfx.input.key_codes import Key

_DELAY = 0.4  # seconds before the first repeat


class KeyRepeat:
    """Each device, the keyboard or a controller, repeats the last key that it pressed."""

    def __init__(self) -> None:
        self._held: dict[object, tuple[Key, float, float]] = {}

    @property
    def is_held(self) -> bool:
        return bool(self._held)

    def hold(self, device: object, key: Key, interval: float) -> None:
        self._held[device] = key, interval, _DELAY

    def let_go(self, device: object, name: str | None = None) -> None:
        """Stop a device's repeat; with a `name`, only if it is of that key."""
        if device in self._held and name in (None, self._held[device][0].name):
            del self._held[device]

    def clear(self) -> None:
        self._held.clear()

    def due(self, dt: float) -> Iterator[Key]:
        """Let time pass, and give a key for each repeat."""
        for device, (key, interval, wait) in list(self._held.items()):
            left = wait - dt
            while device in self._held:
                self._held[device] = key, interval, left
                if left > 1e-9:
                    break
                left += interval
                yield key
