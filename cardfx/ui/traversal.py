"""Walks the tree of widgets in the order that it is drawn."""

from __future__ import annotations

from collections.abc import Iterable
from operator import attrgetter
from typing import TYPE_CHECKING

from cardfx.ui.containers.container import Container

if TYPE_CHECKING:
    from cardfx.input.control import Control
    from cardfx.ui.widgets.widget import Widget


def showing(widgets: Iterable[Widget], *, for_input: bool) -> list[Widget]:
    """Each root by layer and z, followed by what is in it. Each learns what clips it.

    Input reaches what is scrolled out of sight, and drawing what is inert.
    """
    found: list[Widget] = []

    def visit(siblings: Iterable[Widget], clipper: Container | None) -> None:
        for widget in siblings:
            is_seen = widget.visible and widget.opacity > 0 and widget.scale > 0
            if is_seen and not (for_input and widget._is_inert):
                found.append(widget)
                widget._clipper = clipper
                if isinstance(widget, Container):
                    children = filter(None, widget._items) if for_input else widget._in_view
                    inner = widget if widget._scrolls else clipper
                    visit(sorted(children, key=attrgetter("z")), inner)

    roots = [each for each in widgets if each._container is None]
    visit(sorted(roots, key=lambda each: each._sort_key()[:2]), None)
    return found


def controls(widgets: Iterable[Widget]) -> tuple[list[Control], bool]:
    """What takes input, top first; and whether any of it is pinned to a card.

    Each widget learns whether it, or anything in it, takes input, so that its moves matter.
    """
    found: list[Control] = []
    any_pinned = False
    for widget in showing(widgets, for_input=True):
        own = widget._controls()
        widget._takes_input = bool(own)
        if own:
            found += own
            any_pinned = any_pinned or widget._root()._place.card is not None
            container = widget._container
            while container is not None and not container._takes_input:
                container._takes_input, container = True, container._container
    return found[::-1], any_pinned
