from itertools import combinations

import numpy as np
import pytest

from cardfx.audio.builtin_sounds import RECIPES, TAKES, synthesize
from cardfx.audio.synthesis import RATE


def takes(name):
    return [synthesize(name, take)[:, 0] for take in range(TAKES)]


def share(samples, low, high):
    power = np.abs(np.fft.rfft(samples)) ** 2
    hertz = np.fft.rfftfreq(len(samples), 1 / RATE)
    return power[(hertz >= low) & (hertz < high)].sum() / power.sum()


def test_every_kind_of_event_has_a_sound():
    kinds = "launch land flip shuffle hover grab drop refuse select chips hit win"
    assert set(RECIPES) == set(kinds.split())


@pytest.mark.parametrize("name", RECIPES)
def test_takes_are_short_quiet_and_free_of_clicks(name):
    for samples in takes(name):
        peak = np.abs(samples).max()
        assert 0.03 < peak < 0.45
        assert -46 < 20 * np.log10(samples.std()) < -22
        assert len(samples) / RATE < (1.1 if name in ("shuffle", "win") else 0.31)
        assert samples[0] == samples[-1] == 0
        assert np.abs(samples[:3]).max() < 0.05 * peak
        assert np.abs(samples[-RATE // 1000 :]).max() < 0.003 * peak
        assert abs(samples.mean()) < 0.01 * peak
        assert share(samples, 12_000, RATE) < 0.02, "hiss"


@pytest.mark.parametrize("name", RECIPES)
def test_takes_differ_but_are_as_loud_as_each_other(name):
    for one, other in combinations(takes(name), 2):
        assert not np.array_equal(one[:500], other[:500])
        assert abs(10 * np.log10((one**2).sum() / (other**2).sum())) < 6


@pytest.mark.parametrize(
    ("name", "low", "high"),
    [("land", 80, 1300), ("launch", 1300, 9000), ("chips", 2500, 9000), ("hit", 50, 600)],
)
def test_the_energy_is_where_the_real_things_is(name, low, high):
    assert min(share(samples, low, high) for samples in takes(name)) > 0.7


@pytest.mark.parametrize("name", ["land", "flip", "chips", "hit", "select"])
def test_impacts_begin_at_once(name):
    for samples in takes(name):
        assert np.argmax(np.abs(samples) > 0.3 * np.abs(samples).max()) < 0.002 * RATE


def test_a_take_is_the_same_on_every_run():
    assert np.array_equal(synthesize("chips", 2), synthesize.__wrapped__("chips", 2))
