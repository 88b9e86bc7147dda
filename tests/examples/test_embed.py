import pytest

from cardfx.examples import view_of
from cardfx.testing import Stepper
from cardfx.views.options import Options, set_options


@pytest.fixture
def game(window):
    set_options(Options(seed=1))
    # By name, as only a stepper's set-up lets arcade.gui be imported with no display.
    with Stepper(lambda: view_of("embed")(), size=(1280, 720), fps=30, draw="never") as game:
        yield game
    set_options(None)


def test_it_plays_itself_and_leaves_nothing_behind(game):
    view = game.view
    game.wait(20)
    assert view.camera.position.x > 5000
    assert view.score >= 300
    assert min(card.x for card in view.loose) > view.hero.center_x - 64
    assert len(view.world.cards) <= 16
    assert len(view.coins) <= 16


def test_cards_are_drawn_under_both_cameras_and_the_button_cashes_them_in(game):
    view = game.view
    game.run_until(lambda: len(view.hand) == 2)
    game.key("right")
    game.wait(1.5)
    picture, left = game.screenshot(), view.camera.position.x - 640
    for card, x in ((view.hand[1], view.hand[1].x), (view.loose[0], view.loose[0].x - left)):
        patch = picture.crop((x - 32, 720 - card.y - 45, x + 32, 720 - card.y + 45))
        assert sum(count for count, rgb in patch.getcolors(1 << 16) if min(rgb) > 215) > 300

    game.move(view.hand[1])
    game.step()
    assert view.world.pointer.hovered is view.hand[1]

    cards = list(view.hand)
    game.click(tuple(view.button.center))
    game.settle()
    assert (view.score, view.tally.text, len(view.coins)) == (60, "60", 1)
    assert not any(card.alive for card in cards)
    assert view.button.disabled


def test_the_keys_walk_while_a_tween_jumps(game):
    hero = game.view.hero
    x, y = hero.position
    game.key_down("left")
    game.key("space")
    game.wait(0.36)
    assert hero.position == pytest.approx((x - 0.36 * 260, y + 170))
    game.key_up("left")
    game.wait(0.5)
    assert hero.position == pytest.approx((x - 0.36 * 260, y))


def test_the_butterfly_is_an_animated_cut_out_card(game):
    card, seen = game.view.butterfly, []
    game.key("right")
    for _ in range(2):
        game.wait(0.2)
        x, y = card.x - game.view.camera.position.x + 640, 720 - card.y
        patch = game.screenshot().crop((x - 60, y - 60, x + 60, y + 60))
        seen.append(sum(count for count, rgb in patch.getcolors(1 << 16) if max(rgb) < 90))
    assert card.shape == "alpha"
    assert 50 < min(seen) < max(seen) < 0.2 * 96 * 80
