"""What the command line reports in one line, where anything else keeps its traceback."""

from __future__ import annotations

import contextlib
import importlib
from collections.abc import Iterator
from typing import Any


class UserError(ValueError):
    """Something that the user can mend. The message says how."""


@contextlib.contextmanager
def user_errors() -> Iterator[None]:
    """Turn a ValueError into a `UserError`. No code of the user's game may run inside."""
    try:
        yield
    except ValueError as error:
        raise UserError(str(error)) from None


def extra(module: str, name: str, needed_for: str) -> Any:
    """Import a module that comes with the extra called `name`."""
    try:
        return importlib.import_module(module)
    except ImportError:
        raise UserError(f"{needed_for} needs an extra: pip install 'cardfx[{name}]'") from None
