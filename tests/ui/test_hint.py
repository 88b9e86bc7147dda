import pytest


def test_a_hint_too_long_for_the_canvas_wraps_between_its_phrases(game):
    game.view.hint = "[N] new game    [U] undo the last move    [H] show a hint    [Esc] leave"
    left, top, right, _ = game.screenshot().getbbox()
    assert 10 < left < right < 310
    assert top == pytest.approx(180 - 50, abs=2)
