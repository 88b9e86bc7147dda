"""Running a program in a new process, where nothing is imported, painted or compiled yet."""

from __future__ import annotations

import contextlib
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping
from time import perf_counter
from typing import Any, NamedTuple

from cardfx.tools.bench.results import WrongResultError

_MARK = "result: "
_REPORT = f"\nimport json; print({_MARK!r} + json.dumps(result), flush=True)"


class Answer(NamedTuple):
    """What a program left in its variable `result`, and the seconds from its start until then."""

    result: Any
    seconds: float


def run_child(program: str, env: Mapping[str, str] | None = None) -> Answer:
    began = perf_counter()
    # -P: in a checkout, the folder at hand must not stand in for the installed package.
    command = [sys.executable, "-P", "-c", program + _REPORT]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=env) as child:
        assert child.stdout
        line = next((each for each in child.stdout if each.startswith(_MARK)), None)
        seconds = perf_counter() - began
        with contextlib.suppress(OSError):
            child.kill()
    if line is None:
        raise WrongResultError("a new process ended before it had done its work")
    return Answer(json.loads(line.removeprefix(_MARK)), seconds)


@contextlib.contextmanager
def child_env(*, keep_bytecode: bool) -> Iterator[dict[str, str]]:
    """pip compiled Arcade, so a checkout that may keep no bytecode is given a place for it."""
    env = dict(os.environ)
    with tempfile.TemporaryDirectory() as folder:
        if keep_bytecode and env.pop("PYTHONDONTWRITEBYTECODE", ""):
            env["PYTHONPYCACHEPREFIX"] = folder
        yield env
