"""Positions in a timeline, such as ``"<0.1"`` and ``"dealt+=0.2"``."""

from __future__ import annotations

import re
from typing import Any, NamedTuple

from cardfx.common.validation import not_negative, shown

ZERO, END, LAST_START, LAST_END = range(4)
_NUMBER = r"(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?"
_POSITION = re.compile(
    rf"(?P<seconds>{_NUMBER})"
    rf"|(?P<edge>[<>])\s*(?:(?P<way>[+-])=?\s*)?(?P<nudge>{_NUMBER})?"
    rf"|(?P<label>.*?)(?P<sign>[+-])=\s*(?P<offset>{_NUMBER})",
    re.ASCII | re.DOTALL,
)


class Position(NamedTuple):
    """Seconds from an anchor in a timeline."""

    anchor: int | str
    """One of the timeline's own marks, or a label."""
    offset: float = 0.0


def parse_position(at: Any) -> Position:
    if at is None:
        return Position(END)
    if not isinstance(at, str):
        return Position(ZERO, not_negative("a position in a timeline", at))
    text = at.strip()
    match = _POSITION.fullmatch(text) if len(text) < 200 else None
    if match and not (match["way"] and not match["nudge"]):
        number = not_negative(
            "a position", float(match["seconds"] or match["nudge"] or match["offset"] or 0)
        )
        if match["seconds"]:
            return Position(ZERO, number)
        if match["edge"]:
            anchor = LAST_START if match["edge"] == "<" else LAST_END
            return Position(anchor, -number if match["way"] == "-" else number)
        return Position(match["label"].strip() or END, -number if match["sign"] == "-" else number)
    if not text or text[0] in "<>+-" or "+=" in text or "-=" in text:
        raise ValueError(
            f"cannot read the position {shown(at)}; write seconds, '<', '>', '<0.1', '+=0.2', "
            "'label' or 'label+=0.2'"
        )
    return Position(text)
