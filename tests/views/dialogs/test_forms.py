import random

import numpy as np
import pytest

from cardfx import CardArt, CardView, Table, Theme
from cardfx.input.pointer import pointer_impl
from cardfx.ui.dialogs import frame
from cardfx.ui.widgets import Button
from cardfx.views.manager import manager_of


def dialogs_of(game):
    return manager_of(game.view)._dialogs


def texts_of(game):
    return [each.text for each in dialogs_of(game).form.frame._family() if hasattr(each, "text")]


def press(game, keys):
    for key in keys.split():
        game.key(key)


@pytest.mark.parametrize(
    ("keys", "answer"),
    [("enter", "Save"), ("right space", 2), ("tab tab enter", "Save"), ("esc", None)],
)
def test_a_dialog_gives_the_button_pressed(game, keys, answer):
    answers = []
    game.view.dialog("Save it?", buttons=["Save", 2], on_complete=answers.append)
    press(game, keys)
    assert answers == [answer]


def test_its_content_works_by_the_mouse_and_is_kept_for_next_time(game):
    view, values = game.view, []
    slider = view.slider(width=300, low=0, high=10, step=1, on_change=values.append)
    for expected in (5, 10):
        dialog = view.dialog(view.row("Volume", slider), title="Sound")
        game.wait(0.5)
        x, y = slider.canvas_position
        game.click(((x + 30 * (expected - 5)) / 4, y / 4))
        dialog.close("Done")
        game.click(((x - 150) / 4, y / 4))  # on the slider as it fades away
        game.wait(0.5)
    assert (values, slider.value) == ([5, 10], 10)
    assert game.screenshot().getbbox() is None


def test_the_content_of_one_that_waits_is_out_of_sight(game):
    view, clicks = game.view, []
    view.dialog(buttons=[], cover=False)
    game.wait(0.5)
    before = game.screenshot()
    view.dialog(button := view.button("Later", 30, 30, lambda: clicks.append(1), key="l"))
    game.wait(0.5)
    game.key("l")
    assert (game.screenshot(), clicks) == (before, [])
    press(game, "esc l")
    assert (clicks, button.layer) == ([1], "window")


def test_one_opened_from_a_dialogs_own_button_goes_on_top_of_it(game):
    view, answers = game.view, []
    ask = view.button(
        "Reset", on_click=lambda: view.menu(["Sure"], on_complete=answers.append), key="r"
    )
    view.dialog(ask, buttons=["Done"], on_complete=answers.append)
    view.menu(["Last"], on_complete=answers.append)
    press(game, "r enter enter enter")
    assert answers == ["Sure", "Done", "Last"]


@pytest.mark.parametrize("cover", [True, False])
def test_a_cover_blurs_and_darkens_the_game_and_leaves_nothing(game, cover):
    game.view.panel(0, 90, 40, 400, color="white", radius=0)
    before = np.asarray(game.screenshot())[20, :40, 0]
    dialog = game.view.dialog("Hello", cover=cover)
    game.wait(0.5)
    during = np.asarray(game.screenshot())[20, :40, 0]
    if cover:
        assert during[5] < 0.6 * before[5]
        assert during[16] > during[19] > during[22] > during[30]
    else:
        assert (during == before).all()
    dialog.cancel()
    game.wait(0.5)
    assert (np.asarray(game.screenshot())[20, :40, 0] == before).all()


def test_every_word_is_the_themes(bare):
    words = {"ok": "Gut", "confirm": "Ja", "skip": "Nein", "close": "Zu", "no_cards": "Keine"}
    words |= {"chosen": "{count}/{wanted}", "cards": "{count} Karten", "one_card": "Eine"}
    game, answers, seen = bare(theme=Theme(words=words)), [], []
    game.view.dialog(on_complete=answers.append)
    game.view.choose(["red"] * 3, 2)
    for count in range(3):
        game.view.browse(["red"] * count)
    for key in ("enter", *["esc"] * 4):
        seen += texts_of(game)
        game.key(key)
    assert seen == ["Gut", "0/2", "Ja", "Nein", "Keine", "Zu", "Eine", "Zu", "2 Karten", "Zu"]
    assert answers == ["OK"]


def test_only_the_dialog_that_shows_and_the_entries_near_sight_have_widgets(game, monkeypatch):
    made, set_up = [], Button._set_up
    monkeypatch.setattr(Button, "_set_up", lambda self: made.append(self) or set_up(self))
    answers = []
    game.view.menu(range(100_000), on_complete=answers.append)
    for _ in range(1000):
        game.view.dialog("Hello")
    game.step()
    assert len(made) < 20
    press(game, "end up")
    game.wait(1)
    assert len(manager_of(game.view)._stage.hud.widgets) < 20
    game.key("enter")
    assert answers == [99_998]


@pytest.mark.parametrize("method", ["browse", "choose"])
def test_a_face_down_zone_is_shown_the_same_whatever_its_order(game, method):
    table, orders = Table(game.view.world, hands=0), set()
    for seed in range(4):
        zone = table.add_zone(f"pile {seed}")
        zone.fill(random.Random(seed).sample(["Kd", "2s", "red", "red", "As"], 5), face_up=False)
        random.Random(seed).choice(
            [each for each in zone if str(each.face) == "red"]
        ).finish = "foil"
        dialog = getattr(game.view, method)(zone)
        orders.add(tuple((str(e.face), str(e.finish)) for e in dialogs_of(game).form._items))
        dialog.cancel()
    (order,) = orders
    assert [face for face, _ in order if face != "red"] in (["As", "2s", "Kd"], ["2s", "As", "Kd"])
    game.view.browse(list(zone))
    assert dialogs_of(game).form._items == list(zone)


def test_a_face_is_shown_with_changed_fields_and_no_card(bare, tmp_path):
    (tmp_path / "cards.csv").write_text("title,cost,health\nImp,1,3\n")
    game, answers = bare(art=CardArt.load(tmp_path / "cards.csv")), []
    offers = ["Imp", ("Imp", {"health": 9})]
    game.view.choose(offers, on_complete=answers.append)
    game.wait(0.3)
    plain, better = (dialogs_of(game).form.copies[index].fields for index in range(2))
    assert dict(better) == {**plain, "health": 9}
    press(game, "end enter")
    assert answers[0][0] is offers[1]
    assert (len(game.view.world.cards), game.view.art.rows["Imp"]["health"]) == (0, 3)


def test_browse_shows_changed_fields_and_refuses_ones_that_cannot_be_painted(bare, tmp_path):
    (tmp_path / "cards.csv").write_text("title,art,text,damage\nImp,,Deal {damage},3\n")
    game, shots = bare(art=CardArt.load(tmp_path / "cards.csv")), []
    for call in (game.view.browse, game.view.choose):
        with pytest.raises(ValueError, match=r"no picture 'gone\.png'"):
            call(["Imp", ("Imp", {"art": "gone.png"})])
    assert dialogs_of(game).top is None
    for changes in ({}, {"damage": 3}, {"damage": 88}):
        dialog = game.view.browse([("Imp", changes)])
        game.wait(0.5)
        shots.append(game.screenshot().tobytes())
        dialog.cancel()
        game.wait(0.5)
    assert shots[0] == shots[1] != shots[2]


def test_random_answers_are_ones_that_the_player_could_give(game):
    view, chance = game.view, random.Random(0)
    for dialog, legal in [
        (lambda: view.dialog(buttons=["a", "b"]), ["a", "b"]),
        (lambda: view.menu([1, 2]), [1, 2]),
        (lambda: view.choose(["red", "blue"], 2), [["red", "blue"], ["blue", "red"]]),
        (lambda: view.browse(["red"]), [None]),
    ]:
        opened = dialog()
        given = [dialogs_of(game).top.random_answer(chance) for _ in range(20)]
        assert all(each in legal for each in given)
        assert all(each in given for each in legal)
        opened.cancel()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda view: view.dialog("a", buttons="OK"), "must be a list"),
        (lambda view: view.dialog(["a", "b"]), "text or one widget"),
        (lambda view: view.dialog(view.arrow((0, 0), (1, 1))), "arrows"),
        (lambda view: view.dialog(CardView().label("a")), "another view"),
        (lambda view: view.dialog(view.row(Table(view.world).hands[0])), "cannot hold a zone"),
        (lambda view: view.choose([("red", 3)]), "changed fields"),
    ],
)
def test_bad_content_opens_nothing(game, call, message):
    with pytest.raises(ValueError, match=message):
        call(game.view)
    assert not pointer_impl(game.view.world.pointer).captures.stack
    assert not any(isinstance(w, frame.DialogFrame) for w in manager_of(game.view)._hud.widgets)


@pytest.mark.parametrize("method", ["dialog", "open_settings"])
def test_content_that_was_made_hidden_shows_in_its_dialog_alone(game, method):
    toggle, before = game.view.toggle("Hints", visible=False), game.screenshot()
    dialog = getattr(game.view, method)(toggle)
    game.wait(0.3)
    game.click("Hints")
    dialog.close()
    game.wait(0.5)
    assert toggle.value
    assert game.screenshot() == before
