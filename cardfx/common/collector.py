"""Keeps the garbage collector from walking, again and again, what imports have made."""

from __future__ import annotations

import contextlib
import functools
import gc
from collections.abc import Iterator


@contextlib.contextmanager
def collector_paused() -> Iterator[None]:
    """Hold off the collector, which finds nothing in an import and takes a tenth of its time."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.enable()


@functools.cache
def freeze_imports() -> None:
    """Leave all that exists now out of later collections, each of which would drop a frame.

    For whoever owns the whole program, before the game makes a view. Later calls do nothing.
    """
    gc.freeze()
