"""Replacing an attribute for a while."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator

_INHERITED = object()


@contextlib.contextmanager
def patched(owner: object, name: str, value: object) -> Iterator[None]:
    """Set an attribute of a module, a class or an object, and then put back what was there."""
    before = vars(owner).get(name, _INHERITED)
    setattr(owner, name, value)
    try:
        yield
    finally:
        if before is _INHERITED:
            delattr(owner, name)
        else:
            setattr(owner, name, before)
