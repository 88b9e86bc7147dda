import gc
import random
import threading
import weakref

import arcade
import numpy as np
import pytest
from PIL import Image
from pyglet.math import Vec2

from cardfx import AimBehavior, CardArt, CardView, DragBehavior, Face, TableView, Tween
from cardfx.art.card_art_impl import CardArtImpl
from cardfx.input.pointer import pointer_impl
from cardfx.render.arcade_internals import event_handlers
from cardfx.render.card_sprite_list import sprite_list_impl
from cardfx.testing import Stepper
from cardfx.views.input.interceptor import Interceptor
from cardfx.views.manager import manager_of
from cardfx.views.popups import copies
from cardfx.views.popups.placement import middle, overlap
from cardfx.world import world_impl

FACES = ["red", "green", "blue"]


def page_of(game):
    return manager_of(game.view)._dialogs.form


def focus_of(game):
    return pointer_impl(game.view.world.pointer).focus.control


def place_of(game, box):
    """The middle of a dialog's box, on a canvas that is as large as the window."""
    return tuple(each * min(game.window.get_size()) / 720 for each in middle(box))


def card_place(game, index):
    return place_of(game, page_of(game).slots[index].bounds)


def color_at(game, place):
    image = game.screenshot()
    return image.getpixel((int(place[0]), image.height - 1 - int(place[1])))


def is_shielded(game):
    handlers = event_handlers(game.window, ("on_key_press",))
    return sum(isinstance(each.__self__, Interceptor) for each in handlers) > 1


def press(game, keys):
    for key in keys.split():
        game.key(key)


def awaited(game, open_dialog):
    """A list that gets the answer, and the script that waits for it."""
    answers = []

    async def script():
        answers.append(await open_dialog())

    return answers, game.view.world.start(script())


@pytest.mark.parametrize(
    ("keys", "index"),
    [("enter", 0), ("down space", 1), ("up enter", 2), ("end up enter", 1), ("esc", None)],
)
def test_a_menu_gives_the_entry(game, keys, index):
    entries = [["a"], ["a"], 3]
    answers, _ = awaited(game, lambda: game.view.menu(entries))
    press(game, keys)
    assert answers[0] is (None if index is None else entries[index])
    assert page_of(game) is None


def test_a_click_needs_its_press_and_its_release_on_one_entry(game):
    answers = []
    game.view.menu(["a", "b", "c"], on_complete=answers.append)
    game.drag((160, 106), (160, 90))
    game.click((5, 5))
    assert answers == []
    game.click((160, 74))
    assert answers == ["c"]


def test_a_mouse_at_rest_leaves_the_first_entry_focused(game):
    game.move((160, 74))
    answers, _ = awaited(game, lambda: game.view.menu(["Resume", "Options", "Quit"]))
    game.wait(0.3)
    game.key("enter")
    assert answers == ["Resume"]


def test_choose_shows_copies_and_gives_the_very_objects(game):
    world, events = game.view.world, []
    items = [world.spawn("red", x=-99, face_up=False), Face("green"), "blue"]
    world_impl(world).events.listen(None, events.append)
    for index, color in enumerate([(255, 0, 0), (0, 255, 0), (0, 0, 255)]):
        game.leave()
        answers, _ = awaited(game, lambda: game.view.choose(items))
        game.wait(0.3)
        assert color_at(game, card_place(game, index)) == pytest.approx(color, abs=8)
        assert list(world.cards) == items[:1]
        game.click(card_place(game, index))
        assert len(answers[0]) == 1
        assert answers[0][0] is items[index]
    assert ({each.kind for each in events}, items[0].face_up) == ({"input"}, False)


def test_several_are_given_in_the_order_picked_once_confirmed(game):
    answers, _ = awaited(game, lambda: game.view.choose(FACES, 2, required=True))
    press(game, "esc right enter down enter")  # too few to go down to Confirm; then unpicked
    for index in (2, 1, 0):  # the last is one too many
        game.click(card_place(game, index))
    assert answers == []
    press(game, "down enter")
    assert answers == [["blue", "green"]]


def test_choosing_from_too_few(game):
    none, _ = awaited(game, lambda: game.view.choose([], required=True))
    all_of_them, _ = awaited(game, lambda: game.view.choose("red green", 5))
    press(game, "enter enter right enter enter")
    skipped, _ = awaited(game, lambda: game.view.choose(FACES))
    game.click((9, 9), button="right")
    assert (none, all_of_them, skipped) == ([[]], [["red", "green"]], [[]])


def test_a_controller_answers(game):
    pad = manager_of(game.view)._input.controllers
    picked, _ = awaited(game, lambda: game.view.choose(FACES))
    closed, _ = awaited(game, lambda: game.view.browse(FACES))
    for direction in (1, 0, 1, 0):
        pad.on_dpad_motion(None, Vec2(direction, 0))
    pad.on_button_press(None, "a")
    pad.on_button_press(None, "b")
    assert (picked, closed) == ([["green"]], [None])


def test_a_copy_has_its_cards_fields_finish_and_size_and_outlives_it(bare, tmp_path):
    (tmp_path / "cards.csv").write_text("title,health\nImp,3\n")
    game = bare(art=CardArt.load(tmp_path / "cards.csv"))
    card = game.view.world.spawn("Imp", finish="foil", finish_amount=0.5, size=(70, 98))
    card.fields["health"] = 1
    game.view.browse([card])
    card.destroy()
    game.key("right")
    game.wait(1)
    copy = page_of(game).copies[0]
    assert (str(copy.finish), copy.finish_amount, copy.size) == ("foil", 0.5, (70, 98))
    (variant,) = sprite_list_impl(page_of(game).scene.sprites).variants.by_row.values()
    assert variant.source.fields["health"] == 1


def test_the_games_handlers_hear_nothing_but_the_release_of_what_they_saw_pressed(window):
    heard = []

    class Game(CardView):
        def on_key_press(self, symbol, modifiers):
            heard.append("press")
            self.menu(["a"])

        def on_key_release(self, symbol, modifiers):
            heard.append("release")

        def on_mouse_press(self, *_):
            heard.append("mouse")

        on_mouse_release = on_mouse_motion = on_mouse_scroll = on_mouse_drag = on_mouse_press

    with Stepper(Game, size=(320, 180)) as game:
        press(game, "p x")
        assert is_shielded(game)
        game.drag((5, 5), (50, 50))
        game.scroll(1)
        press(game, "esc")
        assert heard == ["press", "release"]
        assert not is_shielded(game)


@pytest.mark.parametrize("aims", [False, True])
def test_a_drag_or_an_aim_is_cancelled_with_no_event(game, aims):
    view, heard = game.view, []
    card, other = view.world.spawn_many(["red", "blue"], x=[60, 260], y=90, scale=0.4)
    card.attach(AimBehavior(lambda _: [other]) if aims else DragBehavior())
    view.on_card_drop = view.on_card_aim = view.on_card_click = lambda *given: heard.append(given)
    game.press(card)
    game.move(other, seconds=0.1)
    pointer = view.world.pointer
    assert (pointer.aiming or pointer.dragged) is card
    dialog = view.menu(["a"])
    game.release((160, 90))
    assert (pointer.aiming, pointer.dragged, heard, dialog.done) == (None, None, [], False)


def test_the_focus_comes_back_if_its_card_is_still_there(game):
    world = game.view.world
    card = world.focus = world.spawn("red", x=60, y=90)
    game.view.menu(["a"], on_complete=lambda _: game.view.menu(["b"]))
    assert world.focus is None
    press(game, "enter enter")
    assert world.focus is card
    game.view.menu(["a"])
    card.destroy()
    game.key("enter")
    assert world.focus is None


def test_dialogs_queue_but_one_that_pauses_goes_on_top(game):
    answers = []
    for entry in ("first", "second", "pause"):
        game.view.menu([entry], pause=entry == "pause", on_complete=answers.append)
    press(game, "enter enter enter")
    assert answers == ["pause", "first", "second"]


def test_a_pause_stops_the_world_but_not_the_menu(game):
    world = game.view.world
    world.speed = 2
    card = world.spawn("red")
    card.attach(Tween(x=100, duration=1, ease="linear"))
    game.view.menu(["Resume"], pause=True)
    game.wait(0.5)
    assert (card.x, world.time, world.speed, page_of(game).level.value) == (0, 0, 2, 1)
    game.key("esc")
    game.wait(0.25)
    assert card.x == pytest.approx(50)


def test_a_dialog_closes_when_nobody_waits_for_it(game):
    view, called = game.view, []
    _, script = awaited(game, lambda: view.menu(["a"], on_complete=called.append))
    script.cancel()
    assert page_of(game) is None
    dialog = view.choose(FACES)
    awaited(game, lambda: view.world.race(dialog, view.world.sleep(0.1)))
    game.wait(0.2)
    assert (dialog.cancelled, page_of(game), called) == (True, None, [])


def test_leaving_a_view_that_is_not_resumable_closes_it(bare):
    game = bare(resumable=False)
    view = game.view
    answers, script = awaited(game, lambda: view.choose(FACES))
    unawaited = view.menu(["a"], pause=True)
    game.step()
    game.window.show_view(arcade.View())
    assert (script.done, unawaited.cancelled, answers) == (True, True, [])
    assert not is_shielded(game)


def test_one_opened_before_its_view_is_shown_still_takes_the_keys(window):
    class Game(CardView):
        def __init__(self):
            super().__init__()
            self.dialog = self.menu(["a"])

        def on_key_press(self, symbol, modifiers):
            pytest.fail("the game heard a key")

    with Stepper(Game, size=(320, 180)) as game:
        game.step()
        game.key("enter")
        assert game.view.dialog.done


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda view: view.menu([]), "at least one entry"),
        (lambda view: view.menu("Quit"), "must be a list"),
        (lambda view: view.menu(["a"], on_complete=3), "on_complete"),
        (lambda view: view.choose(FACES, 0), "count"),
        (lambda view: view.choose(3), "list of cards or faces"),
        (lambda view: view.browse(["mauve"]), "mauve"),
        (lambda view: view.go("map"), "needs a view"),
        (lambda view: view.go(arcade.View, fade=-1), "fade"),
        (lambda view: view.go(lambda: None, fade=0), "made None"),
    ],
)
def test_bad_arguments_open_nothing(game, call, message):
    with pytest.raises(ValueError, match=message):
        call(game.view)
    assert page_of(game) is None


def test_a_game_may_use_the_names_itself(window):
    class Rules:
        def go(self):
            return "the game's own"

    class Game(Rules, TableView):
        def __init__(self):
            super().__init__()
            self.menu = ["Play"]

        def choose(self):
            return self.browse(self.table.hands[0])

    with Stepper(Game, size=(320, 180)) as game:
        dialog = game.view.choose()
        game.step()
        game.key("esc")
        assert (dialog.done, game.view.menu, game.view.go()) == (True, ["Play"], "the game's own")


@pytest.mark.parametrize("size", [(135, 240), (320, 180), (640, 270)])
@pytest.mark.parametrize("count", [1, 3, 15, 2000])
def test_every_card_can_be_brought_wholly_into_sight(game, size, count):
    game.view.choose(["red"] * count, title="A long title " * 30)
    game.key("end")
    game.resize(*size)
    game.wait(0.9)
    page = page_of(game)
    box, area = page.slots[count - 1].bounds, page.grid.bounds
    assert overlap(box, area) == pytest.approx(box.width * box.height)
    assert 0 < area.left < area.right < page.hud.window[0]
    assert 60 < area.bottom < area.top < page.hud.window[1] - 40
    assert page.slots[count - 1].hit_test(*middle(box))
    assert len(page.scene.world.cards) <= 80


def test_the_wheel_the_bar_and_a_held_key_scroll_a_clipped_grid(game):
    game.view.browse(["green"] * 200)
    page = page_of(game)
    game.scroll(-1.5, (160, 90))
    game.step(2)
    assert 0 < page.grid.scroll < 165
    game.wait(0.8)
    assert page.grid.scroll == 165
    rows = np.flatnonzero((np.asarray(game.screenshot()) == (0, 255, 0)).all(-1).any(1))
    area = page.grid.bounds
    assert (180 - rows[0], 179 - rows[-1]) == pytest.approx(
        (area.top / 4, area.bottom / 4), abs=1.5
    )
    assert not page.slots[0].hit_test(middle(page.slots[0].bounds)[0], area.top + 5)
    game.drag(((area.right - 9) / 4, area.top / 4 - 6), (area.right / 4, 1))
    assert page.grid.scroll == page.grid.scroller.most
    game.key("home")
    game.key_down("down")
    game.wait(0.75)
    game.key_up("down")
    game.wait(0.5)
    assert focus_of(game) is page.slots[5 * page.grid.columns]


def test_a_live_window_paints_no_face_on_the_frames_own_thread(game, monkeypatch):
    names, painted, paint = [f"face {n}" for n in range(300)], {}, CardArtImpl.image
    for name in names:
        game.view.art.add(name, Image.new("RGB", (5, 7), "white"))

    def image(art, name, *rest, **more):
        painted[str(name)] = threading.current_thread() is threading.main_thread()
        return paint(art, name, *rest, **more)

    monkeypatch.setattr(CardArtImpl, "image", image)
    monkeypatch.setattr(copies, "is_live", lambda: True)
    game.view.browse(names)
    game.key("end")
    stage = page_of(game).scene
    for frame in range(5000):
        game.step()
        if frame > 40 and not stage.waiting:
            break
    game.wait(0.2)
    assert min(color_at(game, card_place(game, 299))) > 240
    assert not any(on_main for name, on_main in painted.items() if name in names)
    assert len(painted) < 120


@pytest.mark.parametrize("seed", range(3))
def test_random_use_leaves_nothing_behind(bare, seed):
    game, chance = bare(resumable=True, fit="expand"), random.Random(seed)
    view, dialogs, pages = game.view, [], weakref.WeakSet()
    view.world.spawn("red", x=160, y=90).attach(DragBehavior())

    def faces():
        return chance.choices(FACES, k=chance.choice([0, 1, 3, 15, 90]))

    def place():
        return chance.uniform(0, view.canvas[0]), chance.uniform(0, view.canvas[1])

    def leave_and_return():
        view.go(arcade.View, fade=chance.choice([0, 0.05]))
        game.wait(0.1)
        game.window.show_view(view)

    keys = ["esc", "esc", "enter", "space", "up", "down", "left", "right", "end", "pageup"]
    actions = [
        lambda: dialogs.append(view.menu(faces() or ["a"], pause=chance.random() < 0.5)),
        lambda: dialogs.append(view.choose(faces(), chance.randint(1, 3), title="Pick")),
        lambda: dialogs.append(awaited(game, lambda: view.browse(faces()))[1]),
        lambda: dialogs and chance.choice(dialogs).cancel(),
        lambda: game.resize(chance.randint(1, 300), chance.randint(1, 200)),
        lambda: game.scroll(chance.uniform(-9, 9), place()),
        lambda: chance.choice([game.press, game.release, game.click, game.move])(place()),
        *[lambda: game.key(chance.choice(keys))] * 4,
        *[lambda: game.step(chance.randint(1, 9))] * 3,
    ]
    for _ in range(250):
        (leave_and_return if chance.random() < 0.02 else chance.choice(actions))()
        pages.update(filter(None, [page_of(game)]))
    game.release(place())
    for _ in dialogs:
        game.key("esc")
    game.wait(0.5)
    assert all(each.done for each in dialogs)
    assert not world_impl(view.world).clock.paused
    assert not is_shielded(game)
    gc.collect()
    assert (len(pages), len(view.world.cards)) == (0, 1)


@pytest.mark.parametrize(
    ("key", "answers"),
    [("e", []), ("space", ["Resume"]), ("enter", ["Resume"]), ("escape", [None])],
)
def test_a_dialog_keeps_keys_from_the_buttons_under_it(game, key, answers):
    clicks, given = [], []
    game.view.button("End turn", 160, 90, lambda: clicks.append(key), key=key)
    dialog = game.view.menu(["Resume"], on_complete=given.append)
    game.wait(0.5)
    game.key(key)
    game.step()
    assert (clicks, given) == ([], answers)
    dialog.cancel()
    game.key(key)
    assert clicks == [key]
