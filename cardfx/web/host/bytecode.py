"""Keeps what Python has compiled, for the page to store until the next visit.

An export holds source, since only the browser's own version of Python can compile for it.
"""

from __future__ import annotations

import contextlib
import marshal
import sys
import zipimport
import zlib
from collections.abc import Callable
from importlib.machinery import SourceFileLoader
from types import CodeType
from typing import Any

from pyodide.ffi import to_js

_known: dict[str, tuple[int, CodeType]] = {}
"""By path, a checksum of the source and its code."""
_changed = False


def install(stored: bytes) -> None:
    with contextlib.suppress(EOFError, ValueError, TypeError):
        _known.update(marshal.loads(stored))
    sys.dont_write_bytecode = True
    # This also stops zipimport from compiling each module of the standard library twice.
    from_zip = vars(zipimport)["_compile_source"]
    vars(zipimport)["_compile_source"] = lambda path, source: _code(
        path, source, lambda: from_zip(path, source)
    )
    SourceFileLoader.source_to_code = lambda _, source, path, *__, **___: _code(  # type: ignore[method-assign]
        path, source, lambda: compile(source, path, "exec", dont_inherit=True)
    )


def if_changed() -> Any:
    """All the code as a Uint8Array, or None if what was stored still holds it."""
    return to_js(marshal.dumps(_known)) if _changed else None


def _code(path: str, source: bytes, make: Callable[[], CodeType]) -> CodeType:
    global _changed
    checksum = zlib.crc32(source)
    if path not in _known or _known[path][0] != checksum:
        _known[path], _changed = (checksum, make()), True
    return _known[path][1]
