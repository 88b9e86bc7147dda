"""Curves and timelines against figures measured from GSAP and bezier-easing."""

import json
from pathlib import Path

import numpy as np
import pytest

from cardfx import Timeline, Tween, World, easing

REFERENCE = Path(__file__).parents[1] / "reference"
EASING = json.loads((REFERENCE / "easing.json").read_text())
TIMELINES = [json.loads(line) for line in (REFERENCE / "timelines.jsonl").read_text().splitlines()]
each_timeline = pytest.mark.parametrize("case", TIMELINES, ids=range(len(TIMELINES)))


@pytest.mark.parametrize("name", EASING["curves"])
def test_curve_agrees_as_an_array_and_one_float_at_a_time(name):
    curve, expected = easing(name), EASING["curves"][name]
    assert curve(np.array(EASING["t"])) == pytest.approx(expected, abs=0.001)
    assert [curve(t) for t in EASING["t"]] == pytest.approx(expected, abs=0.001)


def start(case):
    world = World()
    cards = [world.spawn("As", **pose) for pose in case["start"]]
    timeline = Timeline()
    for step in case["steps"]:
        if "label" in step:
            timeline.label(step["label"])
            continue
        options = {k: v for k, v in step.items() if k not in ("cards", "to", "at")}
        tween = Tween(**step["to"], **options).on([cards[i] for i in step["cards"]])
        timeline.add(tween, at=step.get("at"))
    playback = world.play(timeline)
    assert playback.duration == pytest.approx(case["duration"])
    return world, cards, playback


def check(cards, sample):
    poses = np.array([[card.x, card.y, card.angle] for card in cards])
    assert poses == pytest.approx(np.array(sample["cards"]), abs=0.05)


@each_timeline
@pytest.mark.parametrize("frame", [1 / 144, 1 / 24, 10])
def test_timeline_agrees_when_played(case, frame):
    world, cards, _ = start(case)
    for sample in case["samples"]:
        while world.time < sample["t"] - 1e-12:
            world.update(min(frame, sample["t"] - world.time))
        check(cards, sample)


@each_timeline
def test_timeline_agrees_when_sought_from_either_side(case):
    _, cards, playback = start(case)
    for sample in case["samples"] + case["samples"][::-1]:
        playback.seek(sample["t"])
        check(cards, sample)


@each_timeline
def test_timeline_agrees_when_played_in_reverse(case):
    world, cards, playback = start(case)
    playback.seek(playback.duration)
    playback.reverse()
    for sample in case["samples"][::-1]:
        world.update(max(playback.time - sample["t"], 0))
        check(cards, sample)
    world.update(10)
    assert [{"x": c.x, "y": c.y, "angle": c.angle} for c in cards] == case["start"]
