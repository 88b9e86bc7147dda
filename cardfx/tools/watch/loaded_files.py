"""The timings, themes and decks that a game has loaded, and loading them again."""

from __future__ import annotations

import contextlib
import functools
import inspect
import os
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import attrs

from cardfx.art.card_art import CardArt, art_impl
from cardfx.art.theme import Theme
from cardfx.motion.timing import Timing
from cardfx.tools.patching import patched
from cardfx.views.card_view import CardView
from cardfx.views.options import current_options
from cardfx.world import world_impl

_PICTURES = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".bmp", ".svg")
_DEEPEST = 3  # folders of pictures under a deck's


@attrs.define
class LoadedFile:
    """One call of `Timing.load`, `Theme.load` or `CardArt.load`."""

    path: Path
    load: Callable[[], Any]
    """Makes the same call again."""
    versions: list[Any]
    """What it has given, oldest first."""
    mapping: Path | None
    """The file that gives a deck's file for each face."""

    def folders(self) -> Iterator[Path]:
        """Where a save could change it."""
        yield from (path.parent for path in (self.path, self.mapping) if path)
        if (root := self._picture_folder()) is not None:
            for folder, children, _ in os.walk(root):
                yield Path(folder)
                deep = len(Path(folder).relative_to(root).parts) >= _DEEPEST
                children[:] = [name for name in children if not deep and name[0] not in "._"]

    def depends_on(self, path: Path) -> bool:
        root = self._picture_folder()
        inside = root is not None and path.is_relative_to(root)
        return path in (self.path, self.mapping) or (inside and path.suffix.lower() in _PICTURES)

    def reload(self, view: object) -> bool:
        """Read it again, and give it to `view`. False if the view cannot take it in place."""
        first, fresh = self.versions[0], self.load()
        if not isinstance(first, CardArt):
            self.versions.append(fresh)
            return self.update(view)
        # Art can change, so all who hold it see the new faces. A view holds a copy of --deck's.
        holders = [first]
        if first is current_options().art and isinstance(view, CardView):
            holders.append(view.art)
        for art in holders:
            art_impl(art).override(art_impl(fresh), art.theme)
        if isinstance(view, CardView) and view.art in holders and fresh.rows:
            world_impl(view.world).set_rows(fresh.rows)
        return True

    def update(self, view: object) -> bool:
        """Give the newest timing or theme to a view that has an older one. True if it had."""
        *older, newest = self.versions
        world: Any = getattr(view, "world", None)
        if any(getattr(world, "timing", None) is each for each in older):
            world.timing = newest
        elif isinstance(view, CardView) and any(view.theme is each for each in older):
            view.theme = newest
        else:
            return False
        return True

    def _picture_folder(self) -> Path | None:
        if not isinstance(self.versions[0], CardArt) or self.path.suffix.lower() == ".zip":
            return None
        # A card list names pictures from its own folder.
        return self.path if self.path.is_dir() else self.path.parent


@contextlib.contextmanager
def recording_loads(note: Callable[[LoadedFile], None]) -> Iterator[None]:
    """Call `note` for each file that is loaded, by a flag or by the game's own code."""

    def recorded(load: Any) -> Any:
        def wrapper(kind: Any, /, path: Any, **options: Any) -> Any:
            loaded = load(kind, path, **options)
            # The rest are built-in themes and resource handles.
            if (file := Path(path).expanduser()).exists():
                again = functools.partial(load, kind, file.absolute(), **options)
                mapping = options.get("mapping")
                mapping = (
                    Path(mapping).resolve() if isinstance(mapping, str | os.PathLike) else None
                )
                note(LoadedFile(file.resolve(), again, [loaded], mapping))
            return loaded

        return classmethod(wrapper)

    with contextlib.ExitStack() as patches:
        for kind in (Timing, Theme, CardArt):
            load = inspect.getattr_static(kind, "load").__func__
            patches.enter_context(patched(kind, "load", recorded(load)))
        yield
