"""A scene with its flags, and playing it."""

from __future__ import annotations

import contextlib
import random
from collections.abc import Callable
from typing import TYPE_CHECKING

import attrs

from cardfx.common.collector import collector_paused, freeze_imports
from cardfx.tools import display
from cardfx.tools.errors import user_errors
from cardfx.tools.scenes.host import SceneHost
from cardfx.tools.scenes.source import find_source

if TYPE_CHECKING:
    import arcade

    from cardfx.views.options import Options


@attrs.frozen(kw_only=True)
class Scene:
    """A scene's name as typed, and the flags that every scene takes."""

    name: str
    seed: int | None = None
    speed: float = 1.0
    size: tuple[int, int] | None = None
    deck: str | None = None
    theme: str | None = None
    timing: str | None = None
    mapping: str | None = None
    autoplay: bool = False

    def seeded(self) -> Scene:
        """The same, with seed 0 if it has none."""
        return self if self.seed is not None else attrs.evolve(self, seed=0)

    def check(self) -> None:
        """Refuse a name that is no example, file or module, before any window opens."""
        find_source(self.name)

    def play(self, work: Callable[[arcade.Window], None], *, visible: bool = False) -> None:
        """Set the scene up, and call `work` once with its window."""
        with collector_paused():
            source = find_source(self.name)
            display.load_arcade(visible=visible)
            import numpy as np

            from cardfx.examples import view_of
            from cardfx.saves.settings import player_settings
            from cardfx.views.options import set_options

            with user_errors():
                example = view_of(source.where) if source.kind == "example" else None
            if display.current_window() is None:
                freeze_imports()
        set_options(self._options())
        if self.seed is not None:
            random.seed(self.seed)
            np.random.seed(self.seed % 2**32)
        host = SceneHost(source, self.size, work, visible)
        is_played = visible and not self.autoplay
        try:
            with contextlib.nullcontext() if is_played else player_settings.rehearsal():
                if example is not None:
                    host.show(example, title=source.where.title())
                else:
                    host.run()
        finally:
            set_options(None)

    def _options(self) -> Options:
        from cardfx.art.card_art import CardArt
        from cardfx.art.theme import Theme
        from cardfx.motion.timing import Timing
        from cardfx.views.options import Options

        with user_errors():
            return Options(
                seed=self.seed,
                speed=self.speed,
                art=None if self.deck is None else CardArt.load(self.deck, mapping=self.mapping),
                theme=None if self.theme is None else Theme.load(self.theme),
                timing=None if self.timing is None else Timing.load(self.timing),
                autoplay=self.autoplay,
            )
