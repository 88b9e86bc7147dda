"""What attaches to a card besides steps: behaviours, and the systems that run them."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from cardfx.common.arrays import Ints
from cardfx.common.validation import shown
from cardfx.motion.runtime.clock import Clock
from cardfx.motion.runtime.playback import Playback
from cardfx.motion.steps.compiled_step import Step
from cardfx.motion.steps.targets import ObjectTargets
from cardfx.motion.timing import Timing

if TYPE_CHECKING:
    from cardfx.entities.properties import CardTargets
    from cardfx.world import World


class Behavior:
    """A way of answering the pointer. Like a step, it is a description with no running state."""

    __slots__ = ()

    def _attach(self, world: World, rows: Ints) -> None:
        raise NotImplementedError

    def _is(self, wanted: object) -> bool:
        """Whether `detach(wanted)` means this behaviour."""
        return isinstance(self, wanted) if isinstance(wanted, type) else self == wanted


class System:
    """Running state that spans a world's cards. `World._system` makes one of each on demand."""

    def __init__(self, world: World) -> None:
        self.world = world

    def update(self, dt: float) -> None:
        """Called at the end of each update, with the unscaled `dt`."""

    def detach(self, rows: Ints, wanted: object) -> None:
        """Take from these cards any behaviour that `wanted` means."""

    def forget(self, rows: Ints) -> None:
        """These cards are about to be destroyed. Run none of the game's code here."""

    def recover(self) -> None:
        """Cards have been destroyed, and the game's code may run again."""


def attach(world: World, cast: CardTargets, component: Any) -> Playback | None:
    if isinstance(component, Step):
        if component._target is not None:
            raise ValueError(f"{component!r} is bound with .on(); play it with world.play()")
        return component._play(world._clock, cast)
    if isinstance(component, Behavior):
        component._attach(world, cast.rows)
        return None
    raise _not_a_component(component)


def attach_to_nothing(component: Any) -> Playback | None:
    """For a group with no cards, and so no world: a step is over as soon as it has begun."""
    if isinstance(component, Behavior):
        return None
    if not isinstance(component, Step):
        raise _not_a_component(component)
    playback = component._play(Clock(Timing()), ObjectTargets([]))
    playback.finish()
    return playback


def _not_a_component(component: Any) -> ValueError:
    hint = f"; call it first: {component.__name__}()" if hasattr(component, "__name__") else ""
    return ValueError(
        "attach() takes a tween, a spring, a timeline, an effect or a behaviour, "
        f"not {shown(component)}{hint}"
    )


def detach(world: World, cast: CardTargets, wanted: Any) -> None:
    kind = wanted if isinstance(wanted, type) else type(wanted)
    if not issubclass(kind, Step | Behavior) and not hasattr(wanted, "_makes_effect"):
        raise ValueError(
            f"detach() takes a component, its type or its effect function, not {shown(wanted)}"
        )
    for system in list(world._systems.values()):
        system.detach(cast.rows, wanted)
    world._clock.drop(cast.keys, lambda run: run._step is not None and run._step._is(wanted))
