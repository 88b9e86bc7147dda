"""Opens a site in headless Chromium, for the benchmarks and the tests."""

from __future__ import annotations

import contextlib
import json
import os
import shutil
import threading
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from cardfx.web.export.packs import Files
from cardfx.web.export.server import make_server

if TYPE_CHECKING:
    from playwright.sync_api import Browser, Page

_FLAGS = (
    *("--use-angle=swiftshader", "--enable-unsafe-swiftshader"),  # WebGL without a GPU
    *("--disable-background-networking", "--disable-component-update", "--disable-sync"),
    *("--disable-quic", "--no-first-run", "--autoplay-policy=document-user-activation-required"),
)
_PATIENCE = 180_000  # ms

# Frames come only when `turn` asks, each a sixtieth of a second after the last.
_BY_HAND = """
let waiting, time = 0;
globalThis.requestAnimationFrame = (callback) => void (waiting = callback);
globalThis.turn = async (frames, pause) => {
  while (frames-- > 0 && waiting) {
    const callback = waiting;
    waiting = null;
    callback((time += 1000 / 60));
    if (pause !== null) await new Promise((done) => setTimeout(done, pause));
  }
};
globalThis.wait = (ms) => void (time += ms);
globalThis.isReady = () => Boolean(waiting);
"""


def find_chromium() -> str | None:
    names = (os.environ.get("CARDFX_CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


@contextlib.contextmanager
def chromium() -> Iterator[Browser]:
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=_FLAGS)
        with contextlib.closing(browser):
            yield browser


class Tab:
    """A page that shows a site, and what it has asked for and logged."""

    def __init__(self, page: Page, address: str) -> None:
        self.page, self.address = page, address
        self.requests: list[str] = []
        self.problems: list[str] = []
        """Errors and warnings, WebGL's among them."""
        page.set_default_timeout(_PATIENCE)
        page.on("request", lambda request: self.requests.append(request.url))
        page.on("pageerror", lambda error: self.problems.append(str(error)))
        page.on("console", self._logged)

    def load(self) -> None:
        """Open or reload the page, and wait for its first frame or its message."""
        self.page.goto(self.address)
        started = "globalThis.cardfx?.state?.match(/playing|stopped/) || globalThis.isReady?.()"
        self.page.wait_for_function(started, polling=50)
        self.page.evaluate("globalThis.turn?.(1, null)")

    def turn(self, frames: int, *, pause: float | None = None) -> None:
        """Play frames by hand. With a `pause`, in ms, the page does its other work between them."""
        self.page.evaluate("([frames, pause]) => turn(frames, pause)", [frames, pause])

    def run(self, code: str) -> None:
        """Run Python in the page. Its names last until the page is loaded again."""
        self.page.evaluate("code => void cardfx.python.runPython(code, {globals: scope})", code)

    def ask(self, expression: str) -> Any:
        """The value of some Python in the page, by way of JSON."""
        code = f"__import__('json').dumps({expression})"
        script = "code => cardfx.python.runPython(code, {globals: scope})"
        return json.loads(self.page.evaluate(script, code))

    def _logged(self, message: Any) -> None:
        if message.type in ("error", "warning") and "GPU stall" not in message.text:
            self.problems.append(message.text)


@contextlib.contextmanager
def open_tab(
    browser: Browser,
    site: Files,
    size: tuple[int, int] = (640, 360),
    *,
    by_hand: bool = False,
    before: str = "",
    **options: Any,
) -> Iterator[Tab]:
    """Serve a site to a new, empty profile. `Tab.load` opens it.

    Args:
        by_hand: Whether frames wait for `Tab.turn`.
        before: Python to run before the game.
        options: For Playwright's context.
    """
    hook = (
        f"python.runPython({json.dumps(before)}, {{globals: globalThis.scope = python.toPy({{}})}})"
    )
    with (
        make_server(site, 0) as server,
        browser.new_context(viewport={"width": size[0], "height": size[1]}, **options) as context,
    ):
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        context.add_init_script(f"globalThis.cardfx = {{beforeGame: (python) => void {hook}}};")
        if by_hand:
            context.add_init_script(_BY_HAND)
        try:
            yield Tab(context.new_page(), f"http://127.0.0.1:{server.server_port}/")
        finally:
            server.shutdown()
