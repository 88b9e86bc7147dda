"""`Zone`: a place on the table that holds cards in order."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, Generic, Literal, NoReturn, TypeVar, overload

import numpy as np

from cardfx.common.copying import NotCopyable
from cardfx.common.formats import Format, check_format
from cardfx.common.near_miss import WarnsOfNearMisses
from cardfx.common.validation import shown, whole
from cardfx.entities.card import Card
from cardfx.entities.components import attaching
from cardfx.entities.components.behavior import Behavior
from cardfx.entities.face import Face, as_faces
from cardfx.entities.group import CardGroup
from cardfx.entities.pose import Bounds, Pose, pose_of
from cardfx.entities.storage.store import MAX_CARDS
from cardfx.feel.behaviors.select import SelectBehavior, SelectSystem
from cardfx.feel.effect import Effect, effect_on_zone
from cardfx.motion.runtime.playback import Playback
from cardfx.motion.steps.step import Step, step_impl
from cardfx.table.chips.chips import Chips
from cardfx.table.layouts import ArrayLayout, Layout, ScrollGrid, Slot
from cardfx.table.placeholders import check_placeholder
from cardfx.table.zone_impl import DEFAULT_TITLE, ZoneImpl
from cardfx.table.zone_place import ZonePlace

if TYPE_CHECKING:
    from cardfx.table.table_impl import TableImpl

_Value = TypeVar("_Value")


def zone_impl(zone: Zone) -> ZoneImpl:
    """The inside of a zone."""
    return zone._impl


def _selects(impl: ZoneImpl) -> bool:
    """Whether the zone has a `SelectBehavior`, or any of its cards has one, if only on loan."""
    system: SelectSystem | None = impl.world.systems.get(SelectSystem)
    own = any(isinstance(each, SelectBehavior) for each in impl.behaviors)
    return own or (system is not None and any(map(system.of, impl.cards)))


class _Setting(Generic[_Value]):
    """An attribute of a zone that is kept in its `ZoneImpl`, and assigned through `setter`."""

    def __init__(self, setter: Callable[[ZoneImpl, str, Any], None] = setattr) -> None:
        self._setter = setter

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, zone: Any, owner: type) -> _Value:
        return self if zone is None else getattr(zone._impl, self._name)  # type: ignore[return-value]

    def __set__(self, zone: Zone, value: _Value) -> None:
        self._setter(zone._impl, self._name, value)
        zone._impl.look_version += 1
        zone._impl.world.touch()


def _set_flag(zone: ZoneImpl, name: str, value: Any) -> None:
    if not isinstance(value, bool | np.bool_):
        raise ValueError(f"a zone's {name} must be True or False, not {shown(value)}")
    setattr(zone, name, bool(value))


def _set_name(zone: ZoneImpl, name: str, value: Any) -> None:
    if not isinstance(value, str):
        raise ValueError(f"a zone's name must be text, not {shown(value)}")
    zone.name = value


def _set_placeholder(zone: ZoneImpl, name: str, value: Any) -> None:
    zone.placeholder = check_placeholder(zone.world, value)


def _set_avatar(zone: ZoneImpl, name: str, value: Any) -> None:
    if value is not None and zone.world.check_picture:
        zone.world.check_picture(value, f"the avatar of {zone.name}")
    zone.avatar = value


def _set_format(zone: ZoneImpl, name: str, value: Any) -> None:
    zone.score_format = check_format(name, value)


class Zone(Sequence[Card], WarnsOfNearMisses, NotCopyable):
    """A sequence of cards, top card last. Tables make zones, and their moves change them.

    Change its place or its layout at any time: its cards follow, even those in flight.
    """

    x = _Setting[float](ZoneImpl.set_place)
    """Pixels from the left of the canvas."""
    y = _Setting[float](ZoneImpl.set_place)
    """Pixels from the bottom of the canvas."""
    angle = _Setting[float](ZoneImpl.set_place)
    """Degrees clockwise, for the whole layout."""
    scale = _Setting[float](ZoneImpl.set_place)
    """The size of its cards and of its layout."""
    layout = _Setting[Layout](ZoneImpl.set_place)
    """Says where each card rests."""
    name = _Setting[str](_set_name)
    """What errors and reprs call it."""
    accepts = _Setting[bool | Callable[[CardGroup], object]]()
    """Whether dragged cards may be dropped here, or a function of them that says so."""
    layer = _Setting[str](lambda zone, _, layer: zone.set_layer(layer))
    """``"table"``, ``"hud"`` or ``"screen"``: the layer that it and its cards are drawn in."""
    focusable = _Setting[bool](_set_flag)
    """Whether the keys and controllers can move the focus into it."""
    panel = _Setting[bool](_set_flag)
    """Whether a table view draws a hand's panel or name plate, with its title and score."""
    outlined = _Setting[bool](_set_flag)
    """Whether boxes are drawn round its empty places, and round it when it is lit for a drop."""
    placeholder = _Setting[Any](_set_placeholder)
    """What shows where it is empty: a rank, a suit, ``"recycle"``, a picture, or None."""
    avatar = _Setting[Any](_set_avatar)
    """A picture for a hand's name plate, in place of its initial."""
    rich = _Setting[bool](_set_flag)
    """Whether its `title` is markup, as a rich label's text is."""
    score_format = _Setting[Format](_set_format)
    """How a `score` that is a number is shown: such as ``"${:,.2f}"``, or a function of it."""

    def __init__(self, table: TableImpl, name: str, kind: str, layout: Layout) -> None:
        self._impl = ZoneImpl(self, table, name, kind, layout)
        self._place = ZonePlace(self._impl)

    def __len__(self) -> int:
        return len(self._impl.cards)

    def __bool__(self) -> bool:
        return True

    def __iter__(self) -> Iterator[Card]:
        return iter(self._impl.cards.copy())  # a loop may move the cards as it goes

    def __reversed__(self) -> Iterator[Card]:
        return reversed(self._impl.cards.copy())

    def __contains__(self, card: object) -> bool:
        if isinstance(card, str | Face):
            return bool(str(card).strip()) and self._impl.find(card) is not None
        return isinstance(card, Card) and card in self._impl.held.ranks

    @overload
    def __getitem__(self, index: int) -> Card: ...
    @overload
    def __getitem__(self, index: slice | Sequence[int]) -> CardGroup: ...
    def __getitem__(self, index: Any) -> Card | CardGroup:
        impl = self._impl
        if isinstance(index, slice):
            return impl.world.group(impl.held.rows()[index])
        if not isinstance(index, int | np.integer):
            group: CardGroup = self.cards[index]
            return group
        if not -len(self) <= index < len(self):
            raise IndexError(f"there is no card {index} in {impl.name}, which has {len(self)}")
        return impl.cards[index]

    def __repr__(self) -> str:
        return f"<Zone {self.name!r}: {len(self)} card{'' if len(self) == 1 else 's'}>"

    @property
    def kind(self) -> str:
        """``"hand"``, ``"deck"``, ``"discard"``, ``"hold"``, ``"board"`` or ``"zone"``."""
        return self._impl.kind

    @property
    def title(self) -> str | None:
        """Text that a table view shows with it. A hand's default follows `Table.bottom`.

        A change to it, to `score` or to `active` shows after the blocking moves queued before it.
        """
        title = self._impl.title.value
        return self._impl.default_title() if title is DEFAULT_TITLE else title

    @title.setter
    def title(self, title: str | None) -> None:
        self._impl.title.set(title)

    @property
    def score(self) -> object:
        """Text or a number that a table view shows beside the title."""
        return self._impl.score.value

    @score.setter
    def score(self, score: object) -> None:
        self._impl.score.set(score)

    @property
    def active(self) -> bool:
        """Whether a table view lights it, as for the hand whose turn it is."""
        return self._impl.active.value

    @active.setter
    def active(self, active: bool) -> None:
        self._impl.active.set(bool(active))

    @property
    def seen_by(self) -> Literal["all"] | Zone | list[Zone]:
        """Whose states show its face-up cards: ``"all"``, a hand, or a list of hands.

        A hand's default is itself, and the hold area's is ``[]``. It never changes what is drawn.
        """
        who = self._impl.seen_by
        if isinstance(who, tuple):
            return [hand.handle for hand in who]
        return who if isinstance(who, str) else who.handle

    @seen_by.setter
    def seen_by(self, who: Literal["all"] | Zone | Iterable[Zone]) -> None:
        self._impl.seen_by = self._impl.table.check_seen_by(who)

    @property
    def cards(self) -> CardGroup:
        """Its cards as they are now."""
        return self[:]

    def index(self, card: Any, start: int = 0, stop: int = MAX_CARDS) -> int:
        """Where a card is in it, from the bottom. Raises `ValueError` if it is not here."""
        held = self._impl.held
        index = held.index(card) if isinstance(card, Card) and card in held.ranks else -1
        if index not in range(len(held))[start:stop]:
            raise ValueError(f"{shown(card)} is not in {self.name}")
        return index

    def find(self, face: Face | str) -> Card | None:
        """The topmost of its cards that has a face, or None. ``"Qs" in zone`` agrees."""
        return self._impl.find(face)

    @property
    def place(self) -> Any:
        """Its `x`, `y`, `angle` and `scale`, for a tween that moves it with its cards."""
        return self._place

    @property
    def chips(self) -> Chips:
        """The chips that the player of a hand has left."""
        return self._impl.table.chips.of_seat(self._impl, "chips").handle

    @chips.setter
    def chips(self, amount: NoReturn) -> None:
        raise AttributeError("hand.chips is a pile of chips; assign hand.chips.amount")

    @property
    def bet(self) -> Chips:
        """The chips that the player of a hand has put forward."""
        return self._impl.table.chips.of_seat(self._impl, "bet").handle

    @bet.setter
    def bet(self, amount: NoReturn) -> None:
        raise AttributeError("hand.bet is a pile of chips; assign hand.bet.amount")

    def timer(self, seconds: float) -> Playback:
        """Run a hand's time to act, in place of any earlier timer. Awaited, it is True at the end.

        It is never `busy`, and outlasts `finish_all`. Cancel it when the player has acted.
        """
        return self._impl.table.chips.start_timer(self._impl, seconds)

    @property
    def visible(self) -> bool:
        """Whether it and its resting cards are drawn. The piles appear when they are first used."""
        return self._impl.visible

    @visible.setter
    def visible(self, visible: bool) -> None:
        self._impl.set_visible(bool(visible))

    @property
    def behaviors(self) -> tuple[Any, ...]:
        """Behaviours and looping effects that cards have while they are here. Assign a list."""
        return self._impl.behaviors

    @behaviors.setter
    def behaviors(self, behaviors: Iterable[Any]) -> None:
        behaviors = tuple(behaviors) if isinstance(behaviors, Iterable) else (behaviors,)
        for each in behaviors:
            if not isinstance(each, Behavior | Effect):
                raise ValueError(
                    f"a zone's behaviors are such as TiltBehavior(), or effects, not {shown(each)}"
                )
            if isinstance(each, Effect):
                step_impl(each).check(self._impl.own_targets())  # cards may enter one at a time
        self._impl.set_behaviors(behaviors)

    @property
    def selected(self) -> CardGroup:
        """Those that a `SelectBehavior` or a question has selected, in its order. Assign a list."""
        impl = self._impl
        selection = impl.world.systems.get(SelectSystem)
        chosen = selection.among(impl.cards) if selection else []
        return impl.world.group(impl.world.rows_of(chosen))

    @selected.setter
    def selected(self, cards: Any) -> None:
        impl = self._impl
        chosen = list(impl.world.group(impl.world.rows_of(cards)))
        if _selects(impl):
            impl.world.system(SelectSystem).assign(impl.cards, chosen)
        elif chosen:
            raise ValueError(f"{impl.name} has no SelectBehavior; add one to its behaviors first")

    @property
    def scroll(self) -> float:
        """How many pixels up a `ScrollGrid` has scrolled, at scale 1. It stops at either end."""
        return self._impl.scroller.offset if isinstance(self.layout, ScrollGrid) else 0.0

    @scroll.setter
    def scroll(self, scroll: float) -> None:
        if not isinstance(self.layout, ScrollGrid):
            raise ValueError(f"{self.name} cannot scroll, since its layout is not a ScrollGrid")
        self._impl.set_scroll(scroll)

    @property
    def bounds(self) -> Bounds:
        """The upright box round its cards' slots, or round its empty place."""
        return self._impl.geometry.bounds

    @property
    def pose(self) -> Pose:
        """What the effects on the zone itself add up to: `x` and `y` are offsets."""
        return pose_of(self._impl.table.zone_store, self._impl.pose_row)

    def slot(self, index: int) -> Slot:
        """Where card `index` rests on the canvas, or would if the zone held that many."""
        index = whole("a slot's index", index, -MAX_CARDS, MAX_CARDS)
        if index < -len(self):
            raise IndexError(
                f"there is no slot {index} in {self.name}, which has {len(self)} cards"
            )
        missing = max(index + 1 - len(self), 0)
        if missing and not isinstance(self.layout, ArrayLayout):
            raise IndexError(
                f"{self.name} has {len(self)} cards, so its layout has no slot {index}"
            )
        slots = self._impl.geometry.slots(self._impl.cards, extra=missing, tapped=True)
        return Slot(*slots[index].tolist())

    def fill(self, faces: str | Iterable[Face | str | None], face_up: Any = False) -> CardGroup:
        """Replace the contents at once, with no animation: bottom card first.

        `face_up` is one side for all, or one for each. The cards that were here are destroyed.
        """
        return self._impl.fill(as_faces(faces, self._impl.world.rows), face_up)

    @overload
    def attach(self, component: Step) -> Playback: ...
    @overload
    def attach(self, component: Behavior) -> None: ...
    def attach(self, component: Step | Behavior) -> Playback | None:
        """Play an effect on the zone itself, empty or not; anything else goes to its cards."""
        world = self._impl.world
        if not isinstance(component, Effect):
            return attaching.attach(world, self.__cardfx_targets__(), component)
        on_zone = effect_on_zone(component, self.__cardfx_targets__())
        return attaching.attach(world, self._impl.own_targets(), on_zone)

    def detach(self, component: Any) -> None:
        """Stop a component on the zone and its cards: given itself, its type or its function."""
        self.cards.detach(component)
        self._impl.stop_effects(lambda step: step.matches(component))

    def __cardfx_targets__(self) -> Any:
        return self.cards.__cardfx_targets__()
