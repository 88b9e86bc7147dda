"""Each example, played at random: nothing raises, sticks, strays or leaks.

CARDFX_RANDOM_PLAY gives the seconds to play each for; a release is tried with 600.
"""

import gc
import os
import random
import weakref

import numpy as np
import pytest

from cardfx import CardView, TableView
from cardfx.examples import NAMES, view_of
from cardfx.testing import Stepper
from cardfx.views.manager import manager_of
from cardfx.world import world_impl

SECONDS = float(os.environ.get("CARDFX_RANDOM_PLAY", "20"))
SIZES = [(320, 180), (180, 320), (384, 162), (240, 240), (1, 1)]
KEYS = [
    *["left", "right", "up", "down", "enter", "space", "esc", "tab", "ctrl+z", "ctrl+y"],
    *"bcdfhmnpruy123",
]
LONGEST_PLAYBACK = 90


class RandomPlayer:
    def __init__(self, game, seed):
        self.game, self.chance = game, random.Random(seed)

    def target(self):
        """A card, a widget or a zone if there is one, since most of the canvas is bare."""
        view, chance = self.game.view, self.chance
        if not isinstance(view, CardView):
            return tuple(chance.uniform(0, side) for side in self.game.window.get_size())
        widgets = manager_of(view)._stage.hud.input_order()
        zones = view.table.zones if isinstance(view, TableView) else ()
        anywhere = [tuple(chance.uniform(0, side) for side in view.canvas)]
        pools = view.world.cards, view.world.cards, widgets, zones, anywhere
        return chance.choice(chance.choice([pool for pool in pools if len(pool)]))

    def drag(self):
        self.game.press(self.target())
        self.game.move(self.target(), seconds=0.2)
        if self.chance.random() < 0.2:
            self.chance.choice([self.resize, self.key, self.game.leave])()
        self.game.release(self.target())

    def resize(self):
        self.game.resize(*self.chance.choice(SIZES))

    def key(self):
        self.game.key(self.chance.choice(KEYS))

    def open_dialog(self):
        view = self.game.view
        if isinstance(view, CardView):
            CardView.browse(view, view.world.cards[:30])
            self.game.wait(0.3)
            self.game.key("esc")

    def act(self):
        game = self.game
        actions = {
            lambda: game.click(self.target()): 10,
            lambda: game.double_click(self.target()): 2,
            lambda: game.click(self.target(), button="right"): 1,
            lambda: game.move(self.target()): 3,
            lambda: game.scroll(self.chance.choice([-2, 1]), self.target()): 1,
            lambda: game.wait(3): 1,
            game.screenshot: 1,
            self.drag: 6,
            self.key: 8,
            self.resize: 1,
            self.open_dialog: 0.5,
        }
        self.chance.choices(list(actions), list(actions.values()))[0]()
        game.wait(self.chance.choice([0, 0.05, 0.2, 0.6]))


def check_nothing_sticks(world, first_seen):
    for playback in world.playing:
        if playback.duration < LONGEST_PLAYBACK and not playback.paused:
            assert world.time - first_seen.setdefault(playback, world.time) < LONGEST_PLAYBACK


def check_nothing_strays(view):
    cards, pointer = view.world.cards, view.world.pointer
    assert np.isfinite([cards.x, cards.y, cards.angle, cards.scale]).all()
    if isinstance(view, TableView) and not view.world.busy and pointer.dragged is None:
        for zone in view.table.zones:
            for index, card in enumerate(zone):
                assert (card.x, card.y) == pytest.approx(zone.slot(index)[:2], abs=0.5), card
                assert card.flip == card.face_up, card


def population(view):
    widgets = manager_of(view)._stage.hud.widgets if isinstance(view, CardView) else ()
    return world_impl(view.world).store.live, len(view.world.playing), len(widgets)


@pytest.mark.parametrize("name", NAMES)
def test_random_play(window, name):
    random.seed(0)
    with Stepper(view_of(name), size=SIZES[0], fps=20, draw="never") as game:
        player, first_seen, counts = RandomPlayer(game, name), {}, []
        while game.time < SECONDS:
            player.act()
            check_nothing_sticks(game.view.world, first_seen)
            check_nothing_strays(game.view)
            counts.append(population(game.view))
        view = weakref.ref(game.view)
        game.press(player.target())  # it is left in the middle of whatever it was doing

    early, late = np.max(counts[: len(counts) // 2], 0), np.min(counts[-20:], 0)
    assert (late <= 1.5 * early + 60).all() or name == "swarm"  # whose keys add cards
    del game, player, first_seen
    gc.collect()
    assert view() is None or name == "embed"  # arcade.gui never lets go of a button
