"""`run`: a whole program in one call, with its window and the player's settings."""

from __future__ import annotations

import functools
import weakref
from collections.abc import Callable

import arcade

from cardfx.common.collector import freeze_imports
from cardfx.common.validation import pair, shown, whole
from cardfx.saves.settings import player_settings

KEYS = (arcade.key.M, arcade.key.F11)
_adopted: weakref.WeakSet[arcade.Window] = weakref.WeakSet()
_SHORTCUT_MODIFIERS = arcade.key.MOD_CTRL | arcade.key.MOD_ALT | arcade.key.MOD_COMMAND


def run(
    view: arcade.View | Callable[[], arcade.View],
    *,
    title: str | None = None,
    size: tuple[int, int] = (1280, 720),
) -> None:
    """Open a resizable window, show a view in it, and play until it is closed.

    M mutes and F11 fills the screen, unless the game uses those keys. The player's settings (see
    `open_settings`) are kept under the title, and hold for every view.

    Args:
        view: A view's class, or a function that makes the view. A view itself needs a window
            before it can be made; if one is open already, that one is used.
        title: The window's caption. By default, the name of the view's class or function.
        size: The window's width and height.
    """
    if not (isinstance(view, arcade.View) or callable(view)):
        raise ValueError(f"run() needs a view's class, such as run(Game), not {shown(view)}")
    title = getattr(view, "__name__", type(view).__name__) if title is None else title
    if not isinstance(title, str) or not title.strip():
        raise ValueError(f"title is the game's name, as text, not {shown(title)}")
    sides = pair("size", "(width, height)", size)
    width, height = (whole("each side of size", side, 1, 16384) for side in sides)
    try:
        window = arcade.get_window()
    except RuntimeError:
        freeze_imports()
        # Edges are smoothed in the shaders, so multisampling would only cost time.
        window = arcade.Window(width, height, title, resizable=True, antialiasing=False, vsync=True)
    adopt_window(window, title)
    made: object = view if isinstance(view, arcade.View) else view()
    if not isinstance(made, arcade.View):
        raise ValueError(f"run() needs a view, and {title} made {shown(made)}")
    window.show_view(made)
    arcade.run()


def adopt_window(window: arcade.Window, title: str) -> None:
    """Give a window its title, the settings kept under that, and the M and F11 keys."""
    _adopted.add(window)
    window.set_caption(title)
    player_settings.load(title)
    if player_settings.current.full_screen:
        set_full_screen(window, True)
    # A window's own method comes after every view and handler, so it gets only the unused keys.
    window.on_key_press = functools.partial(_on_unused_key, window)  # type: ignore[method-assign,assignment]


def set_full_screen(window: arcade.Window, full: bool) -> None:
    """Change the setting, and the window if it is on a screen."""
    player_settings.change(full_screen=full)
    if not arcade.headless and window.visible and window.fullscreen != full:
        window.set_fullscreen(full)


def press(window: arcade.Window, symbol: int | None) -> None:
    """Act on one of `KEYS`, if the window is `run`'s."""
    if window in _adopted:
        now = player_settings.current
        if symbol == arcade.key.M:
            player_settings.change(muted=not now.muted)
        else:
            set_full_screen(window, not now.full_screen)
        player_settings.save()


def _on_unused_key(window: arcade.Window, symbol: int, modifiers: int) -> bool | None:
    if type(window).on_key_press(window, symbol, modifiers):
        return True
    if symbol not in KEYS or modifiers & _SHORTCUT_MODIFIERS:
        return None
    press(window, symbol)
    return True
