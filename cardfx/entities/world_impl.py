"""The inside of a `World`: its arrays, its clock, its systems, and the handles on its cards."""

from __future__ import annotations

import copy
import math
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

from cardfx.common.arrays import Ints
from cardfx.common.frame_timer import timed
from cardfx.common.validation import shown, suggest
from cardfx.entities.card import Card, live_row, new_card, world_of
from cardfx.entities.components.system import System
from cardfx.entities.events import EventBus
from cardfx.entities.face import Face
from cardfx.entities.fields import Fields, changes, rebased
from cardfx.entities.finish import Finish
from cardfx.entities.group import CardGroup, group_rows, group_world, new_group
from cardfx.entities.scene_graph.clips import Clips
from cardfx.entities.scene_graph.pins import Pins
from cardfx.entities.schema import FIELDS, SETTINGS
from cardfx.entities.storage import flags
from cardfx.entities.storage.card_targets import column_values
from cardfx.entities.storage.store import FIRST_INTERNAL_ID, Store
from cardfx.entities.tilt import Tilt
from cardfx.motion.runtime.clock import Clock
from cardfx.motion.runtime.playback import Playback
from cardfx.motion.steps.step import Step, step_impl
from cardfx.motion.timing import Timing

_System = TypeVar("_System", bound=System)


class Silhouettes(Protocol):
    """What a world asks of a view's art about the outlines of faces and backs, by name."""

    @property
    def corner(self) -> float:
        """The radius of a card's corners, as a share of the width in the world's `card_size`."""

    def form(self, name: str) -> tuple[tuple[float, float] | None, str]:
        """The size that a card of this face starts with, or None for the usual; and its shape."""

    def mask(self, name: str, frame: int) -> NDArray[np.bool_]:
        """Where the picture is solid, over the card's whole rectangle, with the top row first."""


class WorldImpl:
    """What the rest of cardfx knows of a world. `World` is the game's side of it."""

    def __init__(self, handle: Any, timing: Timing, card_size: tuple[float, float]) -> None:
        self.handle = handle
        """The `World` that the game sees."""
        self.card_size = card_size
        self.clock = Clock(timing)
        self.clock.owner = self
        self.store = Store(self.clock.tracks)
        self.store.set_default("width", card_size[0])
        self.store.set_default("height", card_size[1])
        self.pins = Pins(self)
        self.clips = Clips(self.store)
        self.events = EventBus(self.clock)
        self.systems: dict[type, Any] = {}
        self.handles: dict[int, Card] = {}
        """The `Card` of each row that has been asked for."""
        self.check_face: Callable[[Face], object] | None = None
        """Raises for a face that cannot be drawn. A view sets it."""
        self.check_finish: Callable[[Finish], None] | None = None
        """Raises for a finish that does not compile. A view sets it."""
        self.check_picture: Callable[[object, str], object] | None = None
        """Raises for a picture that cannot be read, given what to call it. A view sets it."""
        self.silhouettes: Silhouettes | None = None
        """A view sets it."""
        self.rows: Mapping[str, Mapping[str, Any]] = {}
        """The fields of each face in the card list. `set_rows` changes them in mid-game."""
        # What few cards have is kept by row, so that it costs the others nothing.
        self.fields: dict[int, Fields] = {}
        self.tooltips: dict[int, str | Callable[[Card], str | None]] = {}
        self.came_from: dict[int, Any] = {}
        """The `Zone` that each card last left."""
        self.taps: dict[int, float] = {}
        """The angle by which each tapped card is turned."""
        self.tilt_of: Callable[[Card], Tilt | None] = lambda card: None
        """Answers `Card.tilt`. The first `TiltBehavior` sets it."""
        self.stamp = 0
        """Goes up at each `touch`. An idle view draws again when it, or the store, has changed."""
        self._all: tuple[int, CardGroup] | None = None

    @property
    def timing(self) -> Timing:
        return self.clock.timing

    def touch(self) -> None:
        """Note that the picture has changed in some way that the card store does not hold.

        Whatever keeps moving calls it in each update. Any thread may call it.
        """
        self.stamp += 1

    def system(self, kind: type[_System]) -> _System:
        """The world's one system of a kind. They update in the order first asked for."""
        if kind not in self.systems:
            self.systems[kind] = kind(self)
        return self.systems[kind]  # type: ignore[no-any-return]

    @timed("animating")
    def update(self, dt: float) -> None:
        clock = self.clock
        if not clock.tracks.now + clock.unscaled.now + dt * (1.0 + clock.speed) < math.inf:
            raise ValueError(f"a dt of {dt:g} at speed {clock.speed:g} would overflow the clock")
        clock.check_idle()
        passed = 0.0 if clock.paused else dt
        self.store.sway_time += passed

        def update_systems() -> None:
            for system in list(self.systems.values()):
                try:
                    system.update(dt if system.runs_while_paused else passed)
                except Exception as error:  # the game's, which must not stop the other systems
                    clock.defer_error(error)

        clock.update(dt, update_systems)

    def fade(self, step: Step) -> Playback:
        """Play one of the interface's own fades, whose tweens are bound with `.on()`.

        It is unscaled, and `busy`, `playing`, `cancel_all` and `finish_all` leave it out.
        """
        playback = self.clock.play(step_impl(step), None, unscaled=True)
        playback.unlist()
        return playback.handle()  # type: ignore[no-any-return]

    def sides_changed(self, rows: Ints) -> None:
        with self.clock:
            for system in list(self.systems.values()):
                system.sides_changed(rows)

    def sizes_changed(self, rows: Ints) -> None:
        with self.clock:
            for system in list(self.systems.values()):
                system.sizes_changed(rows)

    # Fields.

    def printed_fields(self, row: int) -> Mapping[str, Any]:
        """The row of the card list that a card's fields start from."""
        name = self.store.names.items[self.store.flags["face"].item(row)]
        return self.rows.get(name or "", {})

    def changed_fields(self, row: int) -> dict[str, Any]:
        """Those of a card's fields that are not as printed. A deleted one is `None`."""
        return changes(self.fields[row], self.printed_fields(row)) if row in self.fields else {}

    def set_rows(self, rows: Mapping[str, Mapping[str, Any]]) -> None:
        """Take another card list, such as a translation. Fields that play has changed stay."""
        old, self.rows = self.rows, rows
        if rows is old:
            return

        def reprint(face: int, fields: Mapping[str, Any]) -> dict[str, Any]:
            name = self.store.names.items[face] or ""
            return rebased(fields, old.get(name, {}), rows[name]) if name in rows else dict(fields)

        for row, fields in self.fields.items():
            fields.reprint(reprint(self.store.flags["face"].item(row), fields))
        for system in list(self.systems.values()):
            system.rows_changed(reprint)

    def fields_of(self, row: int) -> Fields:
        """A card's own fields, which are copied when first asked for."""
        if row not in self.fields:

            def changed() -> None:
                if self.fields.get(row) is fields:
                    for system in list(self.systems.values()):
                        system.fields_changed(row)

            fields = self.fields[row] = Fields(self._fresh_fields(row), changed)
        return self.fields[row]

    def face_changed(self, row: int, old: int) -> None:
        """Start a card's fields over if it has become, or is no longer, a card of the list."""
        new, names = self.store.flags["face"].item(row), self.store.names.items
        listed = names[old] in self.rows or names[new] in self.rows
        if new != old and listed and row in self.fields:
            self.fields[row].replace(self._fresh_fields(row))

    def _fresh_fields(self, row: int) -> dict[str, Any]:
        return copy.deepcopy(dict(self.printed_fields(row)))

    # Handles.

    def card(self, row: int, card_id: int | None = None) -> Card:
        """The one handle on a card; a stale one if `card_id` is no longer the row's."""
        current = self.store.flags["id"].item(row)
        if card_id is not None and card_id != current:
            return new_card(self, row, card_id)
        if row not in self.handles:
            self.handles[row] = new_card(self, row, current)
        return self.handles[row]

    def existing_cards(self, rows: Ints) -> list[Card]:
        """The handles that have been made for some rows. Any card that was on a table has one."""
        return [self.handles[row] for row in rows.tolist() if row in self.handles]

    def group(self, rows: Any) -> CardGroup:
        rows = np.asarray(rows, np.int64)
        return new_group(self, rows, self.store.flags["id"][rows])

    def all_cards(self) -> CardGroup:
        """The game's live cards, in spawn order."""
        stamp = self.store.flag_stamps["id"]
        if self._all is None or self._all[0] != stamp:
            ids = self.store.flags["id"][: self.store.top]
            rows = np.flatnonzero((ids != 0) & (ids < FIRST_INTERNAL_ID))
            self._all = stamp, self.group(rows[ids[rows].argsort(kind="stable")])
        return self._all[1]

    def rows_of(self, cards: Card | Iterable[Card]) -> Ints:
        """The rows of a card or of some cards, which must be alive, ours and all different."""
        if isinstance(cards, CardGroup) and group_world(cards) is self:
            return group_rows(cards)
        rows = []
        for card in (
            cards if isinstance(cards, Iterable) and not isinstance(cards, str) else [cards]
        ):
            if not isinstance(card, Card):
                raise ValueError(f"expected a card, not {shown(card)}")
            if world_of(card) is not self:
                raise ValueError(f"{card!r} belongs to another world")
            rows.append(live_row(card))
        if len(set(rows)) < len(rows):
            raise ValueError("the same card is given twice")
        return np.array(rows, np.int64)

    # Making and destroying cards.

    @timed("spawning cards")
    def spawn(
        self, faces: list[Face | None], properties: dict[str, Any], *, internal: bool = False
    ) -> Ints:
        """Make cards. `internal` ones are cardfx's own, and are left out of `World.cards`."""
        count = len(faces)
        self.store.check_room(count)
        settings = [("face", flags.face_numbers(self, faces))]
        if self.silhouettes and count:
            settings += self._forms(self.silhouettes, settings[0][1], properties.get("back"))
        values = []
        # `scale` before its halves, so that they override it.
        for name in sorted(properties, key=lambda name: name != "scale"):
            if name in FIELDS:
                values += column_values(name, properties[name], count)
            elif name in SETTINGS:
                settings.append((name, flags.encode(self, name, properties[name], count)))
            else:
                hint = suggest(name, (*FIELDS, *SETTINGS))
                if name in ("data", "overlay", "fields", "tooltip"):
                    hint = "; assign it to each card afterwards"
                raise ValueError(f"cards cannot be spawned with {name!r}{hint}")
        rows = self.store.add(count, internal=internal)
        where = rows.item() if count == 1 else rows
        for name, setting in settings:
            flags.write(self, name, where, setting)
        for column, value in values:
            self.store.assign(column, where, value)
        return rows

    def _forms(self, art: Silhouettes, faces: list[int], backs: Any) -> list[tuple[str, Any]]:
        """The sizes and shapes that the art gives these faces. An unknown one has its back's."""
        if 0 in faces:
            faces = np.where(faces, faces, flags.encode(self, "back", backs, len(faces))).tolist()
        forms = {number: art.form(str(self.store.names.items[number])) for number in set(faces)}
        if all(form == (None, "card") for form in forms.values()):
            return []
        sizes = [forms[number][0] or self.card_size for number in faces]
        shapes = [forms[number][1] for number in faces]
        given = {"size": sizes, "shape": shapes}
        return [(name, flags.encode(self, name, each, len(faces))) for name, each in given.items()]

    def destroy(self, rows: Ints) -> None:
        clock, ids = self.clock, self.store.flags["id"][rows]
        for system in list(self.systems.values()):
            system.before_destroy(rows)
        self.pins.before_destroy(rows)
        losers = clock.registry.drop(ids)
        for by_row in (self.handles, self.fields, self.tooltips, self.came_from, self.taps):
            if len(rows) == self.store.live:
                by_row.clear()
            elif by_row:
                for row in rows.tolist():
                    by_row.pop(row, None)
        self.store.remove(rows)
        # Only now that the world is whole may the game's code run.
        with clock:
            clock.nest(lambda: clock.notify_losers(losers))
            for system in list(self.systems.values()):
                clock.nest(system.after_destroy)
