import pytest


def test_it_sweeps_across_can_be_awaited_and_leaves_nothing(game):
    view, ended = game.view, []

    async def announce():
        await view.banner("Your turn", size=24, seconds=2)
        ended.append(view.world.time)

    view.world.start(announce())
    spans = []
    for seconds in (0.05, 0.95, 0.97):
        game.wait(seconds)
        spans.append(game.screenshot().getbbox()[::2])
    assert spans[0][0] == 0 < spans[0][1] < 200
    assert spans[1] == (0, 320)
    assert 120 < spans[2][0] < spans[2][1] == 320
    game.wait(0.1)
    assert (ended, game.screenshot().getbbox()) == ([pytest.approx(2)], None)


def test_with_reduced_motion_it_only_fades(game):
    game.view.world.reduced_motion = True
    game.view.banner("Go", size=24)
    game.wait(0.05)
    assert game.screenshot().getbbox()[::2] == (0, 320)


def test_a_new_one_finishes_the_last_and_a_cancelled_one_goes(game):
    first = game.view.banner("One")
    game.wait(0.5)
    second = game.view.banner("Two")
    assert (first.done, first.cancelled) == (True, False)
    game.wait(0.5)
    second.cancel()
    assert game.screenshot().getbbox() is None
