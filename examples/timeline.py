"""A choreography to scrub through, with its tracks drawn as bars."""

from __future__ import annotations

import math
from functools import partial

import numpy as np
from PIL import ImageColor

from cardfx import FOREVER, CardView, Spring, Timeline, Tween, keyframes, rel, run, stagger

X, Y = 640, 520
CHART = 940  # the pixels that the whole show takes
CLEAR = (0, 0, 0, 0)
SPEEDS = (0.25, 0.5, 1, 2)

Track = tuple[str, Tween | Spring | Timeline, str | None]


class Choreography(CardView):
    """One timeline, with a playhead to drag along it."""

    def __init__(self) -> None:
        super().__init__()
        low = self.random.sample([rank + suit for rank in "23456789" for suit in "hdc"], 8)
        faces = [*low[:4], "Ts", "Js", "Qs", "Ks", "As", *low[4:]]
        self.cards = self.world.spawn_many(
            faces, x=X, y=Y, scale=0.62, face_up=False, pickable=False
        )
        self.caption = self.label("Royal flush", X, 362, size=40, font=self.theme.title_font)
        self.caption.color, self.caption.opacity = self.theme.accent, 0

        tracks = self.tracks()
        show = Timeline(repeat=FOREVER)
        for name, step, at in tracks:
            show.add(step, at).label(name, at="<").label(f"{name} ends", at=">")
        self.playback = self.world.play(show.label("end"))
        self.length = self.time_of("end")
        self.spans = [(self.time_of(name), self.time_of(f"{name} ends")) for name, _, _ in tracks]
        self.playing = True
        self.hint = "Drag the slider"
        self.bind("space", lambda: self.set_playing(not self.playing), hint="pause")
        self.bind("r", self.reverse, hint="reverse")
        self.bind("left", lambda: self.step(-0.1), hint="back")
        self.bind("right", lambda: self.step(+0.1), hint="on")
        self.bind("up", lambda: self.change_speed(+1), hint="faster")
        self.bind("down", lambda: self.change_speed(-1), hint="slower")
        self.build_chart(tracks)
        self.seek(0)

    def tracks(self) -> list[Track]:
        """Each step of the show, with its name and its position in the timeline."""
        cards = self.cards
        royals, rest = cards[4:9], cards[:4] + cards[9:]
        place = np.arange(13) - 6
        ring, fan = place * math.tau / 13, np.radians(np.arange(-2, 3) * 11)
        outward = stagger(0.05, origin="center")

        spread = Tween(x=X + 82 * place, duration=0.7, ease="move", stagger=outward, delay=0.2)
        turn = Tween(flip=1, lift=keyframes(0, 1, 0), arc=46, duration=0.55, stagger=0.06)
        circle = Spring(
            x=X + 140 * np.sin(ring),
            y=Y - 6 + 140 * np.cos(ring),
            angle=np.degrees(ring),
            scale=0.44,
            duration=0.6,
            stagger=outward,
        )
        burn = Tween(dissolve=1, duration=0.9, ease="linear", stagger=0.08)
        hand = Spring(
            x=X + 540 * np.sin(fan),
            y=Y + 22 - 540 * (1 - np.cos(fan)),
            angle=np.degrees(fan),
            scale=1.12,
            duration=0.55,
            bounce=0.35,
            stagger=outward,
        )
        shine = Tween(glow=1, y=rel(16), duration=0.85, repeat=1, yoyo=True, stagger=0.09)
        caption = Tween(
            opacity=1, scale=keyframes(0.7, 1), duration=1, ease="quart.out", repeat=1, yoyo=True
        )
        gather = Tween(x=X, y=Y, angle=0, scale=0.62, flip=0, duration=0.6, ease="arc")
        mend = Tween(dissolve=0, duration=0.3)
        return [
            ("spread", spread.on(cards), None),
            ("turn", turn.on(cards), "-=0.3"),
            ("circle", circle.on(cards), "+=0.1"),
            ("burn", burn.on(rest), "<0.8"),
            ("fan", hand.on(royals), ">-0.5"),
            ("shine", shine.on(royals), "-=0.5"),
            ("caption", caption.on(self.caption), "shine"),
            ("gather", gather.on(cards), "+=0.05"),
            ("mend", mend.on(rest), "-=0.1"),
        ]

    def time_of(self, label: str) -> float:
        self.playback.seek(label)
        return self.playback.time

    def x_of(self, time: float) -> float:
        """Where the slider's knob is at a time."""
        return self.scrubber.canvas_position[0] + CHART * (time / self.length - 0.5)

    def build_chart(self, tracks: list[Track]) -> None:
        """The slider over a row for each track, behind the seconds and the playhead."""
        self.status = self.label("", size=14, width=180, anchor_x="left")
        self.scrubber = self.slider(width=CHART, high=self.length, on_change=self.scrub)
        self.scrubber.on_release = lambda _: self.set_playing(self.playing)
        code = partial(self.label, size=12, color=self.theme.muted_text, font="Liberation Mono")
        legend, self.bars = [], []
        for row, ((name, step, at), (start, end)) in enumerate(
            zip(tracks, self.spans, strict=True)
        ):
            color = ImageColor.getrgb(f"hsl({(48 - 30 * row) % 360}, 88%, 72%)")
            title = self.label(name, size=15, color=color, bold=True)
            legend.append([title, code(type(step).__name__), code(f'at="{at}"' if at else "")])
            bar = self.panel(width=CHART * (end - start) / self.length, height=20, radius=6)
            bar.color, bar.border_color = color, CLEAR
            self.bars.append(bar)
        names = self.grid(legend, gap=(12, 4), align="left")
        lanes = self.column(*self.bars, gap=4, width=CHART, align="left")
        rows = [[self.status, self.scrubber], [names, lanes]]
        self.grid(rows, gap=(12, 2), padding=(24, 14), panel=True, stick="bottom")
        for bar, (start, _) in zip(self.bars, self.spans, strict=True):
            bar.x = CHART * start / self.length

        line = partial(
            self.panel, y=lanes.canvas_position[1], height=lanes.height, border_color=CLEAR
        )
        for second in range(math.ceil(self.length)):
            line(x=self.x_of(second), width=1, color=(255, 255, 255, 26))
            code(f"{second} s", self.x_of(second) + 18, lanes.bounds.bottom + 8)
        self.needle = line(x=0, width=2, color=self.theme.text)

    @property
    def time(self) -> float:
        """Seconds into the show."""
        return self.playback.time % self.length

    def seek(self, time: float) -> None:
        # A playback that runs backward ends at 0, so the playhead is kept many laps clear of it.
        self.playback.seek(1000 * self.length + min(max(time, 0), self.length - 1e-3) + 1e-6)
        self.show_playhead()

    def scrub(self, time: float) -> None:
        self.playback.pause()
        self.seek(time)

    def step(self, seconds: float) -> None:
        self.set_playing(False)
        self.seek((self.time + seconds) % self.length)

    def set_playing(self, playing: bool) -> None:
        self.playing = playing
        if playing:
            self.playback.resume()
        else:
            self.playback.pause()

    def reverse(self) -> None:
        self.playback.reverse()
        self.set_playing(True)

    def change_speed(self, notches: int) -> None:
        notch = SPEEDS.index(self.playback.speed) + notches
        if notch in range(len(SPEEDS)):
            self.playback.speed = SPEEDS[notch]

    def on_update(self, delta_time: float) -> None:
        super().on_update(delta_time)
        self.show_playhead()

    def show_playhead(self) -> None:
        time, playback = self.time, self.playback
        self.scrubber.value, self.needle.x = time, self.x_of(time)
        state = "Paused" if playback.paused else "Reversed" if playback.reversed else "Playing"
        self.status.text = f"{time:.1f} s  ·  {state}, ×{playback.speed:g}"
        for bar, (start, end) in zip(self.bars, self.spans, strict=True):
            bar.opacity = 1 if start <= time < end else 0.55


if __name__ == "__main__":
    run(Choreography, title="Timeline")
