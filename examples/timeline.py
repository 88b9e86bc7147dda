"""A choreography to scrub through, with its tracks drawn as bars."""

from __future__ import annotations

import math

import arcade
import numpy as np
from arcade import key
from PIL import ImageColor

from cardfx import FOREVER, CardView, Spring, Timeline, Tween, keyframes, rel, stagger

X, Y = 640, 520
LEFT, RIGHT, RULER, ROW = 262, 1232, 284, 25  # the chart's edges, its top line, and a row's height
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
        self.banner = self.label("Royal flush", X, 352, size=40, font=self.theme.title_font)
        self.banner.color, self.banner.opacity = self.theme.accent, 0

        tracks = self.tracks()
        show = Timeline(repeat=FOREVER)
        for name, step, at in tracks:
            show.add(step, at).label(name, at="<").label(f"{name} ends", at=">")
        self.playback = self.world.play(show.label("end"))
        self.length = self.time_of("end")
        self.spans = [(self.time_of(name), self.time_of(f"{name} ends")) for name, _, _ in tracks]
        self.scrubbing = False
        self.playing = True
        self.build_chart(tracks)
        self.seek(0)
        self.hint = (
            "Drag across the tracks     [Space] pause     [R] reverse     "
            "[←][→] step     [↑][↓] speed"
        )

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
        banner = Tween(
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
            ("banner", banner.on(self.banner), "shine"),
            ("gather", gather.on(cards), "+=0.05"),
            ("mend", mend.on(rest), "-=0.1"),
        ]

    def time_of(self, label: str) -> float:
        self.playback.seek(label)
        return self.playback.time

    def x_of(self, time: float) -> float:
        return LEFT + (RIGHT - LEFT) * time / self.length

    def build_chart(self, tracks: list[Track]) -> None:
        muted, clear = self.theme.muted_text, (0, 0, 0, 0)
        bottom = RULER - 12 - ROW * len(tracks)
        middle, height = (RULER + bottom) / 2, RULER - bottom
        self.panel(640, middle + 10, 1240, height + 38)
        for second in range(math.ceil(self.length)):
            x = self.x_of(second)
            self.panel(x, middle, 1, height, color=(255, 255, 255, 26), border_color=clear)
            self.label(f"{second} s", x, RULER + 13, size=12, color=muted, z=1)
        self.bars = []
        for row, ((name, step, at), span) in enumerate(zip(tracks, self.spans, strict=True)):
            y, (left, right) = RULER - 20 - ROW * row, map(self.x_of, span)
            color = ImageColor.getrgb(f"hsl({(48 - 30 * row) % 360}, 88%, 72%)")
            bar = self.panel((left + right) / 2, y, right - left, 19, color=color, radius=6)
            bar.border_color = clear
            self.bars.append(bar)
            self.label(name, 42, y, size=15, color=color, bold=True, anchor_x="left", z=1)
            for text, x in ((type(step).__name__, 108), (f'at="{at}"' if at else "", 160)):
                self.label(
                    text, x, y, size=12, color=muted, font="Liberation Mono", anchor_x="left", z=1
                )
        self.status = self.label("", 42, RULER + 11, size=14, anchor_x="left", z=1)
        white = self.theme.text
        self.needle = self.panel(LEFT, middle, 2, height, color=white, border_color=clear, z=2)
        self.knob = self.panel(LEFT, RULER + 12, 46, 22, color=white, radius=11, z=2)
        self.clock = self.label("", LEFT, RULER + 12, size=13, color=self.theme.rail, z=3)
        self.clock.bold = True

    @property
    def time(self) -> float:
        """Seconds into the show."""
        return self.playback.time % self.length

    def seek(self, time: float) -> None:
        # A playback that runs backward ends at 0, so the playhead is kept many laps clear of it.
        self.playback.seek(1000 * self.length + min(max(time, 0), self.length - 1e-3) + 1e-6)
        self.show_playhead()

    def hold_or_play(self) -> None:
        (self.playback.resume if self.playing and not self.scrubbing else self.playback.pause)()

    def show_playhead(self) -> None:
        time, playback = self.time, self.playback
        self.needle.x = self.knob.x = self.clock.x = self.x_of(time)
        self.clock.text = f"{time:.1f}"
        self.knob.scale = 1.15 if self.scrubbing else 1
        state = "Paused" if playback.paused else "Reversed" if playback.reversed else "Playing"
        self.status.text = f"{state}, ×{playback.speed:g}"
        for bar, (start, end) in zip(self.bars, self.spans, strict=True):
            bar.opacity = 1 if start <= time < end else 0.55

    def on_update(self, delta_time: float) -> None:
        super().on_update(delta_time)
        self.show_playhead()

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        point = self.camera.unproject((x, y))
        if point.x > LEFT - 30 and 36 < point.y < RULER + 30:
            self.scrubbing = True
            self.hold_or_play()
            self.on_mouse_motion(x, y, 0, 0)

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        if self.scrubbing:
            self.seek((self.camera.unproject((x, y)).x - LEFT) / (RIGHT - LEFT) * self.length)

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        self.scrubbing = False
        self.hold_or_play()

    def on_deactivate(self) -> None:
        self.on_mouse_release(0, 0, 0, 0)

    def on_key_press(self, symbol: int, modifiers: int) -> bool | None:
        if symbol == key.SPACE:
            self.playing = not self.playing
        elif symbol == key.R:
            self.playback.reverse()
            self.playing = True
        elif symbol in (key.LEFT, key.RIGHT):
            self.playing = False
            self.seek((self.time + (0.1 if symbol == key.RIGHT else -0.1)) % self.length)
        elif symbol in (key.UP, key.DOWN):
            notch = SPEEDS.index(self.playback.speed) + (1 if symbol == key.UP else -1)
            self.playback.speed = SPEEDS[min(max(notch, 0), len(SPEEDS) - 1)]
        else:
            return super().on_key_press(symbol, modifiers)
        self.hold_or_play()
        return True


if __name__ == "__main__":
    window = arcade.Window(1280, 720, "Timeline", resizable=True, antialiasing=False)
    window.show_view(Choreography())
    arcade.run()
