"""The one home of every duration and curve.

The defaults stand in resources/timing.toml. A new key is one line there and one in its class here.
"""

import json
import os
import tomllib
from collections.abc import Mapping
from functools import partial
from importlib import resources
from typing import Annotated, Any, TypeAlias, TypeVar

import attrs

from cardfx.common.config_files import (
    BARE_LIMIT,
    FORMAT_VERSION,
    load_settings,
    match_keys,
    parse_duration,
)
from cardfx.motion.timing_extra import Namespace, extra_tables

__all__ = ["Timing"]

_DEFAULTS: dict[str, dict[str, Any]] = tomllib.loads(
    resources.files("cardfx.resources").joinpath("timing.toml").read_text("utf-8")
)

_Period: TypeAlias = Annotated[float, "the length of a loop or a spring, which cannot be zero"]
_Changes: TypeAlias = Mapping[str, Any]
_Fields: TypeAlias = "list[attrs.Attribute[Any]]"
_T = TypeVar("_T")


def _period(value: object, name: str) -> float:
    seconds = parse_duration(value, name)
    if seconds < 0.001:
        raise ValueError(f"{name} is the period of a loop or a spring; make it 1 ms or more")
    return seconds


def _curve(value: object, name: str) -> str:
    if isinstance(value, list | tuple) and len(value) == 4:  # as design tokens write a Bézier
        return f"cubic-bezier({', '.join(map(str, value))})"
    if not isinstance(value, str):
        raise ValueError(f'{name} is {value!r:.60}; write the name of a curve, such as "sine.out"')
    return value.strip()


def _table(cls: type) -> str:
    return cls.__name__.removesuffix("Timing").lower()


def _from_file(cls: type, fields: _Fields) -> _Fields:
    """Give each key its default from the file, and the parser for its type."""
    table = _table(cls)
    if odd := set(_DEFAULTS[table]) ^ {field.name for field in fields}:
        raise ImportError(f"[{table}] of timing.toml and {cls.__name__} differ in {sorted(odd)}")
    parsers: dict[object, Any] = {float: parse_duration, _Period: _period, str: _curve}
    return [
        field.evolve(
            default=_DEFAULTS[table][field.name],
            converter=partial(parsers[field.type], name=f"{table}.{field.name}"),
        )
        for field in fields
    ]


@attrs.frozen(field_transformer=_from_file)
class CardTiming:
    """`timing.card`: what any card does, in seconds."""

    flip: float
    move: float
    lift: float
    fade: float
    tap: float
    destroy: float


@attrs.frozen(field_transformer=_from_file)
class DealTiming:
    """`timing.deal`: dealing, turning the board and showing the win, in seconds."""

    launch: float
    step: float
    pile_step: float
    flip_half: float
    show_win: float


@attrs.frozen(field_transformer=_from_file)
class DrawTiming:
    """`timing.draw`: drawing from the deck or the discard pile, in seconds."""

    pulse_wait: float
    deck_lift: float
    deck_move: float
    deck_pause: float
    deck_flip: float
    deck_settle: float
    discard_lift: float
    discard_move: float
    discard_settle: float


@attrs.frozen(field_transformer=_from_file)
class DiscardTiming:
    """`timing.discard`: going to the discard pile, in seconds."""

    deck_wait: float
    turn_delay: float
    turn: float
    arc: float
    settle: float


@attrs.frozen(field_transformer=_from_file)
class SwapTiming:
    """`timing.swap`: trading the held card for one in a hand, in seconds."""

    lift: float
    arc: float
    settle: float
    pulse: float


@attrs.frozen(field_transformer=_from_file)
class ShuffleTiming:
    """`timing.shuffle`: the riffle, in seconds."""

    split: float
    riffle: float
    fall: float
    square: float


@attrs.frozen(field_transformer=_from_file)
class CollectTiming:
    """`timing.collect`: clearing the table, in seconds."""

    spread: float
    fly: float


@attrs.frozen(field_transformer=_from_file)
class ChipsTiming:
    """`timing.chips`: paying chips, in seconds."""

    slide: float
    spread: float


@attrs.frozen(field_transformer=_from_file)
class EffectTiming:
    """`timing.effect`: the effects, in seconds."""

    turn_pulse: float
    turn_pulse_every: _Period
    thinking: _Period
    flip_prompt: _Period
    draw_pulse: float
    pulse_discard: float
    pop_in: float
    juice: float
    shake: float
    offset: float
    flash: float
    hit: float
    lunge_back: float
    lunge: float
    lunge_return: float
    float_text: float
    banner: float
    view_shake: float
    release: float


@attrs.frozen(field_transformer=_from_file)
class FeelTiming:
    """`timing.feel`: the answer to the pointer, in seconds that `world.speed` leaves alone."""

    hover: float
    tilt: float
    drag: _Period
    drop: _Period
    double_click: float
    tooltip: float
    dialog: float


@attrs.frozen(field_transformer=_from_file)
class EasingTiming:
    """`timing.easing`: the named curves. A value that names another key takes that key's curve."""

    flip: str
    move: str
    lift: str
    settle: str
    arc: str
    pulse: str
    launch: str
    flight: str
    fade: str
    pop: str

    def __attrs_post_init__(self) -> None:
        defaults, written = _DEFAULTS["easing"], attrs.asdict(self)
        for key, curve in written.items():
            if curve == defaults[key]:
                continue
            trail = [key]
            while (other := curve.lower()) in written:
                if other in trail[:-1]:
                    circle = " -> ".join([*trail, other])
                    raise ValueError(f"easing.{key} names itself ({circle}); give one a curve")
                curve = defaults[other] if other == trail[-1] else written[other]
                trail.append(other)
            _check_curve(curve, f"easing.{trail[-1]}")
            object.__setattr__(self, key, curve)


def _check_curve(curve: str, name: str) -> None:
    from cardfx.motion.easing.curves import parse_curve  # the defaults need no curve built

    try:
        parse_curve(curve, tuple(_DEFAULTS["easing"]))
    except ValueError as error:
        raise ValueError(f"{name}: {error}") from None


def _keys(section: Any) -> dict[str, Any]:
    return dict(section) if isinstance(section, Namespace) else attrs.asdict(section)


def _spelled(section: Any) -> dict[str, Any]:
    """A section's keys as a file would have them: long durations carry their unit."""
    return {
        key: f"{value!r}s" if isinstance(value, float) and value >= BARE_LIMIT else value
        for key, value in _keys(section).items()
    }


def _changed(cls: type[_T], changes: object, base: _T | None = None) -> _T:
    if isinstance(changes, cls):
        return changes
    table = _table(cls)
    if not isinstance(changes, Mapping):
        key, default = next(iter(_DEFAULTS[table].items()))
        raise ValueError(
            f"{table} is {changes!r:.60}, but it must be a table of keys, "
            f"such as {json.dumps({key: default})}"
        )
    kept = {} if base is None else _spelled(base)
    return cls(**kept | match_keys(changes, cls, table))


def _sections(_: type, fields: _Fields) -> _Fields:
    return [
        field.evolve(default={}, converter=partial(extra_tables, check_curve=_check_curve))
        if field.type is Namespace
        else field.evolve(default=field.type(), converter=partial(_changed, field.type))
        for field in fields
        if field.type
    ]


@attrs.frozen(field_transformer=_sections, init=False, repr=False)
class Timing:
    """Every duration (in seconds) and curve that cardfx plays, by table and key.

    `Timing()` is the defaults, and `Timing(card={"flip": "200ms"})` changes one key.
    """

    card: CardTiming
    deal: DealTiming
    draw: DrawTiming
    discard: DiscardTiming
    swap: SwapTiming
    shuffle: ShuffleTiming
    collect: CollectTiming
    chips: ChipsTiming
    effect: EffectTiming
    feel: FeelTiming
    easing: EasingTiming
    extra: Namespace
    """The game's own tables: ``Timing(extra={"attack": {"lunge": 0.12}}).extra.attack.lunge``."""

    def __init__(self, **tables: _Changes | attrs.AttrsInstance) -> None:
        self.__attrs_init__(**match_keys(tables, Timing))

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "Timing":
        """Read a TOML or JSON file. What it leaves out keeps its default."""
        # `cardfx timing --json` writes the pauses too; they follow from the rest.
        return load_settings(path, cls, skip=("server_pauses",))

    def replace(self, **tables: _Changes | attrs.AttrsInstance) -> "Timing":
        """A copy with single keys changed: `timing.replace(card={"flip": 0.2})`."""
        sections = attrs.asdict(self, recurse=False)
        for table, changes in match_keys(tables, Timing).items():
            if table == "extra":
                sections[table] = extra_tables(changes, _check_curve, self.extra)
            else:
                sections[table] = _changed(type(sections[table]), changes, sections[table])
        return type(self)(**sections)

    def to_dict(self) -> dict[str, dict[str, Any]]:
        """Every key by table, with durations in seconds."""
        tables = {name: _keys(section) for name, section in self._built_in().items()}
        if self.extra:
            tables["extra"] = {name: _keys(section) for name, section in self.extra}
        return tables

    def _built_in(self) -> dict[str, Any]:
        return attrs.asdict(self, recurse=False, filter=lambda field, _: field.name != "extra")

    def to_toml(self) -> str:
        """Every key, as the text of a file that `Timing.load` reads back the same."""
        lines = [f"version = {FORMAT_VERSION}"]
        extra = {f"extra.{name}": section for name, section in self.extra}
        for table, section in (self._built_in() | extra).items():
            lines += ["", f"[{table}]"]
            lines += [f"{key} = {json.dumps(value)}" for key, value in _spelled(section).items()]
        return "\n".join(lines) + "\n"

    def server_pauses(self) -> dict[str, float]:
        """How long a server must wait out the client's moves, in seconds.

        `post_draw_settle` is the longest draw, and `post_action_pause` the longest swap or discard.
        """
        card, draw, discard, swap = self.card, self.draw, self.discard, self.swap
        from_deck = (
            draw.deck_lift + draw.deck_move + draw.deck_pause + draw.deck_flip + draw.deck_settle
        )
        from_discard = draw.discard_lift + draw.discard_move + draw.discard_settle
        actions = (
            swap.lift + swap.arc + swap.settle,
            card.lift + discard.arc + discard.settle,
            discard.deck_wait + max(card.move, discard.turn_delay + discard.turn),
        )
        return {
            "post_draw_settle": round(draw.pulse_wait + max(from_deck, from_discard), 9),
            "post_action_pause": round(max(actions), 9),
        }

    def __repr__(self) -> str:
        tables = []
        for table, section in self._built_in().items():
            defaults = _DEFAULTS[table]
            if changed := {k: v for k, v in _spelled(section).items() if v != defaults[k]}:
                tables.append(f"{table}={changed!r}")
        if self.extra:
            tables.append(f"extra={ {name: _spelled(each) for name, each in self.extra} }")
        return f"Timing({', '.join(tables)})"
