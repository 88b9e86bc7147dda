"""Layouts: where each card of a zone rests, in the zone's own frame."""

from cardfx.table.layouts.base import ArrayLayout, Layout, LayoutInput, Slot, check_layout
from cardfx.table.layouts.builtin import (
    SCROLL_MARGIN,
    Cascade,
    Fan,
    Grid,
    Row,
    ScrollGrid,
    Stack,
    Trick,
)

__all__ = [
    "SCROLL_MARGIN",
    "ArrayLayout",
    "Cascade",
    "Fan",
    "Grid",
    "Layout",
    "LayoutInput",
    "Row",
    "ScrollGrid",
    "Slot",
    "Stack",
    "Trick",
    "check_layout",
]
