"""Running a program in a new process, where nothing is imported, painted or compiled yet."""

from __future__ import annotations

import contextlib
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping
from pathlib import Path
from time import perf_counter
from typing import Any, NamedTuple

from cardfx.tools.bench.results import Baseline, WrongResultError
from cardfx.tools.errors import UserError

NO_DRAWING = {"GALLIUM_NOOP": "1", "GALLIUM_THREAD": "0"}
"""Has Mesa accept every call and draw nothing, which leaves what the CPU pays beside a GPU.

With its own thread on, that driver crashes on a partial write to a buffer that is in use.
"""

_MARK = "result: "
_REPORT = f"\nimport json; print({_MARK!r} + json.dumps(result), flush=True)"


class Answer(NamedTuple):
    """What a program left in its variable `result`, and the seconds from its start until then."""

    result: Any
    seconds: float


def run_child(
    program: str, env: Mapping[str, str] | None = None, python: Path | None = None
) -> Answer:
    began = perf_counter()
    # -P: in a checkout, the folder at hand must not stand in for the installed package.
    command = [python or sys.executable, "-P", "-c", program + _REPORT]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=env) as child:
        assert child.stdout
        line = next((each for each in child.stdout if each.startswith(_MARK)), None)
        seconds = perf_counter() - began
        with contextlib.suppress(OSError):
            child.kill()
    if line is None:
        raise WrongResultError("a new process ended before it had done its work")
    return Answer(json.loads(line.removeprefix(_MARK)), seconds)


def find_baseline(python: Path) -> Baseline:
    """The cardfx that another interpreter has. Raises if it has none."""
    program = (
        "from importlib.metadata import version; from cardfx.examples import NAMES\n"
        "result = version('cardfx'), list(NAMES)"
    )
    python = python.absolute()  # not resolved, which would leave its virtual environment
    try:
        version, examples = run_child(program, python=python).result
    except (OSError, WrongResultError):
        raise UserError(
            f"--against takes a Python that has cardfx installed, and {python} is not one"
        ) from None
    return Baseline(python, str(version), tuple(examples))


@contextlib.contextmanager
def child_env(*, keep_bytecode: bool) -> Iterator[dict[str, str]]:
    """pip compiled Arcade, so a checkout that may keep no bytecode is given a place for it."""
    env = dict(os.environ)
    with tempfile.TemporaryDirectory() as folder:
        if keep_bytecode and env.pop("PYTHONDONTWRITEBYTECODE", ""):
            env["PYTHONPYCACHEPREFIX"] = folder
        yield env
