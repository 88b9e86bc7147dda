"""Writing files so that a failure or an interruption leaves the old one whole."""

from __future__ import annotations

import contextlib
import itertools
import os
import shutil
import tempfile
import time
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from cardfx.tools import input_guard
from cardfx.tools.errors import UserError

if TYPE_CHECKING:
    from PIL.Image import Image

IMAGE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp")
_RETRY_PAUSES = (0.05, 0.1, 0.2, 0.4, 0.8)  # seconds


def check_writable(path: str | os.PathLike[str], suffixes: Collection[str] = ()) -> None:
    """Refuse a path that cannot be written, or ends in none of `suffixes`, before work is spent."""
    if suffixes and Path(path).suffix.lower() not in suffixes:
        raise UserError(f"cannot write {path}: its name must end in {' or '.join(suffixes)}")
    with write_errors(path):
        if not _is_stream(path):
            folder = Path(_draft_folder(path))
            try:  # only the file system knows which names it takes
                (folder / Path(path).name).touch()
            finally:
                shutil.rmtree(folder, ignore_errors=True)
    input_guard.watch_output(path)


@contextlib.contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[Path]:
    """Give a scratch path with the same suffix, which becomes `path` if the block succeeds."""
    input_guard.check_outputs()
    with write_errors(path):
        stream = _is_stream(path)
        folder = tempfile.mkdtemp() if stream else _draft_folder(path)
    try:
        draft = Path(folder, "draft" + Path(path).suffix)
        yield draft
        with input_guard.writing(path), write_errors(path):
            if stream:
                with draft.open("rb") as source, open(path, "wb") as sink:
                    shutil.copyfileobj(source, sink)
                return
            with draft.open("rb+") as file:
                os.fsync(file.fileno())
            target = os.path.realpath(path)
            if os.path.exists(target):
                shutil.copymode(target, draft)
            _replace(draft, Path(target))
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def write_text(path: str | os.PathLike[str], text: str) -> None:
    """Replace `path` with `text`, in UTF-8."""
    with replacing(path) as draft, write_errors(path):
        draft.write_text(text, encoding="utf-8", newline="\n")


def write_image(path: str | os.PathLike[str], image: Image) -> None:
    """Replace `path` with `image`, in the format that its suffix names."""
    # Pillow would leave its own file open on Ctrl+C, and Windows cannot delete an open file.
    with replacing(path) as draft, write_errors(path), draft.open("wb") as file:
        image.save(file, quality=92, compress_level=2)


@contextlib.contextmanager
def write_errors(path: str | os.PathLike[str]) -> Iterator[None]:
    """Report an OSError as a failure to write `path`."""
    try:
        yield
    except OSError as error:
        cause = (error.strerror or str(error)).lower()
        raise UserError(f"cannot write {path}: {cause}; choose another place") from None


def _replace(draft: Path, target: Path) -> None:
    """Windows will not replace a file that is open: wait for it, or else save beside it."""
    for pause in (0, *_RETRY_PAUSES):
        time.sleep(pause)
        with contextlib.suppress(PermissionError):
            os.replace(draft, target)
            return
    names = (target.with_stem(f"{target.stem}-{number}") for number in itertools.count(2))
    other = next(name for name in names if not os.path.lexists(name))
    os.replace(draft, other)
    raise UserError(f"cannot replace {target}, which may be open in another program; saved {other}")


def _is_stream(path: str | os.PathLike[str]) -> bool:
    # A device or a pipe, such as /dev/stdout, must be written to and never replaced.
    return os.path.exists(path) and not os.path.isfile(path) and not os.path.isdir(path)


def _draft_folder(path: str | os.PathLike[str]) -> str:
    """A new hidden folder beside `path`: a rename is atomic only within one file system."""
    target = Path(os.path.realpath(path))
    if target.is_dir():
        raise UserError(f"cannot write {path}: it is a folder; name a file")
    if not target.parent.is_dir():
        raise UserError(f"cannot write {path}: there is no folder {target.parent}; make it first")
    if target.exists() and not os.access(target, os.W_OK):
        raise UserError(f"cannot write {path}: it is read-only; choose another name")
    # Not mkdtemp: on Windows, a file made in such a folder stays private to its owner.
    folder = target.with_name(f".cardfx-{os.urandom(6).hex()}")
    folder.mkdir()
    return str(folder)
