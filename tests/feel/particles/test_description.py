import pytest

from cardfx.feel.particles.description import Particles


def test_one_value_stands_for_a_range_or_a_list():
    particles = Particles(life=2, speed=[1, 3], colors=(255, 0, 0), palette=["red", (0, 0, 9, 7)])
    assert (particles.life, particles.speed) == ((2, 2), (1, 3))
    assert particles.colors == ((255, 0, 0, 255),)
    assert particles.palette == ((255, 0, 0, 255), (0, 0, 9, 7))


def test_a_preset_can_be_changed_and_equal_descriptions_are_equal():
    embers = Particles.named("embers", rate=40)
    assert (embers.rate, embers.colors) == (40, Particles.named("embers").colors)
    assert len({embers, Particles.named("embers", rate=40)}) == 1


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"life": 0}, "life must be more than 0"),
        ({"life": (2, 1)}, "2 is more than 1"),
        ({"size": (1, 2, 3)}, r"size is a number or \(least, most\)"),
        ({"speed": "fast"}, "speed must be a number"),
        ({"gravity": float("nan")}, "gravity must be a finite"),
        ({"drag": -1}, "drag cannot be negative"),
        ({"count": 2_000_001}, "count must be from 0 to 2,000,000"),
        ({"colors": ["red"] * 9}, "1 to 8 colours"),
        ({"colors": []}, "1 to 8 colours"),
        ({"palette": ["redd"]}, "palette: unknown colour 'redd'; did you mean 'red'"),
        ({"blend": "ad"}, "did you mean 'add'"),
        ({"shape": "strek"}, "did you mean 'streak'"),
        ({"picture": "no-such.png"}, "no-such.png: there is no such picture"),
        ({"picture": 3}, "picture is a path"),
    ],
)
def test_bad_settings(settings, words):
    with pytest.raises(ValueError, match=words):
        Particles(**settings)
