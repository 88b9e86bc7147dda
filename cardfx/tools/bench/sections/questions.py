"""The section on what a question costs: to open, and in each frame while it is open."""

from __future__ import annotations

import functools
import itertools
import random
from collections.abc import Callable

from cardfx.entities.face import standard_deck
from cardfx.questions.options import Pick, Play
from cardfx.questions.question import Question
from cardfx.table.layouts import Fan
from cardfx.tools import display
from cardfx.tools.bench.child import NO_DRAWING, child_env, run_child
from cardfx.tools.bench.figure import Figure
from cardfx.tools.bench.harness import FRAME, take_turns, timed
from cardfx.tools.bench.results import Results, WrongResultError, section
from cardfx.views.table_view import TableView

_STILL = "still frame"
_KINDS = {"cards": "", "cards and a strip": "Your turn", "cards and new words": "Turn {}"}
"""The prompt of each."""


class _Game:
    """A quarter of the cards are in the hand, and most of those are offered."""

    def __init__(self, count: int) -> None:
        view = self._view = TableView(2, Fan(), seed=1, shoe=False, piles=True)
        faces, table = (list(standard_deck()) * (count // 52 + 1))[:count], view.table
        self._hand = table.hands[0].fill(faces[: count // 4 + 1], face_up=True)
        table.deck.fill(faces[len(self._hand) :])
        self._offered, self._random = count // 5, random.Random(1)
        self._turns = itertools.count()
        self._settle()

    def frame(self) -> None:
        self._view.on_update(FRAME)
        self._view.on_draw()

    def ask(self, prompt: str) -> Question:
        view, table = self._view, self._view.table
        cards = self._random.sample(list(self._hand), self._offered)
        options = Play(cards, to=table.discard), Pick(table.deck)
        if prompt:
            return view.ask(*options, "Pass", prompt=prompt.format(next(self._turns)), timeout=600)
        return view.ask(*options)

    def open_frame(self, prompt: str) -> Callable[[], float]:
        question = self.ask(prompt)
        self._settle()

        def frame() -> float:
            if question.done:
                raise WrongResultError("a question ended while its frames were timed")
            return timed(self.frame)

        return frame

    def time_opening(self, prompt: str) -> float:
        seconds = timed(lambda: self.ask(prompt))
        assert self._view.question
        self._view.question.cancel()
        self._view.on_update(0.1)
        self._view.on_update(0.1)
        return seconds

    def _settle(self) -> None:
        for _ in range(6):
            self._view.on_update(0.1)
            self._view.on_draw()


def measure(count: int) -> dict[str, tuple[float, ...]]:
    """Each figure's rounds, in ms. It runs in a process whose driver draws nothing."""
    display.open_window()
    jobs: dict[str, Callable[[], float]] = {_STILL: functools.partial(timed, _Game(count).frame)}
    for kind, prompt in _KINDS.items():
        jobs[f"open, {kind}"] = _Game(count).open_frame(prompt)
        jobs[f"opening, {kind}"] = functools.partial(_Game(count).time_opening, prompt)
    return {name: figure.rounds for name, figure in take_turns(jobs).items()}


@section("the CPU's time for a question on a fifth of the cards")
def questions(results: Results) -> None:
    usual = results.cap(104)
    for count in (usual, 10 * usual)[: 1 + results.is_full]:
        program = f"from {__name__} import measure\nresult = measure({count})"
        with child_env(keep_bytecode=False) as env:
            rounds = run_child(program, env | NO_DRAWING).result
        times = {name: Figure.best_of(each) for name, each in rounds.items()}
        results.record("Question", times, "ms", count)
        for kind in _KINDS:
            about = f"{count // 5} of {count:,} {kind}, against a {_STILL}"
            for title, key, bound in (
                ("A frame asking", "open", 1.1),
                ("Asking", "opening", 2),
            ):
                ratio = times[f"{key}, {kind}"] / times[_STILL]
                results.add_target(
                    f"{title} about {about}", ratio, at_most=bound, when=count == 104
                )
