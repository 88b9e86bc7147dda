"""The four jacks, on the grid of `faces`."""

from __future__ import annotations

from cardfx.art.builtin.courts import props
from cardfx.art.builtin.courts.clothes import (
    AUBURN,
    BLOND,
    JADE,
    JET,
    NAVY,
    RUBY,
    SAPPHIRE,
    SILVER,
    STEEL,
    TEAL,
    blade,
    braid,
    cabochon,
    chevrons,
    curl,
    gem,
    harlequin,
    locks,
    moustache,
    pleats,
    robe,
    scales,
)
from cardfx.art.builtin.courts.heads import (
    BROWN,
    FAIR,
    OLIVE,
    WARM,
    FaceColors,
    full_face,
    neck,
    profile,
    turned_face,
)
from cardfx.art.builtin.inks import BLACK, CREAM, GOLD, IVORY, PALE_GOLD, PAPER, darker
from cardfx.art.builtin.suits import emblem
from cardfx.art.geometry import arc, chain, heading, mirrored, spaced
from cardfx.art.pen import Pen

_DOUBLET = "M0 54 L14 44 C24 48 42 48 54 53 C66 59 72 80 76 112 L0 112"


def spades(pen: Pen) -> None:
    """A knight in profile: a crested helmet, scale armour and a spear."""
    colors = FaceColors(OLIVE, JET)
    neck(pen, colors, -2)
    robe(pen, NAVY, scales, _DOUBLET)
    braid(pen, "M-19 44 Q-2 60 16 44", 9, RUBY, 9)
    for _ in pen.both_sides():
        for y in (16, 8, 0):
            with pen.at(complex(y * 0.35, y)):
                plate = "M32 49 C46 42 66 48 70 66 C58 60 44 60 34 62"
                pen.fill(plate, SILVER if y % 16 == 0 else STEEL, BLACK)
                pen.line("M34.5 60.4 C44 58.4 58 58.4 69 64", GOLD, 1.8)
        cabochon(pen, 33 + 55j, 4, RUBY)
    with pen.at(1j, wide=-1):
        crest = "M-16 -32 L-25 -50 C0 -68 44 -58 47 -14 C48 4 44 18 48 32 C34 24 30 10 26 -8"
        with pen.inside(crest, RUBY, BLACK):
            for turn in range(-36, 150, 7):
                pen.line(chain(4 - 10j, 4 - 10j + 64 * heading(turn)), darker(RUBY, 0.4), 0.8)
        braid(pen, arc(3 - 9j, 29, -42, 96), 7, NAVY, 13)
        profile(pen, colors)
        for at in (17 + 22j, 23 + 19j):
            curl(pen, at, 4.4, JET)
        helmet = (
            "M-27 -10 L-22 -17 C-18 -40 28 -42 29 -8 C29 4 27 10 33 19 C24 19 17 15 13 8 "
            "C11 20 4 26 -5 28 C0 18 0 2 -2 -8"
        )
        with pen.inside(helmet, SILVER, BLACK):
            pen.fill("M4 -38 C20 -28 20 -8 10 4 L6 30 40 30 40 -38", STEEL)
            pen.line(helmet, GOLD, 3.6)
            pen.brush("M-15 -22 Q-9 -30 1 -30", PAPER, 2.4)
        braid(pen, "M-24 -13 Q-6 -16 10 -7", 6, NAVY, 8)
        pen.dot(11 - 6j, 8, PALE_GOLD, BLACK)
        emblem(pen, "s", 11 - 6.4j, 11, NAVY)
    with pen.at(69 + 68j):
        props.spear(pen)
        props.hand(pen, colors, STEEL)


def hearts(pen: Pen) -> None:
    """A troubadour: a plumed beret, a thin moustache, a ruff and Cupid's arrow."""
    colors = FaceColors(FAIR, AUBURN, (56, 104, 160))
    neck(pen, colors, 1)
    robe(pen, NAVY, pleats, _DOUBLET)
    for _ in pen.both_sides():
        with pen.inside("M38 50 C52 40 76 52 74 80 C62 84 48 80 42 74", RUBY, BLACK):
            for x in (0, 9, 18):
                pen.brush(f"M{42 + x} {46 + x / 3} Q{52 + x} 62 {49 + x} 82", IVORY, 3.6)
        braid(pen, "M37 48 Q37 66 44 80", 5, RUBY, 7)
    hair = "M-21 -20 C-28 -6 -28 8 -27 22 L28 28 C35 12 33 -6 24 -22"
    locks(pen, hair, BLOND, "M-24 -20 Q-30 0 -28 26", "M26 -22 Q38 4 31 30", 18)
    for turn in (80, -80, 60, -60, 40, -40, 20, -20, 0):
        with pen.at(1 + 36j, 1 + abs(turn) / 400, 180 + turn * 0.9):
            blade(pen, "M0 -27 L5 -21 1.6 -6 0 -6", PAPER, CREAM)
    braid(pen, "M-12 40 Q1 47 14 40", 5, RUBY, 7)
    curl(pen, -24 + 22j, 5.6, BLOND)
    turned_face(pen, colors)
    side = "M6 -20 C14 -12 16 -2 16 10 Q16 22 20 27 L30 26 C35 10 32 -8 24 -22"
    locks(pen, side, BLOND, "M8 -20 C18 -8 15 10 20 28", "M26 -22 Q37 4 31 28", 6)
    curl(pen, 25 + 25j, 6.4, BLOND)
    with pen.at(-6.6, wide=0.9):
        moustache(pen, 17.6j, AUBURN, "M0.6 -0.4 C4 -1.4 7 2 12 -1.6 C9 3 4 2 0.6 1")
    plume = "M-14 -30 C-14 -58 20 -66 40 -48 C48 -40 48 -28 44 -20 C38 -38 14 -48 -14 -30"
    with pen.inside(plume, PAPER, BLACK):
        quill = "M-14 -30 C-2 -54 36 -58 44 -22"
        for i, at in enumerate(spaced(quill, 20).tolist()):
            barb = chain(heading(i * 7 - 2), 0, heading(i * 7 + 82))
            pen.line(at + 14 * barb, darker(CREAM, 0.2), 0.6)
        pen.brush(quill, GOLD, 1.6)
    beret = "M-22 -17 C-38 -22 -30 -38 -6 -41 C20 -44 42 -28 38 -16 Q34 -9 24 -12"
    with pen.inside(beret, NAVY, BLACK):
        for x in range(-36, 50, 12):
            pen.brush(f"M{x * 0.6} -14 Q{x * 1.2} -28 {x * 0.3} -44", GOLD, 1)
    braid(pen, "M-23 -17 Q0 -23 27 -12", 6.4, RUBY, 12)
    emblem(pen, "h", -13 - 26j, 15, PALE_GOLD, BLACK)
    emblem(pen, "h", -13 - 26.3j, 9, RUBY)
    with pen.at(69 + 68j):
        props.arrow(pen)
        props.hand(pen, colors, NAVY)


def diamonds(pen: Pen) -> None:
    """A herald: a winged cap, a high collar and the treasury's key."""
    colors = FaceColors(WARM, JET)
    neck(pen, colors)
    robe(pen, NAVY, chevrons, _DOUBLET)
    for _ in pen.both_sides():
        pen.fill("M0 52 L14 45 30 47 14 100 0 100", IVORY, BLACK)
        for y in (57, 64, 71):
            braid(pen, f"M0 {y} L{24 - (y - 57) * 0.3} {y}", 3, GOLD)
        braid(pen, "M31 46 L15 100", 6, RUBY)
        pen.fill("M0 52 L3 41 16 33 19 46", RUBY, BLACK)
        pen.line("M2 49.6 L4.2 42 15 35.4 17.2 45.2 Z", GOLD, 1)
        for turn, scale in ((74, 0.6), (58, 0.76), (42, 0.92), (26, 1.06)):
            with pen.at(19 - 17j, scale, turn):
                blade(pen, "M0 0 C7 -12 8 -30 0 -43", PAPER, CREAM)
        pen.fill("M10 -22 L24 -20 Q27 -8 23 4 L10 4", JET)
    full_face(pen, colors)
    for _ in pen.both_sides():
        pen.fill("M16 -18 L23 -18 22 6 19.4 7 Q20.6 -8 16 -12", JET)
        for at in (4 - 16j, 11 - 15j, 17.6 - 12.6j):
            curl(pen, at, 3.9, JET)
    blade(pen, "M0 -43 C14 -43 24 -32 24 -17 Q12 -21 0 -21")
    for _ in pen.both_sides():
        pen.brush("M3 -42 Q13 -36 13 -22", BLACK, 0.7)
    braid(pen, "M-24.5 -17 Q0 -24 24.5 -17", 6.4, SAPPHIRE, 11)
    with pen.at(-38j):
        blade(pen, "M0 -18 L9 0 0 15")
        gem(pen, -0.6j, 17, RUBY)
    for _ in pen.both_sides():
        cabochon(pen, 23 - 18j, 3, SAPPHIRE)
    with pen.at(69 + 68j):
        props.key(pen)
        props.hand(pen, colors, RUBY)


def clubs(pen: Pen) -> None:
    """A forester: a peaked cap with a red feather, a scalloped hood and a bow."""
    colors = FaceColors(BROWN, BLACK)
    for x, turn in ((-40, -22), (-34, -12), (-46, -32)):
        with pen.at(x + 54j, turn=turn):
            pen.line("M0 0 L0 -36", GOLD, 1.4)
            blade(pen, "M0 -33 L4 -38 4 -24 0 -18", PAPER, CREAM)
    neck(pen, colors, -1)
    robe(pen, AUBURN, harlequin, _DOUBLET)
    hood = mirrored("M0 50 L13 40 C26 46 40 46 52 52 L44 64 36 58 30 72 20 64 12 78 0 70")
    with pen.inside(hood, RUBY, BLACK):
        pen.fill("M0 40 L60 40 60 80 0 80", darker(RUBY, 0.14))
        pen.line(hood, GOLD, 3.2)
    cabochon(pen, 54j, 3.6, JADE)
    with pen.at(wide=-1):
        for at in (26 - 6j, 27 + 3j, 24 + 12j, 19 + 19j, -21 - 9j):
            curl(pen, at, 5.6, JET)
        turned_face(pen, colors)
        for at in (18 - 5j, 15 - 11j, 8 - 15j, 0 - 17j):
            curl(pen, at, 4, JET)
        pen.fill("M-9.6 28 L-2.6 28 -6.6 34", JET)
        with pen.at(14 - 24j, turn=38):
            blade(pen, "M0 0 C9 -12 9 -32 0 -46", RUBY, darker(RUBY))
            pen.brush("M0 0 L0 -42", PALE_GOLD, 1.2)
        cap = "M-24 -20 C-16 -34 -2 -48 12 -49 C20 -42 27 -28 28 -12"
        with pen.inside(cap, JADE, BLACK):
            pen.fill("M10 -50 C12 -36 10 -24 4 -12 L32 -10 32 -50", TEAL)
            pen.brush("M11 -49 C4 -40 -4 -32 -10 -20", GOLD, 1.2)
        brim = "M-37 -14 C-16 -26 10 -26 28 -34 Q33 -20 30 -8 C10 -18 -16 -17 -37 -14"
        with pen.inside(brim, IVORY, BLACK):
            pen.line(brim, GOLD, 3)
        emblem(pen, "c", 19 - 22.4j, 12, TEAL)
    with pen.at(69 + 68j):
        props.bow(pen)
        props.hand(pen, colors, JADE)
