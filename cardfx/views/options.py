"""How the command line's flags reach a view, even one whose `__init__` takes no arguments."""

from __future__ import annotations

from typing import Any

import attrs

from cardfx.art.card_art import CardArt, art_impl
from cardfx.art.theme import Theme
from cardfx.common.validation import not_negative, shown
from cardfx.motion.timing import Timing

__all__ = ["Options", "current_options", "set_options"]

_LOADERS = {CardArt: "CardArt.load(path)", Theme: "Theme.load(path)", Timing: "Timing.load(path)"}


def _optional(kind: type) -> Any:
    def check(_: object, field: attrs.Attribute[Any], value: object) -> None:
        if value is not None and not isinstance(value, kind):
            raise ValueError(
                f"{field.name} must be a {kind.__name__}, not {shown(value)}; "
                f"{_LOADERS[kind]} reads one"
            )

    return check


def _seed(value: Any) -> int | None:
    if value is not None and not hasattr(value, "__index__"):
        raise ValueError(f"seed must be a whole number or None, not {shown(value)}")
    return None if value is None else int(value)


def _speed(value: float) -> float:
    return not_negative("speed", value)


@attrs.frozen(kw_only=True)
class Options:
    """The command line's flags, from `current_options`. They override a `CardView`'s arguments.

    A flag that was not given is None, `speed` is 1 and `autoplay` is False.

    Attributes:
        seed: Seeds `view.random` and the table.
        speed: The world's speed at the start.
        art: Replaces the faces that it has. A view's other faces stay.
        theme: The table's look, and the built-in deck's.
        timing: Every named duration and curve.
        autoplay: Whether views start with `autoplay` on.
    """

    seed: int | None = attrs.field(default=None, converter=_seed)
    speed: float = attrs.field(default=1.0, converter=_speed)
    art: CardArt | None = attrs.field(default=None, validator=_optional(CardArt))
    theme: Theme | None = attrs.field(default=None, validator=_optional(Theme))
    timing: Timing | None = attrs.field(default=None, validator=_optional(Timing))
    autoplay: bool = False


_current = Options()


def current_options() -> Options:
    """The flags that `cardfx run`, `record` or `profile` was given, for a view of your own."""
    return _current


def set_options(options: Options | None) -> None:
    """Have views made from now on take `options`. None puts the defaults back."""
    global _current
    if options is not None and not isinstance(options, Options):
        raise ValueError(f"set_options() takes an Options or None, not {shown(options)}")
    _current = Options() if options is None else options


def resolve_seed(own: int | None) -> int | None:
    """A view's seed, once the current options have had their say."""
    return _seed(own) if _current.seed is None else _current.seed


def resolve_options(own: Options) -> tuple[int | None, CardArt, Theme, Timing | None]:
    """A view's seed, art, theme and timing, once the current options have had their say."""
    flags = _current
    theme = flags.theme or own.theme or (Theme() if own.art is None else own.art.theme)
    # A game's own art is dressed in place, so that faces it adds later still show.
    art = CardArt(theme) if own.art is None else own.art
    if flags.art is not None or flags.theme is not None:
        deck = None if flags.art is None else art_impl(flags.art)
        art_impl(art).override(deck, flags.theme or art.theme)
    return resolve_seed(own.seed), art, theme, flags.timing or own.timing
