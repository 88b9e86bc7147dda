import pytest

from cardfx import Tween


@pytest.mark.parametrize(
    ("value", "right"), [(0.25, 111), (1, 258), (7, 258), (0, None), (-1, None)]
)
def test_it_fills_from_the_left(game, value, right):
    game.view.bar(160, 90, 200, 12, value, color="blue")
    box = game.screenshot().getchannel("B").point(lambda level: level > 160).getbbox()
    assert (box and (box[0], box[2])) == (right and pytest.approx((62, right), abs=1))


@pytest.mark.parametrize("tweened", [False, True])
def test_a_fall_leaves_a_trail_that_holds_and_drains(game, tweened):
    bar = game.view.bar(160, 90, 220, 20, 0.9, color="blue")
    game.step()
    if tweened:
        game.view.world.play(Tween(value=0.3, duration=0.15).on(bar))
    else:
        bar.value = 0.3
    ends = []
    for _ in range(3):
        game.wait(0.2)
        ends.append(
            game.screenshot()
            .crop((80, 89, 256, 91))
            .getchannel("G")
            .point(lambda v: v > 110)
            .getbbox()[2]
            + 80
        )
    assert ends[0] == pytest.approx(245, abs=2)
    assert ends[0] > ends[1] > ends[2] > 117
    game.wait(0.4)
    drained = game.screenshot()
    bar.trail, bar.value = False, 0.9
    bar.value = 0.3
    assert game.screenshot() == drained
