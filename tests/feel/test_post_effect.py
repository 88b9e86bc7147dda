import copy

import pytest

from cardfx import Tween
from cardfx.feel import post
from cardfx.feel.post_effect import PostEffect

GLSL = "vec4 post(vec2 uv) { return vec4(power); }"


def test_params_are_attributes_that_tween(world):
    effect = PostEffect(GLSL, {"power": 1, "centre": (0, 0), "tint": (1, 0, 0)})
    world.play(
        Tween(power=3, centre=(1, 0.5), tint=(0, 1, 0), duration=1, ease="linear").on(effect)
    )
    world.update(0.5)
    assert effect.params == {"power": 2, "centre": (0.5, 0.25), "tint": (0.5, 0.5, 0)}


def test_each_effect_has_params_of_its_own():
    bloom = post.bloom(0.4)
    twin = copy.copy(bloom)
    twin.strength = 1
    assert (bloom.strength, post.bloom().strength) == (0.4, 0.5)


def test_a_bad_assignment_changes_nothing():
    effect = PostEffect(GLSL, {"power": 1})
    with pytest.raises(AttributeError, match="did you mean 'power'"):
        effect.powr = 2
    with pytest.raises(ValueError, match="power is a float"):
        effect.power = (1, 2)
    with pytest.raises(ValueError, match="did you mean 'power'"):
        Tween(powr=2).on(effect)
    assert effect.params == {"power": 1}


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda: PostEffect("effect.glsl"), "must define `vec4 post"),
        (lambda: PostEffect(GLSL, ["power"]), "params is a dict"),
        (lambda: PostEffect(GLSL, {"time": 1}), "'time' cannot name a param"),
        (lambda: PostEffect(GLSL, {"a b": 1}), "cannot name a param"),
        (lambda: PostEffect(GLSL, {"power": (1,) * 5}), "2 to 4"),
        (lambda: PostEffect(GLSL, {"power": float("nan")}), "finite"),
        (lambda: post.blur(-1), "radius cannot be negative"),
    ],
)
def test_bad_arguments(mistake, words):
    with pytest.raises(ValueError, match=words):
        mistake()
