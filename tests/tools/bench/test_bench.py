"""The benchmarks run, and their contenders agree, at tiny sizes. Nothing here judges a time."""

import itertools
import json
import os
import shutil
import sys
from pathlib import Path

import pytest
from PIL import Image

from cardfx.render.paint_queue import PaintQueue
from cardfx.tools.bench import harness, peers, report, runner
from cardfx.tools.bench.harness import Contender, Workload, start_times, update_times
from cardfx.tools.bench.report import format_value
from cardfx.tools.bench.results import Results, WrongResultError
from cardfx.tools.bench.runner import load_sections, run_bench
from cardfx.tools.bench.sections import engine, frames
from cardfx.tools.errors import UserError

ELSEWHERE = ("rest", "minute", "games")


@pytest.fixture(autouse=True)
def short_turns(monkeypatch, window):
    monkeypatch.setattr(harness, "_ROUNDS", 1)
    monkeypatch.setattr(harness, "_MOST_FRAMES", 2)


@pytest.mark.parametrize("section", [name for name in load_sections() if name not in ELSEWHERE])
def test_each_section_runs_and_prints_its_figures(section, capsys):
    results = run_bench(sizes=(7,), only=(section,))
    printed = capsys.readouterr().out
    assert {measurement.section for measurement in results.measurements} == {section}
    assert all(measurement.value > 0 for measurement in results.measurements)
    assert results.targets
    assert all(format_value(target.value, target.unit) in printed for target in results.targets)
    assert results.machine["renderer"] in printed


def test_the_browser_is_measured_with_its_faces_however_late_they_are_painted(monkeypatch):
    calls, paint_ahead = itertools.count(), PaintQueue.paint_ahead
    monkeypatch.setattr(PaintQueue, "paint_ahead", lambda q: next(calls) > 40 and paint_ahead(q))
    results = run_bench(sizes=(7,), only=("browser",))
    assert all(measurement.value > 0 for measurement in results.measurements)


def test_without_a_display_the_idle_window_is_left_out_with_the_reason(monkeypatch):
    monkeypatch.setenv("ARCADE_HEADLESS", "1")
    results = run_bench(sizes=(7,), only=("rest",))
    assert not results.targets
    assert "ARCADE_HEADLESS is set" in results.notes[0]


def test_the_examples_are_compared_with_another_installation():
    results = run_bench(sizes=(7,), only=("games",), against=Path(sys.executable))
    compared = [target for target in results.targets if "against cardfx " in target.name]
    assert len(compared) == 2
    assert all(target.value > 0 for target in compared)


def test_a_long_section_runs_only_when_it_is_named(monkeypatch):
    ran = []
    sections = {
        name: each._replace(run=lambda results: ran.append(results.section))
        for name, each in load_sections().items()
    }
    monkeypatch.setattr(runner, "load_sections", lambda: sections)
    run_bench(sizes=(7,))
    assert set(sections) - set(ran) == {"minute"}
    run_bench(sizes=(7,), only=("minute",))
    assert ran[-1] == "minute"


def test_results_are_saved_and_drawn(tmp_path):
    pytest.importorskip("matplotlib")
    saved, drawn = tmp_path / "bench.json", tmp_path / "bench.png"
    run_bench(sizes=(52, 3), only=("update,idle",), json_path=saved, plot_path=drawn)
    results = json.loads(saved.read_text())
    assert (results["format"], results["version"], results["sizes"]) == ("cardfx-bench", 1, [3, 52])
    assert {"cardfx", "hand-written loop"} <= {each["who"] for each in results["readings"]}
    assert results["targets"][0]["met"] is None
    assert (results["targets"][-1]["value"], results["targets"][-1]["met"]) == (0, True)
    assert len(Image.open(drawn).getcolors(1 << 20)) > 50


def test_verdicts():
    results = Results((1,))
    for value in (1.9, 2, 2.1):
        results.add_target("", value, at_least=2)
        results.add_target("", value, at_most=2)
    results.add_target("", 9, at_most=2, when=False)
    assert [target.met for target in results.targets] == [
        False,
        True,
        True,
        True,
        True,
        False,
        None,
    ]


def test_a_slow_spell_widens_a_ratios_spread_and_leaves_its_figure(monkeypatch):
    monkeypatch.setattr(harness, "_ROUNDS", 3)
    # Two frames a turn, after a turn that warms up.
    ours, theirs = iter([9, 9, 1, 1, 2, 2, 1, 1]), iter([9, 9, 12, 12, 8, 8, 4, 4])
    times = harness.take_turns({"a": lambda: next(ours) / 1e3, "b": lambda: next(theirs) / 1e3})
    results = Results((1,))
    results.add_target("", times["b"] / times["a"])
    assert (times["a"].value, times["b"].value) == pytest.approx((1, 4))
    assert (results.targets[0].value, *results.targets[0].spread) == pytest.approx((4, 4, 12))
    assert report.format_spread(results.targets[0]) == "4.00× to 12.0×"


def test_two_functions_make_a_row(monkeypatch):
    monkeypatch.setattr(harness, "timed", lambda job: job())
    results = Results((1,))
    harness.compare(results, "Work", {"cardfx": lambda: 0.003, "a loop": lambda: 0.001}, at_most=2)
    (target,) = results.targets
    assert (target.name, target.met) == ("Work, against a loop", False)
    assert target.value == pytest.approx(3)


def test_a_contender_that_skips_work_is_caught():
    class Idler(peers.Loop):
        def start(self):
            super().start()
            self.moving.pop()

    with pytest.raises(WrongResultError, match=r"idler is .* from the right pose"):
        update_times(Workload(5), {"cardfx": peers.Group, "idler": Idler})


def test_lost_callbacks_are_caught(monkeypatch):
    monkeypatch.setattr(engine._Calling, "_again", lambda *_: None)
    with pytest.raises(WrongResultError, match="0 callbacks fired"):
        run_bench(sizes=(3,), only=("callbacks",))


def test_a_frame_that_draws_nothing_is_caught(monkeypatch):
    monkeypatch.setattr(frames.CardSpriteList, "draw", lambda _: None)
    with pytest.raises(WrongResultError, match="drew 3 cards differently"):
        run_bench(sizes=(3,), only=("frame",))


def test_work_put_off_to_the_first_frame_counts_as_starting():
    class Dawdler(Contender):
        poses = Contender.expected

        def timed_start(self):
            return 0.001

        def timed_update(self, dt=1 / 60):
            self.time += dt
            return 0.050 if self.time == dt else 0.002

    assert start_times(Workload(1), {"dawdler": Dawdler}, rounds=1)[
        "dawdler"
    ].value == pytest.approx(49)


@pytest.mark.skipif(
    not os.environ.get("CARDFX_GSAP"), reason="set CARDFX_GSAP to a folder with node_modules/gsap"
)
def test_gsap_agrees():
    results = run_bench(sizes=(5,), only=("update",), gsap=Path(os.environ["CARDFX_GSAP"]))
    assert "GSAP" in {measurement.who for measurement in results.measurements}


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js")
def test_a_broken_gsap_gets_one_line(tmp_path):
    (package := tmp_path / "node_modules" / "gsap").mkdir(parents=True)
    (package / "package.json").write_text('{"version": "3"}')
    with pytest.raises(UserError, match="Node could not run the GSAP in"):
        run_bench(sizes=(2,), only=("update",), gsap=tmp_path)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"only": ("updat",)}, "no benchmark 'updat'; did you mean 'update'"),
        ({"sizes": ()}, "at least one"),
        ({"sizes": (0,)}, "from 1 to 200,000"),
        ({"sizes": (10**8,)}, "from 1 to 200,000"),
        ({"gsap": Path("nowhere")}, "holds no node_modules/gsap"),
        ({"against": Path("nowhere")}, "takes a Python that has cardfx"),
        ({"json_path": Path("nowhere/bench.json")}, "there is no folder"),
        ({"plot_path": Path("bench.txt")}, "must end in"),
    ],
)
def test_mistakes_are_refused_before_anything_runs(options, message, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(UserError, match=message):
        run_bench(**options)
    assert not capsys.readouterr().out


@pytest.mark.parametrize(
    ("value", "unit", "text"),
    [
        (0.0428, "ms", "42.8 µs"),
        (1234.5, "ms", "1,234 ms"),
        (2.5e6, "B", "2.50 MB"),
        (0, "B", "0 B"),
        (61.27, "×", "61.3×"),
    ],
)
def test_figures(value, unit, text):
    assert format_value(value, unit) == text
