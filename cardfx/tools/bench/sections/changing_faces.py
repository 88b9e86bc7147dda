"""The sections on faces that change in play: a template's stats, and overlays."""

from __future__ import annotations

import itertools
import tempfile
from collections.abc import Callable
from pathlib import Path

from PIL import Image, ImageDraw

from cardfx.art.card_art import CardArt
from cardfx.art.templates.layers import Fields, ImageBox
from cardfx.art.templates.template import Template
from cardfx.entities.group import CardGroup
from cardfx.tools.bench.figure import Figure
from cardfx.tools.bench.harness import cpu_frame, take_turns
from cardfx.tools.bench.results import Results, WrongResultError, section
from cardfx.tools.stepping.stepper import Stepper
from cardfx.views.card_view import CardView

_CHANGING, _STILL = "changing", "still"


class _CountedArt:
    """A list of minions in the built-in look, and how many faces have been painted from it."""

    def __init__(self, rows: int) -> None:
        self.painted = 0
        lines = (f"Minion {n},{n % 9},{n % 7},50,Deal {n} {{fire}}.\n" for n in range(rows))
        template = Template(*Template.builtin_layers(), ImageBox(self._count))
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "cards.csv")
            path.write_text("title,cost,attack,health,text\n" + "".join(lines), "utf-8")
            self.art = CardArt.load(path, template=template)

    def _count(self, fields: Fields, size: tuple[int, int]) -> None:
        self.painted += 1


def _lay_out(view: CardView, count: int) -> CardGroup:
    xs, ys = zip(*((130 + 170 * (n % 7), 590 - 230 * (n // 7)) for n in range(count)), strict=True)
    return view.world.spawn_many(view.art.deck()[:count], x=xs, y=ys)


def _frame_times(view: CardView, change: Callable[[], None]) -> dict[str, Figure]:
    """The time to update a frame and hand it to the GPU, with a change before it and without."""

    def still() -> float:
        view.world.finish_all()
        return cpu_frame(view, lambda: None)

    return take_turns({_CHANGING: lambda: cpu_frame(view, change), _STILL: still})


@section("a stat that changes on 20 cards each frame; CPU time to update and submit a frame")
def stats(results: Results) -> None:
    rows, count = results.cap(10_000), results.cap(20)
    counted, turn = _CountedArt(rows), itertools.count()
    name = f"Faces painted by loading a list of {rows:,} cards"
    results.add_target(name, counted.painted, unit="faces", at_most=0)
    with Stepper(lambda: CardView(art=counted.art), draw="never") as game:
        cards = _lay_out(game.view, count)

        def change() -> None:
            health = 10 + next(turn) % 80
            for card in cards:
                card.fields["health"] = health

        change()
        game.screenshot()
        before = counted.painted
        times = _frame_times(game.view, change)
        if cards[0].children[-1].text != str(cards[0].fields["health"]):
            raise WrongResultError("a card shows another health than it has")
    results.record("Frame", times, "ms", count)
    name = f"A stat changed on {count} cards each frame, against a still frame"
    results.add_target(name, times[_CHANGING] / times[_STILL], at_most=2, when=count == 20)
    name = "Faces painted for those changes"
    results.add_target(name, counted.painted - before, unit="faces", at_most=0)


def _counter(number: int) -> Image.Image:
    image = Image.new("RGBA", (140, 196))
    draw = ImageDraw.Draw(image)
    draw.ellipse((84, 140, 132, 188), "darkred", "gold", 3)
    draw.text((108, 164), str(number), "white", anchor="mm", font_size=22)
    return image


@section("five cards given a new overlay each frame; CPU time to update and submit a frame")
def overlays(results: Results) -> None:
    images = itertools.cycle([_counter(number) for number in range(101)])
    with Stepper(CardView, draw="never") as game:
        cards = _lay_out(game.view, 20)

        def change() -> None:
            for card in cards[:5]:
                card.overlay = next(images)

        times = _frame_times(game.view, change)
        stats = game.view.sprites.stats
        before = stats.bytes_uploaded
        change()
        game.screenshot()
        if stats.bytes_uploaded - before < 5 * 48 * 48 * 4:
            raise WrongResultError("the new overlays did not reach the GPU")
    results.record("Frame", times, "ms", 5)
    name = "Five cards given a new overlay each frame, against a still frame"
    results.add_target(name, times[_CHANGING] / times[_STILL], at_most=4)
