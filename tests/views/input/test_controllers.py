from types import SimpleNamespace

import pyglet
from pyglet.math import Vec2

from cardfx import CardView
from cardfx.render.arcade_internals import immediate_events
from cardfx.views.manager import manager_of


def test_a_controller_moves_the_focus_once_for_each_push(window):
    view, heard = CardView(), []
    view.on_card_click = heard.append
    others = view.world.spawn_many([None] * 2, x=[520, 720], y=540)
    view.world.focus = view.world.spawn(x=320, y=540)
    pad = manager_of(view)._input.controllers
    for push in (0.3, 0.7, 0.55, 0.9):
        pad.on_stick_motion(None, "leftstick", Vec2(push, 0.1))
    assert view.world.focus is others[0]
    pad.on_dpad_motion(None, Vec2(1, 0))
    pad.on_dpad_motion(None, Vec2(0, 0))
    assert view.world.focus is others[1]
    pad.on_button_press(None, "a")
    pad.on_button_press(None, "b")
    assert (heard, view.world.focus) == ([others[1]], None)


def test_a_games_own_controller_manager_is_shared(window, monkeypatch):
    made = []

    class Manager(pyglet.event.EventDispatcher):
        event_types = ("on_connect", "on_disconnect")

        def __init__(self):
            made.append(self)

        def get_controllers(self):
            return []

    class Pad(pyglet.event.EventDispatcher):
        event_types = ("on_button_press",)

        def open(self):
            pass

    class GamesOwn(Manager):
        pass

    view, own, pad, heard = CardView(), GamesOwn(), Pad(), []
    devices = SimpleNamespace(ControllerManager=Manager, DeviceException=OSError)
    monkeypatch.setattr(pyglet, "input", devices)
    monkeypatch.setattr(pyglet.options, "headless", False)
    own.push_handlers(on_connect=heard.append)
    manager_of(view)._input.controllers.listen()
    card = view.world.spawn()
    own.dispatch_event("on_connect", pad)
    pad.dispatch_event("on_button_press", pad, "a")
    assert (made, heard, view.world.focus) == ([own], [pad], card)


def row_of_cards(game):
    cards = game.view.world.spawn_many(["red"] * 9, x=range(0, 1800, 200))
    game.view.world.focus = cards[0]
    return manager_of(game.view)._input.controllers, lambda: cards.index(game.view.world.focus)


def test_each_controller_has_its_own_state_and_repeats_until_let_go_or_unplugged(game):
    pads, place = row_of_cards(game)
    for jitter in (0.0, 0.02, 0.01):
        pads.on_stick_motion("one", "leftstick", Vec2(0.7 + jitter, 0.69))
        pads.on_stick_motion("two", "leftstick", Vec2(jitter, 0))
        pads.on_dpad_motion("two", Vec2(0, 0))
    pads.on_stick_motion("one", "leftstick", Vec2(0.69, 0.7))
    assert place() == 1
    game.wait(0.55)
    assert place() == 3
    pads.on_stick_motion("one", "leftstick", Vec2(0.1, 0))
    pads.on_dpad_motion("two", Vec2(1, 0))
    pads.on_disconnect("two")
    game.wait(1)
    assert place() == 4


def test_controllers_are_ignored_while_the_window_is_in_the_background(game):
    pads, place = row_of_cards(game)
    pads.on_dpad_motion("one", Vec2(1, 0))
    with immediate_events(game.window):
        game.window.dispatch_event("on_deactivate")
        pads.on_stick_motion("one", "leftstick", Vec2(1, 0))
        game.wait(1)
        game.window.dispatch_event("on_activate")
    assert place() == 1
    pads.on_dpad_motion("two", Vec2(1, 0))
    assert place() == 2
