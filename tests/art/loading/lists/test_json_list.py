import json

import pytest


def test_the_keys_of_a_json_object_name_its_cards(read):
    rows = read('{"imp": {"Title": "Imp", "tags": ["a"]}, "elf": {"hp": 3.0}}', "a.json").rows
    assert rows["imp"] == {"title": "Imp", "tags": ["a"], "id": "imp", "hp": None}
    assert repr(rows["elf"]["hp"]) == "3"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[{"title": "a"},\n{"title" "b"}]', "line 2: expecting ':'"),
        ('[{"title": "a"}, 3]', "entry 2 is not a card"),
        ('{"a": {"hp": 1}, "a": {"hp": 2}}', "both called 'a'"),
        ('{"a": [{"id": 1}], "b": [{"id": 1}]}', "entry 1 of 'a' and entry 1 of 'b' are both"),
        (json.dumps([{"id": 1, "text": ["x" * 900] * 20}]), "column 'text': .* 10,000 char"),
        (json.dumps([{"id": 1, "text": [[]] * 20_000}]), "column 'text': .* 10,000 char"),
        (json.dumps([{"id": 1, "a": {"x" * 20_000: 1}}]), "column 'a': .* 10,000 char"),
        ("[" + "[]," * 600_000 + "[]]", "more values than"),
        ('[{"id": ' + "9" * 5000 + "}]", "thousands of digits"),
        ("[" * 5_000 + "]" * 5_000, "nested too deeply|not a card"),
    ],
    ids=range(10),
)
def test_broken_json(read, text, message):
    with pytest.raises(ValueError, match=message):
        read(text, "cards.json")


def test_quoted_json_is_text_unless_it_is_a_whole_number(read):
    card = {"id": "a", "b": "1.10", "c": "2,3", "d": "1,500", "e": ["1.5"], "f": 1.5, "g": True}
    assert read(json.dumps([card | {"h": "12"}]), "a.json").rows["a"] == card | {"h": 12}


def test_json_may_hold_several_lists_and_a_name_for_each_language(read):
    lists = {"imps": [{"name": {"en": "Imp", "ja": "小鬼"}}], "elves": [{"name": "Elf"}]}
    cards = read(json.dumps(lists), "a.json")
    assert [(name, row["sheet"]) for name, row in cards.rows.items()] == [
        ("Imp", "imps"),
        ("Elf", "elves"),
    ]
    assert cards.languages["ja"] == {"name": "name_ja"}
    assert list(read(json.dumps(lists), "a.json", sheet="Elves").rows) == ["Elf"]


IMP, ELF = {"name": "Imp"}, {"name": "Elf"}


@pytest.mark.parametrize(
    ("data", "names", "left_out"),
    [
        ({"meta": {"name": "Set"}, "data": {"name": "Set", "cards": [IMP]}}, ["Imp"], []),
        ({"fire": {"cards": [IMP]}, "wood": {"cards": [ELF]}}, ["Imp", "Elf"], []),
        ({"fire": {"imp": IMP}, "wood": {"elf": ELF}}, ["imp", "elf"], []),
        ({"a": IMP, "b": ELF, "c": {"front": IMP, "back": ELF}}, ["a", "b", "c"], []),
        ({"cards": [IMP], "more": {"elf": ELF}}, ["Imp"], ["more"]),
        ({"black": [{"text": "Why?"}], "white": ["A cat."]}, ["1"], ["white"]),
    ],
)
def test_cards_are_found_within_groups_and_what_is_left_out_is_said(read, data, names, left_out):
    cards = read(json.dumps(data), "a.json")
    assert list(cards.rows) == names
    assert [doubt.split("'")[1] for doubt in cards.log.doubts] == left_out
