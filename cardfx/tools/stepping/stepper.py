"""`Stepper`: plays a game frame by frame, off screen, on an exact clock."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Literal, NoReturn, Self

from cardfx.common.points import point_of
from cardfx.common.validation import finite, not_negative, positive, shown, suggest, whole
from cardfx.tools import display
from cardfx.tools.filmstrip import MOST_FRAMES, Filmstrip
from cardfx.tools.stepping.scripted_input import ScriptedInput, button_code

if TYPE_CHECKING:
    import arcade
    from PIL.Image import Image

    from cardfx.world import World

_DRAWS = ("last", "every", "never")


class Stepper:
    """Plays a view off screen, with time that passes only when you say so.

    It uses the open window, or opens a hidden one. Use it in a `with` block, or `close()` it.
    A *target* is a card, a widget, a zone, a slot, a sprite, a button's text or an `(x, y)` pair.
    A pair is on the canvas of a `CardView`, and in window pixels for any other view; so are the
    rest, with no `CardManager` enabled. A card whose middle is covered, as in a fan, is pointed at
    where it shows.

    Args:
        view: A view, or a class or function that makes one. None plays what the window shows.
        size: The window's width and height. None keeps them; a new window has 1280×720.
        fps: Frames in a second of the game's time.
        pixel_ratio: Pixels to a window unit; 2 is a HiDPI screen.
        draw: Which frames are drawn: the `"last"` of each call, `"every"` one, or `"never"` any
            but those of screenshots.
    """

    def __init__(
        self,
        view: arcade.View | Callable[[], arcade.View] | None = None,
        *,
        size: tuple[int, int] | None = None,
        fps: float = 60,
        pixel_ratio: float = 1,
        draw: Literal["last", "every", "never"] = "last",
    ) -> None:
        self._dt = 1 / Fraction(positive("fps", fps))
        pixel_ratio = positive("pixel_ratio", pixel_ratio)
        if draw not in _DRAWS:
            raise ValueError(f"unknown draw {shown(draw)}{suggest(str(draw), _DRAWS)}")
        size = None if size is None else _size(size)
        display.load_arcade()
        import arcade

        from cardfx.tools.stepping.frame_loop import FrameLoop

        if not (view is None or isinstance(view, arcade.View) or callable(view)):
            raise ValueError(f"view must be an arcade.View or make one, not {shown(view)}")
        self._loop = FrameLoop(view, size, pixel_ratio, self._dt)
        self._input = ScriptedInput(self._loop.send)
        self._draws = draw

    @property
    def window(self) -> arcade.Window:
        """The window that is played."""
        return self._loop.window

    @property
    def view(self) -> Any:
        """The view that shows now. It follows `show_view`."""
        return self._loop.window.current_view

    @property
    def time(self) -> float:
        """Seconds stepped so far."""
        return float(self._loop.clock.elapsed)

    def step(self, frames: int = 1) -> None:
        """Play `frames` frames."""
        for _ in range(whole("frames", frames)):
            self._tick(self._dt)
        self._draw_last()

    def wait(self, seconds: float) -> None:
        """Play exactly `seconds`, with a short last frame if need be."""
        self._advance(_exact(not_negative("seconds", seconds)))
        self._draw_last()

    def run_until(self, condition: Callable[[], object], *, timeout: float = 30) -> float:
        """Play until `condition()` is true, and return the seconds that took.

        Raises:
            TimeoutError: After `timeout` seconds of the game's time.
        """
        if not callable(condition):
            raise ValueError(f"condition must be a function, not {shown(condition)}")
        return self._until(condition, timeout, lambda: "the condition is still false")

    def settle(self, world: World | None = None, *, timeout: float = 30) -> float:
        """Play until nothing finite moves in `world`, or the view's; as `run_until` otherwise."""
        from cardfx.views.manager import manager_of

        def watched() -> Any:
            owner = manager_of(self.view or self.window) or self.view
            found = getattr(owner, "world", None) if world is None else world
            if not hasattr(found, "busy"):
                raise ValueError("the view has no `world` to watch; call settle(world)")
            return found

        return self._until(
            lambda: not watched().busy,
            timeout,
            lambda: f"the world still plays {shown(watched().playing)}",
        )

    def move(self, target: Any, *, seconds: float = 0) -> None:
        """Move the pointer to `target`: at once, or in a straight line over `seconds`."""
        x, y = self._locate(target)
        frames = math.ceil(_exact(not_negative("seconds", seconds)) / self._dt)
        from_x, from_y = self._input.position or (x, y)
        for frame in range(1, frames + 1):
            left = 1 - frame / frames
            self._input.move(x + (from_x - x) * left, y + (from_y - y) * left)
            self._tick(self._dt)
        if frames:
            self._draw_last()
        else:
            self._input.move(x, y)

    def press(self, target: Any = None, *, button: str = "left") -> None:
        """Hold a mouse button (left, middle or right) down, on `target` or where the pointer is."""
        code = button_code(button)
        self._move_to(target)
        self._input.press(code)

    def release(self, target: Any = None, *, button: str = "left") -> None:
        """Let a mouse button go, on `target` or where the pointer is."""
        code = button_code(button)
        self._move_to(target)
        self._input.release(code)

    def click(self, target: Any = None, *, button: str = "left") -> None:
        """Press and release. No time passes."""
        self.press(target, button=button)
        self.release(button=button)

    def double_click(self, target: Any = None) -> None:
        """Click twice. No time passes."""
        self.click(target)
        self.click()

    def drag(self, source: Any, target: Any, *, seconds: float = 0.3) -> None:
        """Press on `source`, move to `target` over `seconds`, and release."""
        not_negative("seconds", seconds)
        self._locate(target)
        self.press(source)
        self.move(target, seconds=seconds)
        self.release()

    def scroll(self, amount: float, target: Any = None) -> None:
        """Turn the wheel by `amount` notches; up is positive."""
        amount = finite("amount", amount)
        self._move_to(target)
        self._input.scroll(amount)

    def leave(self) -> None:
        """Take the pointer out of the window."""
        self._input.leave()

    def key(self, key: int | str) -> None:
        """Press and release a key: one of `arcade.key`, or a name, as `"space"` or `"ctrl+z"`."""
        self._input.key_down(key)
        self._input.key_up(key)

    def type(self, text: str) -> None:
        """Type some characters, as into a text field that has the focus. It presses no keys."""
        self._input.type(str(text))

    def key_down(self, key: int | str) -> None:
        """Hold a key down. Shift, ctrl, alt and cmd then modify clicks and other keys."""
        self._input.key_down(key)

    def key_up(self, key: int | str) -> None:
        """Let a key go."""
        self._input.key_up(key)

    def resize(self, width: int, height: int) -> None:
        """Resize the window."""
        self._loop.check_open()
        self._loop.surface.resize(_size((width, height)))

    def screenshot(self) -> Image:
        """Draw the game as it stands, and return it as an RGB image."""
        self._loop.draw()
        return self._loop.surface.read()

    def filmstrip(self, seconds: float, *, frames: int = 12, columns: int | None = None) -> Image:
        """Play `seconds`, and return a grid of `frames` screenshots, from now to the end."""
        span = _exact(not_negative("seconds", seconds))
        frames = whole("frames", frames, 2, MOST_FRAMES)
        columns = None if columns is None else whole("columns", columns, 1)
        first = self.screenshot()
        strip = Filmstrip(frames, first.size, columns)
        strip.add(first, f"{self.time:.2f} s")
        for _ in range(frames - 1):
            self._advance(span / (frames - 1))
            strip.add(self.screenshot(), f"{self.time:.2f} s")
        return strip.image

    def close(self) -> None:
        """Hide the view, if the stepper showed it, and give the window back as it was."""
        self._loop.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __reduce__(self) -> NoReturn:
        # copy, deepcopy and pickle all ask here, before they touch the window.
        raise TypeError("a Stepper cannot be copied, as it drives the one window; make a new one")

    def _tick(self, dt: Fraction) -> None:
        self._loop.update(dt)
        if self._draws == "every" and not self._loop.window.closed:
            self._loop.draw()

    def _advance(self, seconds: Fraction) -> None:
        frames, rest = divmod(seconds, self._dt)
        for _ in range(frames):
            self._tick(self._dt)
        if rest:
            self._tick(rest)

    def _draw_last(self) -> None:
        if self._draws == "last" and not self._loop.window.closed:
            self._loop.draw()

    def _until(self, done: Callable[[], object], timeout: float, why: Callable[[], str]) -> float:
        limit, start = _exact(not_negative("timeout", timeout)), self._loop.clock.elapsed
        while not done():
            if self._loop.clock.elapsed - start >= limit:
                raise TimeoutError(f"after {timeout:g} s of play, {why()}")
            self._tick(self._dt)
        self._draw_last()
        return float(self._loop.clock.elapsed - start)

    def _locate(self, target: Any) -> tuple[float, float]:
        """Where a target is, in the window."""
        from cardfx.entities.card import Card
        from cardfx.tools.stepping.control_named import control_named
        from cardfx.tools.stepping.uncovered_point import uncovered_point
        from cardfx.ui.widgets import Widget
        from cardfx.views.card_view import CardView
        from cardfx.views.manager import manager_of, stage_of

        manager = manager_of(self.view or self.window)
        if manager is not None and isinstance(target, str):
            target = control_named(manager.world, target)
        if manager is not None and isinstance(target, Card):
            return uncovered_point(stage_of(manager), target)
        if manager is not None and isinstance(target, Widget):
            return stage_of(manager).window_point(target)
        layer = getattr(target, "layer", None)
        on_canvas = isinstance(self.view, CardView) or not isinstance(target, Sequence)
        target = point_of(target) or target
        if not isinstance(target, Sequence) or len(target) != 2:
            raise ValueError(f"a target is (x, y), a card, a zone or a sprite, not {shown(target)}")
        x, y = finite("a target's x", target[0]), finite("a target's y", target[1])
        if manager is not None and on_canvas:
            x, y = stage_of(manager).canvas.camera_of(str(layer)).project((x, y))
        return x, y

    def _move_to(self, target: Any) -> None:
        from cardfx.input.pointer import pointer_impl
        from cardfx.views.manager import manager_of

        if target is not None:
            self.move(target)
        # A press on a thing that the test has named is never a stray half of a double click.
        is_named = target is not None and not isinstance(target, tuple | list)
        if is_named and (manager := manager_of(self.view or self.window)):
            pointer_impl(manager.world.pointer).clicks.forget_place()


def _exact(seconds: float) -> Fraction:
    # 0.1 s is six frames, not six and a sliver.
    return Fraction(seconds).limit_denominator(10**9)


def _size(size: Any) -> tuple[int, int]:
    if not isinstance(size, Sequence) or len(size) != 2:
        raise ValueError(f"size is (width, height), not {shown(size)}")
    return whole("the width", size[0], 1), whole("the height", size[1], 1)
