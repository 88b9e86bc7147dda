"""`Bindings`: the functions that a game has bound to keys and controllers' buttons."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from cardfx.input.key_codes import Key

_CAPS = {"escape": "Esc", "pageup": "PgUp", "pagedown": "PgDn", "question": "?", "plus": "+"}
_CAPS |= {"minus": "-", "equal": "=", "comma": ",", "period": ".", "slash": "/"}


class _Binding(NamedTuple):
    """Some keys, what they do, and how the hint line says so."""

    keys: tuple[Key, ...]
    action: Callable[[], object]
    hint: str | None
    in_dialogs: bool


class Bindings:
    """The newest binding of a key wins, until it is removed."""

    def __init__(self) -> None:
        self._bindings: dict[object, _Binding] = {}
        self.changed: Callable[[], object] = lambda: None
        """Called when `hint` may have changed. A view sets it."""

    def add(
        self,
        keys: Sequence[Key],
        action: Callable[[], object],
        hint: str | None = None,
        *,
        in_dialogs: bool = False,
    ) -> Callable[[], None]:
        """Bind keys, and give the function that unbinds them.

        They work while no dialog shows; or with `in_dialogs`, only while one does.
        """
        token = object()
        self._bindings[token] = _Binding(tuple(keys), action, hint, in_dialogs)
        self.changed()

        def unbind() -> None:
            self._bindings.pop(token, None)
            self.changed()

        return unbind

    def find(self, key: Key, *, in_dialogs: bool = False) -> Callable[[], object] | None:
        for binding in reversed(self._bindings.values()):
            if key in binding.keys and binding.in_dialogs == in_dialogs:
                return binding.action
        return None

    @property
    def hint(self) -> str:
        """Such as ``"[U] undo   [N] new game"``: each binding's first key that still works."""
        taken: set[Key] = set()
        phrases = []
        for binding in reversed(self._bindings.values()):
            free = [key for key in binding.keys if key not in taken and not binding.in_dialogs]
            taken.update(free)
            if free and binding.hint:
                phrases.append(f"[{_cap(free[0])}] {binding.hint}")
        return "   ".join(reversed(phrases))


def _cap(key: Key) -> str:
    """What is printed on a key."""
    *held, name = str(key).split("+")
    return "+".join([*map(str.title, held), _CAPS.get(name, name.replace("_", " ").title())])
