"""Prints the four figures of an export's speed.

Times are the main thread's CPU time, so other work on the machine barely moves them. Draw calls
are stubbed on both sides, since a machine with no GPU would measure only its rasteriser.
"""

from __future__ import annotations

import argparse
import contextlib
import functools
import gzip
import json
import statistics
import tempfile
import time
from collections.abc import Callable
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from cardfx.tools.patching import patched
from cardfx.tools.scenes.scene import Scene
from cardfx.tools.scenes.source import find_source
from cardfx.web.bench.chromium import chromium, open_tab
from cardfx.web.export import site
from cardfx.web.export.game import gather
from cardfx.web.export.packs import Files
from cardfx.web.export.runtime import download_runtime, local_runtime

if TYPE_CHECKING:
    from playwright.sync_api import Browser

Exporter = Callable[[str], Files]

_SIZE, _SEED = (1280, 720), 7
_STARTS = 3  # of each game; the quickest counts
_EMPTY = "import arcade\narcade.Window(resizable=True, antialiasing=False)\narcade.run()\n"
_NO_DRAWING = """
for (const name of ["drawArraysInstanced", "drawElementsInstanced", "clear"]) {
  WebGL2RenderingContext.prototype[name] = () => {};
}
"""
_SEEDED_AND_NEVER_IDLE = f"""
import random
from cardfx.views.frame_gate import FrameGate
from cardfx.views.options import Options, set_options
random.seed({_SEED})
set_options(Options(seed={_SEED}))
FrameGate.install = lambda gate: None
"""
_TIMED_FRAMES = """async (frames) => {
  while (frames-- > 0) {
    await new Promise((done) => setTimeout(function timedFrame() { done(turn(1, null)); }, 8));
  }
}"""


def download(_: Browser, export: Exporter) -> None:
    files = export("deal")
    packed = sum(len(d if name.endswith(".bin") else gzip.compress(d)) for name, d in files.items())
    as_it_is = sum(map(len, files.values()))
    print(f"download of deal: {packed / 1e6:.1f} MB compressed (aim: under 13);", end=" ")
    print(f"{as_it_is / 1e6:.1f} from a host that compresses nothing")


def start(browser: Browser, export: Exporter) -> None:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "empty.py").write_text(_EMPTY)
        sites = export(str(Path(folder, "empty.py"))), export("deal")
    rounds = [[_visits(browser, each) for each in sites] for _ in range(_STARTS)]
    empty, deal = np.min(rounds, axis=0)
    for visit, bare, full in zip(("first", "second"), empty, deal, strict=True):
        print(
            f"first frame, {visit} visit: deal {full:.2f} s, an empty Arcade window {bare:.2f} s: "
            f"{full / bare:.2f} times (aim: 1.5)"
        )


def _visits(browser: Browser, files: Files) -> list[float]:
    """Seconds to the first frame, with nothing stored and then with the bytecode."""
    seconds = []
    with open_tab(browser, files, _SIZE, by_hand=True) as tab:
        tab.page.add_init_script(_NO_DRAWING)
        for _ in range(2):
            devtools = tab.page.context.new_cdp_session(tab.page)
            devtools.send("Performance.enable", {"timeDomain": "threadTicks"})
            tab.load()
            metrics = devtools.send("Performance.getMetrics")["metrics"]
            seconds += [each["value"] for each in metrics if each["name"] == "TaskDuration"]
            devtools.detach()
            while not tab.page.evaluate("caches.match(location.pathname).then(Boolean)"):
                tab.page.wait_for_timeout(200)
    return seconds


def frame(browser: Browser, export: Exporter) -> None:
    for name in ("holdem", "klondike"):
        here = statistics.median(_desktop_frames(name, 900))
        there = statistics.median(_browser_frames(browser, export(name), 900))
        print(
            f"median frame of {name}: {there:.2f} ms, and {here:.2f} on the desktop: "
            f"{there / here:.2f} times (aim: 2.5)"
        )


def stalls(browser: Browser, export: Exporter) -> None:
    times = _browser_frames(browser, export("battler"), 3600)
    median = statistics.median(times)
    over = {number: round(ms) for number, ms in enumerate(times) if ms > 10 * median}
    print(
        f"longest frame of battler's first minute: {max(times):.1f} ms, "
        f"{max(times) / median:.1f} medians of {median:.2f} (aim: 10); over that, by frame: {over}"
    )


def _browser_frames(browser: Browser, files: Files, count: int) -> list[float]:
    """Milliseconds of each frame after the first."""
    with open_tab(browser, files, _SIZE, by_hand=True, before=_SEEDED_AND_NEVER_IDLE) as tab:
        tab.page.add_init_script(_NO_DRAWING)
        tab.load()
        browser.start_tracing(page=tab.page, categories=["devtools.timeline"])
        tab.page.evaluate(_TIMED_FRAMES, count)
        events = json.loads(browser.stop_tracing())["traceEvents"]
        if tab.problems:
            raise RuntimeError(tab.problems[0])
    calls = [
        e for e in events if e.get("args", {}).get("data", {}).get("functionName") == "timedFrame"
    ]
    return [each["tdur"] / 1000 for each in sorted(calls, key=lambda each: each["ts"])]


def _desktop_frames(name: str, count: int) -> list[float]:
    times = []

    def work(_: object) -> None:
        from cardfx.render.arcade_internals import opengl
        from cardfx.tools.stepping.frame_loop import FrameLoop

        with contextlib.ExitStack() as undo:
            loop = undo.enter_context(contextlib.closing(FrameLoop(size=_SIZE, live=True)))
            for call in ("glDrawArraysInstanced", "glDrawElementsInstanced", "glClear"):
                undo.enter_context(patched(opengl(), call, lambda *_: None))
            for _ in range(count):
                time.sleep(0.008)
                started = time.thread_time()
                loop.update(Fraction(1, 60))
                loop.submit()
                times.append(1000 * (time.thread_time() - started))
            loop.window.hide_view()

    Scene(name=name, seed=_SEED).play(work)
    return times


def main() -> None:
    benchmarks = {each.__name__: each for each in (download, start, frame, stalls)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runtime", type=Path, metavar="DIR")
    parser.add_argument("--only", action="append", choices=benchmarks)
    flags = parser.parse_args()
    runtime = local_runtime(flags.runtime) if flags.runtime else download_runtime()
    export = functools.cache(lambda scene: site.build(gather(find_source(scene), [], []), runtime))
    with chromium() as browser:
        for name in flags.only or benchmarks:
            benchmarks[name](browser, export)


if __name__ == "__main__":
    main()
