import numpy as np
import pytest

from cardfx import CardArt
from cardfx.examples.swarm import FLIGHT, WAVE, Swarm
from cardfx.examples.swarm_formations import FORMATIONS
from cardfx.testing import Stepper
from cardfx.views.options import Options, set_options


@pytest.fixture
def game(window):
    with Stepper(lambda: Swarm(600), size=(640, 360), fps=10, draw="never") as game:
        yield game


@pytest.mark.parametrize("name", FORMATIONS)
def test_a_formation_has_a_place_for_every_card(name):
    art = CardArt()
    for count in (1000, 100_000):
        shape = FORMATIONS[name](count, np.random.default_rng(1), art)
        assert all(len(field) == count and np.isfinite(field).all() for field in shape)
        assert 0 <= shape.tint.min() <= shape.tint.max() <= 255
        assert np.mean((abs(shape.x - 640) < 640) & (abs(shape.y - 360) < 360)) > 0.8
        assert len(np.unique(shape.x + 1j * shape.y)) > 0.95 * count


def test_it_opens_on_a_full_screen(game):
    game.view.profiler.toggle_overlay()
    lit = np.asarray(game.screenshot()).max(2) > 60
    assert lit.reshape(3, 120, 4, 160).mean((1, 3)).min() > 0.2


def test_it_tours_every_formation_and_lands_on_each(game):
    view = game.view
    for name in [*FORMATIONS, "Galaxy"][1:]:
        game.run_until(lambda name=name: view.caption.text == name, timeout=7)
        game.wait(FLIGHT + WAVE)
        if name == "Sunflower":
            assert view.cards.x == pytest.approx(FORMATIONS[name](600, view.dice, view.art).x)
    assert np.mean(np.asarray(game.screenshot())[100:260, 200:440].max(2) > 100) > 0.1
    assert view.profiler.enabled


def test_keys_change_the_count_and_the_formation(game):
    view = game.view
    for key, count in (("up", 1000), ("2", 5000), ("down", 1000), ("down", 1000)):
        game.key(key)
        game.step(2)
        assert (len(view.world.cards), view.title.text) == (count, f"{count:,} cards")
    before = view.cards.x
    game.key("space")
    assert view.caption.text == "Portrait"
    assert view.cards.x == pytest.approx(before)


def test_a_seed_gives_the_same_swarm(window):
    def flown(seed):
        set_options(Options(seed=seed))
        try:
            view = Swarm(50)
        finally:
            set_options(None)
        view.world.update(3)
        places = view.cards.x.tolist()
        view.release()
        return places

    assert flown(1) == flown(1) != flown(2)
