"""Builds a site's files, and writes them as a folder or a zip."""

from __future__ import annotations

import hashlib
import html
import json
import re
import shutil
import zipfile
from importlib import resources
from pathlib import Path

from cardfx.tools import output
from cardfx.tools.errors import UserError
from cardfx.web.export import libraries
from cardfx.web.export.game import Game
from cardfx.web.export.packs import Files, pack
from cardfx.web.export.private_files import EXPORT_FOLDER
from cardfx.web.export.runtime import Runtime

PAGE = "index.html"
_SEAL = re.compile(rb'(<meta name="generator" content="cardfx )(\w*)')
"""It holds a checksum of the page, to tell an earlier export from one that has been edited."""


def build(game: Game, runtime: Runtime) -> Files:
    """Every file of the site. Names change with contents, so no browser mixes two exports."""
    page = resources.files("cardfx.web") / "page"
    own = {f"{game.folder}/{path}": data for path, data in game.files.items()}
    groups = {
        "runtime": libraries.runtime_files(runtime),
        "cardfx": {
            each.name: each.read_bytes() for each in page.iterdir() if each.name[-3:] == ".js"
        }
        | {"cardfx.bin": libraries.cardfx_pack(game.packages)},
        "game": {
            "game.bin": pack(own | game.painted | libraries.arcade_resources(runtime, game.strings))
        },
    }
    site: Files = {}
    addresses = {}
    for group, files in groups.items():
        digest = hashlib.sha256(b"".join(files[name] for name in sorted(files))).hexdigest()
        for name, data in files.items():
            addresses[name] = f"{EXPORT_FOLDER}/{group}-{digest[:10]}/{name}"
            site[addresses[name]] = data
    manifest = {
        "scene": game.source._asdict(),
        "folder": game.folder,
        "without": game.examples_left_out,
        "files": {name: {"url": url, "size": len(site[url])} for name, url in addresses.items()},
    }
    values = {
        "title": html.escape(game.title),
        "manifest": json.dumps(manifest, sort_keys=True).replace("<", "\\u003c"),
        "main": addresses["main.js"],
    }
    text = re.sub(r"\{\{(\w+)\}\}", lambda at: values[at[1]], (page / PAGE).read_text("utf-8"))
    return site | {PAGE: _sealed(text.encode(errors="replace"))}


def _sealed(page: bytes) -> bytes:
    bare = b"".join(_SEAL.sub(rb"\1", page).split())  # Git may change its line endings
    return _SEAL.sub(lambda at: at[1] + hashlib.sha256(bare).hexdigest()[:12].encode(), page)


def _why_precious(page: bytes) -> str | None:
    if not _SEAL.search(page):
        return f"it has an {PAGE} of its own"
    return None if _sealed(page) == page else f"its {PAGE} has been edited since the export"


def is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip"


def check_output(path: Path) -> None:
    """Refuse a place where the site would replace something that is not an earlier export."""
    why = None
    if is_zip(path) and path.is_file():
        why = _why_precious_zip(path)
    elif is_zip(path):
        output.check_writable(path)
    elif path.exists() and not path.is_dir():
        raise UserError(f"cannot write {path}: it is a file; name a folder, or a file.zip")
    elif (path / PAGE).exists():
        with output.write_errors(path):
            why = _why_precious((path / PAGE).read_bytes())
    if why:
        raise UserError(f"cannot write {path}: {why}; move that away, or choose another name")


def _why_precious_zip(path: Path) -> str | None:
    try:
        with zipfile.ZipFile(path) as archive:
            added = [n for n in archive.namelist() if not n.startswith((PAGE, f"{EXPORT_FOLDER}/"))]
            why = _why_precious(archive.read(PAGE))
    except (OSError, KeyError, zipfile.BadZipFile):
        return "it is not an earlier export"
    return why or (f"{added[0]} has been added to it" if added else None)


def write(site: Files, path: Path) -> None:
    """An earlier export stays whole until this one is. Other files in its folder are kept."""
    if is_zip(path):
        with (
            output.replacing(path) as draft,
            output.write_errors(path),
            zipfile.ZipFile(draft, "w") as archive,
        ):
            for name, data in sorted(site.items()):
                entry = zipfile.ZipInfo(name)
                entry.external_attr = 0o100644 << 16
                archive.writestr(entry, data, 0 if name.endswith(".bin") else zipfile.ZIP_DEFLATED)
        return
    with output.write_errors(path):
        for name in sorted(site, key=lambda name: name == PAGE):
            (path / name).parent.mkdir(parents=True, exist_ok=True)
            with output.replacing(path / name) as draft:
                draft.write_bytes(site[name])
        current = {(path / name).parent for name in site}
        for folder in set((path / EXPORT_FOLDER).iterdir()) - current:
            if re.fullmatch(r"(runtime|cardfx|game)-[0-9a-f]{10}", folder.name):
                shutil.rmtree(folder)
