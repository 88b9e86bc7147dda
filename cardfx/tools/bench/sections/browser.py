"""The section on scrolling through a large collection."""

from __future__ import annotations

import contextlib
import tempfile
from fractions import Fraction
from time import perf_counter, sleep

import numpy as np

from cardfx.art.card_art import CardArt
from cardfx.render.atlas import PAGE
from cardfx.render.card_sprite_list import sprite_list_impl
from cardfx.tools.bench.harness import FRAME, frozen_heap
from cardfx.tools.bench.peers import GROUP
from cardfx.tools.bench.results import Results, WrongResultError, section
from cardfx.tools.bench.sections.card_lists import write_list
from cardfx.tools.display import SIZE
from cardfx.tools.stepping.frame_loop import FrameLoop
from cardfx.views.card_view import CardView
from cardfx.views.dialogs.card_chooser import CardChooser

_CARDS = 2000
_OPENING = 20  # frames, which are not timed
_PATIENCE = 1000  # frames, in which a thread must paint the first face
_SLOW, _FAST = 0.06, 3.0  # notches of the wheel in each frame


@section("Scrolling view.browse() through distinct cards")
def browser(results: Results) -> None:
    count = results.cap(_CARDS)
    with tempfile.TemporaryDirectory() as folder:
        art = CardArt.load(write_list(folder, count))
    loop = FrameLoop(lambda: CardView(art=art), SIZE, dt=Fraction(1, 60), live=True)
    with contextlib.closing(loop), frozen_heap():
        times, texels = _scroll(loop, list(art.rows), 250 if results.is_full else 3)
    p50, p99 = np.percentile(times, (50, 99)).tolist()
    results.record("Median frame", {GROUP: p50}, "ms", count)
    results.record("99th percentile", {GROUP: p99}, "ms", count)
    results.record("Largest atlas", {GROUP: 4 * texels / 2**20}, "MiB", count)
    name, full = f"Scrolling a browser of {count:,} cards", count == _CARDS
    results.add_target(f"{name}: p99 frame, against p50", p99 / p50, at_most=2, when=full)
    share = texels / (PAGE[0] * PAGE[1])
    results.add_target(f"{name}: atlas, against its budget", share, at_most=1, when=full)
    _long_lists(results)


def _long_lists(results: Results) -> None:
    """A menu's length, and the number of dialogs that wait, should cost nothing more for each."""
    with contextlib.closing(FrameLoop(CardView, SIZE)) as loop:
        view = loop.window.current_view
        assert isinstance(view, CardView)

        def queue(count: int) -> float:
            """The seconds for each, to queue some dialogs and then to answer them."""
            began = perf_counter()
            for dialog in [view.dialog() for _ in range(count)]:
                dialog.close()
            return (perf_counter() - began) / count

        def scroll_menu(count: int) -> float:
            dialog = view.menu(range(count))
            loop.send("on_mouse_scroll", SIZE[0] / 2, SIZE[1] / 2, 0, -_FAST)
            began = perf_counter()
            for _ in range(30):
                loop.update(loop.dt)
            seconds = perf_counter() - began
            dialog.cancel()
            return seconds

        for name, job, few, many in (
            ("Each of {:,} queued dialogs, against each of {:,}", queue, 100, 1000),
            ("Scrolling a menu of {:,} entries, against one of {:,}", scroll_menu, 100, 10_000),
        ):
            small, large = (min(job(results.cap(n)) for _ in range(2)) for n in (few, many))
            ratio = large / small
            results.add_target(name.format(many, few), ratio, at_most=1.5, when=results.is_full)


def _scroll(loop: FrameLoop, names: list[str], slow_frames: int) -> tuple[list[float], int]:
    """Read a while, then spin to the end. Gives each frame's ms, and the atlas's most texels."""
    view = loop.window.current_view
    assert isinstance(view, CardView)
    view.browse(names, title="Collection")
    form = view._card_manager._dialogs.form
    assert isinstance(form, CardChooser)
    scroller = form.grid.scroller
    times: list[float] = []
    texels, timed_from = 0, min(_OPENING, slow_frames)
    reading = timed_from + slow_frames
    while len(times) < (reading if texels else _PATIENCE) or (
        scroller and scroller.offset < scroller.most
    ):
        began = perf_counter()
        if len(times) >= timed_from:
            notches = _SLOW if len(times) < reading else _FAST
            loop.send("on_mouse_scroll", SIZE[0] / 2, SIZE[1] / 2, 0, -notches)
        loop.update(loop.dt)
        loop.draw()
        spent = perf_counter() - began
        times.append(1000 * spent)
        if texture := sprite_list_impl(form.scene.sprites).renderer().atlas.texture:
            texels = max(texels, texture.width * texture.height)
        sleep(max(FRAME - spent, 0))
    if not texels:
        raise WrongResultError("the browser showed no face")
    if len(names) - 1 not in form.copies:
        raise WrongResultError("the browser did not reach its last card")
    return times[timed_from:], texels
