"""`Form`: the widgets of one dialog, which are made when its turn comes. `Menu` is one kind."""

from __future__ import annotations

import functools
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from cardfx.input.pointer import pointer_impl
from cardfx.ui.containers.container import Container
from cardfx.ui.dialogs.frame import DialogFrame, Heading, body_round
from cardfx.ui.dialogs.recycling_grid import RecyclingGrid
from cardfx.ui.docking import MARGIN
from cardfx.ui.fade import Fade
from cardfx.ui.widgets import Button, Label, Widget

if TYPE_CHECKING:
    from random import Random

    from cardfx.input.control import Action
    from cardfx.ui.hud import Hud
    from cardfx.views.popups.card_popup import Subject

DIALOG_Z = 1e5
"""In the ``"window"`` layer: over a game's own widgets, and under tooltips."""

_BUTTON = (150.0, 48.0)  # the least width, and the height
_PADDING, _GAP, _WRAP = (34.0, 24.0), 16.0, 560.0
_FAINTEST = 1e-3  # a widget takes no input at an opacity of 0
_ENTRY, _ENTRY_GAP, _NARROWEST, _WIDEST = 52.0, 12.0, 300.0, 570.0
_MEASURED = 50  # entries whose length decides a menu's width


class Form:
    """A heading, some content that scrolls if it must, and a row of buttons, on a panel.

    Args:
        buttons: The text of each, with the answer that it gives. The first is the primary one.
    """

    darkness = 0.5
    """How far the game is darkened behind it."""
    has_panel = True

    def __init__(
        self, hud: Hud, title: str, content: object, buttons: Sequence[tuple[str, Any]]
    ) -> None:
        self.hud, self.title, self._content, self._choices = hud, title, content, buttons
        self.answer: Callable[[Any], None] = lambda value: None
        """Ends the dialog. Its stack sets it."""
        self.frame: DialogFrame | None = None
        self.level = Fade(hud.world, self._faded)
        """From 0, closed, to 1, open."""
        self.buttons: list[Button] = []
        self._pointer = pointer_impl(hud.world.pointer)
        self._fitted_to: object = None

    def show(self) -> None:
        """Fade in, and take the input."""
        if self.frame is None:
            self.frame = self._build()
        self.frame.inert, self.frame.z = False, DIALOG_Z + 1
        self.fit_window()
        self.level.to(1.0, self.hud.world.timing.feel.dialog, "cubic.out")
        self._faded()

    def hide(self) -> None:
        """Let go of the input at once, and fade out."""
        if self.frame is not None:
            self.frame.inert, self.frame.z = True, DIALOG_Z
            self.level.to(0.0, self.hud.world.timing.feel.dialog)
            self._faded()

    def remove(self) -> None:
        """The game's own content is kept, out of sight, for it to use again."""
        self.level.jump(0.0)
        if self.frame is not None:
            self._body.children = []
            self.frame.remove()

    def fit_window(self) -> None:
        """Give the content whatever height the window has left."""
        if self.frame is not None and self._fitted_to != (self.hud.window, self.hud.theme):
            self._fitted_to = self.hud.window, self.hud.theme
            width, height = (side - 2 * MARGIN for side in self.hud.window)
            if self.has_panel:
                width, height = width - 2 * _PADDING[0], height - 2 * _PADDING[1]
            for each in self.frame.children:
                if isinstance(each, Heading):
                    each.wrap = min(width, _WIDEST if self.has_panel else 1000)
            self._fit_body(width, max(height - self.frame.height_beside(self._body), 1.0))
            self.frame.settle()

    def take_focus(self) -> None:
        """Put the focus where it starts: in the first text field, or else on the first button."""
        controls = reversed(self._pointer.captures.reachable)
        fields = [each for each in controls if each.takes_text and each.takes_focus]
        self._pointer.focus.set(next(iter([*fields, *self.buttons]), None))

    def random_answer(self, random: Random) -> Any:
        """One that the player could give."""
        return random.choice(self._choices)[1] if self._choices else None

    def cancel(self) -> None:
        """Esc, the right button or a controller's B."""
        self.answer(None)

    # For a form that shows cards.

    def update(self, dt: float) -> None:
        """Let real time pass."""

    def draw_cards(self) -> None:
        """Draw under the widgets."""

    def subject(self) -> Subject | None:
        """The card that a tooltip or a preview should be about."""
        return None

    def free_gpu_memory(self) -> None:
        """A later draw starts afresh."""

    # Its widgets.

    def _build(self) -> DialogFrame:
        hud, self._body = self.hud, self._make_body()
        self.buttons = self._make_buttons()
        share = (_WRAP + _GAP) / max(len(self.buttons), 1) - _GAP
        width = max([min(_BUTTON[0], share), *(each.width for each in self.buttons)])
        for button in self.buttons if width <= share else ():
            button.width = width
        parts: list[Widget] = [Heading(hud, self.title)] if self.title else []
        parts += self._middle()
        if self.buttons:
            parts.append(Container(hud, "row", self.buttons, gap=_GAP, padding=(0, 6)))
        look: dict[str, Any] = {"panel": True, "padding": _PADDING} if self.has_panel else {}
        return DialogFrame(
            hud,
            "column",
            parts,
            layer="window",
            modal=True,
            fit="shrink",
            gap=self._gap(),
            radius=18,
            on_action=self._handle,
            **look,
        )

    def _make_body(self) -> Container:
        content = self._content
        if not isinstance(content, Widget | None):
            content = Label(self.hud, content, wrap=_WRAP)
        return body_round(self.hud, content)

    def _middle(self) -> list[Widget]:
        return [self._body]

    def _make_buttons(self) -> list[Button]:
        return [
            self._button(text, functools.partial(self._give, value), primary=not index)
            for index, (text, value) in enumerate(self._choices)
        ]

    def _button(self, text: str, on_click: Callable[[], object], **options: Any) -> Button:
        return Button(self.hud, text, on_click=on_click, height=_BUTTON[1], **options)

    def _give(self, value: Any) -> None:
        self.answer(value)

    def _gap(self) -> float:
        return _GAP

    def _fit_body(self, width: float, height: float) -> None:
        self._body.max_height = height

    def _handle(self, action: Action) -> bool:
        if action == "cancel":
            self.cancel()
        elif action == "activate" and self._pointer.captures.text_field and self.buttons:
            self._pointer.click_by_key(self.buttons[0])
        else:
            return isinstance(self._body, RecyclingGrid) and self._body.handle_action(action)
        return True

    def _faded(self) -> None:
        if (frame := self.frame) is not None:
            level, is_still = self.level.value, self.hud.world.reduced_motion
            frame.opacity = level if frame.inert else max(level, _FAINTEST)
            frame.scale = 1.0 if is_still else 0.95 + 0.05 * level


class Menu(Form):
    """A column of buttons, of any length."""

    def __init__(self, hud: Hud, title: str, entries: list[Any]) -> None:
        super().__init__(hud, title, None, ())
        self._entries, self._texts = entries, [str(each) for each in entries]

    def take_focus(self) -> None:
        self.grid.focus_on(0)

    def random_answer(self, random: Random) -> Any:
        return random.choice(self._entries)

    def _make_body(self) -> Container:
        probe, width = Button(self.hud, "", height=_ENTRY), _NARROWEST
        for probe.text in self._texts[:_MEASURED]:
            width = min(max(width, probe.width), _WIDEST)
        probe.remove()

        def make(index: int) -> Button:
            text, entry = self._texts[index], self._entries[index]
            size: Any = {"width": width, "height": _ENTRY}
            return Button(self.hud, text, on_click=lambda: self.answer(entry), **size)

        cell, count = (width + _ENTRY_GAP, _ENTRY + _ENTRY_GAP), len(self._texts)
        self.grid = RecyclingGrid(
            self.hud, "column", count=count, make=make, cell=cell, wraps=True, max_height=0
        )
        return self.grid

    def _gap(self) -> float:
        return 2.0
