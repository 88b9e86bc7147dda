import json
import pickle
import tomllib
from importlib import resources

import attrs
import pytest

from cardfx.motion.easing.curves import parse_curve
from cardfx.motion.timing import Timing


def test_the_defaults_are_the_shipped_file():
    text = resources.files("cardfx.resources").joinpath("timing.toml").read_text("utf-8")
    assert Timing().to_dict() == tomllib.loads(text)
    assert (Timing().card.flip, Timing().draw.deck_lift) == (0.32, 0.12)
    for name in Timing().to_dict()["easing"].values():
        parse_curve(name)


def test_one_key_changes_and_the_rest_stay():
    first = Timing(card={"flip": "200ms"})
    second = first.replace(card={"move": 0.5}, draw={"deckLift": "1 s"})
    assert (first.card.flip, first.card.move) == (0.2, 0.3)
    assert (second.card.flip, second.card.move, second.draw.deck_lift) == (0.2, 0.5, 1)
    assert second.deal == Timing().deal
    assert repr(first) == "Timing(card={'flip': 0.2})"
    assert Timing(card=first.card) == first


def test_it_is_a_frozen_value():
    timing = Timing(card={"flip": 0.2})
    assert {timing: 1}[Timing().replace(card={"flip": "200 ms"})] == 1
    assert pickle.loads(pickle.dumps(timing)) == timing != Timing()
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        timing.card.flip = 1


@pytest.mark.parametrize(
    ("tables", "message"),
    [
        ({"card": {"flp": 1}}, "unknown key 'card.flp'; did you mean 'card.flip'"),
        ({"crad": {}}, "did you mean 'card'"),
        ({"deck_lift": 1}, "did you mean 'draw.deck_lift'"),
        ({"card": 0.3}, "must be a table"),
        ({"card": {"flip": 320}}, 'card.flip is 320.*"320ms"'),
        ({"card": {"flip": -1}}, "0 or more"),
        ({"effect": {"thinking": 0}}, "effect.thinking is the period"),
        ({"feel": {"drag": "0ms"}}, "feel.drag is the period"),
        ({"easing": {"flip": "sine.ot"}}, "easing.flip: .*did you mean 'sine.out'"),
        ({"easing": {"flip": 3}}, "name of a curve"),
        ({"easing": {"flip": "move", "move": "flip"}}, "flip -> move -> flip"),
    ],
)
def test_bad_keys_and_values_are_named(tables, message):
    for make in (Timing, Timing().replace):
        with pytest.raises(ValueError, match=message):
            make(**tables)


def test_zero_is_a_duration():
    assert Timing(card={"flip": 0}).card.flip == 0


def test_a_curve_may_name_another_key():
    easing = Timing(easing={"flip": "move", "move": "arc", "arc": "quad.in", "pop": "pop"}).easing
    assert (easing.flip, easing.move, easing.pop) == ("quad.in", "quad.in", "back.out")


def test_a_curve_may_be_four_numbers():
    assert Timing(easing={"pop": [0.3, 1, 0.6, 1]}).easing.pop == "cubic-bezier(0.3, 1, 0.6, 1)"


def test_what_it_writes_reads_back(tmp_path):
    timing = Timing(effect={"thinking": "25s", "shake": 1e-5}, easing={"flip": "steps(4)"})
    assert timing.replace(effect={"juice": 1}).effect.thinking == 25
    (tmp_path / "t.toml").write_text(timing.to_toml())
    assert Timing.load(tmp_path / "t.toml") == timing
    (tmp_path / "t.json").write_text(json.dumps(Timing(card={"flip": 1}).to_dict()))
    assert Timing.load(tmp_path / "t.json") == Timing(card={"flip": 1})


@pytest.mark.parametrize(
    ("tables", "draw", "action"),
    [
        ({}, 1.09, 0.52),
        ({"draw": {"deck_flip": 0.5}}, 1.27, 0.52),
        ({"draw": {"discard_move": 2}}, 2.34, 0.52),
        ({"swap": {"arc": 1}}, 1.09, 1.2),
        ({"card": {"lift": 1}}, 1.09, 1.42),
        ({"card": {"move": 1}}, 1.09, 1.05),
        ({"discard": {"turn": 1}}, 1.09, 1.17),
    ],
)
def test_server_pauses_follow_the_longest_move(tables, draw, action):
    pauses = Timing(**tables).server_pauses()
    assert pauses == {"post_draw_settle": draw, "post_action_pause": action}
