"""`Strip`: the widgets that hold a question's prompt, buttons, sliders and time left."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from cardfx.questions.offers import AmountOffer
from cardfx.views.questions.controls import Controls, button_offers

if TYPE_CHECKING:
    from cardfx.questions.question import QuestionImpl
    from cardfx.ui.containers.container import Container
    from cardfx.ui.frames import Size
    from cardfx.ui.hud import Hud
    from cardfx.ui.widgets import Bar, Label, Widget
    from cardfx.views.manager import CardManager

STRIP_Z = 1e5
"""Over resting cards and the game's widgets, and under a dragged card."""

_PADDING, _GAP = (18, 10), (14, 8)
_PANEL: dict[str, Any] = {"panel": True, "padding": _PADDING, "blocking": False, "z": STRIP_Z}
_CAPTION = _PANEL | {"border_color": (0, 0, 0, 0), "radius": 8}  # a frame would look like a button
_PROMPT_WIDTH = 240.0  # the least, alone or over buttons, so that most strips are of one width
_REBUILD_GROWTH = 1.3
_BAR_STEPS = 160  # the time left is redrawn this often in all, not at every frame
_HURRY, _HURRY_COLOR = 0.25, (240, 84, 70)


def look_of(question: QuestionImpl) -> tuple[object, ...] | None:
    """Equal for questions that one strip can show in turn; None for one that needs no strip."""
    terms = question.terms
    buttons = [
        each
        if isinstance(each, AmountOffer)  # whose text may come from a function
        else (type(each), each.option.label, getattr(each.option, "color", None))
        for each in button_offers(question)
    ]
    if buttons or terms.prompt or terms.timeout:
        return terms.prompt, bool(terms.timeout), terms.at and terms.at.flow, buttons
    return None


class Strip:
    """Made of the manager's public widgets, on a panel of its own or in the question's `at`."""

    def __init__(self, ui: CardManager, hud: Hud, question: QuestionImpl) -> None:
        self._hud, self._theme, self._look = hud, ui.theme, look_of(question)
        terms, widest = question.terms, self._widest()
        self._built_for = widest
        self._sizes: dict[str, Size] = {}
        self._flow: str | None = None
        at = self._holder(question)
        stacked = at is not None and at.flow == "column"
        self.controls = Controls(ui, hud, question)
        parts: list[Widget] = list(self.controls.lines(widest, stacked=stacked))
        panel = {} if at is not None else _PANEL if parts else _CAPTION
        self._prompt: Label | None = None
        self._bar: Bar | None = None
        if terms.prompt:
            style: dict[str, Any] = {"font": ui.theme.title_font, "color": ui.theme.accent}
            self._prompt = ui.label(terms.prompt, size=24, bold=True, wrap=widest, **style)
            parts.insert(0, self._prompt)
        one_line = self.controls.fit_one_line
        make_line = ui.row if one_line else ui.column
        if terms.timeout and parts:
            self._line, self._bar = make_line(*parts, gap=_GAP), ui.bar(height=6)
            self.root = ui.column(self._line, self._bar, gap=8, align="stretch", **panel)
        else:
            self._bar = ui.bar(width=160, height=6) if terms.timeout else None
            parts += filter(None, [self._bar])
            self.root = self._line = make_line(*parts, gap=_GAP, **panel)
        can_stack = len(parts) > 1 or self._prompt is not None or not one_line
        self.flows = ["row"] * one_line + ["column"] * can_stack
        """The ways in which the prompt and the controls can lie."""
        if stacked:
            self._line.align = terms.at.align
        if at is not None:
            at.children = [*at.children, self.root]

    def suits(self, question: QuestionImpl) -> bool:
        """Whether a new strip for a question would look the same as this."""
        return self._look == look_of(question) and self.is_up_to_date(question)

    def is_up_to_date(self, question: QuestionImpl) -> bool:
        """Whether it is in its place, and was made for this theme and about this wide a canvas."""
        if self.root._is_removed or self.root.container is not self._holder(question):
            return False
        growth = self._widest() / self._built_for
        return self._theme is self._hud.theme and 0.99 <= growth <= _REBUILD_GROWTH

    def show_time(self, question: QuestionImpl) -> None:
        if self._bar is not None and (timeout := question.terms.timeout):
            share = round((question.time_left or 0) / timeout * _BAR_STEPS) / _BAR_STEPS
            if share != self._bar.value:
                self._bar.value = share
                self._bar.color = _HURRY_COLOR if share <= _HURRY else self._theme.accent

    def fit_container(self) -> None:
        """In a question's `at`, a line that is too wide for the canvas becomes a column."""
        if "row" in self.flows:
            self._line.flow = "row"
            self._line.flow = "row" if self._line.width <= self._widest() else "column"

    def size_as(self, flow: str) -> Size:
        if flow not in self._sizes:
            self.shape(flow)
            self._sizes[flow] = self.root.width, self.root.height
        return self._sizes[flow]

    def shape(self, flow: str) -> None:
        """Lay it out in a row, or in a column whose prompt wraps to its controls."""
        if flow == self._flow:
            return
        self._flow = self._line.flow = flow
        if (prompt := self._prompt) is not None:
            controls, widest = [each.width for each in self._line.children[1:]], self._built_for
            least = min(max([_PROMPT_WIDTH, *controls]), widest)
            is_short = len(prompt.text) * prompt.size < 6 * least  # about three lines
            prompt.wrap = least if flow == "column" and is_short else widest
            prompt.width = None
            if flow == "column" or not controls:
                prompt.width = max(prompt.width or 0, least)

    def _holder(self, question: QuestionImpl) -> Container | None:
        """The question's `at`, unless the game has taken that away."""
        return question.terms.at if question.terms.at in self._hud.widgets else None

    def _widest(self) -> float:
        return max(self._hud.canvas[0] - 2 * _PADDING[0] - 40, 60)
