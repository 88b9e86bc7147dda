"""`Stepper`: plays a game frame by frame, off screen, on an exact clock."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any, ClassVar, Literal, Self

from cardfx.common.validation import finite, not_negative, positive, shown, suggest, whole
from cardfx.tools import display
from cardfx.tools.errors import UserError
from cardfx.tools.record.filmstrip import MOST_FRAMES, Filmstrip

if TYPE_CHECKING:
    import arcade
    from PIL.Image import Image

    from cardfx.world import World

_BUTTONS = {"left": 1, "middle": 2, "right": 4}
_MODIFIERS = {"shift": "SHIFT", "ctrl": "CTRL", "alt": "ALT", "cmd": "COMMAND"}
_DRAWS = ("last", "every", "never")


class Stepper:
    """Plays a view off screen, with time that passes only when you say so.

    It uses the open window, or opens a hidden one. Use it in a `with` block, or `close()` it.
    A *target* is an `(x, y)` pair or anything with `x` and `y`, such as a card, zone or slot: on
    the canvas of a `CardView`, and in window pixels for any other view.

    Args:
        view: A view, or a class or function that makes one. None plays what the window shows.
        size: The window's width and height. None keeps them; a new window has 1280×720.
        fps: Frames in a second of the game's time.
        pixel_ratio: Pixels to a window unit; 2 is a HiDPI screen.
        draw: Which frames are drawn: the `"last"` of each call, `"every"` one, or `"never"` any
            but those of screenshots.
    """

    _open: ClassVar[Stepper | None] = None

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

        from cardfx.tools.offscreen import ExactClock, Offscreen

        if not (view is None or isinstance(view, arcade.View) or callable(view)):
            raise ValueError(f"view must be an arcade.View or make one, not {shown(view)}")
        if Stepper._open is not None:
            Stepper._open.close()
        self._window = display.current_window() or display.open_window()
        self._window.switch_to()
        self._screen = Offscreen(self._window, size or self._window.get_size(), pixel_ratio)
        self._clock = ExactClock(self._window)
        Stepper._open = self
        self._draws = draw
        self._hides = view is not None
        self._pointer: tuple[float, float] | None = None
        self._buttons = 0
        self._modifiers = 0
        try:
            if view is not None:
                self._window.hide_view()
                self._window.show_view(view if isinstance(view, arcade.View) else view())
            self._send("on_resize", *self._screen.size)
        except BaseException:
            self.close()
            raise

    @property
    def window(self) -> arcade.Window:
        """The window that is played."""
        return self._window

    @property
    def view(self) -> Any:
        """The view that shows now. It follows `show_view`."""
        return self._window.current_view

    @property
    def time(self) -> float:
        """Seconds stepped so far."""
        return float(self._clock.elapsed)

    def step(self, frames: int = 1) -> None:
        """Play `frames` frames."""
        for _ in range(whole("frames", frames)):
            self._tick(self._dt)
        self._finish()

    def wait(self, seconds: float) -> None:
        """Play exactly `seconds`, with a short last frame if need be."""
        self._advance(_exact(not_negative("seconds", seconds)))
        self._finish()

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

        def watched() -> Any:
            found = getattr(self.view, "world", None) if world is None else world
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
        from_x, from_y = self._pointer or (x, y)
        for frame in range(1, frames + 1):
            left = 1 - frame / frames
            self._point(x + (from_x - x) * left, y + (from_y - y) * left)
            self._tick(self._dt)
        if frames:
            self._finish()
        else:
            self._point(x, y)

    def press(self, target: Any = None, *, button: str = "left") -> None:
        """Hold a mouse button (left, middle or right) down, on `target` or where the pointer is."""
        self._button("on_mouse_press", target, button)

    def release(self, target: Any = None, *, button: str = "left") -> None:
        """Let a mouse button go, on `target` or where the pointer is."""
        self._button("on_mouse_release", target, button)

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
        self._send("on_mouse_scroll", *self._reach(target), 0, amount)

    def leave(self) -> None:
        """Take the pointer out of the window."""
        if self._pointer is not None:
            place, self._pointer = self._pointer, None
            self._send("on_mouse_leave", *place)

    def key(self, key: int | str) -> None:
        """Press and release a key: one of `arcade.key`, or a name, as `"space"` or `"ctrl+z"`."""
        keys = _keys(key)
        self.key_down(key)
        for symbol, modifier in reversed(keys):
            self._key("on_key_release", symbol, self._modifiers & ~modifier)

    def key_down(self, key: int | str) -> None:
        """Hold a key down. Shift, ctrl, alt and cmd then modify clicks and other keys."""
        for symbol, modifier in _keys(key):
            self._key("on_key_press", symbol, self._modifiers | modifier)

    def key_up(self, key: int | str) -> None:
        """Let a key go."""
        for symbol, modifier in reversed(_keys(key)):
            self._key("on_key_release", symbol, self._modifiers & ~modifier)

    def resize(self, width: int, height: int) -> None:
        """Resize the window."""
        self._check_open()
        self._screen.resize(_size((width, height)))

    def screenshot(self) -> Image:
        """Draw the game as it stands, and return it as an RGB image."""
        self._draw()
        return self._screen.read()

    def filmstrip(self, seconds: float, *, frames: int = 12, columns: int | None = None) -> Image:
        """Play `seconds`, and return a grid of `frames` screenshots, from now to the end."""
        span = _exact(not_negative("seconds", seconds))
        frames = whole("frames", frames, 2, MOST_FRAMES)
        columns = None if columns is None else whole("columns", columns, 1)
        first = self.screenshot()
        strip = Filmstrip(frames, first.size, columns)
        strip.add(first, self.time)
        for _ in range(frames - 1):
            self._advance(span / (frames - 1))
            strip.add(self.screenshot(), self.time)
        return strip.image

    def close(self) -> None:
        """Hide the view, if the stepper showed it, and give the window back as it was."""
        if Stepper._open is not self:
            return
        Stepper._open = None
        try:
            if self._hides and not self._window.closed:
                self._window.hide_view()
        finally:
            self._clock.close()
            self._screen.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _check_open(self) -> None:
        if Stepper._open is not self:
            raise ValueError("this Stepper is closed, or a newer one has taken its window")
        if self._window.closed:
            raise UserError(f"the game closed its window after {self.time:.2f} s")

    def _send(self, event: str, *arguments: object) -> None:
        self._check_open()
        self._window.dispatch_event(event, *arguments)

    def _tick(self, dt: Fraction) -> None:
        self._check_open()
        self._clock.tick(dt)
        if self._draws == "every" and not self._window.closed:
            self._draw()

    def _advance(self, seconds: Fraction) -> None:
        frames, rest = divmod(seconds, self._dt)
        for _ in range(frames):
            self._tick(self._dt)
        if rest:
            self._tick(rest)

    def _finish(self) -> None:
        if self._draws == "last" and not self._window.closed:
            self._draw()

    def _draw(self) -> None:
        self._issue()
        # As a buffer swap would; else queued frames pile up, and stall some later one.
        if not self._window.closed:
            self._window.ctx.finish()

    def _issue(self) -> None:
        self._send("on_draw")
        self._window.dispatch_event("on_refresh", float(self._dt))
        if not self._window.closed:
            self._window.ctx.gc()

    def _until(self, done: Callable[[], object], timeout: float, why: Callable[[], str]) -> float:
        limit, start = _exact(not_negative("timeout", timeout)), self._clock.elapsed
        while not done():
            if self._clock.elapsed - start >= limit:
                raise TimeoutError(f"after {timeout:g} s of play, {why()}")
            self._tick(self._dt)
        self._finish()
        return float(self._clock.elapsed - start)

    def _locate(self, target: Any) -> tuple[float, float]:
        """Where a target is, in the window."""
        from cardfx.views.card_view import CardView

        if hasattr(target, "x") and hasattr(target, "y"):
            target = (target.x, target.y)
        if not isinstance(target, Sequence) or len(target) != 2:
            raise ValueError(f"a target is (x, y), a card, a zone or a slot, not {shown(target)}")
        x, y = finite("a target's x", target[0]), finite("a target's y", target[1])
        if isinstance(view := self.view, CardView):
            x, y = view.camera.project((x, y))
        return x, y

    def _point(self, x: float, y: float) -> None:
        last, self._pointer = self._pointer, (x, y)
        if last is None:
            self._send("on_mouse_enter", x, y)
        dx, dy = (x - last[0], y - last[1]) if last else (0, 0)
        if self._buttons:
            self._send("on_mouse_drag", x, y, dx, dy, self._buttons, self._modifiers)
        else:
            self._send("on_mouse_motion", x, y, dx, dy)

    def _reach(self, target: Any) -> tuple[float, float]:
        if target is not None:
            self.move(target)
        if self._pointer is None:
            raise ValueError("the pointer is not in the window; give a target, or move() it first")
        return self._pointer

    def _button(self, event: str, target: Any, name: str) -> None:
        if name not in _BUTTONS:
            raise ValueError(f"unknown button {shown(name)}{suggest(str(name), _BUTTONS)}")
        place, button = self._reach(target), _BUTTONS[name]
        self._buttons = self._buttons & ~button | (button if event == "on_mouse_press" else 0)
        self._send(event, *place, button, self._modifiers)

    def _key(self, event: str, symbol: int, modifiers: int) -> None:
        self._modifiers = modifiers
        self._send(event, symbol, modifiers)


def _exact(seconds: float) -> Fraction:
    # 0.1 s is six frames, not six and a sliver.
    return Fraction(seconds).limit_denominator(10**9)


def _size(size: Any) -> tuple[int, int]:
    if not isinstance(size, Sequence) or len(size) != 2:
        raise ValueError(f"size is (width, height), not {shown(size)}")
    return whole("the width", size[0], 1), whole("the height", size[1], 1)


def _keys(key: int | str) -> list[tuple[int, int]]:
    """Each key of a chord, with the modifier that it stands for or 0."""
    import arcade

    codes = {k.lower(): v for k, v in vars(arcade.key).items() if k.isupper()}
    modifiers = {
        codes[side + name.lower()]: codes[f"mod_{name.lower()}"]
        for name in _MODIFIERS.values()
        for side in "lr"
    }
    codes |= {short: codes["l" + name.lower()] for short, name in _MODIFIERS.items()}
    codes |= {"esc": codes["escape"]}
    if not isinstance(key, str):
        return [(whole("key", key), modifiers.get(key, 0))]
    symbols = []
    for name in [key.lower()] if len(key) == 1 else key.lower().replace(" ", "").split("+"):
        if name not in codes and not (len(name) == 1 and name.isascii()):
            raise ValueError(f"unknown key {shown(name)}{suggest(name, codes)}")
        symbols.append(codes.get(name) or ord(name))
    return [(symbol, modifiers.get(symbol, 0)) for symbol in symbols]
