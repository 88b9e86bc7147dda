"""Takes from the runtime, and from cardfx, only what a game can need in a browser."""

from __future__ import annotations

import functools
import hashlib
import importlib.util
import io
import json
import re
import tarfile
import zipfile
from collections.abc import Callable, Iterable, Iterator
from importlib import metadata
from pathlib import Path

from cardfx.tools import output
from cardfx.tools.errors import UserError
from cardfx.web.export import packs
from cardfx.web.export.packs import Files, compressed, pack, stored_zip, without_prose
from cardfx.web.export.runtime import PYTHON, Runtime, cache_folder

SITE_PACKAGES = f"/lib/python{PYTHON}/site-packages"

_DESKTOP = "win32|darwin|cocoa|x11|xlib|linux|wayland|egl|headless|ios|vulkan|macos"
_NEVER_NEEDED = re.compile(
    "|".join(
        [
            r".*\.(pyi|pyc|pxd|pyx|h|a|c|cpp|f90|pc|typed|dll|dylib|exe)$",
            r"(.*/)?(__pycache__|tests|_examples|_?_pyinstaller|docs)/",
            r".*\.(dist|egg)-info/(?!METADATA|(.*/)?(LICEN[CS]E|COPYING|NOTICE))",
            r"numpy/(f2py|testing|conftest|_core/include|_core/\w+_tests\.)",
            r"arcade/(lib|examples|cli|resources/assets|gl/backends/opengl)/",
            r"arcade/resources/system/fonts/ttf/(Kenney|Liberation/\w+Mono_\w*Italic)",
            rf"pyglet/(libs|window|display|input|app|config/gl|window/dialog)/\w*({_DESKTOP})",
            r"pyglet/(graphics/api/(gl|gl1|gl2|vulkan)|font/dwrite|media/codecs/ffmpeg_lib)/",
            r"pyglet/media/drivers/(openal|pulse|xaudio2|directsound|pipewire|coreaudio)/",
            r"PIL/_(avif|imagingcms|imagingtk)\.",
            r"cardfx/(web/(bench|export|page)|resources/pyinstaller|examples)/",
            r"cardfx/tools/(bench|check|cli|profile|record|watch)/",
        ]
    )
)
_STDLIB_LEFT_OUT = ("_pyrepl", "imaplib", "mailbox", "multiprocessing", "wsgiref", "xmlrpc")
_owners = functools.cache(metadata.packages_distributions)
_PYODIDE_SCRIPTS = {"pyodide.js": "pyodide.mjs", "pyodide.asm.js": "pyodide.asm.mjs"}


def runtime_files(runtime: Runtime) -> Files:
    """Pyodide's scripts, and packs of its WebAssembly, standard library and the pinned wheels."""
    wheels = [path for name, path in runtime.items() if name != "pyodide"]

    def build() -> Files:
        print("Trimming the runtime. Later exports will reuse it.", flush=True)
        libraries = {path: data for wheel in wheels for path, data in _members(wheel, _is_needed)}
        libraries["arcade/resources/system/gamecontrollerdb.txt"] = b""  # a browser maps its own
        for docs in ("_add_newdocs", "_add_newdocs_scalars"):
            libraries[f"numpy/_core/{docs}.py"] = b""
        masked = libraries["numpy/ma/core.py"]  # which insists on words in NumPy's docstrings
        libraries["numpy/ma/core.py"] = masked.replace(
            b"assert np_ret in func.__doc__", b"assert 1"
        )
        return _pyodide(runtime["pyodide"]) | {"libraries.bin": pack(_installed(libraries))}

    recipe = [Path(__file__), Path(packs.__file__), *runtime.values()]
    return _cached("runtime", (path.read_bytes() for path in recipe), build)


def cardfx_pack(packages: Iterable[str]) -> bytes:
    """cardfx as it is installed here, and these other packages of pure Python."""
    own = package_files("cardfx") | package_files("cardfx.resources")
    # These stay whole, since some packages run on their docstrings.
    others = {
        f"{SITE_PACKAGES}/{path}": data
        for name in packages
        for path, data in (package_files(name) | _metadata(name)).items()
    }
    recipe = (
        part for path, data in sorted((own | others).items()) for part in (path.encode(), data)
    )
    return _cached("cardfx", recipe, lambda: {"pack": pack(_installed(own) | others)})["pack"]


def package_files(name: str) -> Files:
    """What a browser can need of an installed module or package."""
    spec = importlib.util.find_spec(name)
    assert spec is not None
    prefix = name.replace(".", "/")
    if spec.submodule_search_locations is None:
        return {f"{prefix}.py": Path(spec.origin or "").read_bytes()}
    return {
        path: file.read_bytes()
        for folder in map(Path, spec.submodule_search_locations)
        for file in folder.rglob("*")
        if _is_needed(path := f"{prefix}/{file.relative_to(folder).as_posix()}")
        and "/." not in path
        and file.is_file()
    }


def _metadata(name: str) -> Files:
    """A package may ask for its own version as it is imported, and its licence goes with it."""
    return {
        path: file.read_binary()
        for owner in _owners().get(name, ())
        for file in metadata.files(owner) or ()
        if ".dist-info/" in (path := file.as_posix()) and _is_needed(path)
    }


def arcade_resources(runtime: Runtime, strings: Iterable[str]) -> Files:
    """Those of Arcade's own pictures, sounds and fonts that a game's strings name or begin."""
    handles = (re.match(r":(?:resources|assets|system):/?([^{%]+)", text) for text in strings)
    starts = [found[1] for found in handles if found]
    starts += [start for name, start in _LOADED_BY.items() if name in strings]
    if any(start.startswith("tiled_maps") for start in starts):
        starts.append("images/")  # a map names its tiles itself
    wanted = tuple(f"arcade/resources/{root}/{s}" for s in starts for root in ("assets", "system"))
    found = _members(
        runtime["arcade"], lambda path: path.startswith(wanted) and not _is_needed(path)
    )
    return {f"{SITE_PACKAGES}/{path}": data for path, data in found}


_LOADED_BY = {
    "load_kenney_fonts": "fonts/ttf/Kenney",
    "load_liberation_fonts": "fonts/ttf/Liberation",
    "Liberation Mono": "fonts/ttf/Liberation",
}


def _is_needed(path: str) -> bool:
    return not _NEVER_NEEDED.match(path)


def _members(
    zipped: Path | io.BytesIO, wanted: Callable[[str], bool]
) -> Iterator[tuple[str, bytes]]:
    with zipfile.ZipFile(zipped) as archive:
        for path in archive.namelist():
            if not path.endswith("/") and wanted(path):
                yield path, archive.read(path)


def _slim(files: Files) -> Files:
    return {p: without_prose(data) if p.endswith(".py") else data for p, data in files.items()}


def _installed(files: Files) -> Files:
    return {f"{SITE_PACKAGES}/{path}": data for path, data in _slim(files).items()}


def _pyodide(tarball: Path) -> Files:
    with tarfile.open(tarball) as archive:
        given = {
            each.name.removeprefix("package/"): stream.read()
            for each in archive
            if (stream := archive.extractfile(each))
        }
    stdlib = _members(
        io.BytesIO(given["python_stdlib.zip"]), lambda path: not path.startswith(_STDLIB_LEFT_OUT)
    )
    lock = {"info": json.loads(given["pyodide-lock.json"])["info"], "packages": {}}
    # Some servers do not know that .mjs is JavaScript.
    return {ours: given[theirs] for ours, theirs in _PYODIDE_SCRIPTS.items()} | {
        "lock.js": f"export default {json.dumps(lock)};\n".encode(),
        "python.bin": compressed(given["pyodide.asm.wasm"]),
        "stdlib.bin": compressed(stored_zip(_slim(dict(stdlib)))),
    }


def _cached(name: str, recipe: Iterable[bytes], build: Callable[[], Files]) -> Files:
    """What `build` gave the last time that it had this recipe. The cache may be read-only."""
    digest = hashlib.sha256()
    for part in recipe:
        digest.update(hashlib.sha256(part).digest())
    file = cache_folder() / "trimmed" / f"{name}.zip"
    try:
        files = dict(_members(file, bool))
        if files.pop("recipe") == digest.digest():
            return files
    except (OSError, KeyError, zipfile.BadZipFile):
        pass
    files = build()
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        with output.replacing(file) as draft:
            draft.write_bytes(stored_zip(files | {"recipe": digest.digest()}))
    except (OSError, UserError):
        pass
    return files
