"""Refusing copies of objects that are bound to a running world."""

from typing import Any, NoReturn


class NotCopyable:
    """Makes `copy.copy`, `copy.deepcopy` and `pickle` raise before they have touched anything."""

    __slots__ = ()

    def __reduce_ex__(self, protocol: Any) -> NoReturn:
        raise TypeError(
            f"a {type(self).__name__} is part of a running game, and cannot be copied or pickled; "
            "copy the values that you need, such as card.face"
        )
