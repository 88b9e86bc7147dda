"""The section on tweening Arcade's own sprites."""

from __future__ import annotations

from cardfx.common.arrays import Floats
from cardfx.motion.steps.tween import Tween
from cardfx.tools.bench.harness import Workload, update_times
from cardfx.tools.bench.peers import GROUP, LOOP, Loop, Sprites
from cardfx.tools.bench.results import Results, section
from cardfx.world import World


class _Tweened(Sprites):
    """One tween on a `SpriteList`."""

    def start(self) -> None:
        x, y, angle = self.work.ends.T
        tween = Tween(center_x=x, center_y=y, angle=angle, duration=self.work.durations)
        self.world = World()
        self.world.play(tween.on(self.sprites))

    def update(self, dt: float) -> None:
        self.world.update(dt)

    def expected(self) -> Floats:
        return self.work.poses(self.time)


@section("Arcade's own sprites tween their position and angle")
def sprites(results: Results) -> None:
    count = results.cap(10_000)
    times = update_times(Workload(count), {GROUP: _Tweened, LOOP: Loop})
    results.record("Update", times, "ms", count)
    name = f"Tweening {count:,} arcade.Sprites, against the {LOOP}"
    results.add_target(name, times[GROUP] / times[LOOP], at_most=1.2, when=count == 10_000)
