"""Attaching and detaching components: steps, and behaviours."""

from __future__ import annotations

import inspect
from typing import TYPE_CHECKING, Any

from cardfx.common.validation import shown
from cardfx.entities.components.behavior import Behavior as Behavior
from cardfx.motion.runtime.clock import Clock
from cardfx.motion.runtime.playback import Playback
from cardfx.motion.steps.step import Step, step_impl
from cardfx.motion.steps.targets import ObjectTargets
from cardfx.motion.timing import Timing

if TYPE_CHECKING:
    from cardfx.entities.storage.card_targets import CardTargets
    from cardfx.entities.world_impl import WorldImpl


def attach(world: WorldImpl, targets: CardTargets, component: Any) -> Playback | None:
    if isinstance(component, Step):
        step = step_impl(component)
        if step.targets is not None:
            raise ValueError(f"{component!r} is bound with .on(); play it with world.play()")
        return world.clock.play(step, targets).handle()  # type: ignore[no-any-return]
    if isinstance(component, Behavior):
        world.system(component.__cardfx_system__).attach(targets.rows, component)
        return None
    raise _not_a_component(component)


def attach_to_nothing(component: Any) -> Playback | None:
    """For a group with no cards, and so no world: a step is over as soon as it has begun."""
    if isinstance(component, Behavior):
        return None
    if not isinstance(component, Step):
        raise _not_a_component(component)
    playback = Clock(Timing()).play(step_impl(component), ObjectTargets([]))
    playback.finish()
    return playback.handle()  # type: ignore[no-any-return]


def _not_a_component(component: Any) -> ValueError:
    hint = f"; call it first: {component.__name__}()" if hasattr(component, "__name__") else ""
    return ValueError(
        "attach() takes a tween, a spring, a timeline, an effect or a behaviour, "
        f"not {shown(component)}{hint}"
    )


def detach(world: WorldImpl, targets: CardTargets, wanted: Any) -> None:
    kind = wanted if isinstance(wanted, type) else type(wanted)
    named_function = inspect.isfunction(wanted) and wanted.__name__ != "<lambda>"
    if not issubclass(kind, Step | Behavior) and not named_function:
        raise ValueError(
            f"detach() takes a component, its type or its effect function, not {shown(wanted)}"
        )
    for system in list(world.systems.values()):
        system.detach(targets.rows, wanted)
    world.clock.drop(targets.keys, lambda each: each.step is not None and each.step.matches(wanted))
