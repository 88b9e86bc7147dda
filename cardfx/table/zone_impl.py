"""The inside of a `Zone`: its cards, its place, and what its cards wear while they are in it."""

from __future__ import annotations

import enum
import math
import weakref
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, Final, Literal, TypeAlias

import numpy as np

from cardfx.common.formats import Format
from cardfx.common.validation import finite, positive
from cardfx.entities.card import Card, holder_of, set_holder
from cardfx.entities.face import Face, as_face
from cardfx.entities.group import CardGroup
from cardfx.entities.storage import flags
from cardfx.entities.storage.card_targets import CardTargets
from cardfx.input.scrolling import Scroller
from cardfx.motion.steps.step import StepImpl
from cardfx.table.card_order import CardOrder
from cardfx.table.drop_target import ZoneTarget
from cardfx.table.layouts import Layout, ScrollGrid, check_layout
from cardfx.table.moves.claims import ShownInTurn
from cardfx.table.seating import Seat
from cardfx.table.zone_geometry import ZoneGeometry
from cardfx.table.zone_scrolling import ZoneScrolling

if TYPE_CHECKING:
    from cardfx.table.table_impl import TableImpl
    from cardfx.table.zone import Zone

PLACE_CHECKS: dict[str, Callable[[Any], Any]] = {
    "x": lambda value: finite("a zone's x", value),
    "y": lambda value: finite("a zone's y", value),
    "angle": lambda value: finite("a zone's angle", value),
    "scale": lambda value: positive("a zone's scale", value),
    "layout": check_layout,
}


class _Default(enum.Enum):
    TITLE = enum.auto()


DEFAULT_TITLE: Final = _Default.TITLE
"""Stands for the title of a zone that has been given none."""

Title = str | _Default | None
SeenBy: TypeAlias = "Literal['all'] | ZoneImpl | tuple[ZoneImpl, ...]"


class ZoneImpl:
    """The engine's side of a `Zone`, kept apart for the reasons that `TableImpl` gives."""

    def __init__(self, handle: Any, table: TableImpl, name: str, kind: str, layout: Layout) -> None:
        self.table, self.world, self.presenter = table, table.world, table.scheduler.presenter
        self.arranger = self.presenter.arranger
        self.name, self.kind, self.layout = name, kind, layout
        self.x, self.y, self.angle, self.scale = 0.0, 0.0, 0.0, 1.0
        claims, queue, touch = table.scheduler.claims, table.queue, self.world.touch
        self.title = ShownInTurn[Title](claims, queue, DEFAULT_TITLE, touch)
        self.score = ShownInTurn[object](claims, queue, None, touch)
        self.active = ShownInTurn(claims, queue, False, touch)
        self.seen_by: SeenBy = self if kind == "hand" else () if kind == "hold" else "all"
        self.accepts: Any = True
        self.focusable = True
        self.panel = self.outlined = True
        self.rich = False
        self.placeholder: object = None
        self.avatar: object = None
        self.score_format: Format = None
        self.look_version = 0
        """Goes up whenever the game assigns one of its settings."""
        self.layer = "table"
        self.behaviors: tuple[Any, ...] = ()
        self.held = CardOrder()
        """The truth: the cards that it holds. Only `add` and `remove` change it."""
        self.seen = CardOrder()
        """The cards that are laid out here, which lag the truth by the moves yet to start."""
        self.shown_count = 0
        """How many cards are seen at rest here."""
        self.visibility: bool | None = None
        """What the game has assigned to `visible`."""
        self.assigned: set[str] = set()
        """The parts of its place that the game has assigned, and that seating leaves alone."""
        self.seat: Seat | None = None
        self.stuck_at = (0.0, 0.0)
        """The point of the canvas that `stick` named when it was last placed."""
        self.stick: str | None = None
        self.min_size: tuple[float, float] | None = None
        self.on_reshape: Callable[[], None] | None = None
        """Tells a container that holds it that its layout or its scale has changed."""
        self.gap: tuple[list[Card], int] | None = None
        """Dragged cards that it makes room for, and the index."""
        self.arranged = (-1, -math.inf)
        """The geometry's version when its cards were last sent to their slots, and the time."""
        self.scroller = Scroller(self.world)
        self.geometry = ZoneGeometry(self)
        self.target = ZoneTarget(self)
        self.pose_row: int = table.zone_store.add(1).item()
        """The row of the table's `zone_store` that effects on the zone itself play on."""
        # Only the game and the zone's cards keep the handle, so an empty zone is known to be out
        # of play the moment that its table is dropped, with no wait for the garbage collector.
        self._handle: Callable[[], Any] = weakref.ref(handle)
        self._kept_handle: Any = None
        self.watch_scrolling()

    @property
    def handle(self) -> Zone:
        """The `Zone` that the game sees; None once the game can no longer reach it."""
        return self._handle()  # type: ignore[no-any-return]

    @property
    def cards(self) -> list[Card]:
        """The cards that it holds, top card last. Read only."""
        return self.held.cards

    @property
    def visible(self) -> bool:
        return self.table.shows(self) if self.visibility is None else self.visibility

    @property
    def audience(self) -> frozenset[ZoneImpl] | None:
        """The hands that see its face-up cards, or None for everyone."""
        if isinstance(self.seen_by, str):
            return None
        return frozenset(self.seen_by if isinstance(self.seen_by, tuple) else [self.seen_by])

    def default_title(self, you: str = "You", player: str = "Player {number}") -> str | None:
        """A hand is called by its seat, in these words, and any other zone has no title."""
        if self.kind != "hand":
            return None
        index = self.table.hands.index(self)
        return you if index == self.table.you else player.format(number=index + 1)

    def shown_title(self, you: str, player: str) -> str | None:
        """The title to draw now, with a theme's words for the default."""
        title = self.title.shown
        return self.default_title(you, player) if title is DEFAULT_TITLE else title

    def set_visible(self, visible: bool) -> None:
        if (self.visibility is False) == visible:
            self.presenter.resting.show(self, visible)
        self.visibility = visible
        self.table.reseat()

    def set_layer(self, layer: str) -> None:
        flags.choice_number("layer", layer)
        self.layer = layer
        self.geometry.invalidate()
        self.presenter.resting.pass_on_layer(self)

    def set_place(self, name: str, value: Any, *, glide: bool = True) -> None:
        """The game's assignment to `x`, `y`, `angle`, `scale` or `layout`."""
        former = getattr(self, name)
        setattr(self, name, PLACE_CHECKS[name](value))
        try:
            if name == "layout" or self.geometry.reads_cards:
                self.geometry.slots(self.cards)
        except Exception:
            setattr(self, name, former)
            raise
        self.assigned.add(name)
        with self.world.clock:
            self.geometry.invalidate()
            if name == "layout":
                self.watch_scrolling()
                self.table.reseat()
            if glide:
                self.arranger.arrange(self)
            else:
                self.arranger.snap(self)
            if self.on_reshape and name in ("layout", "scale"):
                self.on_reshape()

    def watch_scrolling(self) -> None:
        """Call it after a change of layout."""
        if isinstance(self.layout, ScrollGrid):
            self.world.system(ZoneScrolling).add(self)

    def set_scroll(self, scroll: Any) -> None:
        scroll, scrolling = finite("a zone's scroll", scroll), self.world.system(ZoneScrolling)
        scrolling.refresh()
        self.scroller.jump_to(scroll)

    # The truth.

    def find(self, face: Face | str) -> Card | None:
        wanted = as_face(face, self.world.rows)
        return next((card for card in reversed(self.cards) if card.face == wanted), None)

    def add(self, cards: Sequence[Card], index: int | None = None) -> None:
        """Hold cards that are in no zone: on top, or in at an index."""
        self.held.insert(cards, index)
        self.geometry.note_origins(cards)
        for card in cards:
            set_holder(card, self.target)
        self._kept_handle = self.handle if self.cards else None

    def remove(self, cards: Sequence[Card]) -> None:
        for card in reversed(cards):
            self.held.remove(card)
            set_holder(card, None)
        self._kept_handle = self.handle if self.cards else None

    def fill(self, faces: list[Face | None], face_up: Any) -> CardGroup:
        self.table.check_room(self, len(faces))
        group: CardGroup = self.world.handle.spawn_many(faces, face_up=face_up)
        cards, old = list(group), list(self.cards)
        try:
            self.geometry.slots(cards)
        except Exception:
            group.destroy()
            raise
        with self.world.clock:
            self.remove(old)
            self.add(cards)
            if cards:
                self.table.note_use(self)
            self.presenter.replace(self, old, cards)
            self.arranger.snap(self)
            self.attach_behaviors(cards)
            self.world.clock.nest(CardGroup(card for card in old if card.alive).destroy)
        return group

    # Behaviours and effects. A behaviour may be the game's own, so call these `with clock:`.

    def set_behaviors(self, behaviors: tuple[Any, ...]) -> None:
        with self.world.clock:
            former, self.behaviors = self.behaviors, behaviors
            self._each(CardGroup.detach, [b for b in former if b not in behaviors], self.cards)
            self._each(CardGroup.attach, [b for b in behaviors if b not in former], self.cards)

    def attach_behaviors(self, cards: Sequence[Card]) -> None:
        self._each(CardGroup.attach, self.behaviors, cards)

    def detach_behaviors(self, cards: Sequence[Card]) -> None:
        self._each(CardGroup.detach, self.behaviors, cards)

    def _each(
        self, action: Callable[..., object], behaviors: Sequence[Any], cards: Sequence[Card]
    ) -> None:
        for behavior in behaviors:
            try:
                action(CardGroup([card for card in cards if card.alive]), behavior)
            except Exception as error:
                self.world.clock.defer_error(error)

    def own_targets(self) -> CardTargets:
        """What an effect on the zone itself plays on."""
        store, rows = self.table.zone_store, np.array([self.pose_row])
        return CardTargets(store, rows, store.flags["id"][rows])

    def stop_effects(self, wanted: Callable[[StepImpl], bool] = lambda step: True) -> None:
        """Cancel effects on the zone itself."""
        for playback in self.world.clock.registry.playbacks_on(self.own_targets().keys):
            if playback.step is not None and wanted(playback.step):
                playback.cancel()

    def leave_effects(self, cards: Sequence[Card]) -> None:
        """Take cards that are leaving out of the endless effects on the zone itself."""
        clock = self.world.clock
        playing = clock.registry.playbacks_on(self.own_targets().keys)
        if endless := {each for each in playing if each.duration == math.inf}:
            clock.drop(np.array([card.id for card in cards]), endless.__contains__)


def zone_of(card: Card) -> ZoneImpl | None:
    """The zone that holds a card."""
    target: Any = holder_of(card)
    return target and target.impl  # type: ignore[no-any-return]


def by_zone(cards: Sequence[Card]) -> dict[ZoneImpl, list[Card]]:
    """Those of some cards that are in zones, under their zones."""
    zones: dict[ZoneImpl, list[Card]] = {}
    for card in cards:
        if zone := zone_of(card):
            zones.setdefault(zone, []).append(card)
    return zones
