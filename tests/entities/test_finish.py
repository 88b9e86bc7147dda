import copy
import pickle

import pytest
from PIL import Image

from cardfx import Spring, StaleCardError, Timeline, Tween
from cardfx.entities.finish import Finish
from cardfx.world import world_impl

GLSL = "vec3 finish(Surface s) { return s.color * power; }"


@pytest.fixture
def arcane():
    return Finish("arcane", GLSL, params={"power": 1.0, "hue": 0.25})


def test_built_in_finishes_read_as_strings(world):
    cards = world.spawn_many("As Kh Qd", finish=["foil", Finish.named("negative"), None])
    assert [repr(finish) for finish in cards.finish] == ["'foil'", "'negative'", "None"]
    assert "vec3 finish(" in Finish.named("foil").glsl
    with pytest.raises(ValueError, match="unknown finish 'foyl'; did you mean 'foil'"):
        cards.finish = "foyl"


def test_a_finish_s_name_stands_for_it(world, arcane):
    spots = Image.new("L", (4, 4), 99)
    masked = [Finish.named("foil", mask="art"), Finish.named("arcane", mask=spots)]
    for finish in (arcane, *masked):
        card = world.spawn(finish=str(finish))
        assert card.finish == finish == finish.name
        assert copy.deepcopy(finish) == pickle.loads(pickle.dumps(finish)) == finish
    assert (masked[0].name, masked[0].glsl) == ("foil:art", Finish.named("foil").glsl)
    assert world.spawn(finish="polychrome:frame").finish.mask == "frame"
    spots.putpixel((0, 0), 0)
    assert (masked[1].mask.getpixel((0, 0)), masked[1].params) == (99, arcane.params)


def test_a_later_finish_takes_the_name_and_leaves_cards_alone(world, arcane):
    card = world.spawn(finish="arcane")
    assert Finish("arcane", GLSL, dict(arcane.params)) == arcane
    newer = Finish("arcane", GLSL, {"power": 2})
    assert card.finish == arcane != newer == Finish.named("arcane")


def test_each_card_has_its_own_params(world, arcane):
    cards = world.spawn_many("As Kh", finish=arcane)
    cards[0].params["power"] = 3
    cards.params["hue"] += [0.25, 0.5]
    cards.finish = arcane
    assert [dict(card.params) for card in cards] == [
        {"power": 3, "hue": 0.5},
        {"power": 1, "hue": 0.75},
    ]
    with pytest.raises(ValueError, match="no param 'powr'; did you mean 'power'"):
        cards[0].params["powr"] = 1
    with pytest.raises(ValueError, match="finite"):
        cards[0].params["power"] = float("inf")
    params = cards[0].params
    cards[0].finish = "foil"
    assert (dict(params), dict(cards.params), "power" in params) == ({}, {}, False)
    cards[0].destroy()
    with pytest.raises(StaleCardError):
        params.get("power")


def test_params_are_tweened_by_name(world, arcane):
    card, other = world.spawn_many(
        "As Kh", finish=[arcane, Finish("b", GLSL, {"a": 0, "power": 2})]
    )
    fade = Tween(power=0, duration=1, ease="linear")
    card.attach(Timeline().add(fade).add(Spring(hue=1)))
    other.attach(fade)
    world.update(0.5)
    assert (card.params["power"], dict(other.params)) == (0.5, {"a": 0, "power": 1})
    world.update(5)
    assert dict(card.params) == {"power": 0, "hue": 1}
    with pytest.raises(ValueError, match="different places"):
        world.cards.attach(fade)
    with pytest.raises(ValueError, match="did you mean 'power'"):
        card.attach(Tween(powr=1))
    with pytest.raises(ValueError, match="no animatable property 'power'"):
        world.spawn().attach(fade)


def test_a_new_finish_starts_with_its_own_params_and_stops_the_old_one_s_tweens(world, arcane):
    card = world.spawn(finish=arcane)
    card.attach(Tween(power=0, duration=1))
    world.update(0.5)
    card.finish = Finish("frost", GLSL, {"chill": 7})
    world.update(0.25)
    assert dict(card.params) == {"chill": 7}


def test_a_view_s_check_refuses_a_finish_before_anything_changes(world, arcane):
    def refuse(finish):
        raise ValueError(f"{finish.name}: line 1")

    world_impl(world).check_finish = refuse
    cards = world.spawn_many("As Kh", finish="foil")
    with pytest.raises(ValueError, match="arcane: line 1"):
        cards.finish = [None, arcane]
    assert cards.finish == ["foil", "foil"]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"name": ""}, "name is some text"),
        ({"name": "foil"}, "built-in"),
        ({"name": "a:b"}, "colon"),
        ({"glsl": None}, "glsl is some text"),
        ({"params": ["power"]}, "maps names to numbers"),
        ({"params": dict.fromkeys("abcde", 0)}, "at most 4"),
        ({"params": {"duration": 1}}, "option of a tween"),
        ({"params": {"bounce": 1}}, "option of a tween"),
        ({"params": {"glow": 1}}, "property of a card"),
        ({"params": {"size": 1}}, "property of a card"),
        ({"params": {"two words": 1}}, "plain GLSL name"),
        ({"params": {"gl_x": 1}}, "plain GLSL name"),
        ({"params": {"power": "1"}}, "must be a number"),
        ({"mask": 3}, "a mask is"),
    ],
)
def test_a_bad_finish_is_refused_and_not_registered(changes, message):
    with pytest.raises(ValueError, match=message):
        Finish(**{"name": "refused", "glsl": GLSL} | changes)
    with pytest.raises(ValueError, match="unknown finish"):
        Finish.named("refused")
