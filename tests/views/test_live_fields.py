import threading
import time

import arcade
import numpy as np
import pyglet
import pytest
from PIL import Image

from cardfx import (
    CardArt,
    CardSpriteList,
    ColorBox,
    Finish,
    ImageBox,
    Stat,
    Table,
    TableView,
    Template,
    TextBox,
    Tween,
    World,
    effects,
)
from cardfx.art.card_art import art_impl
from cardfx.art.templates.face_painter import BETTER, WORSE
from cardfx.render.card_sprite_list import sprite_list_impl
from cardfx.render.cards import live_faces
from cardfx.testing import Stepper
from cardfx.views.manager import manager_of

LIST = "title,health,paint,text,art\nImp,5,red,Rush,\nOwl,7,blue,Has {health} left,\n"
RED, GREEN, BLUE = (255, 0, 0), (0, 128, 0), (0, 0, 255)


@pytest.fixture
def painted():
    """The title of each face that is painted, and whether that was on the drawing thread."""
    return []


@pytest.fixture
def load(tmp_path, painted):
    def note(fields, size):
        painted.append((fields["title"], threading.current_thread() is threading.main_thread()))

    def load(text=LIST):
        (tmp_path / "cards.csv").write_text(text, encoding="utf-8")
        template = Template(
            ColorBox(color="{paint}"),
            ImageBox(note),
            ImageBox("{art}.png"),
            ColorBox((0, 0, 140, 40), "black", name="top", when=lambda f: f["title"] == "Owl"),
            TextBox("{text}", (10, 50, 120, 30)),
            Stat("health", (110, 160), size=30, hide_zero=True),
            keywords={"Rush": "Fast.", "Guard": "Firm."},
        )
        return CardArt.load(tmp_path / "cards.csv", template=template)

    return load


@pytest.fixture
def game(window, load):
    with Stepper(lambda: TableView(0, art=load(), canvas=(480, 240)), size=(480, 240)) as game:
        game.view.table.shoe.visible = False
        yield game


@pytest.fixture
def imps(game):
    cards = game.view.world.spawn_many(["Imp", "Imp"], x=[100, 300], y=120)
    game.step()
    return cards


def digits(card):
    return [label.text for label in card.children]


def colour(game, card):
    return game.screenshot().getpixel((card.x - 40, 240 - card.y + 20))


def test_a_stat_pops_in_the_colour_of_its_change(game, imps):
    imps[0].fields["health"] -= 3
    game.wait(0.1)
    (label,) = imps[0].children
    assert (label.text, label.color) == ("2", WORSE)
    assert label.scale > 1.2
    imps[0].fields["health"] = 6
    game.settle()
    assert (label.text, label.color, label.scale) == ("6", BETTER, pytest.approx(1))
    assert imps[1].children == ()


def test_a_stat_may_change_twice_in_one_long_update(game, imps):
    async def bleed():
        for _ in range(3):
            imps[0].fields["health"] -= 1
            await game.view.world.sleep(0.25)

    game.view.world.start(bleed())
    game.view.world.update(1)
    game.settle()
    assert [(label.text, label.scale) for label in imps[0].children] == [("2", pytest.approx(1))]


def test_live_digits_look_as_printed_ones_do(game, imps):
    printed = np.asarray(game.screenshot(), float)
    for health in (1, 5):
        imps[0].fields["health"] = health
        game.wait(1)
    difference = np.abs(np.asarray(game.screenshot(), float) - printed)[160:205, 120:160]
    assert digits(imps[0]) == ["5"]
    assert 0 < difference.mean() < 6


def test_later_changes_of_a_stat_paint_nothing_and_twins_share_the_first(game, imps, painted):
    painted.clear()
    for health in (4, 3, 9):
        for imp in imps:
            imp.fields["health"] = health
        game.step()
    assert [name for name, _ in painted].count("Imp") == 1  # others may be painted ahead meanwhile


def test_a_change_that_shows_nowhere_leaves_the_card_as_printed(game, imps, painted):
    painted.clear()
    imps[0].fields["health"] = 5
    game.step()
    assert ("Imp" in dict(painted), imps[0].children) == (False, ())


def test_another_field_repaints_that_card_alone_and_old_pictures_are_freed(game, imps):
    for shade in range(20):
        imps[0].fields["paint"] = f"#00{109 + shade:x}00"
        game.step()
    assert (colour(game, imps[0]), colour(game, imps[1])) == (GREEN, RED)
    assert len(sprite_list_impl(game.view.sprites).renderer().cache.regions) <= 4


def test_text_that_quotes_a_stat_follows_it(game, painted):
    owl = game.view.world.spawn("Owl", x=100, y=120)
    for health in (4, 3):
        owl.fields["health"] = health
        game.step()
    assert [name for name, _ in painted].count("Owl") == 2


def test_a_stat_hidden_at_zero_loses_its_label(game, imps):
    for health, shown in ((1, ["1"]), (0, []), (2, ["2"])):
        imps[0].fields["health"] = health
        game.step()
        assert digits(imps[0]) == shown


def test_a_change_waits_for_the_moves_queued_before_it_and_not_for_later_ones(game, imps):
    table, imp = game.view.table, imps[0]
    first = table.enqueue(effects.juice(), imp)
    imp.fields["health"] = 1
    table.enqueue(effects.juice(), imp)
    game.run_until(lambda: digits(imp))
    assert first.done
    assert table.busy


def test_each_queued_lunge_shows_its_own_damage_at_its_hit(game, imps):
    view, (attacker, victim), hits, seen = game.view, imps, [], []
    view.world.listen("hit", hits.append)
    for _ in range(2):
        view.table.enqueue(effects.lunge(victim).on(attacker), imps)
        victim.fields["health"] -= 2
        attacker.fields["health"] -= 1
    while view.table.busy:
        game.step()
        seen.append((len(hits), *digits(attacker), *digits(victim)))
    assert list(dict.fromkeys(seen)) == [(0,), (1, "4", "3"), (2, "3", "1")]


def test_a_change_waits_for_a_lunge_that_is_no_move(game, imps):
    hits = []
    game.view.world.listen("hit", hits.append)
    lunge = imps[0].attach(effects.lunge(imps[1]))
    imps[1].fields["health"] = 1
    game.screenshot()
    game.run_until(lambda: digits(imps[1]))
    assert hits
    assert not lunge.done


def test_a_cancelled_lunge_holds_nothing_back(game, imps):
    lunge = imps[0].attach(effects.lunge(imps[1]))
    imps[1].fields["health"] = 1
    game.step()
    lunge.cancel()
    game.step()
    assert digits(imps[1]) == ["1"]


def test_a_change_made_by_a_hit_shows_at_once_whatever_is_queued(game, imps):
    table, victim = game.view.table, imps[1]
    table.enqueue(effects.lunge(victim, lambda: victim.fields.update(health=1)).on(imps[0]), imps)
    table.enqueue(effects.juice(), imps)
    game.run_until(lambda: victim.fields["health"] == 1)
    assert digits(victim) == ["1"]


def test_a_new_face_or_a_new_card_in_the_same_row_starts_as_printed(game, imps):
    for imp in imps:
        imp.fields.update(health=1, paint="green")
    game.step()
    imps[0].face = "Owl"
    imps[1].destroy()
    new = game.view.world.spawn("Imp", x=300, y=120)
    assert (colour(game, imps[0]), colour(game, new)) == (BLUE, RED)
    assert imps[0].children == new.children == ()
    assert not any(each.parent for each in manager_of(game.view)._stage.hud.widgets)


def test_the_digits_keep_their_place_on_a_resized_card(game, imps):
    imps[0].fields["health"] = 1
    game.wait(1)
    imps[0].size = (70, 98)
    (label,) = imps[0].children
    assert (label.x, label.y, label.scale) == (20, -31, 0.5)


def test_fields_that_cannot_be_painted_raise_once_and_leave_the_card_as_it_was(game, imps):
    imps[0].fields["art"] = "nowhere"
    with pytest.raises(ValueError, match=r"fields of 'Imp' cannot be shown.*nowhere"):
        game.step()
    game.step()
    assert colour(game, imps[0]) == RED


def test_changed_cards_follow_a_reloaded_list(game, imps, load):
    imps[0].fields["health"] = 4
    game.step()
    art = game.view.art
    art_impl(art).override(art_impl(load(LIST.replace("Imp,5", "Imp,3"))), art.theme)
    game.step()
    assert [label.color for label in imps[0].children] == [BETTER]


def test_a_face_that_the_game_has_replaced_is_left_alone(game, imps):
    game.view.art.add("Imp", Image.new("RGB", (5, 7), BLUE))
    imps[0].fields["health"] = 1
    assert (colour(game, imps[0]), imps[0].children) == (BLUE, ())


@pytest.mark.parametrize("first", ["the list", "the change"])
def test_a_bare_list_paints_the_changed_fields_that_a_view_shows(game, imps, first):
    view, changes = game.view, {"paint": "green", "health": 1}
    imps[0].fields.update(changes)
    imps[1].destroy()
    game.wait(1)
    in_view = np.asarray(game.screenshot(), float)[30:210, 40:160]
    world = World(card_size=view.art.card_size, rows=view.art.rows if first != "the list" else None)
    imp, level = world.spawn("Imp", x=100, y=120), arcade.View()
    if first == "the change":
        imp.fields.update(changes)
    sprites = CardSpriteList(world, view.art)
    imp.fields.update(changes if first == "the list" else {})
    game.window.show_view(level)
    game.window.default_camera.use()
    game.window.push_handlers(on_draw=(draw := lambda: sprites.draw([imp])))
    bare = np.asarray(game.screenshot(), float)[30:210, 40:160]
    imp.fields["health"] = 9
    changed = np.asarray(game.screenshot(), float)[30:210, 40:160]
    game.window.remove_handlers(on_draw=draw)
    sprites.release()
    assert np.abs(bare - in_view).mean() < 0.5 < np.abs(changed - in_view).mean()


def test_a_live_window_paints_between_frames_and_shows_the_old_look_meanwhile(
    game, imps, painted, monkeypatch
):
    monkeypatch.setattr(live_faces, "is_live", lambda: True)
    monkeypatch.setattr(pyglet.app.event_loop, "is_running", True)
    painted.clear()
    imps[0].fields.update(paint="green", health=1)
    assert (colour(game, imps[0]), digits(imps[0])) == (RED, [])
    deadline = time.monotonic() + 20
    while sprite_list_impl(game.view.sprites).faces.is_behind:
        assert time.monotonic() < deadline
        game.step()
    assert (colour(game, imps[0]), digits(imps[0])) == (GREEN, ["1"])
    assert [on_frame for title, on_frame in painted if title == "Imp"] == [False]


def test_a_finish_masked_by_a_box_follows_each_faces_own_layers(game):
    glsl = "vec3 finish(Surface s) { return mix(s.color, vec3(1.0), s.mask); }"
    finish = Finish("whiten top", glsl, mask="top")
    game.view.world.spawn_many(["Imp", "Owl"], x=[100, 300], y=120, finish=finish)
    shot = game.screenshot()
    assert [shot.getpixel(at) for at in ((100, 40), (300, 40), (260, 140))] == [
        RED,
        (255, 255, 255),
        BLUE,
    ]


GERMAN = (
    "id,title,health,paint,text,art\nImp,Wicht,5,green,Ansturm,\nOwl,Eule,7,blue,Noch {health},\n"
)


def test_new_art_retitles_every_card_and_keeps_what_play_has_changed(game, imps, load, painted):
    hurt, read = imps
    hurt.fields.update(health=2, poisoned=True)
    assert read.fields["title"] == "Imp"
    game.wait(1)
    game.view.table.enqueue(Tween(y=121, duration=1).on(hurt), cards=[hurt])
    hurt.fields["health"] = 1  # shown after the move
    saved = game.view.table.snapshot()
    painted.clear()
    game.view.art = art = load(GERMAN)
    assert read.fields == art.rows["Imp"]
    assert hurt.fields == {**art.rows["Imp"], "health": 1, "poisoned": True}
    game.step(2)
    shot = game.screenshot()
    assert [shot.getpixel((x, 150))[:3] for x in (70, 270)] == [GREEN, GREEN]
    assert [label.text for label in hurt.children] == ["2"]
    game.wait(2)
    assert [label.text for label in hurt.children] == ["1"]
    assert {title for title, _ in painted} == {"Wicht"}
    assert game.view.table.snapshot() == saved


def test_a_state_takes_the_language_of_the_table_that_restores_it(load):
    tables = [Table(World(rows=load(text).rows), hands=1) for text in (LIST, GERMAN)]
    tables[0].hands[0].fill(["Imp"])
    tables[0].hands[0][0].fields["health"] = 1
    tables[1].restore(tables[0].snapshot())
    fields = tables[1].hands[0][0].fields
    assert (fields["title"], fields["health"]) == ("Wicht", 1)
