"""The sections that need a process of their own: the launch, and a window at rest."""

from __future__ import annotations

from cardfx.tools import display
from cardfx.tools.bench.child import child_env, run_child
from cardfx.tools.bench.figure import Figure
from cardfx.tools.bench.peers import GROUP
from cardfx.tools.bench.results import Results, section

_EMPTY, _SILENT, _SOUND = "empty Arcade window", "silent table", "table with sound"

_FIRST_FRAME = """
import arcade
{imports}
window = arcade.Window(1280, 720, antialiasing=False, visible=False)
window.show_view({view})
window.current_view.on_update(1 / 60)
window.clear()
window.current_view.on_draw()
window.ctx.finish()
result = None
"""
_LAUNCHES = {
    _EMPTY: ("", "arcade.View()"),
    GROUP: ("from cardfx.examples import view_of", "view_of('deal')()"),
    _SILENT: ("from cardfx import TableView", "TableView()"),
    _SOUND: ("from cardfx import TableView", "TableView(sounds=True)"),
}

_AT_REST = """
import time, arcade
window = arcade.Window(1280, 720, antialiasing=False)
{setup}
marks = []
def mark(dt):
    marks.append((time.process_time(), time.perf_counter()))
    if len(marks) == {settle} + {seconds}:
        arcade.exit()
arcade.schedule(mark, 1)
arcade.run(view)
marks = marks[{settle} - 1 :]
result = [100 * (b[0] - a[0]) / (b[1] - a[1]) for a, b in zip(marks, marks[1:])]
"""
_RESTING = {
    GROUP: """
from cardfx import TableView
view = TableView(hands=4, seed=7)
view.table.deal(5, face_up=True).finish()
""",
    _EMPTY: """
class Empty(arcade.View):
    def on_draw(self):
        self.clear()
view = Empty()
""",
}


@section("from a new process to its first frame")
def launch(results: Results) -> None:
    programs = [_FIRST_FRAME.format(imports=a, view=b) for a, b in _LAUNCHES.values()]
    with child_env(keep_bytecode=results.is_full) as env:
        samples = [
            [1000 * run_child(program, env).seconds for program in programs]
            for _ in range(8 if results.is_full else 1)
        ][-7:]  # the first round fills the caches of bytecode and shaders
    times = dict(zip(_LAUNCHES, map(Figure.best_of, zip(*samples, strict=True)), strict=True))
    results.record("First frame of deal", {who: times[who] for who in (_EMPTY, GROUP)}, "ms")
    results.record("First frame", {who: times[who] for who in (_SILENT, _SOUND)}, "ms")
    name = f"First frame of deal, against an {_EMPTY}"
    results.add_target(name, times[GROUP] / times[_EMPTY], at_most=1.5)
    name = "First frame with sound on, against with it off"
    results.add_target(name, times[_SOUND] / times[_SILENT], at_most=1.1)


@section("a real window in which nothing moves, in percent of a core")
def rest(results: Results) -> None:
    if why := display.why_no_display():
        results.note(f"The idle window is left out, as {why}; on Linux, xvfb-run gives a display.")
        return
    lengths = {"settle": 4, "seconds": 4} if results.is_full else {"settle": 1, "seconds": 1}
    loads = {
        who: Figure.best_of(run_child(_AT_REST.format(setup=setup, **lengths)).result)
        for who, setup in _RESTING.items()
    }
    results.record("CPU at rest", loads, "%")
    name = f"CPU of an idle TableView, against an {_EMPTY}"
    results.add_target(name, loads[GROUP] / loads[_EMPTY], at_most=0.5, when=results.is_full)
