"""Tells a game's own methods from those that it inherits."""

from __future__ import annotations


def is_built_in(function: object) -> bool:
    """Whether a method is cardfx's, Arcade's or pyglet's, rather than a game's."""
    package, _, rest = str(getattr(function, "__module__", "")).partition(".")
    return package in ("cardfx", "arcade", "pyglet") and not rest.startswith(("examples", "gui"))


def is_overridden(owner: object, name: str) -> bool:
    """Whether a game's subclass has its own method of this name."""
    method = getattr(type(owner), name, None)
    return method is not None and not is_built_in(method)
