"""Lets a `CardView` offer its manager's methods and attributes as its own.

A forwarded method runs with the manager as `self`. So a game may use any of these names on its
view for something else, and cardfx's own calls are not affected.
"""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any, Concatenate, Generic, ParamSpec, Self, TypeVar, overload

_P = ParamSpec("_P")
_T = TypeVar("_T")


def forwarded(method: Callable[Concatenate[Any, _P], _T]) -> Callable[Concatenate[Any, _P], _T]:
    """A view's method that calls `method` on its manager, with the same signature and docstring."""

    @functools.wraps(method)
    def forward(view: Any, /, *arguments: _P.args, **options: _P.kwargs) -> _T:
        return method(view._card_manager, *arguments, **options)

    return forward


class Readable(Generic[_T]):
    """A view's attribute that reads its manager's. A game's own value of that name hides it."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    @overload
    def __get__(self, view: None, owner: type) -> Self: ...
    @overload
    def __get__(self, view: object, owner: type) -> _T: ...
    def __get__(self, view: Any, owner: type) -> Any:
        return self if view is None else getattr(view._card_manager, self._name)


class Shared(Readable[_T]):
    """A view's attribute that is its manager's, to read and to assign."""

    def __set__(self, view: Any, value: Any) -> None:
        setattr(view._card_manager, self._name, value)
