"""SVG faces, drawn by resvg at whatever size the screen needs."""

from typing import IO

from PIL import Image

SVG_SUFFIXES = frozenset({".svg", ".svgz"})


def svg_size(stream: IO[bytes]) -> tuple[int, int]:
    """The drawing's shape, in pixels."""
    return _draw(stream, height=392).size


def render_svg(stream: IO[bytes], size: tuple[int, int]) -> Image.Image:
    """The drawing as RGBA, `size[1]` pixels high."""
    return _draw(stream, height=size[1])


def _draw(stream: IO[bytes], height: int) -> Image.Image:
    import io

    import resvg_py

    png = resvg_py.svg_to_bytes(svg_string=stream.read().decode(), height=height, dpi=96)
    return Image.open(io.BytesIO(bytes(png))).convert("RGBA")
