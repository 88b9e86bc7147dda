"""The four queens, on the grid of `faces`."""

from __future__ import annotations

from cardfx.art.builtin.courts import props
from cardfx.art.builtin.courts.clothes import (
    AUBURN,
    BLOND,
    COPPER,
    JADE,
    JET,
    NAVY,
    PLUM,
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
    locks,
    pearls,
    pleats,
    robe,
    scales,
    spangles,
)
from cardfx.art.builtin.courts.heads import (
    BROWN,
    FAIR,
    WARM,
    FaceColors,
    full_face,
    neck,
    profile,
    turned_face,
)
from cardfx.art.builtin.inks import BLACK, CREAM, GOLD, IVORY, PALE_GOLD, PAPER
from cardfx.art.builtin.suits import emblem
from cardfx.art.geometry import arc, chain, heading, mirrored, spaced
from cardfx.art.pen import Pen

_V_NECK = "M0 82 L24 48 C34 51 46 52 53 57 C64 64 70 84 74 112 L0 112"
_SWEETHEART = "M0 76 C8 64 22 70 32 51 C42 52 48 53 54 58 C64 66 70 84 74 112 L0 112"
_SCOOP = "M0 72 C16 72 26 62 28 50 C38 52 46 52 53 57 C64 64 70 84 74 112 L0 112"


def spades(pen: Pen) -> None:
    """A queen of the night in profile: a black bob, a silver wing, and a crescent wand."""
    colors = FaceColors(FAIR, JET, (60, 90, 140), (104, 96, 170))
    for turn in (36, 48, 60, 72):
        for _ in pen.both_sides():
            with pen.at(10 + 64j, turn=turn):
                blade(pen, "M0 -56 L6.4 -45 2 0 0 0", SILVER, STEEL)
    neck(pen, colors, 1)
    robe(pen, JET, spangles, _V_NECK)
    braid(pen, "M-8.6 41 Q1 45 10.6 41", 5, NAVY, 5)
    pearls(pen, "M-12 47 C-9 64 11 64 14 47", 13, 1.6)
    with pen.at(1):
        profile(pen, colors)
        bob = (
            "M-22.6 -10 C-24 -28 -8 -36 6 -34 C28 -32 33 -10 30 8 C28 22 16 27 -5 21 "
            "C3 16 3 2 0 -10"
        )
        locks(pen, bob, JET, "M-8 -34 C-20 -28 -21 -18 -20 -9", "M8 -35 C38 -24 34 16 16 26", 13)
        for turn, scale in ((88, 0.72), (68, 0.86), (48, 0.98), (28, 1.02), (8, 0.96), (-12, 0.8)):
            with pen.at(9 - 16j, scale, turn):
                blade(pen, "M0 0 C6 -14 8 -30 0 -44", PAPER, STEEL)
                pen.brush("M0 -6 L0 -32", NAVY, 1)
        braid(pen, "M-22.4 -20 Q2 -20 31 -8", 6.4, NAVY, 13)
        with pen.at(-19 - 22j, turn=-8):
            emblem(pen, "s", -8j, 16, PALE_GOLD, BLACK)
        cabochon(pen, 9 - 15j, 5, SAPPHIRE)
        pen.line("M9 23 L9 28", GOLD, 1)
        gem(pen, 9 + 32j, 10, SAPPHIRE)
    with pen.at(67 + 68j):
        props.moon_wand(pen)
        props.hand(pen, colors, SAPPHIRE)


def hearts(pen: Pen) -> None:
    """Golden waves under a fan-shaped tiara, with pearls and a white rose."""
    colors = FaceColors(FAIR, (140, 86, 44), (56, 118, 160), (196, 110, 110))
    for turn in (80, 64, 48, 32, 16, 0):
        for _ in pen.both_sides():
            with pen.at(-8j, 1 - turn / 330, turn):
                blade(pen, "M0 -49 Q6.4 -46 6.4 -40 L2 -10 0 -10")
                pen.brush("M0 -44 L0 -24", RUBY, 3.4)
                pen.dot(-50j, 2.1, PAPER, BLACK)
    for _ in pen.both_sides():
        hair = "M0 -30 C22 -32 31 -14 29 0 C36 10 28 18 34 28 C38 40 22 46 8 38 L0 20"
        first, last = "M10 -20 C18 0 8 16 12 40", "M26 -18 C30 4 35 8 32 18 C32 26 40 32 30 44"
        locks(pen, hair, BLOND, first, last, 8)
    neck(pen, colors)
    robe(pen, RUBY, scales, _SWEETHEART)
    pearls(pen, "M-10 43 C-7 52 7 52 10 43", 8, 1.7)
    pearls(pen, "M-15 48 C-11 62 11 62 15 48", 12, 1.7)
    full_face(pen, colors)
    for _ in pen.both_sides():
        wave = (
            "M0 -31 C16 -32 27 -22 28 -6 C30 4 26 12 20 14 C17 8 22 3 19 -4 C17 -11 11 -9 8 -14 "
            "Q5 -19 0 -20"
        )
        first = "M0 -21 C10 -20 6 -12 15 -11 C25 -8 19 4 21 14"
        locks(pen, wave, BLOND, first, "M0 -32 C14 -34 20 -28 25 -20 C32 -10 30 4 26 14", 6)
        curl(pen, 28 + 34j, 6, BLOND)
        pearls(pen, "M20.4 16 L20.4 23", 3, 1.6)
    braid(pen, "M-27 -13 C-20 -34 20 -34 27 -13", 5.6, RUBY, 15)
    emblem(pen, "h", -28j, 17, PALE_GOLD, BLACK)
    emblem(pen, "h", -28.3j, 11, RUBY)
    with pen.at(67 + 68j):
        props.rose(pen)
        props.hand(pen, colors, IVORY)


def diamonds(pen: Pen) -> None:
    """A tiered diadem like a skyscraper's spire, long earrings, and a fan of plumes."""
    colors = FaceColors(BROWN, BLACK, paint=(240, 190, 90))
    with pen.at(wide=-1):
        for at in (30 + 2j, 31 + 12j, 25 + 20j, 17 + 23j, -22 - 4j, -22 + 6j):
            curl(pen, at, 7, JET)
        neck(pen, colors, 1)
    robe(pen, TEAL, pleats, _SCOOP)
    for _ in pen.both_sides():
        braid(pen, "M0 73 C17 73 28 63 30 50", 6, IVORY)
    for turn in range(-60, 61, 15):
        with pen.at(-1 + 38j, turn=180 + turn):
            blade(pen, "M0 -27 L3 -21 1.4 -8 0 -8", *((JADE, TEAL) if turn % 30 else ()))
    for y in (39, 42.4, 45.8):
        braid(pen, f"M-10.6 {y} Q-1 {y + 4} 8.6 {y}", 3.2, PALE_GOLD)
    with pen.at(wide=-1):
        turned_face(pen, colors)
        hair = (
            "M-22 -4 C-28 -26 -8 -35 4 -34 C24 -33 33 -16 28 2 L20 4 C15 4 17 -6 12 -10 "
            "C6 -14 -2 -12 -8 -20 C-12 -14 -19 -14 -22 -4"
        )
        locks(pen, hair, JET, "M-24 -8 C-8 -30 4 -8 20 0", "M-20 -30 C0 -42 30 -34 30 -4", 8)
        with pen.at(1 - 20j):
            blade(pen, "M0 -42 L3 -26 0 -26")
            for y, radius in ((-20, 11), (-10, 17), (0, 23)):
                tier = arc(y * 1j, radius, -100, 100)
                pen.fill(tier, PALE_GOLD if y == -10 else GOLD, BLACK)
                for turn in range(-75, 76, 25):
                    tooth = chain(0.56 + 0.12j, 0.93, 0.56 - 0.12j) * radius * heading(turn)
                    pen.fill(y * 1j + tooth, TEAL)
            braid(pen, "M-25 4.6 Q0 -3 27 5.6", 6, TEAL, 13)
            gem(pen, -1 - 3j, 19, PALE_GOLD)
            gem(pen, -1 - 3j, 13, RUBY)
        for at, height in ((21 + 22j, 18), (-21.4 + 21j, 14)):
            pen.line(chain(at, at.real + 11j), PALE_GOLD, 1)
            gem(pen, at, height, PALE_GOLD)
            gem(pen, at, height * 0.55, JADE)
    with pen.at(67 + 68j):
        props.fan(pen)
        props.hand(pen, colors, JADE)


def clubs(pen: Pen) -> None:
    """Long copper hair, a wreath of gold leaves, and a lily."""
    colors = FaceColors(WARM, AUBURN, (50, 124, 88), (70, 140, 110))
    mane = (
        "M2 -34 C-22 -34 -30 -14 -28 4 C-27 18 -38 26 -36 42 L-30 60 36 60 C46 44 34 30 35 14 "
        "C37 -14 28 -34 2 -34"
    )
    first, last = "M-20 -30 C-36 -6 -22 12 -36 30 L-38 60", "M26 -30 C44 0 30 20 44 46 L40 60"
    locks(pen, mane, COPPER, first, last, 22)
    neck(pen, colors, 1)
    robe(pen, JADE, chevrons, _SCOOP)
    pen.line("M-10 45 Q-4 56 0 57 Q5 56 12 45", GOLD, 1.2)
    emblem(pen, "c", 61j, 11, PLUM, GOLD)
    turned_face(pen, colors)
    sweep = (
        "M-9 -22 C-2 -10 14 -14 17 2 C19 16 12 26 16 40 C20 54 12 62 22 78 C24 68 38 62 34 46 "
        "C30 32 34 22 33 6 C33 -22 18 -38 -7 -33"
    )
    first = "M-9 -23 C0 -10 16 -14 18 4 C19 18 13 28 17 42 C20 54 14 64 22 78"
    last = "M-7 -34 C20 -40 34 -20 34 6 C34 24 30 32 35 46 C38 62 25 68 22 78"
    locks(pen, sweep, COPPER, first, last, 8)
    fringe = "M-9 -22 C-14 -14 -21 -12 -22 4 C-32 -8 -26 -32 -7 -33"
    locks(pen, fringe, COPPER, "M-9 -23 Q-21 -12 -22 4", "M-7 -34 Q-34 -28 -26 2", 5)
    with pen.at(-24j):
        for side in pen.both_sides():
            stem = spaced("M27 7 Q18 -3 4 -3", 5).tolist()
            for i, at in enumerate(stem):
                with pen.at(at + side * 2, 0.72 + i * 0.09, 52 - i * 9):
                    blade(pen, "M0 0 C6 -7 5 -17 0 -25")
        braid(pen, "M-26 8 C-14 -4 16 -4 30 9", 5, TEAL, 13)
        emblem(pen, "c", -17j, 27, PALE_GOLD, BLACK)
        for at in (-24.8j, -7.2 - 14.4j, 7.2 - 14.4j):
            pen.dot(at, 3.4, JADE, BLACK)
        pen.fill(mirrored("M0 -4 L3 0 0 5"), CREAM, BLACK)
    with pen.at(67 + 68j):
        props.lily(pen)
        props.hand(pen, colors, IVORY)
