"""`SaveFile`: a game's JSON, kept between runs and safe from crashes."""

from __future__ import annotations

import contextlib
import itertools
import json
import os
import re
import time
import warnings
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import pyglet.resource

from cardfx.common.text_files import decode, strict_json
from cardfx.common.validation import shown
from cardfx.table.state.encoding import plain

_FORBIDDEN = re.compile(r'[\x00-\x1f\x7f<>:"\\|?*\ud800-\udfff]')
_DEVICE = re.compile(r"(con|prn|aux|nul|com[\d¹²³]|lpt[\d¹²³]) *(\..*)?", re.IGNORECASE)
_LONGEST_PART = 200  # bytes; file systems take 255, and a draft's name adds to it
_RETRY_PAUSES = (0.02, 0.05, 0.1, 0.3)  # seconds
_ABANDONED = 600  # seconds after which a draft cannot belong to a save in progress

_sandboxes: list[dict[Path, bytes | None]] = []
"""While any is open, what has been saved or (None) deleted, in place of the disk."""


class SaveFile:
    """JSON in the system's data folder, or in the folder that ``CARDFX_SAVES`` names.

    After any crash the file holds one whole save, the old or the new. Under a `Stepper`, a
    recording, a profile or ``--autoplay``, saves are kept in memory and the disk is never written;
    they start empty, or as a copy of ``CARDFX_SAVES`` if that is set.

    Args:
        name: Such as ``"ember-spire/run"``, with slashes between folders. Begin it with the game's
            name. It must be a file name that every system allows.
    """

    def __init__(self, name: str) -> None:
        self._name = _checked_name(name)
        self._readable: object = None
        """The signature of the file when it was last known to hold a save."""

    @property
    def path(self) -> Path:
        """Where the file is, or would be."""
        folder = os.environ.get("CARDFX_SAVES") or pyglet.resource.get_data_path("cardfx")
        return Path(os.path.abspath(os.path.expanduser(folder)), f"{self._name}.json")

    def load(self, default: Any = None, *, convert: Callable[[Any], Any] | None = None) -> Any:
        """Return what was saved, or `default` if nothing was.

        A file that cannot be read is renamed, with a warning, and gives `default`.

        Args:
            default: What to return when there is no save.
            convert: Makes the game's own object from the JSON, such as ``Game.from_dict``. If it
                raises `ValueError`, `LookupError` or `TypeError`, as it would for a save of another
                shape, the file counts as one that cannot be read.
        """
        if convert is not None and not callable(convert):
            raise ValueError(f"convert must be a function of the saved data, not {shown(convert)}")
        path = self.path
        signature = _signature(path)
        try:
            if (content := _read(path)) is None:
                return default
            data = _parse(content)
        except (OSError, ValueError) as error:
            _set_aside(path, error)
            return default
        try:
            data = data if convert is None else convert(data)
        except (ValueError, LookupError, TypeError) as error:
            _set_aside(path, error)
            return default
        self._readable = signature
        return data

    def save(self, data: Any) -> None:
        """Replace the save with `data`: dicts with text keys, lists, text, numbers and None.

        Raises:
            ValueError: If JSON cannot hold it.
            OSError: If it could not be written. Either way, the last save is still there.
        """
        content, path = json.dumps(plain(data, "the save")).encode(), self.path
        if _sandboxes:
            _sandboxes[0][path] = content
            return
        if _signature(path) != self._readable:
            self.load()  # sets aside what must not be overwritten
            _remove_abandoned_drafts(path)
        _write(path, content)
        self._readable = _signature(path)

    def delete(self) -> None:
        """Remove the save, if there is one."""
        if _sandboxes:
            _sandboxes[0][self.path] = None
            return
        self.load()
        with contextlib.suppress(FileNotFoundError, NotADirectoryError):
            self.path.unlink()

    def __repr__(self) -> str:
        return f"SaveFile({self._name!r})"


@contextlib.contextmanager
def saves_in_memory() -> Iterator[None]:
    """Keep every `SaveFile` off the disk meanwhile. Nested ones share what has been saved."""
    _sandboxes.append(_sandboxes[0] if _sandboxes else {})
    try:
        yield
    finally:
        _sandboxes.pop()


def _checked_name(name: object) -> str:
    if not isinstance(name, str):
        raise ValueError(f'a save\'s name is text, such as "my-game/slot-1", not {shown(name)}')
    stem = name.removesuffix(".json")
    for part in stem.split("/"):
        if fault := why_not_a_file_name(part):
            raise ValueError(
                f'{shown(name)} cannot name a save: {fault}; use one such as "my-game/slot-1"'
            )
    return stem


def why_not_a_file_name(part: str) -> str | None:
    """Why some system would refuse this name for a file or a folder; None if none would."""
    if not part:
        return "it is empty, or a slash has no name on one side"
    if found := _FORBIDDEN.search(part):
        return f"it holds {found[0]!r}"
    if part != part.strip(" ."):
        return f"{shown(part)} begins or ends with a dot or a space"
    if _DEVICE.fullmatch(part):
        return f"{part!r} is a device on Windows"
    return "it is too long" if len(part.encode()) > _LONGEST_PART else None


def _signature(path: Path) -> object:
    """A value that changes whenever the file does."""
    try:
        status = path.stat()
    except OSError:
        return path
    return path, status.st_ino, status.st_size, status.st_mtime_ns


def _read(path: Path) -> bytes | None:
    if _sandboxes and (path in _sandboxes[0] or not os.environ.get("CARDFX_SAVES")):
        return _sandboxes[0].get(path)
    try:
        return path.read_bytes()
    except (FileNotFoundError, NotADirectoryError):
        return None


def _parse(content: bytes) -> Any:
    def refuse(word: str) -> None:
        raise ValueError(f"it holds {word}, which is not JSON")

    try:
        with contextlib.suppress(ValueError):
            return json.loads(content.decode(), parse_constant=refuse)
        # Someone has edited it, perhaps in another encoding or with comments.
        return json.loads(strict_json(decode(content)), parse_constant=refuse)
    except RecursionError:
        raise ValueError("it is nested too deeply") from None


def _set_aside(path: Path, error: Exception) -> None:
    """Rename an unreadable file to a name that is not taken, and warn. Raises if it cannot."""
    if _sandboxes:
        _sandboxes[0][path], fate = None, "passed over"
    else:
        names = (path.with_name(f"{path.name}.unreadable-{n}") for n in itertools.count(1))
        aside = next(name for name in names if not os.path.lexists(name))
        path.rename(aside)
        fate = f"kept as {aside.name}"
    why = f"it has no {error}" if isinstance(error, KeyError) else error
    warnings.warn(f"the save {path} cannot be read ({why}); it is {fate}", RuntimeWarning, 3)


def _write(path: Path, content: bytes) -> None:
    """Write a draft beside the file, flush it to the disk, and rename it over the file."""
    target = Path(os.path.realpath(path))
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".{target.name}.{os.urandom(6).hex()}.draft")
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        # Windows will not replace a file while a virus scanner or a backup has it open.
        for pause in _RETRY_PAUSES:
            with contextlib.suppress(PermissionError):
                os.replace(draft, target)
                return
            time.sleep(pause)
        os.replace(draft, target)
    finally:
        draft.unlink(missing_ok=True)


def _remove_abandoned_drafts(path: Path) -> None:
    """A process that was killed while it saved has left its draft behind."""
    with contextlib.suppress(OSError):
        for draft in Path(os.path.realpath(path)).parent.glob(f".*.{'[0-9a-f]' * 12}.draft"):
            if time.time() - draft.stat().st_mtime > _ABANDONED:
                draft.unlink()
