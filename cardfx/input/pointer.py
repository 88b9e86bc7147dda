"""`Pointer`: the mouse, keyboard and controller, as a world's cards feel them."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from cardfx.common.copying import NotCopyable
from cardfx.common.near_miss import WarnsOfNearMisses
from cardfx.common.validation import finite, shown
from cardfx.entities.card import Card
from cardfx.entities.events import Event
from cardfx.input import carrying, keys, mouse
from cardfx.input.carrying import Drop
from cardfx.input.key_codes import Key
from cardfx.input.pointer_system import PointerSystem

# The hook of each kind of event, and the event's fields that it is called with.
_HOOKS = {
    "click": ("on_click", "card"),
    "double_click": ("on_double_click", "card"),
    "zone_click": ("on_zone_click", "zone"),
    "hover": ("on_hover", "card"),
    "hover_end": ("on_hover", "card"),
    "release": ("on_drop", "card", "zone", "drop"),
    "aim": ("on_aim", "card", "target"),
    "select": ("on_select", "zone"),
}


class Pointer(WarnsOfNearMisses, NotCopyable):
    """A world's input, at `world.pointer`. Feed it events, and assign the hooks you want.

    A `CardView` does both. Positions are in the cards' own pixels, so undo the camera first.
    """

    on_click: Callable[[Card], object] | None = None
    """Called when a card is pressed and released without being dragged."""
    on_double_click: Callable[[Card], object] | None = None
    """Called after the `on_click` of a quick second click on the same card."""
    on_hover: Callable[[Card | None], object] | None = None
    """Called whenever `hovered` changes."""
    on_drop: Callable[[Card, Any, Drop], object] | None = None
    """Called with the dragged card, the `Zone` that accepts it or None, and a `Drop`."""
    on_zone_click: Callable[[Any], object] | None = None
    """Called with the `Zone`, for a click anywhere in it; after `on_click` if it hit a card."""
    on_aim: Callable[[Card, Any], object] | None = None
    """Called with an aimed card, and the card, `Zone` or sprite that the arrow was let go on."""
    on_select: Callable[[Any], object] | None = None
    """Called with the `Zone` whose `selected` the player has changed."""

    def __init__(self, impl: PointerSystem) -> None:
        self._impl, impl.hook = impl, self._call_hook

    @property
    def x(self) -> float:
        """Where it was last seen, in pixels from the left."""
        return self._impl.x

    @property
    def y(self) -> float:
        """Where it was last seen, in pixels from the bottom."""
        return self._impl.y

    @property
    def hovered(self) -> Card | None:
        """The card under the pointer, or the one that has the focus. None during a drag."""
        return self._impl.hovered

    @property
    def dragged(self) -> Card | None:
        """The card being dragged, or carried by keyboard or controller."""
        drag = self._impl.drag
        return drag.card if drag and drag.holds() else None

    @property
    def aiming(self) -> Card | None:
        """The card from which an arrow is being aimed."""
        aim = self._impl.aim
        return aim.card if aim and aim.holds() else None

    def move(self, x: float, y: float) -> None:
        """The mouse is at a point. Moving it takes over from the keyboard."""
        x, y = finite("the pointer's x", x), finite("the pointer's y", y)
        with self._impl.event():
            mouse.move(self._impl, x, y)

    def press(self) -> None:
        """The button has gone down."""
        with self._impl.event():
            mouse.press(self._impl)

    def release(self) -> None:
        """The button has come up: a click, or the end of a drag."""
        with self._impl.event():
            mouse.release(self._impl)

    def leave(self) -> None:
        """The window has lost the pointer. A drag ends, with no drop event."""
        with self._impl.event():
            mouse.leave(self._impl)

    def key(self, key: int | str) -> bool:
        """A key, or a controller's button, named as for `bind`. Returns whether it was used."""
        parsed = Key.parse(key)
        with self._impl.event():
            return keys.press(self._impl, parsed)

    def navigate(self, dx: float, dy: float) -> None:
        """Move the focus in a direction, y up: to a card or an empty zone, or to a drop target."""
        dx, dy = finite("dx", dx), finite("dy", dy)
        with self._impl.event():
            keys.navigate(self._impl, dx, dy)

    def activate(self) -> None:
        """Click the focus, or drop what is being carried."""
        with self._impl.event():
            keys.perform(self._impl, "activate")

    def grab(self) -> None:
        """Pick up the focus, or click it if it cannot be dragged; drop what is being carried."""
        with self._impl.event():
            keys.perform(self._impl, "grab")

    def cancel(self) -> None:
        """Put back what is being dragged or aimed, with no event; otherwise clear the focus."""
        with self._impl.event():
            keys.perform(self._impl, "cancel")

    def pick_up(self, card: Card) -> bool:
        """Start to aim or drag a card, as from a click. Returns whether its behaviours let it.

        It follows the mouse until the next click, or the keys if the focus shows.
        """
        impl = self._impl
        if not isinstance(card, Card):
            raise ValueError(f"pick_up() takes a card, not {shown(card)}")
        impl.world.rows_of(card)
        with impl.event():
            impl.abandon(back=True)
            if impl.captures.modal is not None:
                return False
            if impl.by_keys or not impl.present:
                impl.focus.set(card)
                return carrying.pick_up(impl, card, None)
            return carrying.pick_up(impl, card, carrying.grip_of(impl, card))

    def __repr__(self) -> str:
        return f"<Pointer at ({self.x:g}, {self.y:g})>" if self._impl.present else "<Pointer, away>"

    def _call_hook(self, event: Event) -> object:
        name, *fields = _HOOKS.get(event.kind, ("",))
        # A click on a zone or the felt has no card, and a listener may have destroyed one.
        lacks_card = fields[:1] == ["card"] and not (event.card is not None and event.card.alive)
        if not name or (hook := getattr(self, name)) is None:
            return None
        if lacks_card and event.kind != "hover_end":
            return None
        return hook(*(getattr(event, field) for field in fields))


def pointer_impl(pointer: Pointer) -> PointerSystem:
    """The state behind a pointer."""
    return pointer._impl  # noqa: SLF001
