"""`CardGrid`: copies of any number of cards in a scrolling grid. Only those near sight exist."""

from __future__ import annotations

import math
from collections.abc import Collection, Mapping
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from cardfx.entities.card import row_of
from cardfx.entities.pose import Bounds
from cardfx.render.ui.primitives import WHITE, Primitive, RoundedRect
from cardfx.views.popups.copies import CopyStage, Likeness
from cardfx.world import world_impl

if TYPE_CHECKING:
    from cardfx.common.arrays import Floats, Ints
    from cardfx.entities.card import Card
    from cardfx.input.scrolling import Scroller
    from cardfx.views.stage import Stage

_LARGEST, _SMALLEST, _SCROLLING = 340.0, 150.0, 204.0  # a cell's longer side
_GAP = 0.11  # of that side
_AHEAD = 2  # rows kept out of sight each way, so that they are painted before they are needed
_FADE = 0.14  # seconds, for a face that has just been painted
_SWELL = 0.06
_PAINT_SHARE = 0.75  # of a frame: the player is waiting for these faces, and for little else


class GridPlan(NamedTuple):
    """The size of a grid. Its cards are `scale` times their own size."""

    columns: int
    rows: int
    scale: float
    step_x: float
    step_y: float
    gap: float

    @property
    def width(self) -> float:
        return self.columns * self.step_x

    @property
    def height(self) -> float:
        """With a margin at each end, for glows."""
        return self.rows * self.step_y + self.gap


def plan_grid(count: int, cell: tuple[float, float], room: tuple[float, float]) -> GridPlan:
    """The largest cards that all fit in `room`, in even rows; or if too small, ones that scroll."""

    def plan(side: float) -> GridPlan:
        scale, gap = side / max(cell), _GAP * side
        step_x, step_y = cell[0] * scale + gap, cell[1] * scale + gap
        columns = max(min(int(room[0] // step_x), count), 1)
        return GridPlan(columns, math.ceil(count / columns), scale, step_x, step_y, gap)

    for side in np.arange(_LARGEST, _SMALLEST, -5.0).tolist():
        if (found := plan(side)).height <= room[1]:
            return found._replace(columns=math.ceil(count / found.rows)) if count else found
    return plan(_SCROLLING)


class CardGrid:
    """Places, lights and draws the copies. `area` is the window that they scroll in."""

    def __init__(self, stage: Stage, likenesses: list[Likeness], scroller: Scroller) -> None:
        self._stage, self._likenesses, self._scroller = stage, likenesses, scroller
        sizes = np.array([each.size for each in likenesses] or [stage.world.card_size])
        self.cell: tuple[float, float] = tuple(sizes.max(0).tolist())
        self.plan = plan_grid(len(likenesses), self.cell, (1, 1))
        self.area = Bounds(0, 0, 0, 0)
        self.scene = CopyStage(stage, _PAINT_SHARE)
        self.copies: dict[int, Card] = {}
        """By place in the grid."""
        self._painted: dict[int, float] = {}  # when each copy stopped waiting for its face
        self._posed_for: object = None

    def box(self, index: int, *, swollen: bool = False) -> Bounds:
        """Where a card is now; or would be with the focus on it."""
        scale = self.plan.scale * (1 + _SWELL * swollen)
        xs, ys = self._centres(np.array([index]))
        x, y = xs.item(), ys.item()
        across, up = (side * scale / 2 for side in self._likenesses[index].size)
        return Bounds(left=x - across, right=x + across, bottom=y - up, top=y + up)

    def index_at(self, x: float, y: float) -> int | None:
        """The cell that a point is in. It may be beside the cell's card."""
        plan, count = self.plan, len(self._likenesses)
        row = int((self.area.top + self._scroller.offset - plan.gap / 2 - y) // plan.step_y)
        in_row = min(count - row * plan.columns, plan.columns)
        left = self.area.left + self._indent(np.array([row])).item()
        column = int((x - left) // plan.step_x)
        return row * plan.columns + column if row >= 0 and 0 <= column < in_row else None

    def draw(
        self, level: float, lights: Mapping[int, float], chosen: Collection[int], rest_dim: bool
    ) -> list[Primitive]:
        """Draw the copies, and give the outlines of those that are still being painted."""
        self._keep_near_copies()
        now, waiting = self.scene.world.time, self.scene.waiting
        for index, card in self.copies.items() if len(self._painted) < len(self.copies) else ():
            if card not in waiting:
                self._painted.setdefault(index, now)
        newest = min(now - max(self._painted.values(), default=0.0), _FADE)
        look = level, dict(lights), set(chosen), rest_dim, newest, len(self._painted)
        state = self.plan, self.area, self._scroller.offset, look
        if state != self._posed_for and self.copies:
            self._posed_for = state
            self._pose(level, lights, chosen, rest_dim)
        blanks = self._blanks()
        self.scene.draw(lambda card: (not self._is_in_sight(card.y), card.id))
        return blanks

    def _keep_near_copies(self) -> None:
        plan, offset = self.plan, self._scroller.offset
        first = max(int(offset // plan.step_y) - _AHEAD, 0) * plan.columns
        stop = (math.ceil((offset + self.area.height) / plan.step_y) + _AHEAD) * plan.columns
        wanted = range(first, min(stop, len(self._likenesses)))
        gone = self.copies.keys() - wanted
        self.scene.remove([self.copies.pop(index) for index in gone])
        for index in gone:
            self._painted.pop(index, None)
        for index in sorted(wanted - self.copies.keys()):
            card = self.copies[index] = self.scene.add(self._likenesses[index])
            self._posed_for = None
            if card not in self.scene.waiting:
                self._painted[index] = -_FADE

    def _pose(
        self, level: float, lights: Mapping[int, float], chosen: Collection[int], rest_dim: bool
    ) -> None:
        world, theme = self.scene.world, self._stage.theme
        indices = np.fromiter(self.copies, np.int64)
        cards = world_impl(world).group([row_of(card) for card in self.copies.values()])
        light, picked = np.zeros(len(indices)), np.isin(indices, list(chosen))
        for index, share in lights.items():
            light[indices == index] = share
        x, y = self._centres(indices)
        rise = 0.0 if world.reduced_motion else -26 * (1 - level)
        cards.x, cards.y, cards.z = x, y + rise, light
        cards.scale = self.plan.scale * (1 + _SWELL * light)
        cards.lift = 0.15 + 0.45 * light
        cards.glow, cards.outline = np.maximum(0.6 * light, picked), np.maximum(light, picked)
        cards.glow_color = np.where((picked & (light == 0))[:, None], theme.glow, theme.focus_glow)
        cards.brightness = np.where(rest_dim & ~picked, 0.55 + 0.3 * light, 1.0)
        since = world.time - np.array([self._painted.get(i, math.inf) for i in self.copies])
        cards.opacity = np.where(since < 0, cards.opacity, level * np.minimum(since / _FADE, 1))

    def _blanks(self) -> list[Primitive]:
        early = self.scene.world.time - _FADE
        faint = [index for index in self.copies if self._painted.get(index, math.inf) > early]
        indices = np.array(faint, np.int64)
        sizes = [self._likenesses[index].size for index in indices.tolist()]
        places = zip(sizes, *(each.tolist() for each in self._centres(indices)), strict=True)
        scale, fill, edge = self.plan.scale, (*WHITE, 14), (*WHITE, 36)
        return [
            RoundedRect(x, y, width * scale, height * scale, fill, edge, 9)
            for (width, height), x, y in places
            if self._is_in_sight(y)
        ]

    def _is_in_sight(self, y: float) -> bool:
        return abs(2 * y - self.area.top - self.area.bottom) < self.area.height + self.plan.step_y

    def _centres(self, indices: Ints) -> tuple[Floats, Floats]:
        plan = self.plan
        rows, columns = np.divmod(indices, plan.columns)
        x = self.area.left + self._indent(rows) + (columns + 0.5) * plan.step_x
        return x, self.area.top + self._scroller.offset - plan.gap / 2 - (rows + 0.5) * plan.step_y

    def _indent(self, rows: Ints) -> Floats:
        """A short last row is centred, unless the grid scrolls."""
        plan = self.plan
        missing = np.maximum((rows + 1) * plan.columns - len(self._likenesses), 0)
        return np.asarray(missing * (0.0 if self._scroller.most else plan.step_x / 2))
