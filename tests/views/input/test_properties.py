"""Seeded random screens: the keys reach every control, and the mouse gets what it sees."""

import random

import numpy as np
import pytest

from cardfx.input.layer_coordinates import centre
from cardfx.input.pointer import pointer_impl

CARDS = {"red": (1, 0, 0), "green": (0, 1, 0), "blue": (0, 0, 1)}
PANELS = {"#f0f": (1, 0, 1), "#ff0": (1, 1, 0), "#0ff": (0, 1, 1)}


def random_tree(view, chance, kinds, controls, depth=0):
    def child():
        if depth < 2 and chance.random() < 0.3:
            return random_tree(view, chance, kinds, controls, depth + 1)
        control = chance.choice(kinds)()
        control.enabled = chance.random() < 0.9
        controls.extend([control] * control.enabled)
        return control

    children = [child() for _ in range(chance.randint(1, 5))]
    if depth % 2:
        return view.row(*children, max_width=chance.choice([None, 300]))
    return view.column(*children, max_height=chance.choice([None, 150]))


@pytest.mark.parametrize("seed", range(12))
def test_keys_alone_reach_every_control_and_bring_it_into_sight(bare, seed):
    game, chance, controls = bare(), random.Random(seed), []
    view, focus = game.view, pointer_impl(game.view.world.pointer).focus
    view.world.spawn_many(["red"] * (seed % 3), x=40)
    kinds = [
        lambda: view.button("Go"),
        lambda: view.slider(width=120, low=0, high=1),
        lambda: view.toggle("On", True),
        lambda: view.choice(["a", "b"]),
        lambda: view.text_field("", width=120),
    ]
    tree = random_tree(view, chance, kinds, controls)
    if seed % 2:
        view.button("Under the dialog", 50, 50)
        view.dialog(tree, buttons=())
    reached = []
    for _ in controls:
        game.key("shift+tab" if seed % 4 < 2 else "tab")
        for _ in range(8):
            view.on_update(0.1)
        reached.append(focus.control)
        assert focus.control.hit_test(*centre(focus.control))
    assert set(reached) == set(controls)


@pytest.mark.parametrize("seed", range(8))
def test_the_arrows_alone_reach_every_button(bare, seed):
    game, chance, buttons = bare(), random.Random(seed), []
    view, pointer = game.view, pointer_impl(game.view.world.pointer)
    random_tree(view, chance, [lambda: view.button("Go" * chance.randint(1, 5))], buttons)
    game.key("down")
    reached = [pointer.focus.control] * bool(buttons)
    for start in reached:
        for key in ("left", "right", "up", "down"):
            with pointer.event():
                pointer.focus.set(start)
            for _ in range(8):
                view.on_update(0.1)
            game.key(key)
            reached += [pointer.focus.control] * (pointer.focus.control not in reached)
    assert set(reached) == set(buttons)


@pytest.mark.parametrize("seed", range(6))
def test_what_is_picked_is_what_is_drawn_on_top(bare, seed):
    game, chance = bare(fit=("letterbox", "expand")[seed % 2]), random.Random(seed)
    view, pointer, colors = game.view, pointer_impl(game.view.world.pointer), {}

    def place():
        layer = chance.choice(["table", "hud", "screen"])
        point = {"x": chance.uniform(30, 290), "y": chance.uniform(20, 160)}
        return point | {"z": chance.randint(-1, 1), "angle": chance.uniform(0, 90), "layer": layer}

    for name, color in CARDS.items():
        colors[view.world.spawn(name, scale=0.6, **place())] = color
    for name, color in PANELS.items():
        colors[view.panel(width=110, height=70, color=name, blocking=True, **place())] = color
    on_top, checked = view.panel(width=300, height=200, color="#f0f", blocking=True), 0
    dialog = view.dialog(on_top, buttons=(), cover=False)
    for turn in range(4):
        if turn == 2:
            dialog.cancel()
        game.resize(chance.randint(200, 400), chance.randint(150, 300))
        view.camera.zoom = chance.uniform(0.8, 1.3)
        game.wait(0.5)
        pixels = np.asarray(game.screenshot())[::-1]
        for _ in range(60):
            x, y = (chance.randrange(4, side - 4) for side in pixels.shape[1::-1])
            patch = pixels[y - 3 : y + 4, x - 3 : x + 4].reshape(-1, 3)
            seen = tuple((patch[0] > 128).astype(int))
            if ((patch > 150) != seen).any() or ((patch > 70) != seen).any():
                continue  # on an edge, or on the dialog's frame
            game.window.dispatch_event("on_mouse_motion", x + 0.5, y + 0.5, 0, 0)
            picked, checked = pointer.hovered or pointer.under, checked + any(seen)
            if dialog.done:
                assert colors.get(picked, (0, 0, 0)) == seen
            else:
                assert picked is pointer.captures.modal or (picked, seen) == (on_top, (1, 0, 1))
    assert checked > 20
