import arcade
import pytest

from cardfx import Table


def blue_box(game):
    return game.screenshot().getchannel("B").point(lambda level: level > 70).getbbox()


def test_it_follows_its_ends_until_one_is_destroyed(game):
    card = game.view.world.spawn("red", x=260, y=60, scale=0.1)
    arrow = game.view.arrow((20, 60), card, color="blue", arc=0)
    assert blue_box(game)[1:] == pytest.approx((102, 258, 138), abs=3)
    card.x, arrow.arc = 200, 50
    assert blue_box(game)[1:3] == pytest.approx((65, 198), abs=3)
    card.destroy()
    assert game.screenshot().getbbox() is None
    with pytest.raises(ValueError, match="destroyed"):
        game.view.arrow(card, (0, 0))


def test_it_points_at_a_zone_or_the_pointer(game):
    zone = Table(game.view.world, 0).add_zone("pile", x=40, y=90)
    arrow = game.view.arrow(game.view.world.pointer, zone, color="blue", arc=0)
    game.move((300, 90))
    left, _, right, _ = blue_box(game)
    assert (left, right) == (pytest.approx(42, abs=3), pytest.approx(285, abs=15))
    arrow.start = zone
    assert blue_box(game) is None


def test_it_follows_a_sprite(game):
    sprite = arcade.SpriteSolidColor(10, 10, 100, 60)
    game.view.arrow((20, 60), sprite, color="blue", arc=0)
    sprite.center_x = 260
    assert blue_box(game)[1:] == pytest.approx((102, 258, 138), abs=3)
