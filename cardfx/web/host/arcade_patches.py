"""Mends Arcade's and pyglet's browser back ends. Each patch's docstring is its reason.

They touch private members of the exact versions in `cardfx.web.export.runtime`. The patches that
JavaScript does better are in page/graphics.js and page/restoring.js.
"""

from __future__ import annotations

import functools
import importlib
import inspect
import sys
import types
from typing import Any

import cardfx_page as page
import js

from cardfx.web.host.import_hooks import after_import

_WEBGL = "arcade.gl.backends.webgl"
_FLOAT, _INT, _SAMPLER_2D_ARRAY, _TEXTURE_2D, _ARRAY_BUFFER = 0x1406, 0x1404, 0x8DC1, 0xDE1, 0x8892


def install() -> None:
    for name, patch in {
        "pyglet.libs.emscripten": _follow_growing_memory,
        "pyglet.window.emscripten": _leave_the_canvas_to_the_page,
        "pyglet.graphics.api.webgl.context": _look_up_methods_once,
        "pyglet.graphics.api.webgl.renderer": _leave_the_viewport_to_arcade,
        "pyglet.input.emscripten.gamepad_js": _skip_empty_gamepad_slots,
        "pyglet.font.pyodide_js": _load_fonts_at_once,
        "arcade.application": _mend_the_window,
        f"{_WEBGL}.glsl": _use_high_precision,
        f"{_WEBGL}.buffer": _write_buffers_directly,
        f"{_WEBGL}.texture": lambda module: _mend_textures(module, module.WebGLTexture2D),
        f"{_WEBGL}.texture_array": _mend_texture_arrays,
        f"{_WEBGL}.uniform": _set_uniform_arrays,
        f"{_WEBGL}.framebuffer": _read_pixels,
        "numpy": _put_off_masked_arrays,
    }.items():
        after_import(name, patch)
    import arcade  # noqa: F401


def _follow_growing_memory(module: Any) -> None:
    """A vertex buffer keeps a view of Python's memory, which is void once that has grown."""

    def data(self: Any) -> Any:
        if not self._buffer.data.length:
            self._buffer.release()
            self._buffer = self._proxy.getBuffer("u8")
        return self._buffer.data

    module.PersistentBufferView.data = property(data, lambda *_: None)


def _leave_the_canvas_to_the_page(module: Any) -> None:
    """pyglet's handlers know no touch, and mix CSS pixels with the screen's; see `events`.

    Its sizes and its full screen would fight the page's, which is all canvas. And its window
    does not say whether an event was used, which decides if the browser acts on a key too.
    """
    module.pyglet.options.pyodide.canvas_id = page.canvas.id
    window = module.EmscriptenWindow
    window.dispatch_event = module.pyglet.event.EventDispatcher.dispatch_event
    for name in ("_set_event_handlers", "set_size", "set_minimum_size", "set_maximum_size"):
        setattr(window, name, lambda *_, **__: None)
    window.set_location = window.adjust_scale = lambda *_: None
    window.fullscreen = property(lambda _: bool(js.document.fullscreenElement))

    def set_fullscreen(self: Any, fullscreen: bool = True, *_: object) -> None:
        # A browser allows it only in answer to a tap or a key, and some not at all.
        if fullscreen != self.fullscreen and getattr(js.document, "fullscreenEnabled", False):
            root = js.document.documentElement
            asked = root.requestFullscreen() if fullscreen else js.document.exitFullscreen()
            asked.catch(lambda _: None)

    window.set_fullscreen = set_fullscreen


def _mend_the_window(module: Any) -> None:
    _fill_the_page(module)
    _keep_old_names(module.Window)
    _stand_in_for_opengl()


def _keep_old_names(window: Any) -> None:
    """Arcade 4 has renamed two methods that a game for Arcade 3.3 may call."""
    window.set_mouse_visible = window.set_mouse_cursor_visible
    window.set_mouse_platform_visible = window.set_mouse_cursor_platform_visible


def _stand_in_for_opengl() -> None:
    """pyglet has no OpenGL module here, and Arcade has no other way to copy from the screen."""
    gl: Any = types.ModuleType("pyglet.graphics.api.gl")
    gl.GL_TEXTURE_2D = _TEXTURE_2D
    gl.glCopyTexSubImage2D = lambda *where: page.canvas.getContext("webgl2").copyTexSubImage2D(
        *where
    )
    sys.modules[gl.__name__] = gl


def _fill_the_page(module: Any) -> None:
    """A window has the size that the game asks for, and pyglet picks its context's options.

    Those who ask for a `resizable` one get the page's size.
    """
    window, init = module.Window, module.Window.__init__
    signature = inspect.signature(init)

    @functools.wraps(init)
    def __init__(*arguments: Any, **options: Any) -> None:
        call = signature.bind(*arguments, **options)
        call.apply_defaults()
        if not page.openContext(bool(call.arguments["antialiasing"])):
            raise SystemExit
        if call.arguments["resizable"] or call.arguments["fullscreen"]:
            width, height, _ = page.size()
            call.arguments.update(width=width, height=height, resizable=True, fullscreen=False)
        init(*call.args, **call.kwargs)
        fit_canvas(call.args[0], *page.size())

    window.__init__ = __init__
    # Arcade works this out from two calls to JavaScript, several times a frame.
    window.get_pixel_ratio = lambda self: self._scale


def fit_canvas(window: Any, width: int, height: int, ratio: float) -> None:
    """Give the canvas the page's pixels. A window of fixed size is scaled, between bars."""
    if window._resizable:
        window._width, window._height = width, height
    else:
        ratio *= min(width / window._width, height / window._height)
    most = window.ctx.info.MAX_RENDERBUFFER_SIZE
    window._scale = min(ratio, most / max(window._width, window._height))
    pixels = [max(int(side * window._scale), 1) for side in window.get_size()]
    if pixels != [page.canvas.width, page.canvas.height]:
        page.canvas.width, page.canvas.height = pixels
    window.viewport = (0, 0, *window.get_size())


class _Methods:
    """A JavaScript object, each of whose members is fetched only once."""

    def __init__(self, target: Any) -> None:
        self._target = target

    def __getattr__(self, name: str) -> Any:
        value = getattr(self._target, name)
        if callable(value):
            setattr(self, name, value)
        return value


def _look_up_methods_once(module: Any) -> None:
    """Fetching a method from JavaScript costs more than calling it."""
    kind = module.WebGL2SurfaceContext
    create = kind._create_uniform_dicts

    def create_uniform_dicts(self: Any) -> None:
        self.gl = _Methods(self.gl)
        create(self)

    kind._create_uniform_dicts = create_uniform_dicts


def _leave_the_viewport_to_arcade(module: Any) -> None:
    """Text sets the window's viewport, without its pixel ratio, even as it draws in a texture."""
    module.WebGLRenderer.set_viewport = module.WebGLRenderer.set_scissor = lambda *_: None


def _skip_empty_gamepad_slots(module: Any) -> None:
    """An empty slot is JavaScript's null, not None, so polling it raises `KeyError`."""

    def query_pads(self: Any, _: float) -> None:
        for slot, controller in self._controllers.items():
            if gamepad := js.navigator.getGamepads()[slot]:
                controller.update(gamepad)

    module.JavascriptGamepadManager._query_pads = query_pads


def _load_fonts_at_once(module: Any) -> None:
    """A font is added by a task, after the game has drawn its text in another.

    One that is made from bytes has nothing to wait for.
    """

    class FontFace:
        def __init__(self, *arguments: Any, **options: Any) -> None:
            self.face = js.FontFace.new(*arguments, **options)

        async def load(self) -> None:
            pass

    def run_now(task: Any) -> None:
        for _ in task.__await__():
            raise AssertionError("pyglet waits for something new")

    kind = types.SimpleNamespace
    fonts = kind(add=lambda font: js.document.fonts.add(font.face))
    module.js = _Methods(js)
    module.js.window = _Methods(js.window)
    module.js.document = _Methods(js.document)
    module.js.window.FontFace, module.js.document.fonts = kind(new=FontFace), fonts
    module.asyncio = kind(create_task=run_now)


def _use_high_precision(module: Any) -> None:
    """Arcade's own shaders get medium precision, which on a phone is only 16 bits."""
    init = module.ShaderSource.__init__

    def __init__(self: Any, *arguments: Any) -> None:
        init(self, *arguments)
        self._lines[1:3] = [line.replace("mediump", "highp") for line in self._lines[1:3]]

    module.ShaderSource.__init__ = __init__


def _flat(data: Any) -> tuple[int, memoryview]:
    view = memoryview(data)
    return view.nbytes, view.cast("B") if view.c_contiguous else memoryview(view.tobytes())


def _write_buffers_directly(module: Any) -> None:
    """Each write makes a copy first, and fails on an array of more than one dimension."""
    usual = module.data_to_memoryview
    module.data_to_memoryview = lambda data: _flat(usual(data)[1])

    def write(self: Any, data: Any, offset: int = 0) -> None:
        if offset > self._size:
            raise ValueError("Attempting to write negative number bytes to buffer")
        view = module.data_to_memoryview(data)[1][: self._size - offset]
        self._ctx._gl.bindBuffer(_ARRAY_BUFFER, self._glo)
        self._ctx._gl.bufferSubData(_ARRAY_BUFFER, offset, view)

    module.WebGLBuffer.write = write


def _mend_textures(module: Any, kind: Any) -> None:
    """Texels are sent as nested arrays of the wrong type, and `filter=` is dropped."""
    module.to_js, module.data_to_memoryview = lambda data: data, _flat
    init = kind.__init__

    def __init__(self: Any, *arguments: Any, **options: Any) -> None:
        init(self, *arguments, **options)
        self.filter = options.get("filter") or self.filter

    kind.__init__ = __init__


def _mend_texture_arrays(module: Any) -> None:
    """The check of their size is called with an argument that it does not take."""
    kind = module.WebGLTextureArray
    _mend_textures(module, kind)
    check = kind._validate_data_size
    kind._validate_data_size = lambda self, data, size, width, height, layers: check(
        self, data, size, width, height * layers
    )


def _set_uniform_arrays(module: Any) -> None:
    """``float x[4]`` is set as one float, and the setter of a `sampler2DArray` is malformed."""
    kind, set_up = module.Uniform, module.Uniform._setup_getters_and_setters

    def set_up_setter(self: Any) -> None:
        gl = self._ctx._gl
        self._ctx._uniform_setters[_SAMPLER_2D_ARRAY] = int, gl.uniform1i, 1, 1
        set_up(self)
        if self._array_length > 1 and self._data_type in (_FLOAT, _INT):
            call = gl.uniform1fv if self._data_type == _FLOAT else gl.uniform1iv
            place = self._ctx, self._program, self._location
            self.setter = kind._create_setter_func(*place, call, False)

    kind._setup_getters_and_setters = set_up_setter


def _read_pixels(module: Any) -> None:
    """`read` calls a constructor without ``new``, and returns JavaScript's array, not bytes."""
    arrays = ("Uint8Array", "Uint16Array", "Float32Array")
    module.js = types.SimpleNamespace(**{name: getattr(js, name).new for name in arrays})
    read = module.WebGLFramebuffer.read

    def read_bytes(self: Any, *, components: int = 3, dtype: str = "f1", **options: Any) -> bytes:
        # WebGL reads only RGBA.
        pixels = read(self, components=4, dtype=dtype, **options).to_bytes()
        kept = int(dtype[1]) * components
        result = bytearray(len(pixels) // 4 * components)
        for byte in range(kept):
            result[byte::kept] = pixels[byte :: 4 * int(dtype[1])]
        return bytes(result)

    module.WebGLFramebuffer.read = read_bytes


def _put_off_masked_arrays(numpy: Any) -> None:
    """`np.unique` and `np.isin` compile all of `numpy.ma` in mid-game, to ask it one question."""

    class NotYetImported:
        @staticmethod
        def is_masked(_: object) -> bool:
            return False  # there can be no masked array until the import, which replaces this

        def __getattr__(self, name: str) -> Any:
            return getattr(importlib.import_module("numpy.ma"), name)

    numpy.ma = NotYetImported()
