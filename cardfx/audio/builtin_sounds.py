"""The built-in sounds, each modelled on how the real thing makes its noise."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from random import Random

from cardfx.audio.synthesis import Samples, burst, friction, layered, mastered, ring

TAKES = 4
"""Versions of each sound. One recording, repeated, sounds like a machine."""


def _launch(rng: Random) -> Samples:
    """A card slides off the pack, brighter as it speeds up, and its edge lets go."""
    length = rng.uniform(0.11, 0.15)
    return layered(
        (0, 0.7, friction(rng, length * 0.7, 700, 2800, 0.3)),
        (0.015, 1, friction(rng, length, 2200, rng.uniform(5500, 7000), 0.35)),
        (length * 0.45, 0.8, burst(rng, 2000, 6000, 0.002)),
    )


def _land(rng: Random) -> Samples:
    """The air under a card thumps on the felt, the paper slaps, and it skids to rest."""
    body = rng.uniform(150, 190)
    return layered(
        (0, 1.3, ring([(body, 1, 0.014), (body * 1.9, 0.5, 0.009)], glide=0.3)),
        (0, 0.6, burst(rng, 250, 1300, 0.011)),
        (0, 0.35, burst(rng, 1500, 5000, 0.004)),
        (0.012, 0.05, friction(rng, rng.uniform(0.06, 0.09), 1200, 4200, 0.2)),
    )


def _flip(rng: Random) -> Samples:
    """Stiff paper snaps past the thumb, and fans the air."""
    paper = rng.uniform(1050, 1350)
    return layered(
        (0, 0.8, burst(rng, 1600, 7000, 0.0025)),
        (0, 0.9, ring([(paper, 1, 0.004), (paper * 2.3, 0.6, 0.003), (420, 0.5, 0.007)])),
        (0.004, 0.17, friction(rng, 0.09, 500, 2600, 0.25)),
        (rng.uniform(0.016, 0.024), 0.25, burst(rng, 1200, 5000, 0.002)),
    )


def _shuffle(rng: Random) -> Samples:
    """Fifty-two edges tick off two thumbs, faster and faster, and the pack is pushed square."""
    ticks = [burst(rng, low, 6500, 0.0014) for low in (900, 1300, 1700, 2100, 2500, 2900)]
    flaps = [ring([(rng.uniform(380, 560), 1, 0.003)]) for _ in range(2)]
    layers, at = [], 0.0
    for card in range(52):
        along = card / 51
        level = rng.uniform(0.6, 1) * (0.55 + 1.8 * along * (1 - along))
        layers += [(at, level, rng.choice(ticks)), (at, 0.7 * level, flaps[card % 2])]
        at += (0.0065 + 0.017 * (1 - along) ** 2) * rng.uniform(0.8, 1.2)
    return layered(
        *layers,
        (0, 0.06, friction(rng, at, 600, 3500, 0.7)),
        (at + 0.02, 0.2, friction(rng, 0.16, 1200, 4800, 0.6)),
        (at + 0.17, 0.5, burst(rng, 200, 1500, 0.008)),
    )


def _hover(rng: Random) -> Samples:
    """A fingertip brushes an edge."""
    return layered(
        (0, 1, friction(rng, 0.035, 1800, 5000, 0.15)),
        (0, 1.2, ring([(rng.uniform(1500, 1800), 1, 0.003)])),
    )


def _grab(rng: Random) -> Samples:
    """A nail catches the edge, and the card peels off the felt."""
    return layered(
        (0, 1, burst(rng, 900, 4000, 0.003)),
        (0.006, 0.35, friction(rng, 0.06, 900, 3000, 0.4)),
        (0.03, 0.3, friction(rng, 0.06, 2400, 6000, 0.4)),
    )


def _drop(rng: Random) -> Samples:
    """The fingers let go. It is soft, as a landing follows."""
    return layered(
        (0, 1, burst(rng, 350, 1800, 0.007)), (0.004, 0.25, friction(rng, 0.06, 700, 2600, 0.2))
    )


def _refuse(rng: Random) -> Samples:
    """Two knuckles on wood, the second lower."""

    def knock(hertz: float) -> Samples:
        wood = ring([(hertz, 1, 0.022), (hertz * 2.4, 0.45, 0.012), (hertz * 4.1, 0.15, 0.006)])
        return layered((0, 1, wood), (0, 0.12, burst(rng, 400, 2000, 0.003)))

    hertz = rng.uniform(235, 255)
    return layered((0, 1, knock(hertz)), (rng.uniform(0.095, 0.11), 0.85, knock(hertz * 0.8)))


def _select(rng: Random) -> Samples:
    """A small wooden bar, tuned to A so that a game can play a scale on it."""
    bar = ring([(880, 1, 0.024), (880 * 3.93, rng.uniform(0.15, 0.3), 0.007)])
    return layered((0, 1, bar), (0, 0.25, burst(rng, 1500, 6000, 0.0015)))


def _chips(rng: Random) -> Samples:
    """Clay discs clack together, and bounce sooner and softer each time."""
    layers, at, gap, level = [], 0.0, rng.uniform(0.04, 0.06), 1.0
    for _ in range(rng.randint(4, 6)):
        # A free disc's lowest modes are in about the ratios 1, 1.7 and 2.3.
        hertz = rng.uniform(2700, 3500)
        disc = ring([(hertz, 1, 0.007), (hertz * 1.7, 0.7, 0.005), (hertz * 2.3, 0.4, 0.003)])
        layers += [(at, level, disc), (at, 0.4 * level, burst(rng, 900, 8000, 0.0012))]
        at, gap, level = at + gap, gap * rng.uniform(0.55, 0.85), level * rng.uniform(0.55, 0.85)
    return layered(*layers, (0, 0.25, burst(rng, 200, 900, 0.008)))


def _hit(rng: Random) -> Samples:
    """A crack, over a heavy thud that falls in pitch."""
    body = rng.uniform(78, 96)
    return layered(
        (0, 1.5, ring([(body, 1, 0.05), (body * 2.1, 0.55, 0.03)], glide=1.4)),
        (0, 0.55, burst(rng, 250, 1600, 0.024)),
        (0, 0.45, burst(rng, 1500, 6000, 0.006)),
    )


def _win(rng: Random) -> Samples:
    """Chimes run up a major chord."""
    gap = rng.uniform(0.07, 0.085)
    chord = rng.choice([(0, 4, 7, 12), (0, 7, 12, 16), (-5, 0, 4, 12), (4, 7, 12, 16)])
    layers = []
    for note, semitones in enumerate(chord):
        hertz, decay = 523.25 * 2 ** (semitones / 12), 0.13 if note == 3 else 0.08
        chime = ring([(hertz, 1, decay), (hertz * 2, 0.3, decay / 2), (hertz * 4.07, 0.12, 0.025)])
        layers.append((note * gap, rng.uniform(0.7, 0.8) + 0.08 * note, chime))
    return layered(*layers)


RECIPES: dict[str, tuple[Callable[[Random], Samples], float]] = {
    "launch": (_launch, 0.11),
    "land": (_land, 0.26),
    "flip": (_flip, 0.2),
    "shuffle": (_shuffle, 0.24),
    "hover": (_hover, 0.04),
    "grab": (_grab, 0.12),
    "drop": (_drop, 0.12),
    "refuse": (_refuse, 0.22),
    "select": (_select, 0.12),
    "chips": (_chips, 0.22),
    "hit": (_hit, 0.42),
    "win": (_win, 0.2),
}
"""Each sound's recipe, and its peak as a fraction of full scale."""


@cache
def synthesize(name: str, take: int) -> Samples:
    """One take as a column of mono samples, made when first wanted and the same on every run."""
    recipe, peak = RECIPES[name]
    return mastered(recipe(Random(f"{name} {take}")), peak)[:, None]
