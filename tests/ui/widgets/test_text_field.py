import pytest

from cardfx.input.pointer import pointer_impl
from cardfx.world import world_impl


def text_box(game):
    """Round what is near white, which only the text is."""
    return game.screenshot().getchannel("B").point(lambda level: level > 150).getbbox()


def test_it_takes_typing_and_keeps_it_from_bound_keys(game):
    view, heard = game.view, []
    field = view.text_field(
        max_length=8, on_change=heard.append, on_submit=lambda t: heard.append([t])
    )
    view.bind("n", lambda: heard.append("bound"))
    view.button("Go", 160, 30, lambda: heard.append("button"), key="g")
    game.click(field)
    game.type("ng")
    pointer_impl(view.world.pointer).clipboard.write("*{a}\n\a[red]%s\n")
    for key in ("ctrl+v", "ctrl+v", "enter", "escape", "n"):
        game.key(key)
    assert heard == ["n", "ng", "ng*{a} [", ["ng*{a} ["], "bound"]
    field.value = "Bo\tb"
    assert (field.value, len(heard)) == ("Bo b", 5)


def test_the_mouse_places_the_caret_and_selects(game):
    field = game.view.text_field("WWW WWW")
    left, _, right, _ = text_box(game)
    game.click((left + 19, 90))
    game.type("1")
    game.wait(0.5)
    game.drag((left - 4, 90), (left + 19, 90))
    game.type("2")
    game.wait(0.5)
    game.double_click((right - 20, 90))
    game.type("3")
    assert field.value == "21WW 3"


def test_long_text_scrolls_to_the_caret_and_stays_inside(game):
    field = game.view.text_field("i" * 200 + "W" * 30, width=120)
    start = game.screenshot()
    game.key("tab")
    for key in ("end", "home", "ctrl+a"):
        game.key(key)
        inside = game.screenshot().crop((108, 76, 212, 104))
        assert inside.getchannel("R").point(lambda level: level > 150).getbbox()[
            ::2
        ] == pytest.approx((10, 92), abs=11)
        assert (field._first > 200) == (key != "home")
    game.key("escape")
    game.wait(0.3)
    assert game.screenshot() == start


def test_the_caret_blinks_and_the_view_rests_between(game):
    field, world = game.view.text_field(placeholder="Name"), world_impl(game.view.world)
    game.click(field)
    game.wait(0.3)
    shown, stamp = game.screenshot(), world.stamp
    game.wait(0.1)
    assert world.stamp == stamp
    game.wait(0.3)
    assert game.screenshot() != shown
    game.wait(0.5)
    assert game.screenshot() == shown
    field.remove()
    game.wait(0.6)
    stamp = world.stamp
    game.wait(1.2)
    assert world.stamp == stamp


def test_the_game_cannot_give_it_more_than_it_holds(game):
    field = game.view.text_field("four", max_length=4)
    for name, value in (("value", "seven"), ("max_length", 3)):
        with pytest.raises(ValueError, match="characters, and max_length is"):
            setattr(field, name, value)
    assert (field.value, field.max_length) == ("four", 4)
