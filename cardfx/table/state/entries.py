"""Reads and checks the cards of a state."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

import attrs

from cardfx.common.validation import finite, pair, positive, shown, suggest
from cardfx.entities.card import Card
from cardfx.entities.face import Face, as_face, exact_face
from cardfx.entities.finish import Finish
from cardfx.entities.scene_graph.pins import MAX_PIN_DEPTH, Pin
from cardfx.entities.storage import flags
from cardfx.table.state.details import DETAILS
from cardfx.table.state.encoding import MAX_STATE_CARDS, MAX_TEXT, PlainCopier

if TYPE_CHECKING:
    from cardfx.entities.world_impl import WorldImpl
    from cardfx.table.zone_impl import ZoneImpl

_Value = TypeVar("_Value")

_MOST_PARAMS = 100
_BASICS = frozenset(("key", "face", "face_up"))
_ZONE_NAMES = frozenset(("came_from", "dealt_from"))
_WHOLE = (*DETAILS, "pins")
_UNSEEN = ("tap", "finish", "params", "fields", "seen_by", "peeked_by", "pins")
# A seat is not told where cards were dealt from, nor where a hidden one came from. Its client keeps
# what it has seen of that for itself.
_FOR_SEAT = tuple(name for name in _WHOLE if name not in ("dealt_from", "shoe", "mixed"))
_HIDDEN_FROM_SEAT = tuple(name for name in _FOR_SEAT if name != "came_from")


@attrs.define(eq=False)
class Entry:
    """One card of a state, checked."""

    face: int
    """Its number in the store; 0 if it is unknown."""
    face_up: bool
    key: str | None
    covers: tuple[str, ...]
    """The details that it speaks for. Those of them that it leaves out go back to the default."""
    details: dict[str, Any]
    pins: tuple[Entry, ...] = ()
    pin: Pin | None = None
    card: Card | None = None
    """The card that matching gives it."""

    @property
    def matched(self) -> Card:
        """Its card, once it is sure to have one."""
        assert self.card is not None
        return self.card


def at(place: str, check: Callable[..., _Value], *arguments: Any) -> _Value:
    """Run a check, and have its error name a place in the state."""
    try:
        return check(*arguments)
    except ValueError as error:
        raise ValueError(f"{place}: {error}") from None


def expect(value: Any, kind: Any, what: str, place: str) -> Any:
    if not isinstance(value, kind):
        raise ValueError(f"{place} must be {what}, not {shown(value)}")
    return value


def known(name: Any, names: Iterable[str], what: str, place: str) -> str:
    if not isinstance(name, str) or name not in names:
        raise ValueError(f"{place}: unknown {what} {shown(name)}{suggest(name, names)}")
    return name


def expect_text(value: Any, what: str, place: str) -> str:
    if len(expect(value, str, what, place)) > MAX_TEXT:
        raise ValueError(f"{place} is {shown(value)}, which has over {MAX_TEXT:,} characters")
    return value  # type: ignore[no-any-return]


def expect_list(value: Any, what: str, place: str) -> Sequence[Any]:
    if len(expect(value, list | tuple, what, place)) > MAX_STATE_CARDS:
        raise ValueError(f"{place}: a state holds at most {MAX_STATE_CARDS:,} cards")
    return value  # type: ignore[no-any-return]


class EntryReader:
    """Reads all the cards of one state, so that it can count them and find a repeated key."""

    def __init__(self, world: WorldImpl, zones: dict[str, ZoneImpl], *, for_seat: bool) -> None:
        self._world, self._zones = world, zones
        self.hands = {name: zone for name, zone in zones.items() if zone.kind == "hand"}
        self.copier = PlainCopier()
        # What is covered by a None, by a dict with no face, and by a dict with one.
        self._covers = (
            (_HIDDEN_FROM_SEAT, _HIDDEN_FROM_SEAT, _FOR_SEAT)
            if for_seat
            else (_UNSEEN, _WHOLE, _WHOLE)
        )
        self._faces: dict[str, int] = {}
        self._exact = {*world.store.names.items} - {None}
        self._keys: set[str] = set()
        self._count = 0

    def entries(self, items: Any, place: str, depth: int = 1) -> list[Entry]:
        self._count += len(expect(items, list | tuple, "a list of cards", place))
        if self._count > MAX_STATE_CARDS:
            raise ValueError(f"{place}: a state holds at most {MAX_STATE_CARDS:,} cards")
        entries = []
        for index, item in enumerate(items):
            if item is None and depth == 1:
                entries.append(Entry(0, False, None, self._covers[0], {}))
            elif type(item) is dict or isinstance(item, Mapping):
                entries.append(self._whole(item, f"{place}[{index}]", depth))
            elif depth > 1:
                expect(item, dict, "a dict, as the card is pinned", f"{place}[{index}]")
            else:
                entries.append(Entry(self.face(item, f"{place}[{index}]"), True, None, (), {}))
        return entries

    def face(self, face: Any, place: str) -> int:
        """A face's number in the store, once the art is known to have it."""
        if face is None:
            return 0
        if type(face) is not str:
            expect(face, str | Face, "a face, such as 'As', or None", place)
        if face in self._faces:
            return self._faces[face]
        world = self._world
        if face in self._exact:  # the world has seen it before, so it need not be parsed
            if world.check_face:
                at(place, world.check_face, exact_face(str(face)))
            self._faces[face] = world.store.names.number(str(face))
        else:
            expect_text(str(face), "a face", place)
            named = at(place, as_face, face, (face,) if face in world.rows else ())
            self._faces[face] = at(place, flags.face_numbers, world, [named])[0]
        return self._faces[face]

    def hand_names(self, names: Any, place: str) -> list[str]:
        names = expect_list(names, "a list of hands' names", place)
        return list(dict.fromkeys(known(name, self.hands, "hand", place) for name in names))

    def _whole(self, item: Mapping[Any, Any], place: str, depth: int) -> Entry:
        named, key = item.get("face"), item.get("key")
        face = (type(named) is str and self._faces.get(named)) or self.face(named, place)
        side = item.get("face_up", face != 0)
        if type(side) is not bool:
            expect(side, bool, "true or false", f"{place}['face_up']")
        if key is not None:
            if type(key) is not str or len(key) > MAX_TEXT:
                expect_text(key, "text", f"{place}['key']")
            if key in self._keys:
                raise ValueError(f"{place} has the key {shown(key)}, and so has an earlier card")
            self._keys.add(key)
        entry = Entry(
            face, side, key, self._covers[2 if face else 1], {}, (), Pin() if depth > 1 else None
        )
        for name, value in item.items():
            if name in _BASICS:
                continue
            # Most cards have these and no others, so they are spared the long way round.
            if name in _ZONE_NAMES and type(value) is str and value in self._zones:
                entry.details[name] = value
            else:
                self._add(entry, name, value, place, depth)
        if "params" in entry.details:
            finish = entry.details.get("finish")
            params = Finish.named(finish).params if finish else {}
            for name in entry.details["params"]:
                known(name, params, "param", f"{place}['params']")
        return entry

    def _add(self, entry: Entry, name: Any, value: Any, card_place: str, depth: int) -> None:
        if name not in _WHOLE:
            known(name, (*sorted(_BASICS), *_WHOLE, *["pin"] * (depth > 1)), "part", card_place)
        place = f"{card_place}[{name!r}]"
        if value is None:
            return
        if name == "pins":
            if value and depth > MAX_PIN_DEPTH:
                raise ValueError(f"{place}: pins nest at most {MAX_PIN_DEPTH} deep")
            entry.pins = tuple(self.entries(value, place, depth + 1))
        elif name == "pin":
            for part in expect(value, Mapping, "a dict", place):
                known(part, Pin._fields, "part", place)
            entry.pin = at(place, Pin(**value).checked)
        else:
            entry.details[name] = self._detail(name, value, place)

    def _detail(self, name: str, value: Any, place: str) -> Any:
        match name:
            case "came_from" | "dealt_from":
                return known(value, self._zones, "zone", place)
            case "seen_by" if isinstance(value, str):
                return known(value, ("all",), "word", place)
            case "seen_by" | "peeked_by":
                return sorted(self.hand_names(value, place))
            case "mixed":
                return expect(value, bool, "true or false", place)
            case "shoe":
                return known(value, ("stock", "named"), "word", place)
            case "tap":
                return finite(place, value)
            case "back":
                return self._world.store.names.items[self.face(value, place)]
            case "size":
                return [positive(place, each) for each in pair(place, "[width, height]", value)]
            case "shape" | "finish":
                at(place, flags.encode, self._world, name, expect_text(value, "text", place), 1)
                return value
            case "params":
                if len(params := expect(value, Mapping, "a dict", place)) > _MOST_PARAMS:
                    raise ValueError(f"{place} has {len(params):,} params, which no finish has")
                return {key: finite(f"{place}[{shown(key)}]", each) for key, each in params.items()}
            case _:
                return self.copier.copy(expect(value, Mapping, "a dict", place), place)
