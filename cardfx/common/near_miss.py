"""Warning of an assignment to a misspelt attribute, which would otherwise do nothing."""

from __future__ import annotations

import difflib
import functools
import warnings
from typing import TYPE_CHECKING, Any


class WarnsOfNearMisses:
    """Warns when a new attribute looks like a misspelling of one of cardfx's writable ones.

    Those are the descriptors that have a setter, and the names annotated in the class's body.
    """

    __slots__ = ()

    if not TYPE_CHECKING:  # a type checker would let every misspelt name through

        def __setattr__(self, name: str, value: Any) -> None:
            if (meant := _meant(type(self), name)) and name not in vars(self):
                warnings.warn(
                    f"{type(self).__name__} has no {name!r}, so assigning it does nothing; "
                    f"did you mean {meant!r}?",
                    stacklevel=2,
                )
            super().__setattr__(name, value)


def _writable(cls: type) -> set[str]:
    names: set[str] = set()
    for base in cls.__mro__:
        if base.__module__.startswith("cardfx.") and ".examples." not in base.__module__:
            names.update(base.__annotations__)
            for name, member in vars(base).items():
                if hasattr(member, "__set__") and getattr(member, "fset", True):
                    names.add(name)
    return {name for name in names if not name.startswith("_")}


@functools.lru_cache(maxsize=4096)
def _meant(cls: type, name: str) -> str | None:
    if name.startswith("_") or hasattr(cls, name) or name in (real := _writable(cls)):
        return None
    return next((each for each in sorted(real) if _is_near(name, each)), None)


def _is_near(name: str, real: str) -> bool:
    name, real = (each.replace("_", "").lower() for each in (name, real))
    if name[0] == real[0] and sorted(name) == sorted(real):
        return len(real) >= 4
    # `scores`, `title2` and `sound` are a game's own. So is `seed`, a letter from `speed`.
    if real in name or name + "s" == real or len(real) < 6:
        return False
    return difflib.SequenceMatcher(None, name, real).ratio() >= 0.85
