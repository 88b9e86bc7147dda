"""Presents the widgets to the pointer as controls, until they are controls themselves."""

from __future__ import annotations

from typing import Any

from cardfx.entities.pose import Bounds
from cardfx.input.control import Action, Control
from cardfx.input.key_codes import Key


class _WidgetControl(Control):
    """One button, slider or panel."""

    def __init__(self, impl: Any) -> None:
        self.impl, self.widget = impl, impl.widget

    layer = property(lambda self: self.impl.layer)
    is_modal = property(lambda self: getattr(self.widget, "modal", False))
    takes_focus = property(lambda self: getattr(self.widget, "enabled", False))
    prefers_focus = property(lambda self: getattr(self.widget, "primary", False))

    @property
    def shortcut(self) -> Key | None:
        return None if (key := getattr(self.widget, "key", None)) is None else Key.parse(key)

    @property
    def bounds(self) -> Bounds:
        x, y = self.impl.position()
        return Bounds(x - 20, x + 20, y - 20, y + 20)

    def hit_test(self, x: float, y: float) -> bool:
        return bool(self.impl.covers(*self.impl.to_local(x, y)))

    def draw_key(self) -> tuple[int, float]:
        return self.impl.sort_key()[:2]  # type: ignore[no-any-return]

    def handle_state(self, *, hovered: bool, pressed: bool, focused: bool) -> None:
        impl = self.impl
        impl.light, impl.is_down, impl.has_focus = float(hovered or focused), pressed, focused
        impl.restyle()

    def handle_drag(self, x: float, y: float) -> None:
        if self.takes_focus:
            self.impl.drag(*self.impl.to_local(x, y))

    def handle_click(self) -> None:
        self.impl.click()

    def handle_action(self, action: Action) -> bool:
        sideways = self.takes_focus and action in ("left", "right")
        return bool(sideways and self.impl.nudge(1 if action == "right" else -1))


class OldWidgets:
    """A `ControlSource` over a `Hud`."""

    def __init__(self, hud: Any) -> None:
        self._hud = hud
        self._controls: dict[Any, Control] = {}

    input_version = property(lambda self: self._hud.input_version)

    def input_order(self) -> list[Control]:
        known, order = self._controls, self._hud.input_order()
        self._controls = {each: known.get(each) or _WidgetControl(each) for each in order}
        return list(self._controls.values())
