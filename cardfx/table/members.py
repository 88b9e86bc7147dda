"""Descriptors for the members of `Table`, `Zone` and `Shoe`, whose values live in their impls."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Generic, TypeVar

_Value = TypeVar("_Value")


class Member(Generic[_Value]):
    """Reads the impl's attribute of the same name, and writes it directly or through `setter`."""

    def __init__(
        self, impl_of: Callable[[Any], Any], setter: Callable[[Any, str, Any], None] = setattr
    ) -> None:
        self._impl_of, self._setter = impl_of, setter

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, handle: Any, owner: type) -> _Value:
        return self if handle is None else getattr(self._impl_of(handle), self._name)  # type: ignore[return-value]

    def __set__(self, handle: Any, value: _Value) -> None:
        self._setter(self._impl_of(handle), self._name, value)


class SharedMember(Member[_Value]):
    """A member whose name a game may be using for a value of its own.

    Only a value of one of `kinds` reaches cardfx. Any other is kept for the game to read back.
    """

    def __init__(
        self,
        impl_of: Callable[[Any], Any],
        setter: Callable[[Any, str, Any], None],
        kinds: tuple[type, ...],
    ) -> None:
        super().__init__(impl_of, setter)
        self._kinds = kinds

    def __get__(self, handle: Any, owner: type) -> _Value:
        if handle is not None and self._name in vars(handle):
            return vars(handle)[self._name]  # type: ignore[no-any-return]
        return super().__get__(handle, owner)

    def __set__(self, handle: Any, value: _Value) -> None:
        if isinstance(value, self._kinds):
            super().__set__(handle, value)
            vars(handle).pop(self._name, None)
        else:
            vars(handle)[self._name] = value
