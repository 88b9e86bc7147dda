"""The `cardfx` command's entry point: how it starts, and how it ends."""

import atexit
import gc
import os
import signal
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from cardfx.tools.console import complain
from cardfx.tools.errors import UserError
from cardfx.tools.input_guard import guarding_inputs

_RUN_FLAGS: dict[str, Callable[[str], object]] = {
    "--frames": int,
    "--screenshot": Path,
    "--seed": int,
    "--speed": float,
    "--size": str,
    "--deck": str,
    "--theme": str,
    "--timing": str,
    "--mapping": str,
}


def main(arguments: list[str] | None = None) -> None:
    """Run the command line, and exit: 0 for success, 1 for a failed check, 2 for a mistake."""
    if hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(errors="backslashreplace")
    # Being terminated unwinds as Ctrl+C does, so that no half-written file stays.
    previous = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        with guarding_inputs():
            status = _dispatch(sys.argv[1:] if arguments is None else list(arguments))
        sys.stdout.flush()
    except UserError as mistake:
        complain(str(mistake))
        status = 2
    except KeyboardInterrupt:
        status = 130
    except BrokenPipeError:
        try:
            print(flush=True)
        except BrokenPipeError:  # the reader has left, as `head` does
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            sys.exit(141)
        raise
    finally:
        signal.signal(signal.SIGTERM, previous)
    # Nothing needs collecting on the way out, where it would take a twentieth of a second.
    atexit.register(gc.freeze)
    sys.exit(status)


def _dispatch(arguments: list[str]) -> int:
    # Typer takes half as long to load as a window does to open, so the plain ways to a first
    # frame go round it. It gets all the rest, with every error and all help.
    flags = _plain_run(arguments)
    if arguments and flags is None:
        from cardfx.tools.cli.commands import invoke

        return invoke(arguments)
    from cardfx.tools.cli import launch

    if flags is None:
        launch.gallery()
    else:
        launch.run(arguments[1], **flags)
    return 0


def _plain_run(arguments: list[str]) -> dict[str, Any] | None:
    """The flags of a faultless `run SCENE --flag value ...`, or None for anything else."""
    if arguments[:1] != ["run"] or any(value.startswith("-") for value in arguments[1::2]):
        return None
    try:
        _, _, *rest = arguments
        pairs = zip(rest[::2], rest[1::2], strict=True)
        return {flag[2:]: _RUN_FLAGS[flag](value) for flag, value in pairs}
    except (KeyError, ValueError):
        return None
