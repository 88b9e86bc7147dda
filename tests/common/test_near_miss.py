import warnings

import pytest

from cardfx import Table, World

OWNERS = {
    "world": lambda: World(),
    "pointer": lambda: World().pointer,
    "zone": lambda: Table(World()).hands[0],
}


@pytest.mark.parametrize(
    ("owner", "name", "meant"),
    [
        ("world", "reduce_motion", "reduced_motion"),
        ("world", "reducedMotion", "reduced_motion"),
        ("world", "timming", "timing"),
        ("pointer", "onclick", "on_click"),
        ("pointer", "on_dorp", "on_drop"),
    ],
)
def test_a_near_miss_warns_at_the_games_line_and_names_the_real_attribute(owner, name, meant):
    with pytest.warns(UserWarning, match=f"no '{name}'.*did you mean '{meant}'") as caught:
        setattr(OWNERS[owner](), name, True)
    assert caught[0].filename == __file__


@pytest.mark.parametrize("name", ["seed", "speeds", "timer", "scores", "title2", "state", "_sped"])
@pytest.mark.parametrize("owner", OWNERS)
def test_a_games_own_attribute_is_silent(owner, name):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        setattr(thing := OWNERS[owner](), name, 3)
    assert getattr(thing, name) == 3
