"""The four kings, on the grid of `faces`."""

from __future__ import annotations

from cardfx.art.builtin.courts import props
from cardfx.art.builtin.courts.clothes import (
    AUBURN,
    JADE,
    JET,
    NAVY,
    PLUM,
    RUBY,
    SAPPHIRE,
    SILVER,
    TEAL,
    blade,
    braid,
    cabochon,
    chevrons,
    curl,
    ermine,
    gem,
    harlequin,
    locks,
    moustache,
    pearls,
    pleats,
    robe,
    scales,
    spangles,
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
from cardfx.art.builtin.inks import BLACK, GOLD, IVORY, OLD_GOLD, PALE_GOLD, darker
from cardfx.art.builtin.suits import emblem
from cardfx.art.geometry import mirrored, spaced
from cardfx.art.pen import Pen


def spades(pen: Pen) -> None:
    """An old warrior: silver beard, a crown of spires, and a sword."""
    colors = FaceColors(WARM, (128, 130, 144), (60, 104, 150))
    robe(pen, SAPPHIRE, chevrons)
    for _ in pen.both_sides():
        ermine(pen, "M10 38 L44 42 52 54 16 100 0 100 0 60", 39 + 52j, 30 + 65j, 21 + 77j)
        hair = "M0 -24 L23 -22 C30 -8 29 14 35 30 C38 42 26 46 16 40 L0 30"
        locks(pen, hair, SILVER, "M18 -22 C20 0 16 20 20 44", "M25 -22 C32 0 30 16 38 38", 6)
    full_face(pen, colors)
    for _ in pen.both_sides():
        beard = "M0 27 C6 27 9 24 10 19 C15 18 19 13 21 5 C25 24 22 46 11 58 L0 69"
        locks(pen, beard, SILVER, "M1 26 C2 40 1 56 0 70", "M22 6 C24 26 22 48 3 66", 8)
    moustache(pen, 17j, SILVER, "M0 -1 C5 -3 11 0 13 5 Q15 10 19 12 C10 13 8 4 0 3")
    for x, top in ((20, -40), (11, -49), (0, -60)):
        for _ in pen.both_sides():
            with pen.at(complex(x, top), turn=x * 0.4):
                blade(pen, f"M0 0 L3 6 3 10 6 13 6 {-17 - top} 0 {-17 - top}")
                pen.brush(f"M0 13 L0 {-22 - top}", NAVY, 2)
    braid(pen, "M-24.5 -16.5 Q0 -20.5 24.5 -16.5", 9, NAVY, 11)
    gem(pen, -20j, 15, RUBY)
    with pen.at(69 + 68j):
        props.sword(pen)
        props.hand(pen, colors, NAVY)


def hearts(pen: Pen) -> None:
    """A genial ruler: auburn curls, an arched crown, ermine and a sceptre."""
    colors = FaceColors(FAIR, AUBURN, (62, 110, 84))
    neck(pen, colors)
    robe(pen, RUBY, spangles)
    cape = mirrored("M0 46 L14 39 C28 44 46 44 58 53 C54 70 28 80 0 80")
    ermine(pen, cape, *(complex(s * x, y) for s in (1, -1) for x, y in ((46, 57), (34, 68))))
    braid(pen, "M-34 45 C-26 74 26 74 34 45", 7, RUBY, 15)
    with pen.at(wide=-1):
        hair = "M-21 -20 C-28 -6 -27 10 -27 26 L30 34 C36 16 33 -6 24 -22"
        locks(pen, hair, AUBURN, "M-24 -20 Q-30 0 -28 30", "M26 -22 Q38 4 32 34", 18)
        for at in (-25 + 26j, 31 + 22j, 31 + 32j, 23 + 35j):
            curl(pen, at, 6, AUBURN)
        turned_face(pen, colors)
        beard = (
            "M-20.6 10 C-19 16 -17 19 -14.6 20 C-13 28 1 29 4 20 C11 18 16 11 16 -2 L14 -18 25 -18 "
            "C25 -4 19 -4 21 14 C21 32 8 48 -8 54 C-20 44 -24 26 -20.6 10"
        )
        locks(pen, beard, AUBURN, "M-21 12 C-24 30 -16 44 -8 54", "M20 -8 C25 26 14 42 -7 54", 13)
        whisker = "M0 -1 C4 -3 8 1 12 1 Q16 1 17 -3 C19 6 6 7 0 2.6"
        with pen.at(-6.6, wide=0.92):
            moustache(pen, 17.4j, AUBURN, whisker)
    with pen.at(-1):
        pen.fill(mirrored("M0 -45 C12 -54 36 -48 23 -22 L0 -22"), RUBY, BLACK)
        for _ in pen.both_sides():
            pen.fill("M3 -44 C12 -46 16 -38 12 -22 L3 -22", darker(RUBY))
            braid(pen, "M22 -22 C36 -46 14 -53 0 -44", 5, PALE_GOLD)
            pearls(pen, "M28.6 -29 C35 -47 19 -54 7 -50.5", 9, 1.7)
            with pen.at(13 - 22j, turn=8):
                blade(pen, "M0 -14 L4.6 -8 2 -4 7 0 0 0")
        blade(pen, "M0 -49 L3.6 -47 3 -30 7 -22 0 -22")
        emblem(pen, "h", -53.5j, 11, PALE_GOLD, BLACK)
        braid(pen, "M-24.5 -17 Q0 -21.5 24.5 -17", 9, GOLD)
        for x, ink in ((-18, JADE), (-9, RUBY), (0, JADE), (9, RUBY), (18, JADE)):
            gem(pen, complex(x, -19.3 + x * x / 270), 7, ink)
    with pen.at(69 + 68j):
        props.heart_sceptre(pen)
        props.hand(pen, colors, RUBY)


def diamonds(pen: Pen) -> None:
    """A sun king in profile: a plaited beard, a crown of rays, and an axe."""
    colors = FaceColors(BROWN, BLACK)
    robe(pen, TEAL, harlequin)
    pen.fill(mirrored("M0 10 L16 10 22 46 0 54"), colors.shade, colors.line)
    for line, ink, studs in (
        ("M-42 48 C-34 80 34 80 42 48", IVORY, 0),
        ("M-33 46 C-26 69 26 69 33 46", RUBY, 17),
        ("M-24 44 C-18 58 18 58 24 44", NAVY, 11),
    ):
        braid(pen, line, 9, ink, studs)
    with pen.at(-2, wide=-1):
        profile(pen, colors)
        hair = "M-2 -20 L24 -22 C31 -8 28 10 36 26 L34 38 12 36 C15 20 17 4 12 -3 Q8 -4 6 2 L1 2"
        locks(pen, hair, JET, "M0 -20 C10 -6 14 10 12 38", "M26 -22 C32 -6 28 10 38 30", 9)
        for at in (33 + 29j, 24 + 30j, 15 + 31j, 32 + 37j, 23 + 38j):
            curl(pen, at, 4.8, JET)
        beard = (
            "M1 0 L6 0 C7 10 10 16 11 22 C8 36 -2 42 -6 60 L-26 58 C-26 46 -22 36 -20.4 26.6 "
            "C-14 28 -11 24 -11 19 C-4 17 1 10 1 0"
        )
        locks(pen, beard, JET, "M-19 20 C-20 36 -25 46 -25 60", "M8 4 C12 30 -4 40 -7 60", 9)
        braid(pen, "M-25 45 L-1.4 47", 4, PALE_GOLD)
        braid(pen, "M-26.4 53 L-4 55", 4, PALE_GOLD)
        pen.fill("M-22 16 C-15 15 -9 19 -8 27 C-12 22 -17 20 -23.4 19.4", JET)
        pen.dot(11 + 14j, 3, PALE_GOLD, BLACK)
        roots = spaced("M-17 -20 Q3 -25 23 -20", 9).tolist()
        for i in (1, 3, 5, 7, 0, 2, 4, 6, 8):
            with pen.at(roots[i], 0.72 if i % 2 else 0.98 - abs(i - 4) * 0.02, (i - 4) * 7):
                blade(pen, "M0 -37 L4.6 -12 3 0 0 0", *((GOLD, OLD_GOLD) if i % 2 else ()))
        braid(pen, "M-22.5 -16.5 Q3 -21.5 27.5 -16.5", 9, TEAL)
        for x in range(-17, 24, 8):
            gem(pen, complex(x, -19 + (x - 3) ** 2 / 250), 7, IVORY)
    with pen.at(69 + 68j):
        props.axe(pen)
        props.hand(pen, colors, RUBY)


def clubs(pen: Pen) -> None:
    """A sage: a forked beard, a crown of trefoils, and an orb."""
    grey = (92, 84, 92)
    colors = FaceColors(OLIVE, JET)
    neck(pen, colors)
    robe(pen, PLUM, scales)
    for _ in pen.both_sides():
        with pen.inside("M0 46 L14 42 30 45 16 100 0 100", IVORY):
            pleats(pen, IVORY)
        braid(pen, "M27 42 C30 60 24 80 18 100", 12, JADE, 9)
        cabochon(pen, 30 + 52j, 5, RUBY)
    hair = "M-21 -20 C-26 -6 -27 14 -28 34 L16 40 Q32 48 36 36 C30 16 32 -6 24 -22"
    locks(pen, hair, grey, "M-24 -20 Q-26 0 -30 36", "M26 -22 C34 0 30 20 38 42", 20)
    turned_face(pen, colors)
    beard = (
        "M-20.6 11 C-19 17 -17 19 -14.6 20 C-13 28 1 29 4 20 C11 19 16 12 16.6 0 L15 -18 25 -18 "
        "C25 -4 19 -4 21 14 C22 34 8 46 6 66 C0 62 -5 56 -7 48 C-9 56 -13 62 -19 65 "
        "C-17 46 -25 30 -20.6 11"
    )
    locks(pen, beard, grey, "M-21 12 C-24 32 -17 46 -20 66", "M20 -8 C26 34 8 44 7 66", 13)
    with pen.at(-6.6, wide=0.9):
        moustache(pen, 17.4j, JET, "M0 -1 C7 -3 12 2 13 14 C9 6 6 3 0 2.6")
    with pen.at(1):
        pen.fill(mirrored("M0 -42 Q20 -42 23 -20 L0 -20"), PLUM, BLACK)
        for at, height, turn in ((-26 - 42j, 15, -16), (26 - 42j, 15, 16), (-50j, 19, 0)):
            with pen.at(at, turn=turn):
                emblem(pen, "c", 0, height, PALE_GOLD, BLACK)
                pen.dot(-0.4j, 1.5, JADE)
        blade(pen, "M0 -42 L2 -42 Q4 -29 13 -29 Q21 -28 22.6 -36 L26.4 -35 23 -19 0 -19")
        for _ in pen.both_sides():
            pearls(pen, "M13 -31 L13.4 -35", 2)
        braid(pen, "M-24.5 -16.5 Q0 -21 24.5 -16.5", 8, JADE, 11)
        cabochon(pen, -27j, 2.6, RUBY)
    with pen.at(69 + 68j):
        props.orb(pen)
        props.hand(pen, colors, JADE)
