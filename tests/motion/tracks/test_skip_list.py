"""Going back over a long timeline gives the right poses, for work that grows with its length."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardfx import Timeline, Tween, World
from cardfx.motion.tracks.array_clip import ArrayClip
from cardfx.motion.tracks.scalar_clip import ScalarClip


def ramp(steps, *, calls=False, **options):
    """x goes from i to i + 1 in second i."""
    timeline = Timeline(**options)
    for i in range(steps):
        timeline.add(Tween(x=i + 1, duration=1, ease="linear"))
        if calls:
            timeline.call(lambda: None)
    return timeline


def seek_back(world, cards, steps):
    playback = cards.attach(ramp(steps))
    playback.seek(steps)
    playback.seek(0.5)


def play_back(world, cards, steps):
    playback = cards.attach(ramp(steps))
    playback.seek(steps - 0.5)
    playback.reverse()
    for _ in range(steps - 1):
        world.update(1)


def finish_back(world, cards, steps):
    playback = cards.attach(ramp(steps, calls=True))
    playback.seek(steps - 0.5)
    playback.reverse()
    playback.finish()
    cards.x += 0.5


def repeat(world, cards, steps):
    cards.attach(ramp(steps, repeat=2))
    for _ in range(2 * steps):
        world.update(1)
    world.update(0.5)


def yoyo(world, cards, steps):
    cards.attach(ramp(steps, repeat=1, yoyo=True))
    for _ in range(2 * steps - 1):
        world.update(1)
    world.update(0.5)


@pytest.mark.parametrize("count", [1, 3])
@pytest.mark.parametrize("way", [seek_back, play_back, finish_back, repeat, yoyo])
def test_every_way_back_is_linear(way, count, monkeypatch):
    work = []
    for kind, names in ((ScalarClip, ("start_of", "sync")), (ArrayClip, ("read", "sync"))):
        for name in names:
            real = getattr(kind, name)
            monkeypatch.setattr(
                kind, name, lambda *a, real=real, **k: work.append(1) or real(*a, **k)
            )

    def cost(steps):
        world = World()
        cards = world.spawn_many([None] * count)
        work.clear()
        way(world, cards, steps)
        assert cards.x == pytest.approx([0.5] * count)
        return len(work)

    assert cost(160) < 5 * cost(40)


@settings(max_examples=25)
@given(st.integers(1, 3), st.booleans(), st.lists(st.floats(0, 62), min_size=1, max_size=6))
def test_a_seek_back_gives_the_pose_that_a_seek_forward_does(count, looped, times):
    def start():
        cards = World().spawn_many([None] * count)
        timeline = Timeline()
        for i in range(12):
            timeline.add(Tween(x=np.arange(count) + 7 * i % 5, stagger=0.2, duration=0.5))
            timeline.add(ramp(2, repeat=int(looped), yoyo=True))
        playback = cards.attach(timeline)
        playback.pause()
        return cards, playback

    cards, playback = start()
    playback.seek(playback.duration)
    for time in times:
        fresh, forward = start()
        forward.seek(time)
        playback.seek(time)
        assert cards.x == pytest.approx(fresh.x, abs=1e-6)
