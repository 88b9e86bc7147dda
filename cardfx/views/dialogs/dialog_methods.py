"""`DialogMethods`: the methods of a view that open dialogs."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

import arcade

from cardfx.common.validation import callback, not_negative, shown, whole
from cardfx.ui import checks
from cardfx.ui.dialogs.frame import set_aside
from cardfx.ui.widgets import Widget
from cardfx.views.dialogs.card_chooser import CardChooser
from cardfx.views.dialogs.forms import Form, Menu
from cardfx.views.dialogs.shown_cards import Cards, read_cards

if TYPE_CHECKING:
    from cardfx.views.dialogs.dialog import Dialog
    from cardfx.views.dialogs.dialog_stack import DialogStack
    from cardfx.views.dialogs.transition import Transition
    from cardfx.views.stage import Stage

_OK = ("OK",)


class DialogMethods:
    """Part of `CardManager`. A dialog opens at the call, whether or not it is awaited."""

    _stage: Stage
    _dialogs: DialogStack
    _transition: Transition

    def dialog(
        self,
        content: Widget | str | None = None,
        *,
        title: str = "",
        buttons: Iterable[Any] = _OK,
        pause: bool = False,
        cover: bool = True,
        on_complete: Callable[[Any], object] | None = None,
    ) -> Dialog:
        """Show text or a widget on a panel. Awaiting it gives the button pressed, or None on Esc.

        Args:
            content: Often a container. It is shown even if it was made with ``visible=False``.
                Afterwards it is out of sight, and can be used again.
            title: Shown above it.
            buttons: Any objects, each shown as its `str`. Enter presses the first. The default
                is shown in the theme's word for it.
            pause: Whether the world's time stands still meanwhile.
            cover: Whether the game is blurred and darkened behind it.
            on_complete: Called with the answer.
        """
        hud, listed = self._stage.hud, checks.listed("buttons", buttons)
        texts = [hud.theme.words.ok] if buttons is _OK else map(str, listed)
        form = Form(hud, _title(title), content, list(zip(texts, listed, strict=True)))
        callback("on_complete", on_complete)
        if isinstance(content, Widget):
            set_aside(hud, content)
        elif not isinstance(content, str | int | float | None):
            raise ValueError(
                f"a dialog's content is text or one widget, such as a column, not {shown(content)}"
            )
        return self._dialogs.open(form, None, on_complete, pause=bool(pause), cover=bool(cover))

    def choose(
        self,
        cards: Cards,
        count: int = 1,
        *,
        title: str = "",
        required: bool = False,
        on_complete: Callable[[list[Any]], object] | None = None,
    ) -> Dialog:
        """Have the player pick some cards. Awaiting it gives a list of them, in the order picked.

        Args:
            cards: Cards, faces, ``(face, changed_fields)`` pairs, or a zone. Copies are shown,
                face up. A zone that has face-down cards is sorted, to keep its order secret.
            count: How many must be picked; all of them, if there are fewer.
            title: Shown above them.
            required: Whether the player must choose. If not, Esc gives an empty list.
            on_complete: Called with the list.
        """
        stage, count = self._stage, whole("count", count, 1)
        callback("on_complete", on_complete)
        items, likenesses = read_cards(stage, cards)
        form = CardChooser(
            stage, _title(title), items, likenesses, min(count, len(items)), required
        )
        dialog = self._dialogs.open(form, [], on_complete)
        if not items:
            dialog.close([])
        return dialog

    def browse(
        self, cards: Cards, *, title: str = "", on_complete: Callable[[], object] | None = None
    ) -> Dialog:
        """Let the player look through some cards, which are given and shown as for `choose`."""
        stage = self._stage
        callback("on_complete", on_complete)
        form = CardChooser(stage, _title(title), *read_cards(stage, cards))
        return self._dialogs.open(form, None, on_complete and (lambda _: on_complete()))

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
        if not (listed := checks.listed("entries", entries)):
            raise ValueError("a menu needs at least one entry")
        callback("on_complete", on_complete)
        form = Menu(self._stage.hud, _title(title), listed)
        return self._dialogs.open(form, None, on_complete, pause=bool(pause))

    def go(self, view: arcade.View | Callable[[], arcade.View], *, fade: float = 0.3) -> None:
        """Fade through black to another view, in `fade` seconds all told.

        `view` is a view, or a class or function that makes one while the screen is dark.
        """
        if not (isinstance(view, arcade.View) or callable(view)):
            raise ValueError(f"go() needs a view, or something that makes one, not {shown(view)}")
        self._transition.go(view, not_negative("fade", fade))


def _title(title: object) -> str:
    return "" if title is None else str(title)
