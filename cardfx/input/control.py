"""`Control`: all that the pointer knows of a widget."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Literal, Protocol

from cardfx.entities.pose import Bounds

if TYPE_CHECKING:
    from cardfx.input.key_codes import Key
    from cardfx.input.scrolling import Scroller

Action = (
    Literal["left", "right", "up", "down", "next", "previous", "activate", "grab", "cancel"]
    | Literal["page_up", "page_down", "home", "end"]
)
"""What a key or a controller asks for, whichever of them it came from."""


class Control:
    """Something beside the cards that the player can point at. Override what you need.

    Points and boxes are in the coordinates of its `layer`. The `handle_*` methods run under the
    clock's guard, so they may call the game with ``clock.call``.
    """

    __slots__ = ()

    # Where it is.

    @property
    def layer(self) -> str:
        """One of the cards' layers; or ``"window"``, which covers the window and lies over all."""
        return "hud"

    @property
    def bounds(self) -> Bounds:
        """The upright box round it, even while it is scrolled out of sight."""
        return Bounds(0.0, 0.0, 0.0, 0.0)

    def hit_test(self, x: float, y: float) -> bool:
        """Whether a point is on it, and not in a part that a scrolling container has cut off."""
        box = self.bounds
        return box.left <= x <= box.right and box.bottom <= y <= box.top

    def draw_key(self) -> tuple[int, float]:
        """Its `tier` and its z. A card is drawn over it if the card's two are greater."""
        return 0, 0.0

    @property
    def outer(self) -> Control | None:
        """The container that it is in, which is offered the actions that it does not use."""
        return None

    # What it wants.

    @property
    def blocks_mouse(self) -> bool:
        """Whether it keeps the mouse from what is under it. If not, it only shows a tooltip."""
        return True

    @property
    def is_modal(self) -> bool:
        """Whether only what is drawn over it takes input. It must block the mouse too."""
        return False

    @property
    def takes_focus(self) -> bool:
        """Whether the keys reach it. False while it is disabled."""
        return False

    @property
    def takes_clicks(self) -> bool:
        return self.takes_focus

    @property
    def is_arrow_stop(self) -> bool:
        """Whether the arrow keys lead to it from the cards. Tab always does."""
        return self.outer is not None

    @property
    def prefers_focus(self) -> bool:
        """Whether the focus starts on it, as on a primary button."""
        return False

    @property
    def takes_text(self) -> bool:
        """Whether a click gives it the focus, and it then has the keyboard to itself."""
        return False

    @property
    def shortcuts(self) -> Sequence[Key]:
        """The keys that click it, wherever the focus is."""
        return ()

    @property
    def scroller(self) -> Scroller | None:
        """What scrolls its contents. The wheel, the page keys and the focus then move that."""
        return None

    # What it is told.

    def handle_state(self, *, hovered: bool, pressed: bool, focused: bool) -> None:
        """One of these has changed. It is `pressed` while the button is held down on it."""

    def handle_press(self, x: float, y: float, *, count: int, shift: bool) -> None:
        """The button has gone down on it, even if it is disabled. A double click's `count` is 2."""
        self.handle_drag(x, y)

    def handle_drag(self, x: float, y: float) -> None:
        """The mouse has moved since it was pressed, on it or off it."""

    def handle_click(self) -> None:
        """The button has come up on it; or its shortcut, or an "activate" that it left, came."""

    def handle_action(self, action: Action) -> bool:
        """An action for the focus, which is on it or inside it. Returns whether it was used."""
        return False

    def handle_key(self, key: Key) -> bool:
        """A key for a focused control that `takes_text`. One that it leaves may become an action.

        A key that is held down repeats.
        """
        return False

    def handle_text(self, text: str) -> None:
        """Printable characters typed into a focused control that `takes_text`."""


class ControlSource(Protocol):
    """What the pointer asks of a tree of widgets."""

    @property
    def input_version(self) -> int:
        """Goes up whenever a control has moved, or has changed what it wants."""

    def input_order(self) -> Sequence[Control]:
        """The controls that show, top first: the same list until that changes.

        Those that are scrolled out of sight are included, and a container follows its children.
        """


class Clipboard:
    """Text that was cut or copied, at `PointerSystem.clipboard`. A window's replaces this one."""

    def __init__(self) -> None:
        self._text = ""

    def read(self) -> str:
        return self._text

    def write(self, text: str) -> None:
        self._text = text


def lineage(control: Control | None) -> Iterator[Control]:
    """A control, and then each container that it is in, outward."""
    while control is not None:
        yield control
        control = control.outer
