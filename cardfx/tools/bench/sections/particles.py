"""The section on what live particles cost the CPU. Nothing is drawn."""

from __future__ import annotations

import contextlib
import functools
import random
from collections.abc import Callable, Iterator

import arcade
from arcade.particles import EmitBurst, Emitter, FadeParticle

from cardfx.feel.particles.description import Particles
from cardfx.render.particles.particle_renderer import ParticleRenderer
from cardfx.tools.bench.harness import FRAME, take_turns, timed
from cardfx.tools.bench.peers import GROUP
from cardfx.tools.bench.results import Results, WrongResultError, section
from cardfx.world import World

_ARCADE = "arcade.particles"
_LIFE = 30.0  # seconds; longer than all the frames that are timed


@contextlib.contextmanager
def _burst(count: int) -> Iterator[Callable[[], None]]:
    world = World()
    renderer = ParticleRenderer(world)
    burst = renderer.burst(Particles(life=(_LIFE, _LIFE)), 640, 360, count=count)

    def frame() -> None:
        world.update(FRAME)
        renderer.upload()

    try:
        yield frame
    finally:
        renderer.release()
    if burst.done:
        raise WrongResultError("the particles died while they were being timed")


def _arcade_burst(count: int) -> Callable[[], None]:
    dot, spread = arcade.make_soft_circle_texture(8, arcade.color.WHITE), random.Random(7)
    emitter = Emitter(
        (640, 360),
        EmitBurst(count),
        lambda _: FadeParticle(dot, (spread.uniform(-1, 1), spread.uniform(-1, 1)), _LIFE),
    )
    return emitter.update


@section("the update and upload of a burst of live particles")
def particles(results: Results) -> None:
    few, many = results.cap(1000), results.cap(100_000)
    counts = {"few": few, "many": many, "most": 10 * many}
    with contextlib.ExitStack() as stack:
        jobs = {name: stack.enter_context(_burst(count)) for name, count in counts.items()}
        jobs[_ARCADE] = _arcade_burst(many)
        times = take_turns({name: functools.partial(timed, job) for name, job in jobs.items()})
    for name, count in counts.items():
        results.record(f"{count:,} particles", {GROUP: times[name]}, "ms")
    results.record(f"{many:,} particles", {_ARCADE: times[_ARCADE]}, "ms")
    full = many == 100_000
    name = f"Update of {10 * many:,} particles, against {few:,}"
    results.add_target(name, times["most"] / times["few"], at_most=1.5, when=full)
    name = f"Update of {many:,} particles: faster than {_ARCADE}"
    results.add_target(name, times[_ARCADE] / times["many"], at_least=100, when=full)
