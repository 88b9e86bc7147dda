"""`QuestionMethods`: the part of a manager that asks the player."""

from __future__ import annotations

from collections.abc import Callable, Sized
from typing import TYPE_CHECKING, Any, Literal, cast

import attrs

from cardfx.common.validation import shown
from cardfx.questions.asker import Asker
from cardfx.questions.question import Question, Terms
from cardfx.ui.containers.container import Container
from cardfx.views.options import current_options, set_options
from cardfx.views.questions.display import ViewDisplay
from cardfx.world import world_impl

if TYPE_CHECKING:
    from cardfx.entities.card import Card
    from cardfx.questions.answer import Answer
    from cardfx.questions.options import Amount, Pick, Play, Press, Select
    from cardfx.views.dialogs.dialog_stack import DialogStack
    from cardfx.views.manager import CardManager
    from cardfx.views.stage import Stage


class QuestionMethods:
    """Part of `CardManager`."""

    _stage: Stage
    _dialogs: DialogStack

    def _set_up_questions(self, seed: int | None) -> None:
        world, manager = self._stage.world, cast("CardManager", self)
        self._asker = world_impl(world).system(Asker)
        self._asker.display = ViewDisplay(manager, self._stage.hud)
        self._asker.autoplay.random.seed(None if seed is None else f"autoplay {seed}")
        self._asker.autoplay.top_dialog = lambda: self._dialogs.top
        self._asker.autoplay.is_table_busy = lambda: bool(manager.table and manager.table.busy)
        self._dialogs.changed = self._asker.autoplay.follow
        if current_options().autoplay:
            self.autoplay = True
            # The player has taken over the whole program, and not just this view.
            world.listen("take_over", _end_autoplay_flag)

    def ask(
        self,
        *options: Pick | Play | Select | Press | Amount | str | Literal[False, 0] | Sized | None,
        prompt: object = None,
        timeout: float | None = None,
        highlight: bool = True,
        why: Callable[[Card], str | None] | None = None,
        suggest: Callable[[Question], Answer | None] | None = None,
        at: Container | None = None,
        on_complete: Callable[[Answer], object] | None = None,
    ) -> Question:
        """Offer the player some options, in place of any open question.

        Awaiting it gives an `Answer`, or None if it is cancelled: by another question, with its
        script, by a `History`, or when all that it offered has been destroyed or has changed zone.

        Args:
            *options: What is legal now. Text is a button. Anything false is left out, so that
                ``can_knock and "Knock"`` works.
            prompt: Words to show beside the buttons.
            timeout: Real seconds, after which it gives ``Answer("timeout")``. Only a dialog that
                pauses stops them.
            highlight: Whether offered cards glow, and the rest of their zones dim.
            why: Given a card that the player tried and may not play, returns the reason or None.
            suggest: Given the question, returns a good answer or None, for `hint` and `autoplay`.
            at: A row or a column to hold the prompt and the buttons, in place of a strip by the
                bottom seat.
            on_complete: Called with the answer, unless it is cancelled.

        Raises:
            ValueError: If there is nothing to offer, or one gesture would mean two answers.
        """
        given: Any = at
        is_ours = isinstance(given, Container) and given in self._stage.hud.widgets
        if at is not None and not (is_ours and at.flow != "grid"):
            raise ValueError(f"at must be a row or a column of this view, not {shown(at)}")
        terms = Terms(
            prompt=prompt,
            timeout=timeout,
            highlight=highlight,
            why=why,
            suggest=suggest,
            at=at,
            on_complete=on_complete,
        )
        return self._asker.ask(options, terms)

    @property
    def question(self) -> Question | None:
        """The question that is open, if any."""
        question = self._asker.question
        return question.handle() if question and question.refresh() else None

    @property
    def autoplay(self) -> bool:
        """Whether questions and dialogs are answered after a beat, by `suggest` or at random.

        `go` passes it on to the next view. The player's first click or key turns it off, and raises
        the event ``"take_over"``.
        """
        return self._asker.autoplay.on

    @autoplay.setter
    def autoplay(self, on: bool) -> None:
        given: object = on
        if not isinstance(given, bool):
            raise ValueError(f"autoplay is True or False, not {shown(given)}")
        self._asker.autoplay.on = on


def _end_autoplay_flag(_: object) -> None:
    set_options(attrs.evolve(current_options(), autoplay=False))
