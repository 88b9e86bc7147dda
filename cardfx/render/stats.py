"""What drawing has cost so far."""

from __future__ import annotations

import attrs


@attrs.define
class DrawStats:
    """Running totals since the list was made. Subtract two readings to get a frame's."""

    draw_calls: int = 0
    bytes_uploaded: int = 0
    """Card properties and pictures sent to the GPU."""
