"""Which zone takes a card that is dropped over several, or beside one."""

from __future__ import annotations

from cardfx.entities.pose import Bounds
from cardfx.input.drop_target import DropTarget

_FORGIVEN = 0.3  # how far outside a zone a card may fall, in card widths
_REORDER_REACH = 0.75  # a hand being sorted keeps its gap this far out, unless another zone is near
_REFUSAL = 0.6  # the pull of a zone that says no, so that a plain miss is not taken for a near one
_MOSTLY = 0.5


def choose_target(
    card: Bounds,
    zones: dict[DropTarget, Bounds],
    accepting: list[DropTarget],
    sorting: DropTarget | None,
) -> DropTarget | None:
    """The accepting zone for a card let go at `card`, of the visible `zones` and their boxes.

    `sorting` is a hand that the card reorders.
    """
    best, best_rank = None, (0.0, 0.0)
    for zone, bounds in zones.items():
        pull = _cover(card, bounds)
        if zone in accepting:
            pull += _cover(card, bounds, _FORGIVEN * card.width)
        else:
            pull *= _REFUSAL
        if zone is sorting:
            pull += 0.01 * _cover(card, bounds, _REORDER_REACH * card.width)
        rank = round(pull, 6), -_area(bounds)
        if rank > best_rank:
            best, best_rank = zone, rank
    if best is None:
        return None
    # A large zone covers the card wholly, but one that lies on it may be the closer fit.
    around = zones[best]
    inner = [
        zone
        for zone, bounds in zones.items()
        if zone in accepting
        and _area(bounds) < _area(around)
        and min(_cover(bounds, around), _cover(card, bounds)) >= _MOSTLY
    ]
    candidates = [best] * (best in accepting) + inner
    return max(candidates, key=lambda zone: _fit(card, zones[zone]), default=None)


def _area(box: Bounds) -> float:
    return box.width * box.height


def _shared(one: Bounds, other: Bounds, margin: float = 0.0) -> float:
    across = min(one.right, other.right + margin) - max(one.left, other.left - margin)
    up = min(one.top, other.top + margin) - max(one.bottom, other.bottom - margin)
    return max(across, 0.0) * max(up, 0.0)


def _cover(card: Bounds, zone: Bounds, margin: float = 0.0) -> float:
    """How much of the smaller box the two share, from 0 to 1, with a margin round the zone."""
    whole = min(card.width, zone.width) * min(card.height, zone.height)
    return min(_shared(card, zone, margin) / max(whole, 1e-9), 1.0)


def _fit(card: Bounds, zone: Bounds) -> float:
    """Intersection over union."""
    shared = _shared(card, zone)
    return shared / max(_area(card) + _area(zone) - shared, 1e-9)
