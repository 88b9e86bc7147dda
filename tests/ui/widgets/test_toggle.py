import pytest


def test_a_click_or_enter_switches_it_and_assigning_calls_nothing(game):
    heard = []
    toggle = game.view.toggle("Hints", True, on_change=heard.append)
    game.view.column(toggle)
    on = game.screenshot()
    game.click((toggle.bounds.right - 4, 90))
    game.key("tab")
    game.key("enter")
    toggle.value = False
    toggle.enabled = False
    game.click(toggle)
    assert (heard, toggle.value) == ([False, True], False)
    toggle.enabled = True
    game.move((0, 0))
    game.wait(0.3)
    assert game.screenshot() != on
    toggle.value = True
    game.wait(0.05)
    assert game.screenshot() != on
    game.wait(0.2)
    assert game.screenshot() == on


@pytest.mark.parametrize("value", ["no", None, 2])
def test_its_value_is_true_or_false(game, value):
    with pytest.raises(ValueError, match="True or False"):
        game.view.toggle("Hints", value)
