"""The court cards: a figure in a stepped frame, joined to its twin by a sash."""

from __future__ import annotations

from PIL import Image

from cardfx.art.builtin.courts import jacks, kings, queens
from cardfx.art.builtin.courts.clothes import braid
from cardfx.art.builtin.inks import BLACK, BLUE, GOLD, IVORY, PALE_GOLD, Ink, darker, mix
from cardfx.art.builtin.stamps import INDEX_CORNER
from cardfx.art.geometry import Points, arc, chain, heading, star
from cardfx.art.pen import CENTRE, Pen, Size

_FIGURES = {
    rank + suit: figure
    for rank, cast in (("K", kings), ("Q", queens), ("J", jacks))
    for suit, figure in zip(
        "shdc", (cast.spades, cast.hearts, cast.diamonds, cast.clubs), strict=True
    )
}

# The wall behind a figure, and the disc behind its head.
_GROUNDS: dict[str, tuple[Ink, Ink]] = {
    "s": ((18, 26, 56), (62, 92, 146)),
    "h": ((112, 14, 38), (204, 74, 78)),
    "d": ((142, 38, 20), (226, 124, 58)),
    "c": ((10, 46, 44), (56, 124, 106)),
}
_BLUE_GROUND = ((14, 66, 148), (96, 160, 218))

_SLOPE = 0.13
_HEAD = 125 + 80j


def paint_court(rank: str, suit: str, size: Size, ink: Ink) -> Image.Image:
    """A court card, without its indices."""
    pen = Pen(size, 0.55)
    with pen.inside(_frame(0), _ground(suit, ink)[0]):
        _figure(pen, rank, suit, ink)
    pen.band(_frame(0), 1.8, GOLD)
    pen.band(_frame(3.2), 0.6, GOLD)
    with pen.at(CENTRE):
        _clasp(pen, *_ground(suit, ink))
    return pen.double_headed(_SLOPE)


def draw_portrait(pen: Pen, rank: str, suit: str, ink: Ink, frame: Points, head: complex) -> None:
    """One half of a court card, enlarged and upright in a frame of its own."""
    with pen.inside(frame, _ground(suit, ink)[0]), pen.at(head, 1.3), pen.at(-_HEAD):
        _figure(pen, rank, suit, ink, slope=0.0)
    pen.band(frame, 2.2, GOLD)


def _ground(suit: str, ink: Ink) -> tuple[Ink, Ink]:
    return _BLUE_GROUND if ink == BLUE else _GROUNDS[suit]


def _figure(pen: Pen, rank: str, suit: str, ink: Ink, slope: float = _SLOPE) -> None:
    """A figure before its backdrop, down to the sash."""
    wall, disc = _ground(suit, ink)
    with pen.at(_HEAD, 1.06):
        _backdrop(pen, rank, wall, disc)
        _FIGURES[rank + suit](pen)
    with pen.at(CENTRE):
        way = complex(1, slope)
        braid(pen, chain(-120 * way, 120 * way), 13, darker(wall, 0.3))
        for x in range(-108, 109, 12):
            pen.fill((x + chain(-4, -2.6j, 4, 2.6j)) * way, PALE_GOLD)


def _clasp(pen: Pen, wall: Ink, disc: Ink) -> None:
    """The jewel on the sash, lit so that it is the same either way up."""
    pen.fill(star(0, 19, 14.6, 16), GOLD, BLACK, 0.6)
    pen.dot(0, 12.6, IVORY, BLACK)
    corners = [10 * heading(turn) for turn in range(0, 361, 45)]
    for i in range(8):
        shade = mix(wall, disc, (0.8, 0.3, 0, 0.45)[i % 4])
        pen.fill(chain(0, corners[i], corners[i + 1]), shade)
    pen.fill(chain(*corners) * 0.55, disc)
    pen.line(chain(*corners), BLACK, 0.7)
    pen.fill(star(0, 5, 1.3, 4), IVORY)


def _frame(grow: float) -> Points:
    """The top of the frame, which steps round the index."""
    notch = INDEX_CORNER + 3 - grow * (1 + 1j) + 3j
    left, top, right = 15 - grow, 15 - grow, 235 + grow
    return chain(
        left + 200j,
        complex(left, notch.imag + 7),
        complex(left + 7, notch.imag),
        notch - 10,
        notch - 10j,
        complex(notch.real, top + 7),
        complex(notch.real + 7, top),
        complex(right - 7, top),
        complex(right, top + 7),
        right + 200j,
    )


def _backdrop(pen: Pen, rank: str, wall: Ink, disc: Ink) -> None:
    """Rays for a king, ripples for a queen, and fluting for a jack."""
    tint, thread = mix(wall, disc, 0.24), mix(wall, GOLD, 0.55)
    if rank == "K":
        for turn in range(-132, 133, 12):
            pen.fill(chain(0, 150 * heading(turn - 3), 150 * heading(turn + 3)), tint)
            pen.line(chain(0, 150 * heading(turn + 6)), thread, 0.5)
    elif rank == "Q":
        for radius in range(132, 56, -12):
            pen.line(arc(-2j, radius, -145, 145), tint, 5)
            pen.line(arc(-2j, radius - 6, -145, 145), thread, 0.5)
    else:
        for x in range(-108, 109, 12):
            pen.fill(x + chain(-3 - 70j, 3 - 70j, 3 + 110j, -3 + 110j), tint)
            pen.line(chain(x + 6 - 70j, x + 6 + 110j), thread, 0.5)
    pen.dot(-2j, 54, wall, GOLD)
    pen.dot(-2j, 51, disc)
