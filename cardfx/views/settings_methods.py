"""`SettingsMethods`: the part of a manager that follows the player's settings, and shows them."""

from __future__ import annotations

import functools
from typing import TYPE_CHECKING, Any, cast

from cardfx.common.validation import shown
from cardfx.input.key_codes import Key
from cardfx.input.pointer import pointer_impl
from cardfx.motion.steps.tween import Tween
from cardfx.saves.settings import SettingsFollower, player_settings
from cardfx.ui.widgets import Widget
from cardfx.views import program
from cardfx.world import world_impl

if TYPE_CHECKING:
    from cardfx.motion.runtime.playback import Playback
    from cardfx.views.dialogs.dialog import Dialog
    from cardfx.views.manager import CardManager
    from cardfx.views.stage import Stage

_SPEEDS = (0.5, 0.75, 1.0, 1.5, 2.0, 3.0)
_SAVE_DELAY = 0.3  # seconds without a change, so that dragging a slider writes one file


class SettingsMethods:
    """Part of `CardManager`."""

    _stage: Stage

    def _set_up_settings(self) -> None:
        self._settings = SettingsFollower(self._stage.world)
        self._saving: Playback | None = None
        # A dialog keeps every key from the window, where `run` listens for these.
        bindings, window = pointer_impl(self._stage.world.pointer).bindings, self._stage.window
        for key in map(Key.parse, program.KEYS):
            press = functools.partial(program.press, window, key.code)
            bindings.add([key], press, in_dialogs=True)

    def open_settings(self, *more: Widget | str, pause: bool = True) -> Dialog:
        """Show the player's sound, volume, speed, reduced motion and full screen, in a dialog.

        Each change holds at once, for every view. Under `run` it is kept for the next time too.

        Args:
            *more: The game's own rows, such as a `toggle`. Their values are the game's to keep.
                One that is made beforehand with ``visible=False`` is shown.
            pause: Whether the world's time stands still meanwhile.
        """
        ui, words = cast("CardManager", self), self._stage.theme.words
        for row in cast("tuple[object, ...]", more):
            if not isinstance(row, Widget | str):
                raise ValueError(f"open_settings() takes widgets and text, not {shown(row)}")
        own = ui.column(*more, gap=16, align="left") if more else None
        for row in more:
            if isinstance(row, Widget):
                row.visible = True
        now, change = player_settings.current, self._change_setting
        sound = ui.toggle(words.sound, on_change=lambda on: change("muted", not on))
        calm = ui.toggle(words.reduced_motion, on_change=lambda on: change("reduced_motion", on))
        full = ui.toggle(words.full_screen, on_change=lambda on: change("full_screen", on))
        volume = ui.slider(step=0.05, on_change=lambda level: change("volume", level))
        speeds, times = sorted({*_SPEEDS, now.speed}), "{:g}×"
        speed = ui.choice(speeds, format=times, on_change=lambda pace: change("speed", pace))

        def show() -> None:
            now = player_settings.current
            sound.value, calm.value, full.value = not now.muted, now.reduced_motion, now.full_screen
            volume.value, volume.enabled = now.volume, not now.muted

        show()
        speed.value, self._settings.changed = now.speed, show
        levels = ui.grid([[words.volume, volume], [words.speed, speed]], align=("left", "stretch"))
        rows = levels, sound, calm, full, *[own] * bool(more)
        content = ui.column(*rows, gap=16, align="left")
        return ui.dialog(content, title=words.settings, buttons=[words.done], pause=pause)

    def _change_setting(self, name: str, value: Any) -> None:
        if name == "full_screen":
            program.set_full_screen(self._stage.window, value)
        else:
            player_settings.change(**{name: value})
        if self._saving is not None:
            self._saving.cancel()
        if name == "volume":
            later = Tween(duration=_SAVE_DELAY, on_complete=player_settings.save)
            self._saving = world_impl(self._stage.world).fade(later)
        else:
            player_settings.save()
