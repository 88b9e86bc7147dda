import math

import pytest

from cardfx import Table, Timeline, Timing, Tween, effects

ONCE = {
    "draw_pulse": 0.4,
    "pulse_discard": 0.375,
    "pulse_swap": 0.4,
    "pop_in": 0.2,
    "juice": 0.4,
    "shake": 0.3,
}
LOOPS = ["turn_pulse", "thinking", "flip_prompt"]


def samples(world, card, effect, field, step, count):
    card.attach(effect)
    values = [getattr(card.pose, field)]
    for _ in range(count):
        world.update(step)
        values.append(getattr(card.pose, field))
    return values


@pytest.mark.parametrize("name", ONCE)
def test_an_effect_shows_takes_its_time_and_leaves_nothing(world, name):
    card = world.spawn(x=0.1, scale=0.3)
    before = card.pose
    assert card.attach(getattr(effects, name)()).duration == pytest.approx(ONCE[name])
    world.update(0.03)
    assert card.pose != before
    assert (card.x, card.scale) == (0.1, 0.3)
    world.update(1)
    assert card.pose == before


@pytest.mark.parametrize(
    ("effect", "field", "step", "expected"),
    [
        (effects.turn_pulse(), "x", 0.08, [0, -6, 6, -4, 3, 0, 0]),
        (effects.turn_pulse(), "x", 3.08, [0, -6, 6]),
        (effects.pulse_discard(), "scale", 0.1875, [1, 1.08, 1]),
        (effects.pulse_swap(), "scale", 0.4 / 3, [1, 0.92, 1.08, 1]),
        (effects.pulse_swap(), "brightness", 0.4 / 3, [1, 0.85, 1.15, 1]),
        (effects.draw_pulse(), "ring_scale", 0.399999, [0.9, 1.2]),
        (effects.pop_in(), "opacity", 0.2, [0, 1]),
    ],
)
def test_shapes(world, effect, field, step, expected):
    found = samples(world, world.spawn(), effect, field, step, len(expected) - 1)
    assert found == pytest.approx(expected, abs=1e-5)


def test_juice_follows_its_formula_and_neighbours_rock_opposite_ways(world):
    a, b = cards = world.spawn_many([None] * 2)
    cards.attach(effects.juice(0.5))
    for frame in range(1, 24):
        world.update(1 / 60)
        t, u = frame / 60, 1 - frame / 24
        assert a.pose.scale == pytest.approx(
            1 + 0.055 * u**3 * math.sin(math.tau * 8 * t), abs=1e-5
        )
        assert a.pose.angle == pytest.approx(4.5 * u**2 * math.sin(math.tau * 6.5 * t), abs=1e-4)
        assert b.pose.angle == -a.pose.angle


@pytest.mark.parametrize("name", LOOPS)
@pytest.mark.parametrize("stop", ["cancel", "function", "component", "everywhere"])
def test_a_loop_does_not_stack_and_eases_out_without_being_busy(world, name, stop):
    card, twin, make = world.spawn(), world.spawn(), getattr(effects, name)
    rest, effect = card.pose, make()
    playback = card.attach(effect)
    assert card.attach(make()) is playback
    (world.cards if stop == "everywhere" else twin).attach(make())
    world.update(0.24)
    during = card.pose
    assert during == twin.pose != rest
    if stop == "cancel":
        playback.cancel()
    else:
        (world.cards if stop == "everywhere" else card).detach(
            effect if stop == "component" else make
        )
    assert (playback.done, world.busy) == (True, False)
    assert (card.pose.x, card.pose.glow) == pytest.approx((during.x, during.glow))
    world.update(0.05)
    assert 0 < abs(card.pose.x + card.pose.glow) < 0.9 * abs(during.x + during.glow)
    world.update(0.1)
    assert card.pose == rest
    assert len(world.playing) == (stop != "everywhere")


def test_detaching_one_card_of_a_group_leaves_the_others_looping(world):
    cards = world.spawn_many([None] * 3)
    cards.attach(effects.thinking())
    cards[1].detach(effects.thinking)
    world.update(0.75)
    assert [card.pose.glow for card in cards] == pytest.approx([0.9, 0, 0.9])


def test_glows_keep_their_colours_and_mix_by_strength(world):
    card = world.spawn()
    card.attach(effects.thinking())
    world.update(0.2)
    assert card.pose.glow_color == pytest.approx((59, 130, 246), abs=1e-3)
    card.glow, card.glow_color = card.pose.glow, (1, 0, 0)
    assert card.pose.glow_color == pytest.approx((30, 65, 123), abs=1e-3)


def test_an_offset_is_held_until_detached_and_picking_follows_it(world):
    card = world.spawn()
    for _ in range(2):
        card.attach(effects.offset(y=30))
    world.update(60)
    assert (card.pose.y, card.y, world.busy, world.card_at(0, 120)) == (30, 0, False, card)
    card.detach(effects.offset)
    world.update(0.15)
    assert (card.pose.y, world.card_at(0, 120)) == (0, None)


def test_effects_nest_in_timelines_and_take_the_world_s_timing(world):
    world.timing = Timing(effect={"juice": 1})
    assert world.spawn().attach(Timeline(Tween(x=1), effects.juice())).duration == 1.3


@pytest.mark.parametrize("name", ["juice", "shake", "turn_pulse"])
def test_reduced_motion_stills_shakes_but_keeps_their_time(world, name):
    card = world.spawn()
    usual = world.spawn().attach(getattr(effects, name)()).duration
    world.reduced_motion, rest = True, card.pose
    assert card.attach(getattr(effects, name)()).duration == usual
    world.update(0.03)
    assert card.pose == rest


def test_a_zone_glows_when_empty_and_shakes_with_its_cards(world):
    table = Table(world)
    hand, (card,) = table.hands[0], table.hands[0].fill("As")
    table.discard.attach(effects.thinking())
    hand.attach(effects.turn_pulse())
    world.update(0.08)
    assert table.discard.pose.glow > 0
    assert (hand.pose.x, card.pose.x - card.x) == pytest.approx((-6, -6))
    hand.detach(effects.turn_pulse)
    table.discard.detach(effects.thinking)
    world.update(0.2)
    assert (world.playing, hand.pose.x, table.discard.pose.glow) == ([], 0, 0)


@pytest.mark.parametrize(("name", "field"), [("thinking", "glow"), ("flip_prompt", "outline")])
def test_a_light_fades_in_and_never_goes_out_between_swells(world, name, field):
    levels = samples(world, world.spawn(), getattr(effects, name)(), field, 0.05, 90)
    assert levels[0] == 0
    assert min(levels[3:]) >= 0.5 - 1e-9
    assert levels[45] - levels[30] == pytest.approx(0.4)
