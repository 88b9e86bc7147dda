"""`EventTap`: runs code round every event of one window, whichever handlers it has."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, cast

if TYPE_CHECKING:
    import arcade

Dispatch = Callable[..., Any]


class EventTap:
    """Stands in for a window's `dispatch_event`. Taps may be removed in any order.

    A pushed handler would not do: it misses the events that a later one takes, and cannot act once
    the others have run. `around(dispatch, event, *arguments)` must call `dispatch`.
    """

    def __init__(self, window: arcade.Window, around: Dispatch) -> None:
        self._dispatch = window.dispatch_event
        self._around: Dispatch | None = around
        self._own: dict[str, Any] = cast(Any, vars(window))
        self._replaced = self._own.get("dispatch_event")
        self._own["dispatch_event"] = self

    def __call__(self, *event: Any) -> Any:
        return self._around(self._dispatch, *event) if self._around else self._dispatch(*event)

    def remove(self) -> None:
        self._around, own = None, self._own
        while isinstance(top := own.get("dispatch_event"), EventTap) and top._around is None:
            del own["dispatch_event"]
            if top._replaced is not None:
                own["dispatch_event"] = top._replaced
