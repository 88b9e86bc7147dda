"""`DialogFrame`, the outermost container of a dialog, and the `Heading` at its top."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import KW_ONLY
from typing import TYPE_CHECKING

from cardfx.art.text.text_layout import TextLayout, fit
from cardfx.common.validation import positive
from cardfx.input.control import lineage
from cardfx.input.pointer import pointer_impl
from cardfx.render.ui.primitives import CLEAR, Primitive, RoundedRect, TextRun
from cardfx.ui import checks, text
from cardfx.ui.containers.container import Container
from cardfx.ui.options import option
from cardfx.ui.widgets.interactive import Interactive
from cardfx.ui.widgets.widget import Widget

if TYPE_CHECKING:
    from cardfx.input.control import Action
    from cardfx.ui.hud import Hud

_LONGEST = 400  # characters; no more could be shown
_SIZE, _TALLEST, _RULE, _SHORTEST_RULE, _LONGEST_RULE = 36.0, 84.0, 20.0, 240.0, 420.0


class DialogFrame(Container):
    """A container that gets the actions which nothing inside it has used."""

    _: KW_ONLY
    on_action: Callable[[Action], bool] = option(checks.handler("the action"), default=None)
    """Returns whether it used the action."""
    inert: bool = option(checks.flag, default=False)
    """Whether the pointer passes it by, and all that is in it, as while it fades away."""

    def _store(self, name: str, value: object) -> None:
        if name == "inert":
            vars(self)[name] = self._is_inert = bool(value)
            self._hud.reorder()
        else:
            super()._store(name, value)

    def handle_action(self, action: Action) -> bool:
        return self.on_action(action)

    def height_beside(self, body: Widget) -> float:
        """What its other children take, with a gap for each."""
        others = (each for each in self.children if each is not body)
        return sum(each._settled_size()[1] + self.gap for each in others)

    def settle(self) -> None:
        """Take the new layout at once, with the focus in sight."""
        self._hud.lay_out()
        self._end_glides()
        focus = pointer_impl(self._hud.world.pointer).focus.control
        if isinstance(focus, Interactive) and self in lineage(focus):
            focus._reveal()


def set_aside(hud: Hud, content: Widget) -> None:
    """Check a dialog's content, and keep it out of sight until the dialog's turn."""
    if any(each._is_zone for each in content._family()):
        raise ValueError("a dialog cannot hold a zone; choose() and browse() show cards")
    if content._hud is not hud or not isinstance(content._root(), DialogFrame):
        holder = Container(hud, "column", [content])
        holder.children = []
        holder.remove()
        content.visible = True


def body_round(hud: Hud, content: Widget | None) -> Container:
    """A column for a dialog's content, which the game may have removed while it waited."""
    children = [] if content is None or content._is_removed else [content]
    return Container(hud, "column", children, padding=(0, 6), visible=bool(children))


class Heading(Widget):
    """A title over an ornamental rule. It wraps, then shrinks, and is at last cut short."""

    text: str = option(checks.text)
    _: KW_ONLY
    wrap: float = option(positive, default=570)

    def _layout(self) -> TextLayout:
        words, font = self.text[:_LONGEST], self._hud.theme.title_font
        room = self.wrap, _TALLEST
        return fit(words, font, _SIZE, room, bold=True, leading=1.15, smallest=0.62 * _SIZE)

    def _measure(self) -> tuple[float, float]:
        layout = self._layout()
        return max(layout.width, _SHORTEST_RULE), layout.height + _RULE

    def _primitives(self) -> list[Primitive]:
        layout, accent = self._layout(), self._hud.theme.accent
        width, y = min(max(self._room(), _SHORTEST_RULE), _LONGEST_RULE), -layout.height / 2
        parts: list[Primitive] = [RoundedRect(0, y, 7, 7, accent, CLEAR, 1, 0, angle=45)]
        # Faint lines of four lengths add up to one that fades toward its ends.
        for length in (share * (width / 2 - 12) for share in (0.25, 0.5, 0.75, 1.0)):
            for x in (-12 - length / 2, 12 + length / 2):
                parts.append(RoundedRect(x, y, length, 1.25, (*accent, 56), CLEAR, 0, 0))
        return parts + text.shadowed(self._hud, TextRun(layout, 0, _RULE / 2, accent))

    def _room(self) -> float:
        """The width of the widest thing that shares its container."""
        others = filter(None, self._container._items) if self._container else (self,)
        return max(each._natural_size()[0] for each in others) - 32
