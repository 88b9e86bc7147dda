import json

import pytest

from cardfx import Timing

TIMING = Timing(extra={"attack": {"lunge": "120ms", "curve": "back.out", "rage": "30s"}})


def test_keys_are_attributes_and_replace_changes_single_ones():
    changed = TIMING.replace(
        extra={"attack": {"lunge": 1}, "shop": {"open": 0.5}}, card={"flip": 1}
    )
    assert (TIMING.extra.attack.lunge, changed.extra.attack.lunge) == (0.12, 1)
    assert (changed.extra.attack.rage, changed.extra.attack.curve) == (30, "back.out")
    assert changed.extra.shop.open == 0.5
    with pytest.raises(AttributeError, match="attack has no 'lung'; did you mean"):
        _ = TIMING.extra.attack.lung


def test_it_comes_back_from_a_file_and_from_its_repr(tmp_path):
    (tmp_path / "a.toml").write_text(TIMING.to_toml())
    short = TIMING.replace(extra={"attack": {"rage": 3}})
    (tmp_path / "a.json").write_text(json.dumps(short.to_dict()))
    assert "[extra.attack]" in TIMING.to_toml()
    assert Timing.load(tmp_path / "a.toml") == TIMING == eval(repr(TIMING))
    assert Timing.load(tmp_path / "a.json") == short
    assert hash(TIMING) == hash(TIMING.replace())


def test_an_empty_extra_shows_nowhere():
    timing = Timing(extra={})
    assert "extra" not in f"{timing!r} {timing.to_dict()} {timing.to_toml()}"


@pytest.mark.parametrize(
    ("extra", "said"),
    [
        ({"lunge": 0.1}, "extra.lunge is 0.1, but extra holds tables"),
        ({"attack": {"lunge": -1}}, "extra.attack.lunge is -1"),
        ({"attack": {"curve": "sine.ot"}}, "did you mean 'sine.out'"),
        ({"my attack": {}}, "has the key 'my attack'"),
    ],
)
def test_bad_input(extra, said):
    with pytest.raises(ValueError, match=said):
        Timing(extra=extra)
