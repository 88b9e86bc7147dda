"""`Page`: what every dialog has: numbered spots to point at, a focus, and scrolling."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from cardfx.entities.pose import Bounds
from cardfx.input.control import Action, Control
from cardfx.input.scrolling import Scroller
from cardfx.views.popups.look import approach
from cardfx.views.scroll_bar import ScrollBar
from cardfx.world import world_impl

if TYPE_CHECKING:
    from cardfx.render.ui.renderer import UiRenderer
    from cardfx.views.popups.card_popup import Subject
    from cardfx.views.stage import Stage


class Page(Control):
    """The look and the input of one dialog, in a `WindowSpace`. It takes every event.

    Its spots are its `count` items, which scroll in rows of `columns`, and then any buttons.
    """

    is_modal = takes_focus = True
    layer = "window"
    scroller: Any = None
    bounds = Bounds(-1e4, 1e4, -1e4, 1e4)

    def draw_key(self) -> tuple[int, float]:
        return 24, 0.0

    def handle_press(self, x: float, y: float, *, count: int, shift: bool) -> None:
        self.handle_drag(x, y)
        self.mouse_press()

    def handle_click(self) -> None:
        self.mouse_release()

    def handle_action(self, action: Action) -> bool:
        ways = {"left": (-1, 0), "right": (1, 0), "up": (0, 1), "down": (0, -1)}
        if action in ways:
            return self.navigate(*ways[action])
        if action in ("activate", "grab", "cancel"):
            return self.cancel() if action == "cancel" else self.activate()
        return self.key(action)

    dim = 0.66
    """How far it darkens the game."""

    def __init__(self, stage: Stage, title: str, count: int) -> None:
        self.stage, self.title, self.count = stage, title, count
        self.answer: Callable[[Any], None] = lambda value: None
        self.level = 0.0
        """From 0, closed, to 1, open."""
        self.size = (0.0, 0.0)
        self.columns, self.row_height = 1, 1.0
        self.scroller = Scroller(world_impl(stage.world))
        self.bar = ScrollBar(self.scroller, 0, 0, 0)
        self.focus: int | None = None
        self.pressed: int | None = None
        self.lights: dict[int, float] = {}
        """How far each spot that has, or lately had, the focus has lit up."""
        self._mouse: tuple[float, float] | None = None
        self._grip: float | None = None

    # For each kind of dialog to fill in.

    def lay_out(self) -> None:
        """Arrange things for `size`."""

    def spot_at(self, x: float, y: float) -> int | None:
        return None

    def use(self, spot: int) -> None:
        """A spot has been clicked, or chosen by key."""

    def subject(self) -> Subject | None:
        """The card that a tooltip or a preview should be about."""
        return None

    def draw(self, ui: UiRenderer) -> None:
        """Draw at `level`."""

    def release(self, ui: UiRenderer | None) -> None:
        """Free its GPU memory."""

    # Time.

    def fit_window(self) -> None:
        if self.size != (size := self.stage.window_space.size):
            first = self.scroller.offset / self.row_height * self.columns
            self.size = size
            self.lay_out()
            self.scroller.jump_to(first / self.columns * self.row_height)
            if self._mouse is None and self.focus is not None:
                self.set_focus(self.focus)

    def update(self, dt: float, *, is_open: bool) -> None:
        feel = self.stage.world.timing.feel
        self.level = approach(self.level, float(is_open), dt, feel.dialog)
        if self.scroller.offset != self.scroller.goal and self._mouse is not None and is_open:
            self.focus = self.spot_at(*self._mouse)
        for spot in {*self.lights, self.focus}:
            if spot is not None:
                goal = float(spot == self.focus)
                self.lights[spot] = approach(self.lights.get(spot, 0.0), goal, dt, feel.hover)
                if not (goal or self.lights[spot]):
                    del self.lights[spot]

    @property
    def bar_is_lit(self) -> bool:
        return self._grip is not None or (self._mouse is not None and self.bar.covers(*self._mouse))

    def is_down(self, spot: int) -> bool:
        return spot == self.pressed == self.focus

    # The mouse.

    def handle_drag(self, x: float, y: float) -> None:
        self._mouse = x, y
        if self._grip is None:
            self.focus = self.spot_at(*self._mouse)
        else:
            self.bar.drag(self._mouse[1], self._grip)

    def mouse_press(self) -> bool:
        self.pressed = self.focus
        if self._mouse is not None and self.focus is None and self.bar.covers(*self._mouse):
            self._grip = self.bar.grip(self._mouse[1])
            self.bar.drag(self._mouse[1], self._grip)
        return True

    def mouse_release(self) -> bool:
        pressed, self.pressed, self._grip = self.pressed, None, None
        if pressed is not None and pressed == self.focus:
            self.use(pressed)
        return True

    # The keys and controllers.

    def set_focus(self, spot: int) -> None:
        self.focus, self._mouse, self._grip = spot, None, None
        if spot < self.count:
            top = spot // self.columns * self.row_height
            margins = self.scroller.content - -(-self.count // self.columns) * self.row_height
            self.scroller.reveal(top, top + self.row_height + margins)

    def first_in_sight(self) -> int:
        row = round(self.scroller.goal / self.row_height)
        return min(row * self.columns, max(self.count - 1, 0))

    def key(self, symbol: str) -> bool:
        page = max(int(self.scroller.window / self.row_height), 1) * self.columns
        jumps = {"page_up": -page, "page_down": page, "home": -self.count, "end": self.count}
        if symbol not in jumps or not self.count:
            return False
        start = self.first_in_sight() if self.focus is None else self.focus
        self.set_focus(min(max(start + jumps[symbol], 0), self.count - 1))
        return True

    def navigate(self, dx: float, dy: float) -> bool:
        """The first press only shows the focus."""
        self.set_focus(self.first_in_sight() if self.focus is None else self.next_spot(dx, dy))
        return True

    def next_spot(self, dx: float, dy: float) -> int:
        """Where a step takes the focus."""
        return self.focus or 0

    def activate(self) -> bool:
        if self.focus is None:
            self.set_focus(self.first_in_sight())
        else:
            self.use(self.focus)
        return True

    def grab(self) -> bool:
        return self.activate()

    def cancel(self) -> bool:
        return True
