"""Checks what a game gives a container, before anything is changed."""

from __future__ import annotations

import numbers
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from cardfx.common.validation import one_of, shown
from cardfx.input.control import lineage
from cardfx.table.zone import Zone, zone_impl
from cardfx.ui.frames import ACROSS, UP
from cardfx.ui.widgets.widget import Widget

if TYPE_CHECKING:
    from cardfx.ui.containers.container import Container


def listed(name: str, children: Any) -> list[Any]:
    if isinstance(children, str | bytes | Zone | Mapping) or not isinstance(children, Iterable):
        raise ValueError(f"{name} must be a list, not {shown(children)}")
    return list(children)


def flattened(rows: list[Any]) -> tuple[list[Any], int]:
    """A grid's places row by row, and its number of columns."""
    rows = [listed("each row of a grid", row) for row in rows]
    for number, row in enumerate(rows):
        if len(row) != len(rows[0]):
            raise ValueError(
                f"a grid's rows must be equally long, but row {number} has {len(row)} places and "
                f"row 0 has {len(rows[0])}; put None in the empty ones"
            )
    return [child for row in rows for child in row], len(rows[0]) if rows else 0


def check_children(container: Container, children: list[Any]) -> None:
    holders, seen = set(lineage(container)), set()
    for child in children:
        is_held = isinstance(child, Widget) and child._container is container
        if not is_held:
            if child is None or isinstance(child, str | numbers.Number):
                continue
            _check_newcomer(container, child)
        if child in holders:
            raise ValueError(f"{child!r} cannot be put inside itself")
        if child in seen:
            raise ValueError(f"{child!r} is among the children twice")
        seen.add(child)


def _check_newcomer(container: Container, child: Any) -> None:
    if isinstance(child, Widget) and not child._follows:
        is_ours = child._hud is container._hud
        if child._is_removed:
            raise ValueError(f"{child!r} has been removed, so it cannot go in a container")
    elif isinstance(child, Zone):
        is_ours = zone_impl(child).world.handle is container._hud.world
    else:
        mend = "; unpack a list with *" if isinstance(child, list | tuple) else ""
        raise ValueError(
            "a container holds text, zones, None, and widgets other than arrows, "
            f"not {shown(child)}{mend}"
        )
    if not is_ours:
        raise ValueError(f"{child!r} belongs to another view")
    if container._root().parent is not None and _has_zones(child):
        raise ValueError(f"{child!r} cannot go in a pinned container, as zones cannot be pinned")


def _has_zones(child: Any) -> bool:
    return isinstance(child, Zone) or any(each._is_zone for each in child._family())


def check_fit(name: str, fit: object) -> object:
    if not isinstance(fit, bool) and fit != "shrink":
        raise ValueError(f"{name} is True, False or 'shrink', not {shown(fit)}")
    return fit


def checked_align(align: Any, flow: str, columns: int) -> str | tuple[str, ...] | None:
    choices = (*(UP if flow == "row" else ACROSS), "stretch")
    if flow != "grid" or not isinstance(align, list | tuple):
        return None if align is None else one_of(f"{flow} align", align, choices)
    if columns and len(align) != columns:
        raise ValueError(f"align has {len(align)} values for a grid of {columns} columns")
    return tuple(one_of("grid align", each, choices) for each in align)
