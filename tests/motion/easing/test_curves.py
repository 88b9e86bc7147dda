import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardfx import Timing, Tween, World, easing
from cardfx.motion.easing.curves import NAMES

T = np.linspace(0, 1, 41)


@pytest.mark.parametrize("name", NAMES)
def test_every_named_curve_starts_at_0_and_ends_at_1_exactly(name):
    assert (easing(name)(0), easing(name)(1)) == (0, 1)
    assert easing(name)(T) == pytest.approx([easing(name)(t) for t in T], abs=1e-12)


@pytest.mark.parametrize("family", sorted({name.split(".")[0] for name in NAMES} - {"linear"}))
def test_out_mirrors_in_and_in_out_is_symmetric(family):
    assert easing(f"{family}.out")(T) == pytest.approx(1 - easing(f"{family}.in")(1 - T))
    both = easing(f"{family}.inOut")
    assert both(T) == pytest.approx(1 - both(1 - T))


@pytest.mark.parametrize(
    ("name", "t", "value"),
    [
        ("expo.out", 0.3, 1 - 2**-3),
        ("elastic.out", 0.2, 2**-2 * math.sin((2 - 0.75) * math.tau / 3) + 1),
        ("elastic.inOut", 0.6, 2**-2 * math.sin((12 - 11.125) * math.tau / 4.5) / 2 + 1),
        ("back.inOut", 0.25, 0.25 * (3.594910 * 0.5 - 2.594910) / 2),
        ("back.out(3)", 0.5, 1 - 0.25 * (4 * 0.5 - 3)),
        ("steps(4)", 0.49, 0.25),
        ("steps(4)", 0.5, 0.5),
        ("steps(4, jump-start)", 0.1, 0.25),
        ("steps(5, jump-none)", 0.5, 0.5),
        ("steps(3, jump-both)", 0.0, 0.25),
    ],
)
def test_curves_follow_their_formulas(name, t, value):
    assert easing(name)(t) == pytest.approx(value, abs=1e-6)


@pytest.mark.parametrize(
    ("spelling", "name"),
    [
        ("power2.out", "cubic.out"),
        ("power1", "quad.out"),
        ("power4.inOut", "quint.inOut"),
        ("none", "linear"),
        ("Linear.None", "linear"),
        ("Sine.easeOut", "sine.out"),
        ("Sinusoidal.Out", "sine.out"),
        ("Quadratic.InOut", "quad.inOut"),
        ("easeInOutSine", "sine.inOut"),
        ("inOutSine", "sine.inOut"),
        ("outElastic(1, .3)", "elastic.out"),
        ("QUAD_OUT", "quad.out"),
        ("EXPO_IN_OUT", "expo.inOut"),
        ("ease-in", "cubicBezier(.42,0,1,1)"),
        (" Cubic-Bezier( 0, 0, 0.2, 1 ) ", "lift"),
    ],
)
def test_other_libraries_spellings(spelling, name):
    assert easing(spelling)(T) == pytest.approx(easing(name)(T))


@pytest.mark.parametrize(
    ("name", "says"),
    [
        ("sine.ot", "did you mean 'sine.out'"),
        ("setle", "did you mean 'settle'"),
        ("cubic-bezier(1, 2)", "four numbers"),
        ("cubic-bezier(2, 0, 0, 1)", "from 0 to 1"),
        ("cubic-bezier(0, nan, 0, 1)", "ordinary numbers"),
        ("steps(0)", "at least 1"),
        ("steps(4", "not closed"),
        ("quad.out(2)", "take arguments"),
        (3, "must be a name"),
        (lambda t: 1 / float(t), "fails at 0"),
        (lambda t: math.nan, "gives nan"),
    ],
)
def test_a_bad_easing_says_why(name, says):
    with pytest.raises(ValueError, match=says):
        Tween(x=1, ease=name)


_WORDS = ["steps", "cubic-bezier", "back", "elastic", ".out", "In", "(", ")", ",", "0", "1", "-2"]


@settings(max_examples=400)
@given(st.text() | st.lists(st.sampled_from([*_WORDS, ".5", "1e5", "inf", "start"])).map("".join))
def test_any_text_is_a_curve_or_a_value_error(text):
    try:
        values = easing(text)(T)
    except ValueError as error:
        assert "easing" in str(error)  # noqa: PT017
    else:
        assert np.isfinite(values).all()


def test_a_function_of_floats_runs_vectorised_and_is_not_called_again(world):
    calls = []

    def kinked(t):
        calls.append(t)
        return 2 * t * t if t < 0.5 else t

    cards = world.spawn_many([None] * 3)
    cards.attach(Tween(x=100, duration=[1, 2, 0.25], ease=kinked))
    calls.clear()
    world.update(0.2)
    assert cards.x == pytest.approx([8, 2, 80], abs=1e-4)
    assert not calls


def test_equal_lambdas_share_one_pass(world):
    for _ in range(5):
        world.spawn().attach(Tween(x=1, ease=lambda t: t * t))
    assert len(world._clock.tracks.batches._batches) == 1


def test_named_curves_come_from_the_world_s_timing_when_played():
    tween = Tween(x=100, duration=1, ease="move")
    world = World(Timing(easing={"move": "quad.in"}))
    card = world.spawn()
    card.attach(tween)
    world.update(0.5)
    assert card.x == pytest.approx(25)
