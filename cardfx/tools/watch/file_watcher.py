"""Hearing of saved files, on a thread."""

from __future__ import annotations

import queue
import threading
from collections.abc import Iterable
from pathlib import Path

from cardfx.tools.errors import extra

_QUIET_MS = 100  # an editor saves in several steps, which should arrive together


class FileWatcher:
    """Watches folders, and not files, since many editors save by replacing the file."""

    def __init__(self) -> None:
        self._watchfiles = extra("watchfiles", "watch", "--watch")
        self._changes: queue.SimpleQueue[Path] = queue.SimpleQueue()
        self._folders: set[Path] = set()
        self._stop = threading.Event()
        self._thread: threading.Thread | None = None

    def watch(self, folders: Iterable[Path]) -> None:
        """From now on watch these, but not the folders inside them."""
        wanted = {folder for folder in folders if folder.is_dir()}
        if wanted == self._folders:
            return
        self.close()
        self._folders, self._stop = wanted, threading.Event()
        if wanted:
            listening = threading.Event()
            self._thread = threading.Thread(target=self._run, args=[listening], daemon=True)
            self._thread.start()
            listening.wait()

    def changed(self) -> set[Path]:
        """What has been saved, added or deleted since the last call."""
        return {self._changes.get() for _ in range(self._changes.qsize())}

    def close(self) -> None:
        self._stop.set()
        if self._thread is not None:
            self._thread.join()
        self._folders, self._thread = set(), None

    def _run(self, listening: threading.Event) -> None:
        try:
            for batch in self._watchfiles.watch(
                *self._folders,
                recursive=False,
                step=_QUIET_MS,
                stop_event=self._stop,
                rust_timeout=_QUIET_MS,
                yield_on_timeout=True,
                ignore_permission_denied=True,
            ):
                listening.set()
                for _, path in batch:
                    self._changes.put(Path(path))
        finally:
            listening.set()
