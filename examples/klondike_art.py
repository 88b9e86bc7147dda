"""Klondike's flourishes: cards that answer the pointer, and the cascade on a win."""

import math
from collections.abc import Sequence

import numpy as np

from cardfx import (
    Card,
    CardGroup,
    CardView,
    HoverBehavior,
    Label,
    TiltBehavior,
    Timeline,
    Tween,
    World,
    Zone,
    effects,
    keyframes,
    rel,
)

FEEL = HoverBehavior(rise=6, scale=1.02, juice=0.1), TiltBehavior(ambient=0, max_lean=7, roll=1)
TRAIL = 12


def enliven(cards: CardGroup) -> None:
    """Have the face-up cards, and no others, rise and lean to the pointer."""
    for behavior in FEEL:
        cards[~cards.face_up].detach(behavior)
        cards[cards.face_up].attach(behavior)


def show_number(world: World, label: Label, number: int) -> None:
    if label.value != number:
        label.value = number
        world.play(Tween(scale=keyframes(1.3, 1), ease="pop").on(label))


def cheer(card: Card) -> None:
    card.attach(effects.juice(0.7))
    card.attach(effects.draw_pulse())


async def bounce_away(view: CardView, piles: Sequence[Zone]) -> None:
    """Throw every card off the table, kings first. However it ends, they come back."""
    world, cards = view.world, view.world.cards
    banner = view.banner("You win!", size=84, seconds=4)
    try:
        await world.sleep(0.5)
        for rank in () if world.reduced_motion else reversed(range(13)):
            for pile in piles:
                throw(view, pile[rank])
                await world.sleep(0.2)
        await world.sleep(3.5)
    finally:
        banner.finish()
        CardGroup(card for card in world.cards if card.zone is None).destroy()
        cards[~cards.visible].attach(effects.pop_in())
        cards.visible = True


def throw(view: CardView, card: Card) -> None:
    """Bounce a card off the table, with copies of it on the same path a moment behind."""
    card.visible = False
    fading = np.linspace(1, 0, TRAIL, endpoint=False)
    trail = view.world.spawn_many(
        [card.face] * TRAIL,
        x=card.x,
        y=card.y,
        scale=card.scale,
        z=100 + TRAIL * (view.world.time + fading / TRAIL),
        opacity=np.minimum(2 * fading, 1),
        pickable=False,
    )
    rise, way = view.random.uniform(10, 90), view.random.choice((-1, -1, 1))
    up, down = math.sqrt(rise / 1100), view.random.uniform(1.9, 2.3)
    reach = max(
        card.x + 120 if way < 0 else view.canvas[0] + 120 - card.x,
        view.random.uniform(600, 1300),
    )
    flight = Timeline(
        Tween(y=rel(rise), duration=up, ease="quad.out", stagger=0.03),
        on_complete=trail.destroy,
    )
    floor = card.bounds.height / 2
    flight.add(Tween(y=floor, duration=down, ease="bounce.out", stagger=0.03), at=up)
    across = Tween(x=rel(way * reach), duration=up + 0.95 * down, ease="linear", stagger=0.03)
    trail.attach(flight.add(across, at=0))
