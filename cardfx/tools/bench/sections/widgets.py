"""The section on widgets: what containers cost while nothing changes, and when a label does."""

from __future__ import annotations

import itertools
from collections.abc import Callable
from functools import partial

from cardfx.tools.bench.harness import cpu_frame, take_turns
from cardfx.tools.bench.results import Results, WrongResultError, section
from cardfx.tools.stepping.stepper import Stepper
from cardfx.ui.widgets import Label, Widget
from cardfx.views.card_view import CardView

_PER_ROW, _ROWS_PER_COLUMN = 4, 17
_CONTAINED, _BY_HAND = "in containers", "placed by hand"


def _rows(view: CardView, count: int) -> list[list[Widget]]:
    """Lines of a scoreboard: a name, a score, a bar and a button."""
    return [
        [
            view.label(f"Player {number}", size=16),
            view.label(10, size=16),
            view.bar(width=100, height=10, value=0.5),
            view.button("Kick", height=26),
        ]
        for number in range(max(count // _PER_ROW, 1))
    ]


def _contain(view: CardView, rows: list[list[Widget]]) -> None:
    lines = [view.row(*row) for row in rows]
    starts = range(0, len(lines), _ROWS_PER_COLUMN)
    columns = [view.column(*lines[start : start + _ROWS_PER_COLUMN]) for start in starts]
    view.row(*columns, gap=60, align="top")


def _counter(label: Widget, numbers: tuple[int, ...]) -> Callable[[], None]:
    assert isinstance(label, Label)
    turns = itertools.cycle(numbers)
    return lambda: setattr(label, "text", next(turns))


@section("200 widgets in containers and by hand; CPU time to update and submit a frame")
def widgets(results: Results) -> None:
    count = results.cap(200)
    with Stepper(CardView, draw="never") as game:
        views = {_CONTAINED: game.view, _BY_HAND: CardView(window=game.window)}
        rows = {name: _rows(view, count) for name, view in views.items()}
        _contain(game.view, rows[_CONTAINED])
        for ours, theirs in zip(*map(itertools.chain.from_iterable, rows.values()), strict=True):
            theirs.x, theirs.y = ours.canvas_position
        changes = {
            "a still frame": ((), 1.05),
            "one label changed": (tuple(range(10, 99)), 1.15),
            # Its row and its column grow, so that their neighbours glide.
            "one label changed in width each frame": ((7, 1234), None),
        }
        for work, (numbers, bound) in changes.items():
            frames = {}
            for name, view in views.items():
                change = _counter(rows[name][-1][1], numbers) if numbers else lambda: None
                frames[name] = partial(cpu_frame, view, change)
            times = take_turns(frames)
            results.record(work.capitalize(), times, "ms")
            name = f"{count} widgets in containers, {work}, against the same placed by hand"
            ratio = times[_CONTAINED] / times[_BY_HAND]
            results.add_target(name, ratio, at_most=bound, when=count == 200)
        views[_BY_HAND].release()
        game.wait(1)
        score, bar = rows[_CONTAINED][-1][1:3]
        if not 11 <= bar.bounds.left - score.bounds.right <= 14:
            raise WrongResultError("a row did not follow the width of its label")
