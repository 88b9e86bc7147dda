"""For resvg: each SVG is drawn once at export, and that picture is scaled."""

from __future__ import annotations

import hashlib
import io
from pathlib import Path

from PIL import Image

from cardfx.web import PAINTED


def file_name(svg_string: str, width: int, height: int) -> str:
    """The same for one drawing at any size."""
    unsized = svg_string.replace(_sides(width, height), "", 1)
    return f"svg-{hashlib.sha256(unsized.encode(errors='replace')).hexdigest()[:20]}.png"


def svg_to_bytes(*, svg_string: str, width: int, height: int, **_: object) -> bytes:
    if not (file := Path(PAINTED, file_name(svg_string, width, height))).exists():
        raise ValueError("a browser has only the SVGs that were files at export, and this was not")
    with Image.open(file) as drawn:
        if _sides(width, height) not in svg_string:  # as large as fits
            scale = min(width / drawn.width, height / drawn.height)
            width, height = (max(round(side * scale), 1) for side in drawn.size)
        scaled = drawn.resize((width, height), Image.Resampling.LANCZOS)
    scaled.save(png := io.BytesIO(), "PNG", compress_level=0)
    return png.getvalue()


def _sides(width: int, height: int) -> str:
    return f' width="{width}" height="{height}"'
