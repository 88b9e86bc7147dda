"""The moves that play a step in their turn: enqueue, destroy and pin."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from cardfx.common.validation import shown
from cardfx.entities.card import Card, row_of
from cardfx.entities.scene_graph.pins import Pin, Pinnable
from cardfx.entities.storage.card_targets import StaleCardError
from cardfx.entities.world_impl import WorldImpl
from cardfx.motion.steps.compiled_step import CompiledStep
from cardfx.motion.steps.step import Step, step_impl
from cardfx.motion.steps.tween import Tween
from cardfx.table.moves.request import CardMove, MoveRequest, Style, in_place
from cardfx.table.moves.routes import builtin_routes
from cardfx.table.moves.routes.route import Route

if TYPE_CHECKING:
    from cardfx.table.moves.move import MoveImpl
    from cardfx.table.table_impl import TableImpl


def enqueue(world: WorldImpl, work: Any, cards: list[Card]) -> MoveRequest:
    parts = [in_place(card, card.face_up, builtin_routes.stay) for card in cards]
    request = MoveRequest("enqueue", parts)
    if isinstance(work, Step):
        request.duration, request.on_start = _player(world, work, cards)
    elif callable(work) and not isinstance(work, type):
        request.on_end = lambda move: work()
    else:
        raise ValueError(
            f"enqueue() takes a step, such as a Tween, or a function, not {shown(work)}"
        )
    return request


def destroy(world: WorldImpl, cards: list[Card], step: Any) -> MoveRequest:
    if step is None:
        step = Tween(dissolve=1.0, duration=world.timing.card.destroy, ease="linear")
    elif not isinstance(step, Step):
        raise ValueError(f"step must be a tween, a timeline or an effect, not {shown(step)}")
    duration, play = _player(world, step, cards) if cards else (0.0, None)
    route = Route().pause(duration)

    def plan(timing: object) -> Route:
        return route

    parts = [CardMove(card, None, card.face_up, plan, style=Style.VANISH) for card in cards]
    return MoveRequest("destroy", parts, on_start=play)


def pin(table: TableImpl, child: Any, parent: Any, pin: Pin) -> MoveRequest:
    world = table.world
    if not isinstance(parent, Card):
        raise ValueError(f"a pin's parent is a card, not {shown(parent)}")
    table.movable(parent)
    # The parent has a part too, so that the move waits until it has got where it is going.
    parts = [in_place(parent, parent.face_up, builtin_routes.stay)]
    if isinstance(child, Card):
        table.movable(child)
        world.pins.check(row_of(child), row_of(parent))
        slide = CardMove(child, None, child.face_up, builtin_routes.release, pin=(parent, pin))
        return MoveRequest("pin", [slide, *parts])
    if not isinstance(child, Pinnable) or isinstance(child, type):
        raise ValueError(f"pin() takes a card or a widget, not {shown(child)}")
    return MoveRequest(
        "pin",
        parts,
        on_accept=lambda: world.pins.pin_thing(child, row_of(parent), pin, later=True),
        on_end=lambda _: world.pins.settle_thing(child, pin),
    )


def _player(
    world: WorldImpl, step: Step, cards: list[Card]
) -> tuple[float, Callable[[MoveImpl], None]]:
    """A step's length, and what plays it: on the move's cards, unless it is bound to its own."""
    impl = step_impl(step)

    def targets() -> Any:
        rows = [row_of(card) for card in cards if card.alive]
        return impl.targets or (world.group(rows).__cardfx_targets__() if cards else None)

    duration = CompiledStep(world.clock, impl, targets()).duration
    if duration == math.inf:
        raise ValueError(f"{step!r} never ends, so it cannot be a move; attach it instead")

    def play(move: MoveImpl) -> None:
        try:
            move.set_child(world.clock.play(impl, targets()))
        except StaleCardError:
            pass  # its card was destroyed while it waited
        except Exception as error:
            world.clock.defer_error(error)

    return duration, play
