"""The Python and the libraries that a browser runs: pinned, downloaded once, checked and cached."""

from __future__ import annotations

import hashlib
import http.client
import os
import sys
import urllib.request
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from cardfx.tools import output
from cardfx.tools.console import plain
from cardfx.tools.errors import UserError

PYTHON = "3.14"
_PYODIDE = "314.0.8"
_WASM = "cp314-cp314-pyemscripten_2026_0_wasm32"
_TIMEOUT = 30  # seconds of silence
_ATTEMPTS = 3
_LARGEST = 100 << 20  # bytes; the largest file is under half of it


class Pin(NamedTuple):
    """One file of the runtime."""

    url: str
    sha256: str

    @property
    def file_name(self) -> str:
        return self.url.rpartition("/")[2]


def _pypi(wheel: str, sha256: str) -> Pin:
    name, _, python, *_ = wheel.split("-")
    return Pin(f"https://files.pythonhosted.org/packages/{python}/{name[0]}/{name}/{wheel}", sha256)


# The host patches private members of Arcade and pyglet, so a new version of either needs
# `nox -s web`. Pillow's hash is the one in the pyodide-lock.json of this Pyodide.
PINS = {
    "pyodide": Pin(
        f"https://registry.npmjs.org/pyodide/-/pyodide-{_PYODIDE}.tgz",
        "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb",
    ),
    "pillow": Pin(
        f"https://cdn.jsdelivr.net/pyodide/v{_PYODIDE}/full/pillow-12.2.0-{_WASM}.whl",
        "e29838b7a756e4ee0f27a9cfa9a387ee0dfa2e9dd44be2dd595130b9f9d93ac3",
    ),
    "numpy": _pypi(
        f"numpy-2.6.0-{_WASM}.whl",
        "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc",
    ),
    "arcade": _pypi(
        "arcade-4.0.0.dev8-py3-none-any.whl",
        "8f95630496d7a25cde6ab6b34e17898b025782e18fef867043f11cdd64abff18",
    ),
    "pyglet": _pypi(
        "pyglet-3.0.dev11-py3-none-any.whl",
        "13f0bd3b286bf33ed5aa4de6df687512e136676080b5f991b01ead5c37df0432",
    ),
    "pytiled_parser": _pypi(
        "pytiled_parser-2.2.9-py2.py3-none-any.whl",
        "37f73d31950bf4d02ee3bda59f3d6123c55194dc8d8e876821dd2080af5f1f91",
    ),
    "attrs": _pypi(
        "attrs-26.2.0-py3-none-any.whl",
        "8ce5fc34601b12750c76ec11f80e940ae90a292b2f881d7f20a2a5a7a6a5f410",
    ),
    "cattrs": _pypi(
        "cattrs-26.2.1-py3-none-any.whl",
        "a12aaa3453dc8f633a815293179f08b7421ed18d2575c459c3c736f840beac24",
    ),
    "typing_extensions": _pypi(
        "typing_extensions-4.16.0-py3-none-any.whl",
        "481caa481374e813c1b176ada14e97f1f67a4539ce9cfeb3f350d78d6370c2e8",
    ),
}

Runtime = Mapping[str, Path]
"""The file of each of `PINS`."""


def cache_folder() -> Path:
    """Where downloads are kept: under ``CARDFX_CACHE``, or else the system's folder for caches."""
    if own := os.environ.get("CARDFX_CACHE"):
        return Path(own).expanduser() / "web"
    usual = {"win32": os.environ.get("LOCALAPPDATA"), "darwin": "~/Library/Caches"}
    root = usual.get(sys.platform) or os.environ.get("XDG_CACHE_HOME") or "~/.cache"
    return Path(root).expanduser() / "cardfx" / "web"


def download_runtime(pins: Mapping[str, Pin] = PINS) -> Runtime:
    """The cached files. Any that is missing or damaged is downloaded first."""
    folder = cache_folder() / "runtime"
    with output.write_errors(folder):
        folder.mkdir(parents=True, exist_ok=True)
    files = {name: folder / pin.file_name for name, pin in pins.items()}
    for name, pin in pins.items():
        if not files[name].is_file() or _sha256(files[name]) != pin.sha256:
            print(f"Downloading {pin.url}", flush=True)
            content = _download(pin)
            with output.replacing(files[name]) as draft, output.write_errors(files[name]):
                draft.write_bytes(content)
    return files


def local_runtime(folder: Path, pins: Mapping[str, Pin] = PINS) -> Runtime:
    """The files in a folder of the user's, checked as downloads are. Nothing is downloaded."""
    if not folder.is_dir():
        raise UserError(f"--runtime: there is no folder {folder}")
    files = {name: folder / pin.file_name for name, pin in pins.items()}
    unpinned = None
    # PyPI has no Pillow for browsers, so a machine that reaches only PyPI has to build its own.
    if "pillow" in files and not files["pillow"].exists():
        unpinned = max(folder.glob(f"pillow-*-{_WASM}.whl"), default=None)
        if unpinned is not None:
            files["pillow"] = unpinned
            print(plain(f"Using {unpinned.name}, which is not the pinned Pillow and is unchecked."))
    if missing := [pins[name].url for name, file in files.items() if not file.is_file()]:
        raise UserError(f"--runtime: {folder} lacks files; put these in it: {' '.join(missing)}")
    for name, file in files.items():
        if file != unpinned and _sha256(file) != pins[name].sha256:
            raise UserError(f"--runtime: {file} has the wrong hash; get it from {pins[name].url}")
    return files


def _sha256(file: Path) -> str:
    try:
        with file.open("rb") as stream:
            return hashlib.file_digest(stream, "sha256").hexdigest()
    except OSError as error:
        raise UserError(f"cannot read {file}: {error.strerror}") from None


def _download(pin: Pin) -> bytes:
    for _ in range(_ATTEMPTS):
        try:
            with urllib.request.urlopen(pin.url, timeout=_TIMEOUT) as response:
                content: bytes = response.read(_LARGEST)
                promised = response.headers.get("Content-Length", "")
        except (OSError, http.client.HTTPException) as error:
            cause = str(getattr(error, "reason", None) or error)
            continue
        if promised.isdecimal() and len(content) < min(int(promised), _LARGEST):
            cause = f"the transfer broke off after {len(content):,} of {int(promised):,} bytes"
        elif hashlib.sha256(content).hexdigest() == pin.sha256:
            return content
        else:
            cause = "it has the wrong hash, so it is not the pinned file and was not kept"
            break
    raise UserError(
        f"cannot download {pin.url}: {cause}; try again, or give --runtime a folder of the files"
    )
