import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardfx import FOREVER, CardGroup, Timeline, Tween, rel


def linear(**options):
    return Tween(**{"duration": 1, "ease": "linear"} | options)


def noter(world):
    log = []
    return log, lambda name: lambda: log.append((name, round(world.time, 6)))


@pytest.mark.parametrize(
    ("at", "time"),
    [
        (None, 3), (0.5, 0.5), ("0.5", 0.5), ("<", 1.5), (">", 2), ("<0.1", 1.6), ("<+=0.1", 1.6),
        (">-0.05", 1.95), ("+=0.2", 3.2), ("-=0.2", 2.8), ("-=9", 0), ("mid", 3), ("mid-=1", 2),
        ("früh += .25", 0.5),
    ],
)  # fmt: skip
def test_positions(world, at, time):
    log, note = noter(world)
    timeline = Timeline(Tween(duration=3)).label("mid").label("früh", at=0.25)
    world.play(timeline.add(Tween(duration=0.5, delay=0.5), at=1).call(note("here"), at=at))
    world.update(10)
    assert log == [("here", time)]


@settings(max_examples=300)
@given(st.text() | st.text("<>+-=.019e a"))
def test_any_text_is_a_position_or_a_value_error(text):
    timeline = Timeline().label("a")
    try:
        timeline.call(print, at=text)
    except ValueError as error:
        assert "position" in str(error) or "label" in str(error)  # noqa: PT017
        assert len(timeline._impl.entries) == 1
    else:
        assert len(timeline._impl.entries) == 2


def test_a_timeline_shorter_than_a_frame_fires_each_callback_once_child_first(world):
    log, note = noter(world)
    inner = Timeline(
        Tween(x=1, duration=0.001, on_start=note("a"), on_complete=note("b")), on_complete=note("c")
    )
    last = Tween(x=2, duration=0, on_start=note("d"), on_complete=note("e"))
    world.spawn().attach(Timeline(inner, last, on_complete=note("g")).call(note("f")))
    world.update(1 / 60)
    world.update(1 / 60)
    assert "".join(name for name, _ in log) == "abcdefg"


def test_at_one_instant_ends_come_before_starts_and_then_the_order_added(world):
    log, note = noter(world)
    world.play(Tween(delay=0.3, on_start=note("start 1")))
    world.play(Timeline(Tween(duration=0.1), Tween(duration=0.2, on_complete=note("end 1"))))
    world.play(Timeline().call(note("start 2"), at=0.1 + 0.2))
    world.play(Tween(duration=0.3, on_complete=note("end 2")))
    world.update(0.3)
    assert [name for name, _ in log] == ["end 1", "end 2", "start 1", "start 2"]


def test_one_timeline_on_two_cards_at_different_times_plays_in_full_on_both(world):
    a, b = world.spawn(), world.spawn(x=5)
    hop = Timeline(linear(x=rel(100)), linear(y=50))
    a.attach(hop)
    world.update(0.5)
    b.attach(hop)
    world.update(1.25)
    assert (a.x, a.y, b.x, b.y) == pytest.approx((100, 37.5, 105, 12.5))
    world.update(1)
    assert (a.y, b.y) == (50, 50)


def test_playing_and_binding_take_snapshots(world):
    card, timeline = world.spawn(), Timeline(linear(x=1))
    bound, playback = timeline.on(card), card.attach(timeline)
    timeline.add(linear(y=1))
    assert playback.duration == world.play(bound).duration == 1
    assert card.attach(timeline).duration == 2


def test_a_call_can_set_the_value_that_the_next_tween_starts_from(world):
    card = world.spawn()
    card.attach(Timeline().call(lambda: setattr(card, "x", 50)).add(linear(x=rel(10))))
    world.update(2)
    assert card.x == 60


def test_each_cycle_replays_the_values_captured_in_the_first(world):
    card, seen = world.spawn(), []
    step = linear(x=rel(100), on_complete=lambda: seen.append(card.x))
    card.attach(Timeline(step, step, repeat=2))
    world.update(2.5)
    assert card.x == pytest.approx(50)
    world.update(10)
    assert seen == [100, 200] * 3


def test_a_yoyo_fires_calls_both_ways_and_once_on_the_turn(world):
    log, note = noter(world)
    timeline = (
        Timeline(repeat=2, yoyo=True)
        .call(note("a"))
        .add(Tween(duration=1, on_complete=note("end")))
    )
    world.play(timeline.call(note("b"), at=0.25).call(note("c")))
    world.update(10)
    assert log == [
        ("a", 0), ("b", 0.25), ("end", 1), ("c", 1),
        ("b", 1.75), ("a", 2), ("b", 2.25), ("end", 3), ("c", 3),
    ]  # fmt: skip


def test_loops_nest(world):
    card = world.spawn()
    inner = Timeline(linear(x=100), repeat=1, yoyo=True)
    playback = card.attach(Timeline(linear(y=10), inner, repeat=FOREVER))
    for dt, x, y in [(0.5, 0, 5), (0.75, 25, 10), (1, 75, 10), (300, 75, 10), (1.25, 0, 5)]:
        world.update(dt)
        assert (card.x, card.y) == pytest.approx((x, y))
    assert not playback.done


def test_a_step_may_run_beside_an_endless_one(world):
    card = world.spawn()
    card.attach(Timeline(linear(x=10, repeat=FOREVER)).add(linear(y=10), at="<"))
    world.update(1.5)
    assert (card.x, card.y) == pytest.approx((5, 10))


def test_timelines_nest_100_deep_and_no_deeper(world):
    timeline = Timeline(linear(x=8))
    for _ in range(99):
        timeline = Timeline(timeline)
    card = world.spawn()
    card.attach(timeline)
    world.update(0.5)
    assert card.x == pytest.approx(4)
    with pytest.raises(ValueError, match="at most 100 deep"):
        Timeline(timeline)


def test_a_loop_on_no_cards_is_over_at_once(world):
    none = world.spawn_many("As Ks")[:0]
    loop = Timeline(Tween(x=1), repeat=np.int64(FOREVER))
    assert none.attach(loop).duration == 0
    assert CardGroup().attach(loop).done
    assert CardGroup().turn().done


def test_finishing_shows_each_callback_the_pose_at_its_own_time(world):
    slow, quick = world.spawn_many("As Ks")
    seen = []
    timeline = Timeline(Tween(x=4, duration=4, ease="linear").on(slow))
    for second in range(3):
        step = Tween(x=second + 1, duration=0.5, ease="linear").on(quick)
        timeline.add(step, at=second)
        for at in (second + 0.25, second + 0.75):
            timeline.call(lambda: seen.append((slow.x, quick.x)), at=at)
    world.play(timeline).finish()
    assert seen == [(0.25, 0.5), (0.75, 1), (1.25, 1.5), (1.75, 2), (2.25, 2.5), (2.75, 3)]
