"""Ownership, the playback's controls, and what is safe from a callback."""

import pytest

from cardfx import FOREVER, Timeline, Tween, keyframes, rel


def linear(**options):
    return Tween(**{"duration": 1, "ease": "linear"} | options)


@pytest.fixture(params=[1, 3], ids=["one card", "a group"])
def cards(request, world):
    return world.spawn_many([None] * request.param)


def near(value):
    return pytest.approx(value, abs=1e-6)


def test_the_newest_owns_a_property_and_the_loser_keeps_the_rest(world, cards):
    first = cards.attach(linear(x=100, y=100, duration=2))
    world.update(1)
    cards.attach(linear(x=0, duration=0.5))
    world.update(0.25)
    assert (cards[0].x, cards[0].y) == near((25, 62.5))
    world.update(0.5)
    first.seek(0.5)
    assert (cards[0].x, cards[0].y) == near((0, 25))
    world.update(1.5)
    assert first.done
    assert not first.cancelled
    assert (cards[0].x, cards[0].y) == (0, 100)


def test_an_assignment_takes_a_property_for_good_from_that_card_alone(world):
    cards = world.spawn_many([None] * 3)
    cards.attach(Timeline(linear(x=100), repeat=3))
    world.update(0.5)
    cards[1].x = 7
    world.update(1.25)
    assert cards.x == near([75, 7, 75])


def test_within_a_playback_the_track_started_last_wins_and_gives_back_on_a_seek(world, cards):
    playback = cards.attach(
        Timeline(linear(x=100, duration=2)).add(linear(x=0, duration=0.5), at=1)
    )
    world.update(1.75)
    assert cards.x == near(0)
    playback.seek(0.5)
    assert cards.x == near(25)


def test_a_tween_attached_in_a_callback_beats_a_step_that_starts_on_that_instant(world, cards):
    first = linear(x=1, on_complete=lambda: cards.attach(linear(x=50)))
    cards.attach(Timeline(first, linear(x=2)))
    world.update(3)
    assert set(cards.x) == {50}


def test_interleaved_staggers_hand_each_card_over_at_its_own_time(world):
    cards = world.spawn_many([None] * 3)
    cards.attach(linear(x=100, delay=[0, 0.5, 1]))
    cards.attach(linear(x=rel(-10), delay=[0.75, 0.75, 0.75], duration=0.1))
    world.update(5)
    assert cards.x == near([65, 15, 100])


def test_a_callback_reads_every_card_as_at_its_instant(world, cards):
    seen = []
    cards.attach(linear(x=100))
    cards.attach(linear(y=10, additive=True))
    world.play(
        Tween(
            duration=0.3, on_complete=lambda: seen.extend([world.time, cards.x[0], cards[0].pose.y])
        )
    )
    world.update(0.9)
    assert seen == near([0.3, 30, 3])


def test_a_callback_costs_no_pass_over_the_other_cards(world, monkeypatch):
    world.spawn_many([None] * 100).attach(linear(x=1))
    passes = []
    monkeypatch.setattr(
        "cardfx.motion.tracks.track_batches.TrackBatch.evaluate",
        lambda lane, now: passes.append(now),
    )
    for i in range(50):
        world.play(Tween(duration=i / 1000, on_complete=lambda: world.cards[0].x))
    world.update(0.5)
    assert passes == [0.5]


def test_speed_changed_in_a_callback_applies_from_that_instant(world, cards):
    cards.attach(linear(x=100, duration=10))
    world.play(Tween(duration=1, on_complete=lambda: setattr(world, "speed", 3)))
    world.update(2)
    assert world.time == near(4)
    assert cards.x == near(40)


def test_pause_resume_and_speed(world, cards):
    playback = cards.attach(linear(x=100))
    world.update(0.25)
    playback.pause()
    world.update(5)
    assert (playback.time, cards[0].x, playback.paused) == (0.25, 25, True)
    playback.speed = 2
    playback.resume()
    world.update(0.25)
    assert cards.x == near(75)


def test_seeking_fires_nothing_and_a_paused_playback_lives_on_at_its_end(world, cards):
    log = []
    step = linear(x=rel(100), on_complete=lambda: log.append("step"))
    playback = cards.attach(
        Timeline(step, on_complete=lambda: log.append("all")).label("half").add(step)
    )
    playback.pause()
    playback.seek(99)
    world.update(1)
    assert (set(cards.x), playback.done, log) == ({200}, False, [])
    playback.seek("half")
    assert set(cards.x) == {100}
    playback.resume()
    world.update(1)
    assert log == ["step", "all"]


def test_reverse_restores_the_start_values_and_completes(world, cards):
    cards.x, cards.y, log = 0.1, 0.7, []
    timeline = Timeline(
        Tween(y=9, duration=0), linear(x=keyframes(5, 100)), on_complete=lambda: log.append("end")
    )
    playback = cards.attach(timeline.call(lambda: log.append("call"), at=0.25))
    world.update(0.75)
    playback.reverse()
    world.update(0.25)
    assert cards.x == near(52.5)
    world.update(0.5)
    assert (set(cards.x), set(cards.y), playback.done) == ({0.1}, {0.7}, True)
    assert log == ["call", "call", "end"]


def test_finish_fires_the_callbacks_on_the_way_each_seeing_its_own_pose(world, cards):
    seen = []
    step = linear(x=rel(100), on_complete=lambda: seen.append(cards[0].x))
    playback = cards.attach(Timeline(step, step, step))
    world.update(1.5)
    playback.finish()
    assert (seen, set(cards.x), world.time, world.busy) == ([100, 200, 300], {300}, 1.5, False)


@pytest.mark.parametrize("wrap", [False, True])
@pytest.mark.parametrize(("after", "end"), [(2.5, 100), (3.5, 0)])
def test_finish_ends_an_endless_loop_with_its_current_cycle(world, cards, wrap, after, end):
    looping = {"repeat": FOREVER, "yoyo": True}
    playback = cards.attach(
        Timeline(linear(x=100), **looping) if wrap else linear(x=100, **looping)
    )
    world.update(after)
    playback.finish()
    assert (set(cards.x), playback.done) == ({end}, True)


def test_cancel_stops_in_place_and_later_calls_do_nothing(world, cards):
    log = []
    playback = cards.attach(linear(x=100, on_complete=lambda: log.append("end")))
    world.update(0.5)
    playback.cancel()
    for call in (playback.finish, playback.reverse, playback.pause, playback.resume):
        call()
    playback.seek(1)
    world.update(1)
    assert (set(cards.x), log, playback.cancelled, world.playing) == ({50}, [], True, [])


def test_finish_all_leaves_loops_and_what_its_callbacks_start(world, cards):
    loop = cards.attach(linear(y=1, repeat=FOREVER))
    cards.attach(linear(x=100, on_complete=lambda: cards.attach(linear(x=0))))
    world.finish_all()
    assert set(cards.x) == {100}
    assert len(world.playing) == 2
    assert not loop.done


def test_cancel_all_and_finish_from_a_callback_lose_and_double_nothing(world):
    log = []
    other = world.play(Tween(duration=0.5, on_complete=lambda: log.append("other")))
    world.play(
        Tween(
            duration=0.2, on_complete=lambda: (other.finish(), other.finish(), log.append("first"))
        )
    )
    world.play(
        Tween(duration=0.6, on_complete=lambda: (world.cancel_all(), log.append("canceller")))
    )
    world.play(Tween(duration=0.7, on_complete=lambda: log.append("cancelled")))
    world.update(1)
    assert log == ["other", "first", "canceller"]


def test_an_exception_comes_out_of_update_with_the_other_callbacks_run(world, cards):
    log = []
    cards.attach(linear(x=100))
    world.play(Tween(duration=0.1, on_complete=lambda: 1 / 0))
    world.play(Tween(duration=0.2, on_complete=lambda: log.append("later")))
    with pytest.raises(ZeroDivisionError):
        world.update(0.5)
    assert (log, world.time, set(cards.x)) == (["later"], 0.5, {50})
    world.update(0.5)
    assert not world.busy


def test_update_from_a_callback_raises(world):
    world.play(Tween(on_complete=lambda: world.update(1)))
    with pytest.raises(RuntimeError, match="cannot be called from a callback"):
        world.update(1)
    assert world.time == 1


@pytest.mark.parametrize("how", ["waits", "finishes", "forks"])
def test_a_chain_that_takes_no_time_is_cancelled(world, how):
    links = []

    def again():
        links.append(world.time)
        for _ in range(2 if how == "forks" else 1):
            playback = world.play(Tween(duration=0, on_complete=again))
            if how == "finishes":
                playback.finish()

    world.play(Tween(duration=0.5, on_complete=again))
    with pytest.raises(RuntimeError, match="without time passing"):
        world.update(1)
    assert how == "forks" or len(links) == 1001
    assert (world.time, world.playing) == (1, [])


def test_a_call_that_seeks_back_over_itself_is_cancelled(world):
    timeline = Timeline(Tween(duration=1)).call(
        lambda: (playback.seek(1), playback.seek(0.5)), at=0.5
    )
    playback = world.play(timeline)
    with pytest.raises(RuntimeError, match="without time passing"):
        world.update(2)
    assert not world.busy


def test_a_long_chain_that_takes_time_runs_in_one_update(world):
    links = []

    def again():
        links.append(world.time)
        world.play(Tween(duration=0.001, on_complete=again))

    again()
    world.update(3)
    assert len(links) == 3001


def test_thousands_of_playbacks_finish_one_another_without_recursion(world):
    playback = world.play(Tween())
    for _ in range(3000):
        playback = world.play(Tween(on_complete=playback.finish))
    playback.finish()
    assert not world.busy


def test_an_idle_or_paused_world_touches_no_column(world, cards):
    cards.attach(linear(x=1))
    cards.attach(linear(y=1, duration=9)).pause()
    world.update(2)
    stamps = [column.stamp for column in world._impl.store.columns.values()]
    world.update(1)
    assert stamps == [column.stamp for column in world._impl.store.columns.values()]


def test_playing_has_readable_reprs(world):
    world.spawn().attach(linear(x=1, y=2))
    world.update(0.25)
    assert repr(world.playing) == "[<Playback Tween(x, y), playing, at 0.25 of 1 s>]"
