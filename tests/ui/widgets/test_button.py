import pytest


def test_with_no_width_it_fits_its_text_as_that_changes(game):
    button = game.view.button("<")
    widths = [button.width for button.text in ("<", "Play", "Play once more")]
    assert widths[0] == pytest.approx(button.height, abs=2)
    assert widths == sorted(set(widths))
    button.width, button.text = 90, "A"
    assert button.width == 90


@pytest.mark.parametrize("kind", ["button", "toggle", "float_text", "banner"])
@pytest.mark.parametrize("rich", [False, True])
def test_text_is_markup_only_if_it_is_rich(game, kind, rich):
    place = (160, 90) if kind == "float_text" else ()
    getattr(game.view, kind)("[#00f]WWW[/]", *place, rich=rich)
    game.wait(0.5)
    assert ((0, 0, 255) in {color for _, color in game.screenshot().getcolors(1 << 16)}) == rich


def test_each_state_has_a_look_of_its_own_that_fades_while_the_world_is_stopped(game):
    button, looks = game.view.button("Play"), []
    game.view.world.speed = 0
    for act in (
        lambda: None,
        lambda: game.move(button),
        game.press,
        lambda: (game.release(), game.move((0, 0)), game.key("tab")),
        lambda: setattr(button, "enabled", False),
    ):
        act()
        game.wait(0.3)
        looks.append(game.screenshot().tobytes())
    assert len(set(looks)) == 5
    button.enabled = True
    game.move(button)
    game.wait(0.05)
    assert game.screenshot().tobytes() not in looks


def test_a_pinned_button_is_clicked_where_it_is_seen_while_its_side_shows(game):
    heard, card = [], game.view.world.spawn("red", x=100, y=90, scale=0.5)
    card.pin(game.view.row(game.view.button("Buy", on_click=lambda: heard.append(1))), y=-100)
    card.x = 200
    for point in ((100, 40), (200, 40)):
        game.click(point)
    card.face_up = False
    game.wait(1)
    game.click((200, 40))
    assert heard == [1]
