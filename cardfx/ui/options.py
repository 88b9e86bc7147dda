"""Options: each is declared once, and is both an argument and a checked attribute of a widget.

    class Badge(Widget):
        text: str = option(checks.text)                    # required, and positional
        _: KW_ONLY
        size: float = option(positive, default=22)
        color: Color = option(checks.color, default=None, theme=lambda theme: theme.accent)

Type checkers and editors read such a class as they do a dataclass.
"""

from __future__ import annotations

import inspect
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, ClassVar, dataclass_transform

from cardfx.common.validation import suggest

if TYPE_CHECKING:
    from cardfx.art.theme import Theme
    from cardfx.ui.checks import Check

_REQUIRED: Any = inspect.Parameter.empty
_ARCADE_NAMES = {"alpha": "opacity", "font_size": "size", "center_x": "x", "center_y": "y"}
_ARCADE_NAMES |= {"font_name": "font", "disabled": "enabled"}


class Option:
    """How one option is checked. Its value lies in the widget's `__dict__`, so reading is free."""

    def __init__(
        self,
        check: Check,
        default: Any,
        theme: Callable[[Theme], object] | None,
        limits: tuple[float, float] | None,
    ) -> None:
        self.check, self.default, self.theme, self.limits = check, default, theme, limits

    def checked(self, name: str, value: Any, theme: Theme) -> Any:
        return self.check(name, self.theme(theme) if value is None and self.theme else value)


class _ComputedOption(Option):
    """An option that reads as something other than what was assigned."""

    read: Callable[[Any], Any]

    def __get__(self, widget: object, owner: type) -> Any:
        return self if widget is None else self.read(widget)

    def __set__(self, widget: object, value: object) -> None:
        raise NotImplementedError  # `HasOptions.__setattr__` comes first; this outranks `__dict__`


def option(
    check: Check,
    *,
    default: Any = _REQUIRED,
    theme: Callable[[Theme], object] | None = None,
    limits: tuple[float, float] | None = None,
    read: Callable[[Any], Any] | None = None,
) -> Any:
    """Declare an option.

    Args:
        check: Takes its name and a value, and returns what to keep or raises a `ValueError`.
        default: Its value if it is left out.
        theme: Gives its value in place of None. It then follows a change of theme.
        limits: Where an animated value stops if it overshoots.
        read: Gives what reading it returns, such as a width that was left to be measured.
    """
    if read is None:
        return Option(check, default, theme, limits)
    computed = _ComputedOption(check, default, theme, limits)
    computed.read = read
    return computed


@dataclass_transform(eq_default=False, field_specifiers=(option,))
class HasOptions:
    """Collects a class's options. Those annotated before ``_: KW_ONLY`` may come by position."""

    __cardfx_limits__: ClassVar[Mapping[str, tuple[float, float]]] = {}
    _options: ClassVar[dict[str, Option]] = {}
    _positional: ClassVar[tuple[str, ...]] = ()
    _defaults: ClassVar[dict[str, Any]] = {}
    _themed: ClassVar[tuple[str, ...]] = ()

    def __init_subclass__(cls) -> None:
        own = {name: each for name, each in vars(cls).items() if isinstance(each, Option)}
        options = cls._options = own | {k: v for k, v in cls._options.items() if k not in own}
        written = [*inspect.get_annotations(cls), "_"]
        cls._positional = tuple(n for n in written[: written.index("_")] if n in own) or (
            cls._positional
        )
        cls._themed = tuple(name for name, each in options.items() if each.theme)
        cls._defaults = {
            name: None if each.default is None else each.check(name, each.default)
            for name, each in options.items()
            if each.default is not _REQUIRED
        }
        cls.__cardfx_limits__ = {name: o.limits for name, o in options.items() if o.limits}

    @classmethod
    def _parameters(cls) -> list[inspect.Parameter]:
        """The options as a function's parameters, for `help` and the like."""
        kinds = inspect.Parameter.KEYWORD_ONLY, inspect.Parameter.POSITIONAL_OR_KEYWORD
        return [
            inspect.Parameter(name, kinds[name in cls._positional], default=each.default)
            for name, each in sorted(
                cls._options.items(), key=lambda o: o[0] not in cls._positional
            )
        ]

    @classmethod
    def _bind(cls, arguments: tuple[Any, ...], named: dict[str, Any]) -> dict[str, Any]:
        """A call's arguments by name, or the `TypeError` that a function would raise."""
        kind, given = cls.__name__, dict(zip(cls._positional, arguments, strict=False))
        if len(arguments) > len(given):
            raise TypeError(f"a {kind} takes {', '.join(given)} by position, and the rest by name")
        for name in named:
            if name in given:
                raise TypeError(f"a {kind} was given {name!r} twice")
            if name not in cls._options:
                raise TypeError(cls._lacks(name))
        given |= named
        for name in cls._positional:
            if name not in given and name not in cls._defaults:
                raise TypeError(f"a {kind} needs its {name!r}")
        return given

    @classmethod
    def _lacks(cls, name: str) -> str:
        usual = _ARCADE_NAMES.get(name)
        mend = f"; use {usual}" if usual in cls._options else suggest(name, cls._options)
        return f"a {cls.__name__} has no {name!r}{mend}"

    if not TYPE_CHECKING:  # a type checker would let every misspelt name through

        def __setattr__(self, name: str, value: Any) -> None:
            if name in self._options:
                self._assign(name, value)
            elif name[0] == "_" or hasattr(type(self), name):
                object.__setattr__(self, name, value)
            else:
                raise AttributeError(self._lacks(name))

    def _assign(self, name: str, value: Any) -> None:
        raise NotImplementedError
