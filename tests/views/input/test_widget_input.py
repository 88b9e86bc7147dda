import arcade
import pytest

from cardfx import DragBehavior, History, Table


def test_a_button_takes_whole_clicks_and_keeps_them_from_the_cards(game):
    heard, view = [], game.view
    view.on_card_click = heard.append
    card = view.world.spawn(x=160, y=90)
    button = view.button("Hit", 160, 90, lambda: heard.append("hit"))
    resting = game.screenshot()
    game.move(button, seconds=0.2)
    assert game.screenshot() != resting
    game.click()
    game.drag(button, (160, 160))
    game.drag((10, 10), button)
    button.enabled = False
    game.click(button)
    assert heard == ["hit"]
    button.remove()
    game.step()
    assert view.world.pointer.hovered is card
    game.click()
    assert heard == ["hit", card]


def test_only_a_blocking_panel_keeps_the_mouse_from_the_cards(game):
    card, panel = game.view.world.spawn(x=160, y=90), game.view.panel(160, 90, 50, 50)
    game.move(card)
    assert game.view.world.pointer.hovered is card
    panel.blocking = True
    game.step()
    assert game.view.world.pointer.hovered is None


def test_an_async_on_click_runs_as_a_script(game):
    world, times = game.view.world, []

    async def act():
        await world.sleep(0.5)
        times.append(world.time)

    for x, on_click in ((80, act), (240, lambda: act())):
        game.click(game.view.button("Go", x, 90, on_click))
    game.wait(1)
    assert times == pytest.approx([0.5, 0.5])


def test_an_on_click_that_wants_an_event_is_refused_at_the_call(game):
    with pytest.raises(ValueError, match=r"no arguments, and this one takes \(event\)"):
        game.view.button("Go", 80, 90, lambda event: None)
    assert game.screenshot().getbbox() is None
    game.view.button("Go", 80, 90, lambda event=None: None).on_click = dict


def keys(game, *names):
    for name in names:
        game.key(name)


def test_a_turned_button_is_clicked_where_it_is_seen(game):
    heard = []
    game.view.button("Hit", 160, 90, lambda: heard.append(1), width=140, height=20).angle = 45
    game.click((200, 130))
    assert not heard
    game.click((200, 50))
    assert heard


def test_a_key_clicks_its_button_only_while_the_mouse_could(game):
    heard = []
    button = game.view.button("Hit", 160, 90, lambda: heard.append("hit"), key="H")
    game.view.button("Go", 60, 90, lambda: heard.append("go"), key=arcade.key.SPACE)
    keys(game, "h", "ctrl+h", "space")
    for name in ("enabled", "visible"):
        setattr(button, name, False)
        game.key("h")
        setattr(button, name, True)
    game.view.panel(0, 0, 9, 9, modal=True)
    game.key("h")
    assert heard == ["hit", "go"]


def test_a_button_takes_its_own_colour_and_legible_text(game):
    button = game.view.button("I", 160, 90, None, color="navy", height=60)
    assert game.screenshot().getpixel((145, 88)) == pytest.approx((0, 0, 128), abs=3)
    assert min(game.screenshot().getpixel((160, 90))) > 240
    button.color = "yellow"
    assert max(game.screenshot().getpixel((160, 90))) < 40


def test_the_focus_moves_between_cards_buttons_and_sliders(bare):
    game, heard = bare(navigate_hud=True), []
    view = game.view
    card = view.world.spawn("red", x=40, y=40, scale=0.3)
    view.on_card_click = heard.append
    view.button("Off", 120, 40, None, enabled=False, width=50)
    button = view.button("Go", 240, 40, lambda: heard.append("go"))
    view.slider(240, 140, 100, 0, 10, heard.append, step=1)
    unfocused = game.screenshot()
    keys(game, "right", "enter", "right")
    assert view.world.focus is None
    assert game.screenshot() != unfocused
    keys(game, "enter", "up", "right", "right", "left", "down", "space", "left", "enter")
    assert heard == [card, "go", 1, 2, 1, "go", card]
    game.key("right")
    button.remove()
    game.step()
    game.key("right")
    assert heard[-1] == 2
    assert [view.on_key_press(arcade.key.ESCAPE, 0) for _ in range(2)] == [True, False]


def test_without_navigate_hud_the_keys_pass_buttons_by(game):
    heard = []
    game.view.button("Go", 240, 40, lambda: heard.append("go"))
    keys(game, "right", "enter", "enter")
    assert not heard


def test_a_modal_panel_keeps_all_input_for_what_is_over_it(game):
    view, heard = game.view, []
    card = view.world.spawn("red", x=30, y=40, scale=0.3)
    card.attach(DragBehavior())
    view.on_card_click = heard.append
    view.on_card_drop = lambda *_: heard.append("drop")
    under = view.button("Under", 250, 30, lambda: heard.append("under"))
    keys(game, "right", "space")
    panel = view.panel(160, 120, 300, 80, modal=True)
    view.button("No", 90, 120, lambda: heard.append("no"))
    view.button("Yes", 230, 120, lambda: heard.append("yes"), primary=True)
    game.step()
    assert view.world.pointer.dragged is view.world.focus is None
    game.click(card)
    game.click(under)
    keys(game, "down", "down", "enter", "left", "down", "enter")
    assert heard == ["yes", "no"]
    assert view.on_key_press(arcade.key.ESCAPE, 0) is False
    panel.remove()
    game.click(card)
    assert heard[-1] is card


def test_a_slider_that_replays_a_history_keeps_its_press(game):
    table = Table(game.view.world, hands=0)
    history = History(table)
    for _ in range(10):
        history.mark()
    slider = game.view.slider(160, 90, 200, 0, 10, history.goto, value=10, step=1)
    game.drag(slider, (0, 90))
    assert history.index == 0
