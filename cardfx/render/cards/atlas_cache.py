"""Keeps the pictures that are on screen in the atlas, as sharp as they need to be.

Where a picture goes and at what size is settled at once, on the drawing thread; only the painting
may run ahead on another. So what is drawn never depends on how fast that thread was, except that
a live window goes on showing a picture while a sharper one is painted.
"""

from __future__ import annotations

from functools import partial, reduce
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from cardfx.common.arrays import Floats, Ints, grown
from cardfx.render.cards.culling import POSE_COLUMNS, SIZE_COLUMNS, Culler, Frustum, OnScreen
from cardfx.render.cards.overlay_drafts import OverlayDrafts
from cardfx.render.mipmaps import Texels
from cardfx.render.paint_queue import PaintQueue, is_live

if TYPE_CHECKING:
    from cardfx.art.card_art_impl import CardArtImpl
    from cardfx.render.atlas import Atlas, Region
    from cardfx.render.cards.column_watcher import ColumnWatcher
    from cardfx.render.cards.draw_list import DrawList, PictureUse
    from cardfx.render.cards.pictures import PictureTable

_FULL = 0.9  # of the budget; the rest is lost between shelves
_MOST_AHEAD = 160  # pictures: a deck or two is painted ahead, a collection on first sight
_DECK = 56  # pictures
_ART_CACHE_BYTES = 24 << 20  # what the art's cache is sure to keep
_FAINTEST = 0.002  # the opacity that card.vert leaves out; such a card's face is only painted ahead
_SOFTEST = 0.83  # of the ideal size, at which there is still a texel for each pixel


class AtlasCache:
    """Decides what the atlas holds, and evicts what has been out of sight longest."""

    def __init__(
        self, atlas: Atlas, table: PictureTable, columns: ColumnWatcher, art: CardArtImpl
    ) -> None:
        self._atlas = atlas
        self._table = table
        self._columns = columns
        self._art = art
        self._culler = Culler(columns)
        self.regions: dict[int, Region] = {}
        self._levels = np.zeros(0, np.int64)  # one more than each picture's top level; 0 for none
        self._last_seen = np.zeros(0, np.int64)
        self._clock = 0
        self._evictions = 0
        self._cap = table.usual.highest  # lower while more is on screen than fits
        self.queue: PaintQueue[int, Texels] = PaintQueue()
        self.sharpening: dict[int, int] = {}
        """The level being painted, of each picture that still shows a softer copy."""
        self._drafts = OverlayDrafts()
        self._revision = art.revision
        self._revisions: dict[int, tuple[str, int | None]] = {}

    def prepare(self, cards: DrawList, frustum: Frustum, *, tilt: bool) -> None:
        """Upload whatever these cards are about to show."""
        use, table = cards.pictures, self._table
        self._fit_table()
        self._evict_edited_art()
        self._clock += 1
        for picture in self._drafts.take_lasting(self._clock):
            self.evict(picture)
        if self.sharpening:
            self._swap_in_sharper(use.seen)
        if use.version != table.version:
            use.version, use.used = table.version, self._used_by(cards.rows)
        state = (table.version, self._columns.version(POSE_COLUMNS), frustum)
        if use.seen_for != (state, self._evictions):
            # Only while something moves: a table at rest uploads nothing.
            for picture in self.queue.finished()[:2] if self.queue.jobs else ():
                if picture not in self.sharpening:
                    self._upload(picture)
            if self._all_sharp(cards.rows, use, frustum.zoom):
                use.seen = use.used
            else:
                on_screen = self._culler.on_screen(frustum, cards.rows, tilt=tilt)
                use.seen = self._load(on_screen, use.used, frustum.zoom)
            use.seen_for = (state, self._evictions)
        self._last_seen[use.seen] = self._clock

    def expect_deck(self, frustum: Frustum) -> None:
        """Make ready for any face of a small deck to turn up without notice."""
        chain, art = self._table.usual, self._art
        level = int(chain.level(self._columns.card_size[0] * frustum.zoom))
        names = [name for name in art.names() if (face := art.find(name)) and face.size is None]
        width, height = size = chain.sizes[level]
        if len(names) <= _DECK and 4 * width * height * len(names) <= _ART_CACHE_BYTES:
            self._atlas.reserved = float(chain.shares[level]) * len(names)
            # Courts first: they are the ones too slow to paint between a flip's start and middle.
            names.sort(key=lambda name: name[0] in "JQK")
            self.queue.idle_work = [
                partial(self._table.paint_face, name, size, 0) for name in names
            ]

    def paint_like(self, picture: int, like: int) -> bool:
        """Paint ahead a picture that will replace another. True once there is nothing to await."""
        self._fit_table()
        self._last_seen[picture] = self._clock
        if not self._levels[picture]:
            level = self._levels[[like]] - 1
            if level < 0 or not self._allocate(np.array([picture]), level):
                return True
        self.queue.hurry(picture)
        unpainted = picture in self.queue.jobs and picture not in self.sharpening
        return not unpainted or self.queue.is_done(picture)

    def hurry_only(self, pictures: list[int]) -> list[bool]:
        """Have these painted next, in order, and drop what no card needs. Says which must wait."""
        queue, used = self.queue, self._table.by_row.values()
        for picture in self.regions.keys() - np.concatenate(list(used)).tolist():
            self.evict(picture)
        queue.hurry_only(pictures)
        return [each in queue.jobs and not queue.is_done(each) for each in pictures]

    def retire(self, picture: int) -> None:
        """Forget a picture whose number may be given to another."""
        self._drafts.retire(picture, self._clock)
        self.evict(picture)

    def evict(self, picture: int) -> None:
        region = self.regions.pop(picture, None)
        if region is not None:
            self._atlas.deallocate(region)
            self._levels[picture] = 0
            self.queue.discard(picture)
            self.sharpening.pop(picture, None)
            self._revisions.pop(picture, None)
            self._evictions += 1

    def _fit_table(self) -> None:
        if (capacity := self._table.capacity) > len(self._levels):
            self._levels = grown(self._levels, capacity)
            self._last_seen = grown(self._last_seen, capacity)

    def _used_by(self, rows: Ints) -> Ints:
        used = np.zeros(len(self._levels), np.bool_)
        for pictures in (*self._table.by_row.values(), self._table.known_faces):
            used[pictures[rows]] = True
        used[0] = False
        return np.flatnonzero(used)

    def _too_soft(self, pictures: Ints, pixels: Floats) -> NDArray[np.bool_]:
        return self._levels[pictures] <= self._table.levels(pictures, pixels * _SOFTEST)

    def _all_sharp(self, rows: Ints, use: PictureUse, zoom: float) -> bool:
        """Whether every picture is sharp enough, wherever the cards are and however turned."""
        if self.queue.jobs:
            return False
        if use.widest_for != (held := (use.version, self._evictions)):
            if not self._levels[use.used].all():
                return False
            widest = np.full(len(self._levels), np.inf)
            widest[use.used] = self._table.widest(use.used, self._levels[use.used] - 1) / _SOFTEST
            uses = (widest[by_row[rows]] for by_row in self._table.by_row.values())
            use.widest, use.widest_for = reduce(np.minimum, uses), held
        if use.sharp_for != (state := (held, self._columns.version(SIZE_COLUMNS), zoom)):
            if not (self._culler.widths()[rows] * zoom < use.widest).all():
                return False
            use.sharp_for = state
        return True

    def _load(self, cards: OnScreen, used: Ints, zoom: float) -> Ints:
        """Upload the pictures on screen, and order those that may soon be; returns the first."""
        table = self._table
        pixels = np.zeros(len(self._levels))
        is_drawn = self._columns["opacity"][cards.rows] > _FAINTEST
        for use, by_row in table.by_row.items():
            showing = is_drawn & (cards.back if use.startswith("back") else cards.face)
            np.maximum.at(pixels, by_row[cards.rows[showing]], cards.widths[showing] + 1e-9)
        pixels[0] = 0
        seen = np.flatnonzero(pixels)

        floors = self._floors(used, zoom)
        soft = self._too_soft(seen, pixels[seen])
        if soft.any():
            sharp = np.maximum(table.levels(seen, pixels[seen]), floors[seen])
            self._atlas.expected = float(table.shares(used, floors[used]).sum())
            self._make_room(seen, np.where(soft, sharp, self._levels[seen] - 1))
        if self.queue.jobs:
            for picture in sorted(self.queue.jobs.keys() & set(seen.tolist())):
                if picture in self.sharpening:
                    self.queue.hurry(picture)
                else:
                    self._upload(picture)

        # Newest first: the top of a pile is drawn last, and turned first.
        top = slice(None, -_MOST_AHEAD - 1, -1)
        rows, widths, face_up = cards.rows[top], cards.widths[top], cards.face[top]
        faces = table.by_row["face_picture"][rows]
        hidden = np.where(face_up, table.by_row["back_picture"][rows], faces)
        soon = np.zeros(len(pixels))
        np.maximum.at(soon, hidden, widths)
        if len(used) <= _MOST_AHEAD:
            hidden = np.concatenate((hidden, used))
        self._paint_ahead(hidden[pixels[hidden] == 0], soon, floors, seen)
        if self.queue.jobs:
            turning = cards.rows[~cards.face & (self._columns["flip"][cards.rows] > 0)]
            for picture in table.by_row["face_picture"][turning[:_DECK]].tolist():
                self.queue.hurry(picture)
        return seen

    def _floors(self, used: Ints, zoom: float) -> Ints:
        """Small cards tend to grow, so while there is room none is painted below scale 1."""
        table = self._table
        roomy = max(int(np.count_nonzero(table.usual.shares * len(used) <= _FULL)) - 1, 0)
        if len(used) > _MOST_AHEAD:
            roomy = max(roomy - 2, 0)
        widths = np.minimum(table.base_widths[used], self._columns.card_size[0])
        floors = np.zeros(len(self._levels), np.int64)
        floors[used] = np.minimum(table.levels(used, widths * zoom), roomy)
        return floors

    def _make_room(self, seen: Ints, levels: Ints) -> None:
        """Give each of `seen` a region. If they cannot all fit, the largest are made smaller."""
        cap = highest = int(levels.max())
        # Going back up takes slack, or a count that hovers at the limit would repaint all often.
        while cap and self._table.shares(seen, np.minimum(levels, cap)).sum() > _FULL * (
            0.75 if cap > self._cap else 1
        ):
            cap -= 1
        self._last_seen[seen] = self._clock
        emptied = False
        while not self._allocate(seen, np.minimum(levels, cap)):
            if emptied and not cap:
                raise RuntimeError(
                    f"{len(seen):,} different faces and overlays are on screen at once, which is "
                    "more than the GPU's budget holds at any size; show fewer"
                )
            cap -= emptied
            emptied = True
            for picture in list(self.regions):
                self.evict(picture)
        self._cap = cap if cap < highest else max(self._table.usual.highest, highest)

    def _allocate(self, pictures: Ints, levels: Ints) -> bool:
        """Find room for pictures at these levels, and order their painting. False if it is full."""
        moving = self._levels[pictures] - 1 != levels
        moves = sorted(zip(levels[moving].tolist(), pictures[moving].tolist(), strict=True))
        if moves and is_live():
            moves = [move for move in moves if not self._sharpen(*move)]
        if not moves:
            return True
        for _, picture in moves:
            self.evict(picture)
        idle = np.flatnonzero((self._levels > 0) & (self._last_seen < self._clock))
        victims = idle[np.argsort(-self._last_seen[idle], kind="stable")].tolist()
        for level, picture in reversed(moves):
            block = self._table.chain(picture).blocks[level]
            while (region := self._atlas.allocate(*block)) is None:
                if not victims:
                    return False
                self.evict(victims.pop())
            self.regions[picture] = region
            self._levels[picture] = level + 1
            self._order_painting(picture, level)
        return True

    def _sharpen(self, level: int, picture: int) -> bool:
        """Have a sharper copy painted, if there is a softer one to show meanwhile."""
        unpainted = picture in self.queue.jobs and picture not in self.sharpening
        if unpainted or not 0 < self._levels[picture] <= level:
            return False
        if self.sharpening.get(picture, -1) < level:
            self.sharpening[picture] = level
            self._order_painting(picture, level)
        return True

    def _swap_in_sharper(self, seen: Ints) -> None:
        self._last_seen[seen] = self._clock
        for picture in [each for each in self.sharpening if self.queue.is_done(each)][:1]:
            level, failed = self.sharpening[picture], picture not in self.queue.finished()
            texels = None if failed else self.queue.collect(picture)
            # Without a region it is painted on sight, which also reports a failure.
            self.evict(picture)
            if texels is not None and self._allocate(np.array([picture]), np.array([level])):
                self.queue.discard(picture)
                self._write(picture, texels)

    def _paint_ahead(self, ahead: Ints, pixels: Floats, floors: Ints, seen: Ints) -> None:
        """Give room to faces that may soon be turned up, if those on screen can spare it."""
        table, held = self._table, self._levels
        self._last_seen[ahead] = self._clock
        ahead = ahead[self._too_soft(ahead, pixels[ahead])]
        if not len(ahead):
            return
        self._last_seen[seen] = self._clock
        kept = np.flatnonzero((held > 0) & (self._last_seen == self._clock))
        spare = _FULL - table.shares(kept, held[kept] - 1).sum()
        levels = np.maximum(table.levels(ahead, pixels[ahead]), floors[ahead])
        for picture, level in dict(zip(ahead.tolist(), levels.tolist(), strict=True)).items():
            if not table.can_paint_ahead(picture):
                continue
            spare -= table.shares(picture, level)
            spare += table.shares(picture, held[picture] - 1) if held[picture] else 0
            if spare < 0 or not self._allocate(np.array([picture]), np.array([level])):
                return

    def _order_painting(self, picture: int, level: int) -> None:
        if (name := self._table.face_name(picture)) is not None:
            self._revisions[picture] = name, self._art.revision_of(name)
        self.queue.add(picture, self._table.painter(picture, level))

    def _upload(self, picture: int) -> None:
        level, draft = self._levels.item(picture) - 1, self._table.overlay(picture)
        if draft is not None and self._drafts.will_do(picture, self._clock):
            self.queue.discard(picture)
        elif (
            is_live() and not self.queue.is_done(picture) and (draft := self._table.draft(picture))
        ):
            self.sharpening[picture] = level
            self.queue.hurry(picture)
        else:
            self._write(picture, self.queue.collect(picture))
            return
        chain = self._table.chain(picture)
        self._atlas.write(picture, self.regions[picture], *chain.draft(draft, level))

    def _write(self, picture: int, texels: Texels) -> None:
        boxes = self._table.chain(picture).boxes[self._levels[picture] - 1]
        self._atlas.write(picture, self.regions[picture], texels, boxes)

    def _evict_edited_art(self) -> None:
        if self._art.revision == self._revision:
            return
        self._revision = self._art.revision
        self._evictions += 1
        for picture, (name, revision) in list(self._revisions.items()):
            if self._art.revision_of(name) != revision:
                self.evict(picture)
