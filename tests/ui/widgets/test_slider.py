from decimal import Decimal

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


@pytest.mark.parametrize("step", [Decimal("0.01"), Decimal("0.25"), None])
def test_decimals_stay_exact_and_high_can_be_reached(game, step):
    heard = []
    game.view.slider(160, 90, 200, Decimal("0.02"), Decimal("2.04"), heard.append, step=step)
    game.click((101, 90))
    game.key("tab")
    for key in ("end", "left", "right"):
        game.key(key)
    assert {(type(each), each.as_tuple().exponent) for each in heard} == {(Decimal, -2)}
    wanted = "0.52 2.04 2.02 2.04" if step == Decimal("0.25") else "0.43 2.04 1.94 2.04"
    assert " ".join(map(str, heard)) == wanted


def test_float_steps_add_up_as_written_and_huge_ints_stay_exact(game):
    tenths = game.view.slider(160, 140, 200, 0, 1, step=0.1)
    huge = game.view.slider(160, 40, 200, 1, 10**20 + 1, step=1)
    game.click((121, 140))
    game.click((270, 40))
    assert (tenths.value, huge.value) == (0.3, 10**20 + 1)


def test_on_release_comes_once_however_it_is_let_go(game):
    heard = []
    game.view.slider(160, 90, 200, 0, 10, step=1, on_release=heard.append)
    game.press((160, 90))
    game.move((200, 10))
    game.move((220, 90))
    assert heard == []
    game.release()
    game.drag((100, 90), (80, 170))
    game.press((260, 90))
    game.leave()
    game.key("tab")
    game.key("left")
    assert heard == [8, 1, 10, 9]
