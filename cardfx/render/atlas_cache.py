"""Keeps the faces, backs and overlays that are on screen in the atlas, as sharp as they need.

A picture's number is twice the number of its name in the store, or odd for an overlay. Where a
picture goes and at what size is settled at once, on the drawing thread; only the painting may
run ahead on another. So what is drawn never depends on how fast that thread was, except that a
live window goes on showing a picture while a sharper one is painted.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from cardfx.common.arrays import Floats, Ints, grown
from cardfx.render.atlas import Atlas, Slot
from cardfx.render.culling import POSE, Frustum, look
from cardfx.render.mipmaps import Texels
from cardfx.render.paint_queue import PaintQueue, is_live

if TYPE_CHECKING:
    from cardfx.art.card_art import CardArt
    from cardfx.entities.store import Store
    from cardfx.render.draw_list import DrawList
    from cardfx.render.instance_data import InstanceData

_FULL = 0.9  # of the budget; the rest is lost between shelves
_MOST_AHEAD = 160  # pictures: a deck or two is painted ahead, a collection on first sight
_DECK = 56  # pictures
_STUDY_BYTES = 24 << 20  # what the art's cache is sure to keep
_CAST = ("shown", "face", "back", "overlay")


class AtlasCache:
    """Decides what the atlas holds, and evicts what has been out of sight longest."""

    def __init__(
        self, atlas: Atlas, store: Store, art: CardArt, card_size: tuple[float, float]
    ) -> None:
        self._atlas = atlas
        self._ladder = atlas.ladder
        self._store = store
        self._art = art
        self._card_size = card_size
        self._slots: dict[int, Slot] = {}
        self._levels = np.zeros(0, np.int64)  # one more than each picture's top level; 0 for none
        self._last_seen = np.zeros(0, np.int64)
        self._clock = 0
        self._changes = 0  # goes up when a picture leaves
        self._cap = self._ladder.highest  # lower while more is on screen than fits
        self.easel: PaintQueue[int, Texels] = PaintQueue()
        self._sharper: dict[int, int] = {}  # the level on the easel, of pictures still in use
        self._revision = art._revision
        self._revisions: dict[int, int | None] = {}
        self._overlay_stamp = (-1, -1)
        self._overlay_rows: Ints | int = 0
        self._overlay_pictures: dict[int, int] = {}
        self._overlay_numbers: dict[int, int] = {}
        self._spare_overlays: list[int] = []

    def overlays(self) -> Ints | int:
        """The picture laid over each row, 0 for none."""
        store = self._store
        stamp = (store.stamp("overlay"), store.stamp("id"))
        if stamp == self._overlay_stamp:
            return self._overlay_rows
        self._overlay_stamp = stamp
        known = self._overlay_pictures
        for number in sorted(known.keys() - store.overlays.keys()):
            picture = known.pop(number)
            del self._overlay_numbers[picture]
            self._drop(picture)
            self._spare_overlays.append(picture)
        for number in sorted(store.overlays.keys() - known.keys()):
            picture = self._spare_overlays.pop() if self._spare_overlays else 2 * len(known) + 1
            known[number], self._overlay_numbers[picture] = picture, number
        self._overlay_rows = 0
        if known:
            numbers, pictures = np.array([(0, 0), *sorted(known.items())]).T
            wanted = store.flags["overlay"][: store.top]
            at = np.minimum(np.searchsorted(numbers, wanted), len(numbers) - 1)
            self._overlay_rows = np.where(numbers[at] == wanted, pictures[at], 0)
        return self._overlay_rows

    def prepare(self, lineup: DrawList, columns: InstanceData, sight: Frustum) -> None:
        """Upload whatever the cards of `lineup` are about to show."""
        store, notes = self._store, lineup.notes
        self._forget_edited_art()
        self._clock += 1
        if self._sharper:
            self._swap_in_sharper(notes.get("seen", lineup.rows[:0]))
        cast_stamps = tuple(map(store.stamp, _CAST))
        if notes.get("cast_stamps") != cast_stamps:
            notes["cast_stamps"], notes["cast"] = cast_stamps, self._cast(lineup.rows)
        state = (cast_stamps, tuple(map(store.stamp, POSE)), sight)
        if notes.get("state") != (state, self._changes):
            # Only while something moves: a table at rest uploads nothing.
            for picture in self.easel.dry()[:2]:
                if picture not in self._sharper:
                    self._upload(picture)
            settled = self._all_ready(lineup.rows, notes["cast"], columns, sight)
            notes["seen"] = (
                notes["cast"] if settled else self._load(lineup.rows, notes["cast"], columns, sight)
            )
            notes["state"] = (state, self._changes)
        self._last_seen[notes["seen"]] = self._clock

    def expect_deck(self, sight: Frustum) -> None:
        """Make ready for any face of a small deck to turn up without notice."""
        names, level = self._art.names, int(self._ladder.level(self._card_size[0] * sight.zoom))
        width, height = size = self._ladder.sizes[level]
        if len(names) <= _DECK and 4 * width * height * len(names) <= _STUDY_BYTES:
            self._atlas.reserve(float(self._atlas.shares[level]) * len(names))
            # Courts first: they are the ones too slow to paint between a flip's start and middle.
            faces = sorted(names, key=lambda name: name[0] in "JQK")
            self.easel.studies = [partial(self._art.image, name, size) for name in faces]

    def _swap_in_sharper(self, seen: Ints) -> None:
        self._last_seen[seen] = self._clock
        for picture in [each for each in self._sharper if self.easel.is_done(each)][:1]:
            level, failed = self._sharper[picture], picture not in self.easel.dry()
            texels = None if failed else self.easel.collect(picture)
            # Without a slot it is painted on sight, which also reports a failure.
            self._drop(picture)
            if texels is not None and self._seat(np.array([picture]), np.array([level])):
                self.easel.discard(picture)
                self._atlas.write(picture, self._slots[picture], texels)

    def _sides(self, rows: Ints) -> tuple[Ints, Ints, Ints]:
        flags, overlays = self._store.flags, self.overlays()
        shown, back = flags["shown"][rows], flags["back"][rows]
        laid = np.zeros_like(rows) if isinstance(overlays, int) else overlays[rows] * (shown != 0)
        return 2 * np.where(shown, shown, back), 2 * back, laid

    def _cast(self, rows: Ints) -> Ints:
        """Every picture that these cards have, seen or not."""
        self.overlays()
        overlays = len(self._overlay_pictures) + len(self._spare_overlays)
        count = 2 * max(len(self._store.names.items), overlays + 1)
        if count > len(self._levels):
            self._levels = grown(self._levels, 2 * count)
            self._last_seen = grown(self._last_seen, 2 * count)
        used = np.zeros(len(self._levels), np.bool_)
        for pictures in (*self._sides(rows), 2 * self._store.flags["face"][rows]):
            used[pictures] = True
        used[0] = False
        return np.flatnonzero(used)

    def _all_ready(self, rows: Ints, cast: Ints, columns: InstanceData, sight: Frustum) -> bool:
        """Whether every picture is sharp enough, wherever the cards are and however turned."""
        lowest = int(self._levels[cast].min()) - 1
        if lowest < 0 or self.easel.jobs:
            return False
        to_pixels = self._card_size[0] * sight.zoom
        scale = columns.largest_scales()
        large = scale > 0.95 * self._ladder.sizes[lowest][0] / to_pixels
        if not large.any():
            return True
        rows = rows[large[rows]]
        needed = self._ladder.enough(scale[rows] * to_pixels)
        return all(((self._levels[p] > needed) | (p == 0)).all() for p in self._sides(rows))

    def _load(self, rows: Ints, cast: Ints, columns: InstanceData, sight: Frustum) -> Ints:
        rows, widths, face_up, face_down = look(sight, columns, rows, self._card_size)
        faces, backs, laid = self._sides(rows)
        pixels = np.zeros(len(self._levels))
        for pictures, showing in ((faces, face_up), (backs, face_down), (laid, face_up)):
            np.maximum.at(pixels, pictures[showing], widths[showing] + 1e-9)
        pixels[0] = 0
        seen = np.flatnonzero(pixels)

        # Small cards tend to grow, so while there is room none is painted below scale 1.
        roomy = max(int(np.count_nonzero(self._atlas.shares * len(cast) <= _FULL)) - 1, 0)
        floor = min(int(self._ladder.level(self._card_size[0] * sight.zoom)), roomy)
        if len(cast) > _MOST_AHEAD:
            floor = max(min(floor, roomy - 2), 0)
        held = self._levels[seen] - 1
        blurred = held < self._ladder.enough(pixels[seen])
        if blurred.any():
            sharp = np.maximum(self._ladder.level(pixels[seen]), floor)
            self._atlas.expected = float(self._atlas.shares[sharp.min()]) * len(cast)
            self._make_room(seen, np.where(blurred, sharp, held))
        if self.easel.jobs:
            for picture in sorted(self.easel.jobs.keys() & set(seen.tolist())):
                if picture in self._sharper:
                    self.easel.hurry(picture)
                else:
                    self._upload(picture)

        # Newest first: the top of a pile is drawn last, and turned first.
        hidden = np.where(face_up, backs, faces)[: -_MOST_AHEAD - 1 : -1]
        soon = np.zeros(len(pixels))
        np.maximum.at(soon, hidden, widths[: -_MOST_AHEAD - 1 : -1])
        if len(cast) <= _MOST_AHEAD:
            hidden = np.concatenate((hidden, cast[cast % 2 == 0]))
        self._book(hidden[pixels[hidden] == 0], soon, floor, seen)
        if self.easel.jobs:
            turning = faces[~face_up & (columns.posed("flip")[rows] > 0)]
            for picture in turning[:_DECK].tolist():
                self.easel.hurry(picture)
        return seen

    def _make_room(self, seen: Ints, levels: Ints) -> None:
        """Give each of `seen` a slot. If they cannot all fit, the largest are made smaller."""
        shares = self._atlas.shares
        cap = highest = int(levels.max())
        # Going back up takes slack, or a count that hovers at the limit would repaint all often.
        while cap and shares[np.minimum(levels, cap)].sum() > _FULL * (
            0.75 if cap > self._cap else 1
        ):
            cap -= 1
        self._last_seen[seen] = self._clock
        tidied = False
        while not self._seat(seen, np.minimum(levels, cap)):
            if tidied and not cap:
                raise RuntimeError(
                    f"{len(seen):,} different faces and overlays are on screen at once, which is "
                    "more than the GPU's budget holds at any size; show fewer"
                )
            cap -= tidied
            tidied = True
            for picture in list(self._slots):
                self._drop(picture)
        self._cap = cap if cap < highest else self._ladder.highest

    def _seat(self, pictures: Ints, levels: Ints) -> bool:
        moving = self._levels[pictures] - 1 != levels
        moves = sorted(zip(levels[moving].tolist(), pictures[moving].tolist(), strict=True))
        if moves and is_live():
            moves = [move for move in moves if not self._sharpen(*move)]
        if not moves:
            return True
        for _, picture in moves:
            self._drop(picture)
        idle = np.flatnonzero((self._levels > 0) & (self._last_seen < self._clock))
        victims = idle[np.argsort(-self._last_seen[idle], kind="stable")].tolist()
        for level, picture in reversed(moves):
            while (slot := self._atlas.take(level)) is None:
                if not victims:
                    return False
                self._drop(victims.pop())
            self._slots[picture] = slot
            self._levels[picture] = level + 1
            self.easel.add(picture, self._painting(picture, level))
        return True

    def _sharpen(self, level: int, picture: int) -> bool:
        """Have a sharper copy painted, if there is a softer one to show meanwhile."""
        unpainted = picture in self.easel.jobs and picture not in self._sharper
        if unpainted or not 0 < self._levels[picture] <= level:
            return False
        if self._sharper.get(picture, -1) < level:
            self._sharper[picture] = level
            self.easel.add(picture, self._painting(picture, level))
        return True

    def _book(self, ahead: Ints, pixels: Floats, floor: int, seen: Ints) -> None:
        """Give room to faces that may soon be turned up, if those on screen can spare it."""
        shares, held = self._atlas.shares, self._levels
        self._last_seen[ahead] = self._clock
        ahead = ahead[held[ahead] - 1 < self._ladder.enough(pixels[ahead])]
        if not len(ahead):
            return
        self._last_seen[seen] = self._clock
        spare = _FULL - shares[held[(held > 0) & (self._last_seen == self._clock)] - 1].sum()
        if spare < shares[floor]:
            return
        levels = np.maximum(self._ladder.level(pixels[ahead]), floor)
        names = self._store.names.items
        for picture, level in dict(zip(ahead.tolist(), levels.tolist(), strict=True)).items():
            if names[picture // 2] not in self._art:
                continue
            spare -= shares[level] - (shares[held[picture] - 1] if held[picture] else 0)
            if spare < 0 or not self._seat(np.array([picture]), np.array([level])):
                return

    def _painting(self, picture: int, level: int) -> Callable[[], Texels]:
        art, ladder = self._art, self._ladder
        if picture % 2:
            image = self._store.overlays[self._overlay_numbers[picture]]
            return lambda: ladder.block(image, level)
        name = str(self._store.names.items[picture // 2])
        self._revisions[picture] = art._revisions.get(name)
        return lambda: ladder.block(art.image(name, ladder.sizes[level]), level)

    def _upload(self, picture: int) -> None:
        self._atlas.write(picture, self._slots[picture], self.easel.collect(picture))

    def _forget_edited_art(self) -> None:
        if self._art._revision == self._revision:
            return
        self._revision = self._art._revision
        self._changes += 1
        names = self._store.names.items
        for picture, revision in list(self._revisions.items()):
            if self._art._revisions.get(str(names[picture // 2])) != revision:
                self._drop(picture)

    def _drop(self, picture: int) -> None:
        slot = self._slots.pop(picture, None)
        if slot is not None:
            self._atlas.give_back(slot)
            self._levels[picture] = 0
            self.easel.discard(picture)
            self._sharper.pop(picture, None)
            self._revisions.pop(picture, None)
            self._changes += 1
