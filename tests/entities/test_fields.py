import copy

import pytest

from cardfx import World
from cardfx.entities.card import row_of
from cardfx.entities.components.system import System
from cardfx.entities.face import exact_face
from cardfx.world import world_impl

ROWS = {"Imp": {"health": 3, "tags": ["demon"]}, "Joker": {"health": 1}, "Queen of Hearts": {}}


class Watcher(System):
    def __init__(self, world):
        self.rows = []

    def fields_changed(self, row):
        self.rows.append(row)


@pytest.fixture
def world():
    return World(rows=ROWS)


def test_fields_start_as_a_copy_of_the_row_and_only_when_asked_for(world):
    first, second, plain = world.spawn_many("Imp Imp As")
    assert not world_impl(world).fields
    first.fields["health"] -= 2
    first.fields["tags"].append("hurt")
    assert first.fields == {"health": 1, "tags": ["demon", "hurt"]}
    assert second.fields == ROWS["Imp"] == {"health": 3, "tags": ["demon"]}
    assert plain.fields == World().spawn("Imp").fields == {}


def test_systems_hear_of_each_change_while_the_card_lives(world):
    heard, card = world_impl(world).system(Watcher).rows, world.spawn("Imp")
    fields = card.fields
    fields["health"] = 1
    fields.update(health=2, attack=2)
    del fields["tags"]
    copy.deepcopy(fields)["health"] = 9
    card.fields = {"target": card}
    assert (heard, fields) == ([row_of(card)] * 4, {"target": card})
    card.destroy()
    successor = world.spawn("Imp")
    fields["health"] = 0
    assert (len(heard), successor.fields["health"]) == (4, 3)


def test_a_card_that_becomes_another_of_the_list_starts_over(world):
    card, plain = world.spawn_many([None, "As"])
    assert card.fields == {}
    card.turn(face="Imp")
    card.fields["health"] -= 1
    card.face = "Imp"
    assert card.fields["health"] == 2
    plain.fields["bonus"] = 1
    world.cards.face = ["Joker", "Kh"]
    assert (card.fields, plain.fields) == ({"health": 1}, {"bonus": 1})


def test_a_row_s_name_is_never_read_as_a_playing_card(world):
    assert world.spawn("Joker").face == "Joker"
    assert world.spawn_many("Joker, Queen of Hearts, RJ").face == ["Joker", "Queen of Hearts", "RJ"]
    assert world.spawn_many("Imp Joker Queen of Hearts").face == ["Imp", "Joker", "Queen of Hearts"]
    assert World().spawn_many([exact_face("Joker"), "Joker"]).face == ["Joker", "RJ"]


@pytest.mark.parametrize("rows", [[{"a": 1}], {"Imp": 3}, {7: {}}])
def test_bad_rows_are_refused(rows):
    with pytest.raises(ValueError, match="row"):
        World(rows=rows)


def test_bad_fields_change_nothing(world):
    card = world.spawn("Joker")
    with pytest.raises(ValueError, match="name is text"):
        card.fields.update({"health": 9, 1: 2})
    with pytest.raises(ValueError, match="map names to values"):
        card.fields = None
    assert card.fields == {"health": 1}


def test_a_tooltip_is_text_or_a_function_and_goes_with_its_card(world):
    card, _ = world.spawn_many("Imp Imp")
    for tooltip in ("*Burn*", None, repr):
        card.tooltip = tooltip
        assert card.tooltip is tooltip
    with pytest.raises(ValueError, match="a tooltip is text"):
        card.tooltip = 3
    card.destroy()
    fresh = world.spawn("Imp")
    assert (fresh.tooltip, fresh.came_from, fresh.tapped) == (None, None, False)
