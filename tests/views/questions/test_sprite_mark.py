import arcade
import numpy as np
import pytest

from cardfx import Answer, Pick


@pytest.fixture
def doors():
    doors = arcade.SpriteList(lazy=True)
    doors.extend([arcade.SpriteSolidColor(120, 160, x, 400) for x in (200, 1000)])
    return doors


def test_a_sprite_is_picked_where_it_is_now_unless_a_card_covers_it(play, doors):
    view = play.view
    view.offer(Pick(doors))
    doors[0].position = view.hand[0].x, view.hand[0].y
    doors[1].center_y = 600
    play.step()
    for place in (doors[0], (1000, 400), doors[1]):
        assert view.answers == []
        play.click(place)
    assert view.answers == [Answer("pick", target=doors[1])]


@pytest.mark.parametrize(("cards", "keys"), [(0, "up right enter"), (1, "left up right enter")])
def test_the_keys_reach_sprites(play, doors, cards, keys):
    view = play.view
    for zone in view.table.zones:
        zone.focusable = zone is view.hand
    view.offer(Pick([*doors, *view.hand[:cards]]))
    for key in keys.split():
        play.key(key)
    assert view.answers == [Answer("pick", target=doors[1])]


def test_a_sprite_that_is_killed_drops_out_and_loses_its_ring(play, doors):
    view, (first, second) = play.view, doors
    bare = np.asarray(play.screenshot(), int)

    def rings():
        play.wait(0.5)
        changed = (np.asarray(play.screenshot(), int) != bare).any((0, 2))
        return [changed[:160].any(), changed[160:].any()]

    question = view.offer(Pick(doors))
    assert rings() == [True, True]
    first.kill()
    assert (rings(), list(question.answers())) == ([False, True], [Answer("pick", target=second)])
    play.click(first)
    second.kill()
    assert (rings(), question.cancelled) == ([False, False], True)
