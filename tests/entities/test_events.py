import pytest

from cardfx import Timeline, World


def test_listeners_hear_their_kind_until_they_are_removed(world):
    card, first, second = world.spawn(), [], []
    stop = world.listen("roar", first.append)
    world.listen("roar", second.append)
    world.update(1.5)
    world.emit("roar", card)
    world.emit("purr")
    stop()
    stop()
    world.emit("roar")
    assert [(e.kind, e.card, e.zone, e.time, e.skipped) for e in first] == [
        ("roar", card, None, 1.5, False)
    ]
    assert len(second) == 2


def test_a_listener_that_raises_does_not_keep_an_event_from_the_rest(world):
    heard = []
    world.listen("roar", lambda event: 1 / 0)
    world.listen("roar", heard.append)
    playback = world.play(Timeline().call(lambda: world.emit("roar"), at=1))
    with pytest.raises(ZeroDivisionError):
        world.update(2)
    assert (len(heard), playback.done, world.time) == (1, True, 2)


@pytest.mark.parametrize("frames", [1, 7, 240])
def test_a_turn_raises_flip_as_each_card_is_edge_on(frames):
    world, heard = World(), []
    cards = world.spawn_many("As Kd Qc", face_up=[False, True, False])
    world.listen("flip", lambda event: heard.append((event.card, event.card.flip, event.time)))
    cards.turn(face_up=True, stagger=0.2)
    for _ in range(frames):
        world.update(1 / frames)
    (first, flip, early), (last, _, late) = heard
    assert (first, last) == (cards[0], cards[2])
    assert (flip, late - early) == pytest.approx((0.5, 0.4), abs=1e-4)


def test_finish_marks_what_it_jumps_over_as_skipped(world):
    heard = []
    world.listen("flip", heard.append)
    world.spawn().turn().finish()
    assert [event.skipped for event in heard] == [True]


@pytest.mark.parametrize(
    ("call", "said"),
    [
        (lambda world: world.listen("land", None), "needs a function"),
        (lambda world: world.listen(3, print), "kind is a name"),
        (lambda world: world.emit("land", "As"), "card is a card or None"),
        (lambda world: world.emit("land", World().spawn()), "another world"),
    ],
)
def test_bad_input(world, call, said):
    with pytest.raises(ValueError, match=said):
        call(world)
