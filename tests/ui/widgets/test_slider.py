import pytest


def test_dragging_chooses_steps_and_reaches_both_ends(game):
    heard = []
    slider = game.view.slider(160, 90, 200, 20, 225, heard.append, step=20)
    game.press((160, 90))
    for x in (162, 181, 319, 254, 0):
        game.move((x, 10))
    game.release()
    game.move((200, 90))
    assert heard == [120, 140, 225, 220, 20]
    assert {type(value) for value in heard} == {int}
    slider.enabled = False
    game.click()
    assert slider.value == 20


def test_assigning_and_a_new_range_call_nothing(game):
    heard = []
    slider = game.view.slider(160, 90, 200, 0, 1, heard.append)
    before = game.screenshot()
    slider.value = 3
    assert slider.value == 1
    slider.set_range(5, 9)
    assert (slider.low, slider.high, slider.value, game.screenshot()) == (5, 9, 5, before)
    with pytest.raises(ValueError, match="cannot be above"):
        slider.set_range(9, 5)
    slider.set_range(7, 7)
    game.click((250, 90))
    assert (slider.value, heard) == (7, [])
