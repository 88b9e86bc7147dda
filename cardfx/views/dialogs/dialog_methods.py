"""`DialogMethods`: the methods of a view that open dialogs."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

import arcade

from cardfx.art.card_art import art_impl
from cardfx.common.validation import callback, not_negative, shown, whole
from cardfx.entities.card import Card
from cardfx.entities.face import Face, as_face, as_faces
from cardfx.motion.runtime.awaitable import awaitable_impl
from cardfx.table.zone import Zone
from cardfx.views.dialogs.card_page import CardPage
from cardfx.views.dialogs.menu import MenuPage
from cardfx.views.popups.copies import Likeness

if TYPE_CHECKING:
    from cardfx.views.dialogs.dialog import Dialog
    from cardfx.views.dialogs.dialog_stack import DialogStack
    from cardfx.views.stage import Stage

_Cards = Zone | str | Iterable[Card | Face | str | None]


class DialogMethods:
    """Part of `CardManager`. A dialog opens at the call, whether or not it is awaited."""

    _stage: Stage
    _dialogs: DialogStack

    def choose(
        self,
        cards: _Cards,
        count: int = 1,
        *,
        title: str = "",
        required: bool = False,
        on_complete: Callable[[list[Any]], object] | None = None,
    ) -> Dialog:
        """Have the player pick some cards. Awaiting it gives a list of them, in the order picked.

        Args:
            cards: Cards, faces or a zone. Copies are shown, face up.
            count: How many must be picked; all of them, if there are fewer.
            title: Shown above them.
            required: Whether the player must choose. If not, Esc gives an empty list.
            on_complete: Called with the list.
        """
        stage, count = self._stage, whole("count", count, 1)
        callback("on_complete", on_complete)
        items, likenesses = _read_cards(stage, cards)
        page = CardPage(stage, _title(title), items, likenesses, min(count, len(items)), required)
        dialog = self._dialogs.open(page, [], on_complete)
        if not items:
            awaitable_impl(dialog).answer([])
        return dialog

    def browse(
        self, cards: _Cards, *, title: str = "", on_complete: Callable[[], object] | None = None
    ) -> Dialog:
        """Let the player look through cards, faces or a zone: copies, face up and in order."""
        stage = self._stage
        callback("on_complete", on_complete)
        page = CardPage(stage, _title(title), *_read_cards(stage, cards))
        return self._dialogs.open(page, None, on_complete and (lambda _: on_complete()))

    def menu(
        self,
        entries: Iterable[Any],
        *,
        title: str = "",
        pause: bool = False,
        on_complete: Callable[[Any], object] | None = None,
    ) -> Dialog:
        """Show a button for each entry. Awaiting it gives the entry chosen, or None on Esc.

        Args:
            entries: Any objects. Each is shown as its `str`.
            title: Shown above them.
            pause: Whether the world's time stands still meanwhile.
            on_complete: Called with the answer.
        """
        given: object = entries
        if isinstance(given, str | bytes) or not isinstance(given, Iterable):
            raise ValueError(f"entries must be a list, such as ['Yes', 'No'], not {shown(given)}")
        if not (listed := list(given)):
            raise ValueError("a menu needs at least one entry")
        callback("on_complete", on_complete)
        page = MenuPage(self._stage, _title(title), listed)
        return self._dialogs.open(page, None, on_complete, pause=bool(pause))

    def go(self, view: arcade.View | Callable[[], arcade.View], *, fade: float = 0.3) -> None:
        """Fade through black to another view, in `fade` seconds all told.

        `view` is a view, or a class or function that makes one while the screen is dark.
        """
        if not (isinstance(view, arcade.View) or callable(view)):
            raise ValueError(f"go() needs a view, or something that makes one, not {shown(view)}")
        self._dialogs.go(view, not_negative("fade", fade))


def _title(title: object) -> str:
    return "" if title is None else str(title)


def _read_cards(stage: Stage, cards: object) -> tuple[list[Any], list[Likeness]]:
    art, usual = stage.art, stage.world.card_size
    if isinstance(cards, Zone):
        cards = cards.cards
    elif isinstance(cards, str):
        cards = as_faces(cards, art_impl(art).rows)
    elif isinstance(cards, Card | Face):
        cards = [cards]
    if isinstance(cards, bytes) or not isinstance(cards, Iterable):
        raise ValueError(f"cards must be a zone, or a list of cards or faces, not {shown(cards)}")
    items = list(cards)
    likenesses = [
        Likeness.of_card(each)
        if isinstance(each, Card)
        else Likeness.of_face(as_face(each, art_impl(art).rows), art, usual)
        for each in items
    ]
    return items, likenesses
