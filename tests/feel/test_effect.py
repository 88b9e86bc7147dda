"""A game's own effects, the strikes, and reduced motion."""

import pytest

from cardfx import FOREVER, Effect, Table, Timeline, Timing, Tween, World, effects


def hop(height=10):
    def build(on):
        duration = on.timing.extra.hop.up
        return Tween(y=height, glow=1, duration=duration, repeat=FOREVER, yoyo=True, additive=True)

    return Effect(hop, build, endless=True, decorative=["y"])


def test_a_games_own_loop_reads_its_timing_does_not_stack_and_eases_out():
    world = World(Timing(extra={"hop": {"up": "500ms"}}))
    card = world.spawn()
    card.detach(hop)
    playback = card.attach(hop())
    assert world.play(hop().on(card)) is playback
    world.update(0.5)
    assert card.pose.y == pytest.approx(10)
    card.detach(hop)
    world.update(0.05)
    assert 0 < card.pose.y < 10
    world.update(1)
    assert (card.pose.y, playback.cancelled) == (0, True)


@pytest.mark.parametrize(
    ("make", "said"),
    [
        (lambda: Effect(hop, None), "build is a function"),
        (lambda: Effect(hop, print, decorative=["why"]), "no animatable property 'why'"),
        (lambda: Effect(hop, lambda on: 3), r"hop\(\) must build a tween"),
        (lambda: Effect(hop, lambda on: Tween(x=1, repeat=FOREVER)), "needs endless=True"),
        (lambda: effects.lunge("enemy"), "a card, a zone or"),
        (lambda: effects.flash("rde"), "unknown colour"),
        (lambda: effects.play_frames(0), "fps must be more than 0"),
    ],
)
def test_bad_input(world, make, said):
    with pytest.raises(ValueError, match=said):
        world.spawn().attach(make())
    assert world.playing == []


@pytest.mark.parametrize(
    ("effect", "field"),
    [
        (effects.turn_pulse(), "x"),
        (effects.shake(), "x"),
        (effects.juice(), "angle"),
        (effects.hit(), "x"),
        (effects.lunge((300, 0)), "x"),
    ],
)
def test_reduced_motion_calms_what_is_already_playing_and_gives_it_back(world, effect, field):
    card = world.spawn()
    card.attach(effect)
    world.update(0.03)
    moved = getattr(card.pose, field)
    world.reduced_motion = True
    assert (moved != 0, getattr(card.pose, field)) == (True, 0)
    assert world._impl.store.posed(field)[1] == 0
    world.reduced_motion = False
    assert getattr(card.pose, field) == moved


@pytest.mark.parametrize(
    "effect", [effects.flash((0, 90, 255)), effects.hit(), effects.lunge((9, 90))]
)
def test_a_strike_shows_and_leaves_nothing(world, effect):
    card = world.spawn(x=3, scale=0.5)
    before = card.pose
    card.attach(effect)
    world.update(0.05)
    assert card.pose != before
    world.update(2)
    assert (card.pose, world.playing) == (before, [])


@pytest.mark.parametrize("flinch", [False, True])
def test_a_lunge_reaches_its_target_on_top_and_raises_one_hit(world, flinch):
    attacker, enemy = world.spawn_many("As Kd", x=[0, 400])
    hits, at_impact = [], []
    world.listen("hit", hits.append)

    def on_hit():
        at_impact.append((attacker.pose.x, world._impl.store.draw_order().tolist()))
        if flinch:
            enemy.attach(effects.hit())

    attacker.attach(effects.lunge(enemy, on_hit))
    world.update(2)
    assert at_impact == [(pytest.approx(310), [2, 1])]
    assert [(hit.card, hit.time) for hit in hits] == [(enemy, pytest.approx(0.28))]
    assert world._impl.store.draw_order().tolist() == [1, 2]


def test_a_lunge_that_is_cancelled_or_loses_its_target_leaves_nothing(world):
    hand = Table(world).hands[0]
    attacker, enemy = hand.fill("As Kd")
    lunge = effects.lunge(enemy)
    playback = attacker.attach(Timeline(lunge, Tween(duration=9)))
    world.update(0.2)
    playback.cancel()
    assert world._impl.store.draw_order().tolist() == [1, 2]
    enemy.destroy()
    attacker.attach(lunge)
    world.update(2)
    assert attacker.pose.x == attacker.x


def test_play_frames_counts_on_from_the_frame_shown(world):
    card = world.spawn(frame=2)
    card.attach(effects.play_frames(fps=10))
    world.update(0.55)
    card.detach(effects.play_frames)
    world.update(1)
    assert (card.frame, world.playing) == (pytest.approx(7.5), [])


def test_a_flash_takes_a_colours_name_as_bursts_and_labels_do(world):
    named, numbered = world.spawn_many("As Kd")
    named.attach(effects.flash("crimson"))
    numbered.attach(effects.flash((220, 20, 60)))
    world.update(0.02)
    assert named.pose == numbered.pose
    assert named.pose.glow_color == pytest.approx((220, 20, 60))
