"""The rules, over random timelines."""

import contextlib
import gc
import itertools

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardfx import Spring, Timeline, Tween, World, keyframes, rel, stagger

COUNT = 4
# Round times make things coincide, which is where engines go wrong.
times = st.sampled_from([0, 0.1, 0.2, 0.25, 0.3, 0.5, 0.7])
numbers = st.integers(-100, 100)
values = (
    numbers | numbers.map(rel) | st.tuples(numbers, numbers, numbers).map(lambda v: keyframes(*v))
)
tweens = st.fixed_dictionaries(
    {
        "cards": st.lists(st.integers(0, COUNT - 1), min_size=1, unique=True),
        "to": st.dictionaries(st.sampled_from(["x", "y"]), values, min_size=1),
        "duration": times,
    },
    optional={
        "delay": times,
        "stagger": st.sampled_from([0.1, 0.25, stagger(0.1, origin="end")]),
        "ease": st.sampled_from(["linear", "back.inOut", "move", "steps(3)"]),
        "repeat": st.integers(1, 2),
        "yoyo": st.just(True),
        "additive": st.just(True),
        "spring": st.just(True),
    },
)
positions = st.none() | times | st.sampled_from(["<", ">", "<0.1", "-=0.2", "+=0.1"])
steps = st.recursive(
    tweens,
    lambda inner: st.fixed_dictionaries(
        {"steps": st.lists(st.tuples(inner | st.just("call"), positions), min_size=1, max_size=4)},
        optional={"repeat": st.integers(1, 2), "yoyo": st.just(True)},
    ),
    max_leaves=6,
)


def build(spec, cards, hook):
    """A step from its description. `hook()` makes each callback."""
    spec = dict(spec)
    if "steps" in spec:
        children = spec.pop("steps")
        timeline = Timeline(on_complete=hook(), **spec)
        for child, at in children:
            if child == "call":
                timeline.call(hook(), at)
            else:
                timeline.add(build(child, cards, hook), at)
        return timeline
    targets, to = cards[spec.pop("cards")], spec.pop("to")
    if spec.pop("spring", False):
        options = {key: spec[key] for key in ("duration", "delay", "stagger") if key in spec}
        return Spring(**dict.fromkeys(to, 40), **options, on_complete=hook()).on(targets)
    return Tween(**to, **spec, on_start=hook(), on_complete=hook()).on(targets)


def stage():
    world = World()
    return world, world.spawn_many([None] * COUNT, x=np.arange(COUNT) + 0.1, y=-np.arange(COUNT))


def poses(cards):
    posed = cards._world.clock.tracks.read_posed
    columns = cards._world.store.columns
    return np.array([[posed(columns[name], card._row) for name in "xy"] for card in cards])


def quiet():
    return lambda: None


def close(a, b):
    np.testing.assert_allclose(a, b, atol=1e-4)


@settings(max_examples=150)
@given(
    st.lists(steps, min_size=1, max_size=3), st.sampled_from([0.05, 1 / 30, 0.13]), st.booleans()
)
def test_splitting_dt_changes_nothing(specs, frame, with_callbacks):
    def run(frame):
        world, cards = stage()
        log, names, stops = [], itertools.count(), []

        def hook():
            name = next(names)
            return lambda: log.append([name, world.time, *poses(cards).ravel()])

        for spec in specs:
            world.play(build(spec, cards, hook if with_callbacks else quiet))
        for stop in (0.45, 0.9, 1.5, 3.1):
            while world.time < stop - 1e-10:
                world.update(min(frame, stop - world.time))
            stops.append(poses(cards))
        world.update(1000)
        assert not world.playing
        return log, [*stops, poses(cards)]

    for fine, coarse in zip(run(frame), run(100), strict=True):
        assert len(fine) == len(coarse)
        close(fine, coarse)


@settings(max_examples=150)
@given(steps, st.lists(st.floats(0.001, 0.999), min_size=1, max_size=4))
def test_playing_reversing_and_seeking_from_either_side_agree(spec, shares):
    def start():
        world, cards = stage()
        return world, cards, world.play(build(spec, cards, quiet))

    duration = start()[2].duration
    # Off the round times, since on a jump either side of it is right.
    marks = sorted({share * duration * 0.999 + 1.234e-5 for share in shares}) if duration else []
    world, cards, playback = start()
    played = []
    for mark in marks:
        world.update(mark - playback.time)
        played.append(poses(cards))

    world, cards, playback = start()
    for mark, pose in [*zip(marks, played, strict=True)]:
        playback.seek(mark)
        close(poses(cards), pose)
    playback.seek(duration)
    for mark, pose in [*zip(marks, played, strict=True)][::-1]:
        playback.seek(mark)
        close(poses(cards), pose)

    playback.seek(duration)
    playback.reverse()
    for mark, pose in [*zip(marks, played, strict=True)][::-1]:
        while playback.time > mark + 1e-10:
            world.update(min(playback.time - mark, 0.17))
        close(poses(cards), pose)
    world.update(1000)
    assert poses(cards).tolist() == poses(stage()[1]).tolist()


@settings(max_examples=60)
@given(
    st.lists(
        st.tuples(st.sets(st.sampled_from("xy"), min_size=1), numbers, times, times), max_size=6
    )
)
def test_the_fast_path_does_what_compiling_would(moves):
    world, cards = stage()
    express, scored = cards[0], world.spawn(x=cards[0].x)
    for names, end, duration, wait in moves:
        tween = Tween(**dict.fromkeys(sorted(names), end), duration=duration, ease="move")
        pair = express.attach(tween), world.play(tween.on(scored))
        world.update(wait)
        close(poses(world.cards[[0]]), poses(world.cards[[-1]]))
        assert repr(pair[0]) == repr(pair[1])
    world.update(9)
    assert (express.x, express.y) == (scored.x, scored.y)
    assert_nothing_left(world)


@settings(max_examples=80)
@given(steps, times)
def test_finishing_fires_what_playing_would_and_ends_in_the_same_pose(spec, after):
    def run(finish):
        world, cards = stage()
        log, names = [], itertools.count()
        playback = world.play(build(spec, cards, lambda: lambda name=next(names): log.append(name)))  # noqa: B008
        world.update(after)
        playback.finish() if finish else world.update(1000)
        return log, poses(cards)

    (finished, pose), (played, expected) = run(True), run(False)
    assert finished == played
    close(pose, expected)


VERBS = ["cancel", "finish", "pause", "resume", "reverse", "seek", "speed", "play", "assign"]
VERBS += ["destroy", "cancel_all", "finish_all", "raise"]


@settings(max_examples=200)
@given(
    st.lists(steps, min_size=2, max_size=4),
    st.lists(st.tuples(st.sampled_from(VERBS), st.integers(0, 7), times), max_size=25),
)
def test_every_playback_ends_exactly_once_whatever_callbacks_call(specs, calls):
    world, cards = stage()
    playbacks, ends, completions = [], [], []

    def meddle():
        if not calls:
            return
        verb, index, time = calls.pop()
        playback, card = playbacks[index % len(playbacks)], cards[index % COUNT]
        if verb == "seek":
            playback.seek(time)
        elif verb == "speed":
            playback.speed = time * 4 + 0.5
        elif verb == "play":
            play(specs[index % len(specs)])
        elif verb in ("assign", "destroy") and card.alive:
            card.destroy() if verb == "destroy" else setattr(card, "x", time)
        elif verb == "raise":
            raise KeyError(index)
        elif verb in VERBS[:5]:
            getattr(playback, verb)()
        elif verb.endswith("_all"):
            getattr(world, verb)()

    def play(spec):
        if all(card.alive for card in cards):
            step = build(spec, cards, lambda: meddle)
            playback = world.play(Timeline(step, on_complete=lambda: completions.append(playback)))
            playback._impl.add_waiter(lambda: ends.append(playback))
            playbacks.append(playback)

    for spec in specs:
        play(spec)
    for dt in [0.11] * 12 + [1000] * 30:
        with contextlib.suppress(KeyError):
            world.update(dt)
        for playback in playbacks if dt > 1 else ():
            playback.resume()

    assert not world.playing
    assert not world.busy
    assert sorted(map(id, ends)) == sorted(map(id, playbacks))
    assert sorted(map(id, completions)) == sorted(id(p) for p in playbacks if not p.cancelled)
    assert_nothing_left(world)


def assert_nothing_left(world):
    tracks, stage = world._clock.tracks, world._clock.registry
    assert not any(tracks.owners.clips)
    assert (tracks.batches.tracks, stage._scalars, stage._arrays) == (0, {}, {})
    for column in world._impl.store.columns.values():
        assert not column.head.any()
        assert not column.writer.any()
        assert column.offsets is None or not column.offsets.used
        assert np.isfinite(column.values[1:]).all()


@pytest.mark.parametrize("count", [1, 30])
def test_long_play_holds_on_to_nothing(count):
    world = World()

    def rounds(number):
        for _ in range(number):
            cards = world.spawn_many([None] * count)
            cards.attach(Tween(x=5, stagger=0.01, duration=100)).speed = 2
            cards.attach(Timeline(Tween(y=1, additive=True), Spring(x=1)))
            world.update(0.4)
            cards.destroy()
        gc.collect()
        return len(gc.get_objects())

    before = rounds(200)
    assert rounds(600) - before < 200
    assert_nothing_left(world)
