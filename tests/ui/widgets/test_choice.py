import pytest


def test_clicks_and_keys_step_through_it_and_its_width_stays(game):
    heard = []
    choice = game.view.choice([2, 3, 100], on_change=heard.append, format="{} seats")
    left, right, *_ = box = choice.bounds
    for x in (right - 10, 160, right - 10, left + 10):
        game.click((x, 90))
        game.wait(0.4)
    game.key("tab")
    for key in ("left", "right", "enter"):
        game.key(key)
    assert (heard, choice.bounds) == ([3, 100, 2, 100, 3, 100, 2], box)


def test_assigning_calls_nothing_and_new_options_keep_the_value_if_they_can(game):
    heard = []
    choice = game.view.choice(["a", "b", None], "b", on_change=heard.append)
    choice.options = ["c", "b"]
    assert choice.value == "b"
    choice.options = range(3)
    assert (choice.options, choice.value) == ((0, 1, 2), 0)
    choice.value = 2
    assert (choice.value, heard) == (2, [])


@pytest.mark.parametrize(
    ("name", "value", "complaint"),
    [
        ("options", [], "at least one option"),
        ("options", "abc", "must be a list"),
        ("value", "z", "'z' is not one of the options"),
        ("format", "{:d}", "cannot show the options"),
    ],
)
def test_bad_input_changes_nothing(game, name, value, complaint):
    choice = game.view.choice(["a", "b"], "b")
    with pytest.raises(ValueError, match=complaint):
        setattr(choice, name, value)
    with pytest.raises(ValueError, match=complaint):
        game.view.choice(**{"options": ["a", "b"], name: value})
    assert (choice.options, choice.value, choice.format) == (("a", "b"), "b", None)


def test_its_key_steps_on_whichever_way_it_last_went(game):
    choice, toggle = game.view.choice(["a", "b", "c"], key="d"), game.view.toggle(y=20, key="t")
    game.click((choice.bounds.left + 10, 90))
    for key in "ddt":
        game.key(key)
    assert (choice.value, toggle.value) == ("b", True)
