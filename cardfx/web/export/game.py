"""Gathers a game: its modules, its data files, and the packages that it needs."""

from __future__ import annotations

import importlib.util
import os
import sys
from pathlib import Path

import attrs

from cardfx.tools.errors import UserError
from cardfx.tools.scenes.source import GALLERY, SceneSource
from cardfx.web import PAINTED
from cardfx.web.export import data_files
from cardfx.web.export.imports import Imports, UnavailableError
from cardfx.web.export.libraries import SITE_PACKAGES
from cardfx.web.export.packs import Files
from cardfx.web.export.rehearsal import Rehearsal, rehearse

_EXAMPLES = "cardfx.examples"
_COMPILED_EXTRAS = {
    "resvg_py": "it reads SVG files, which a browser's Python cannot; save them as PNG",
    "python_calamine": "it reads a workbook, which a browser's Python cannot; save it as CSV",
    "bidi": "Hebrew and Arabic need compiled code that a browser's Python lacks; use pictures",
}
_TEXT = (".csv", ".tsv", ".json", ".toml", ".txt")
_FONTS = (".ttf", ".otf", ".ttc", ".otc")
_UNTITLED = ("", "cardfx", "Arcade Window")


@attrs.frozen(kw_only=True)
class Game:
    """All that a site holds of one game."""

    source: SceneSource
    """As the browser finds it."""
    title: str
    folder: str
    """Where its files lie in the browser."""
    files: Files
    """Its own, by their paths from that folder."""
    painted: Files
    packages: set[str]
    strings: set[str]
    left_out: list[str]
    """Data files that nothing names."""
    examples_left_out: list[str]
    warnings: list[str]


def gather(source: SceneSource, include: list[str], outputs: list[Path]) -> Game:
    """Raises if the game cannot work in a browser."""
    root, entry = _locate(source)
    is_example = source.kind == "example"
    imports = Imports(root, _EXAMPLES * is_example)
    for file in entry:
        imports.follow(file)
    without = _follow_examples(imports, root) if is_example and source.where == GALLERY else []
    played = rehearse(source.name)
    for name, why in _COMPILED_EXTRAS.items():
        if name in played.modules:
            raise UserError(f"{source.name} cannot be exported: {why}")
    for name, path in played.modules.items():  # those that it imports by a computed name
        own = root.joinpath(*name.split("."))
        if not is_example and Path(path) in (Path(f"{own}.py"), own / "__init__.py"):
            imports.follow(Path(path), optional=Path(path) in imports.modules)
    for file in (f for pattern in include for f in _modules_matching(root, pattern)):
        imports.follow(file)

    saves = [folder] if (folder := os.environ.get("CARDFX_SAVES")) else []
    private = [*outputs, *map(Path, played.written + saves)]
    found = data_files.candidates(root, {path.expanduser().resolve() for path in private})
    read = [
        Path(p).relative_to(root).as_posix() for p in played.read if Path(p).is_relative_to(root)
    ]
    patterns = [pattern for pattern in include if not pattern.endswith(".py")]
    data = data_files.choose(root, found, imports.strings, read, patterns)
    modules = [file.relative_to(root).as_posix() for file in imports.modules]
    files = {path: data_files.content_of(root / path) for path in sorted(modules + data)}
    where = entry[-1].name if source.kind == "file" else source.where
    stem = source.where if is_example else entry[-1].stem
    return Game(
        source=source._replace(name=where + f":{source.view}" * bool(source.view), where=where),
        title=stem.replace("_", " ").title() if played.title in _UNTITLED else played.title,
        folder=f"{SITE_PACKAGES}/cardfx/examples" if is_example else "/game",
        files=files,
        painted={f"{PAINTED}/{name}": png for name, png in played.pictures.items()},
        packages=imports.packages | {"uniseg"} | ({"chardet"} if _has_old_text(files) else set()),
        strings=imports.strings,
        left_out=[] if is_example else sorted(set(found) - set(data)),
        examples_left_out=without,
        warnings=_warnings(played, root),
    )


def _locate(source: SceneSource) -> tuple[Path, list[Path]]:
    """The game's folder, and the files that run first; its main module is the last."""
    if source.kind == "file":
        file = Path(source.where).resolve()
        return file.parent, [file]
    if source.kind == "example":
        spec = importlib.util.find_spec(_EXAMPLES)
        root = Path(spec.origin).parent if spec and spec.origin else Path()
        return root, [root / "__init__.py", root / f"{source.where}.py"]
    root = Path.cwd().resolve()
    if not (files := Imports(root).own_files(source.where)):
        raise UserError(
            f"there is no module {source.where!r}; run from its folder, or give its file's path"
        )
    return root, files


def _follow_examples(imports: Imports, root: Path) -> list[str]:
    """Take in each example that can work in a browser. Returns the others."""
    from cardfx.examples import NAMES

    refused = []
    for name in NAMES:
        try:
            Imports(root, _EXAMPLES).follow(root / f"{name}.py")
        except UnavailableError:
            refused.append(name)
        else:
            imports.follow(root / f"{name}.py")
    return refused


def _modules_matching(root: Path, pattern: str) -> list[Path]:
    if not pattern.endswith(".py"):
        return []
    paths = data_files.candidates(root, code=True)
    if not (found := data_files.matching(paths, pattern)):
        raise UserError(f"--include {pattern} matches no module in {root}")
    return [root / path for path in found]


def _has_old_text(files: Files) -> bool:
    """Whether any text is not UTF-8, so that its encoding has to be detected."""
    texts = (data for path, data in files.items() if path.lower().endswith(_TEXT))
    return any(b"\0" in data or data.decode(errors="ignore").encode() != data for data in texts)


def _warnings(played: Rehearsal, root: Path) -> list[str]:
    """About files that the game read from elsewhere on this machine."""
    packages = [Path(file).parent for name, file in played.modules.items() if name.count(".") < 2]
    system = [sys.prefix, sys.base_prefix, "/proc", "/sys", "/dev", "/etc", "/usr/lib"]
    known = {root, *map(Path, system), *packages}
    strays = [
        path
        for path in map(Path, sorted(set(played.read) - set(played.written)))
        if known.isdisjoint(path.parents) and path.is_file() and path.suffix != ".pyc"
    ]
    warnings = [
        f"{path} is outside the game's folder, and is not taken; move it in"
        for path in strays
        if path.suffix.lower() not in _FONTS
    ]
    if any(path.suffix.lower() in _FONTS for path in strays):
        warnings.append(
            "The game looked among this machine's fonts, and a browser has only Liberation; "
            "put the font's file beside the game, and name it in the theme or with --include"
        )
    return warnings
