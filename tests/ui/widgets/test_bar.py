import pytest


@pytest.mark.parametrize(
    ("value", "right"), [(0.25, 111), (1, 258), (7, 258), (0, None), (-1, None)]
)
def test_it_fills_from_the_left(game, value, right):
    game.view.bar(160, 90, 200, 12, value, color="blue")
    box = game.screenshot().getchannel("B").point(lambda level: level > 160).getbbox()
    assert (box and (box[0], box[2])) == (right and pytest.approx((62, right), abs=1))
