"""Gathers a game: its modules, its data files, and the packages that it needs."""

from __future__ import annotations

import importlib.util
import os
import re
import sys
import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path

import attrs

from cardfx.tools.errors import UserError
from cardfx.tools.scenes.source import GALLERY, SceneSource
from cardfx.web import PAINTED
from cardfx.web.export import advice, data_files, painting_ahead, private_files
from cardfx.web.export.imports import Imports, UnavailableError
from cardfx.web.export.libraries import SITE_PACKAGES
from cardfx.web.export.packs import Files
from cardfx.web.export.rehearsal import Rehearsal, rehearse

_EXAMPLES = "cardfx.examples"
_CODE = (".py", ".pyw", ".pyc", ".pyi")
_TEXT = (".csv", ".tsv", ".tab", ".json", ".toml", ".txt", ".xml")
_NAMES_A_FILE = re.compile(r"\w[^/]*\.\w+$")
_UNTITLED = ("", "cardfx", "Arcade Window")


@attrs.frozen(kw_only=True)
class Game:
    """All that a site holds of one game."""

    source: SceneSource
    """As the browser finds it."""
    title: str
    root: Path
    folder: str
    """Where `root` is in the browser."""
    files: Files
    """Its own, by their paths from there."""
    painted: Files
    packages: set[str]
    strings: set[str]
    left_out: list[str]
    """Data files that nothing names."""
    examples_left_out: list[str]
    warnings: list[str]


def gather(
    source: SceneSource, include: list[str], private: list[Path], exclude: Sequence[str] = ()
) -> Game:
    """Raises if the game cannot work in a browser. Nothing in `private` is taken."""
    root, entry = _locate(source)
    is_example = source.kind == "example"
    where = entry[-1].name if source.kind == "file" else source.where
    source = source._replace(name=where + f":{source.view}" * bool(source.view), where=where)
    saves = [Path(folder)] if (folder := os.environ.get("CARDFX_SAVES")) else []
    found = private_files.publishable(root, {p.expanduser().resolve() for p in private + saves})
    included = _included(root, found, include)

    imports = Imports(root, _EXAMPLES * is_example)
    for file in entry + [root / path for path in included if path.endswith(".py")]:
        imports.follow(file)
    without = _follow_examples(imports, root) if is_example and where == GALLERY else []
    played = rehearse(source.name, root)
    if played.failure:
        print(played.failure, end="", file=sys.stderr)
        raise UserError(f"{source.name} fails when it is run from its own folder, {root}")
    _follow_loaded(imports, played, root)

    read = set(_within(root, played.read))
    data = [path for path in found if not path.endswith(_CODE)]
    chosen = data_files.choose(root, data, imports.mentions, read | included)
    paths = sorted(
        chosen.difference(_excluded(data, exclude)).union(_within(root, imports.modules))
    )
    files = {path: data_files.content_of(root / path) for path in paths}
    withheld = _withheld(files, imports, _within(root, played.written), include)
    files = {path: content for path, content in files.items() if path not in withheld}
    strays = _strays(played, root, imports)
    lacking = [path for path in sorted(read - files.keys()) if (root / path).is_file()]
    lacking += map(str, strays)
    if lacking := [path for path in lacking if not path.lower().endswith(_CODE + advice.FONTS)]:
        reasons = {path: f"{path} is excluded" for path in chosen} | withheld
        _try_without(lacking, reasons, source, files)

    painted = dict(played.pictures)
    painting_ahead.convert((root / path for path in files), painted)
    texts = imports.strings.union(*(data_files.cells_of(root / path) for path in files))
    own_fonts = [root / path for path in files if path.lower().endswith(advice.FONTS)]
    stem = where if is_example else entry[-1].stem
    return Game(
        source=source,
        title=stem.replace("_", " ").title() if played.title in _UNTITLED else played.title,
        root=root,
        folder=f"{SITE_PACKAGES}/cardfx/examples" if is_example else "/game",
        files=files,
        painted={f"{PAINTED}/{name}": content for name, content in painted.items()},
        packages=imports.packages | {"uniseg"} | ({"chardet"} if _has_old_text(files) else set()),
        strings=imports.strings,
        left_out=[] if is_example else sorted(set(data) - chosen),
        examples_left_out=without,
        warnings=[
            *withheld.values(),
            *advice.missing_glyphs(texts, own_fonts),
            *advice.warnings(root, strays, imports),
        ],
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


def _follow_loaded(imports: Imports, played: Rehearsal, root: Path) -> None:
    """Take in the modules that the game imported by a computed name."""
    if "bidi" in played.modules:
        raise UserError("a browser's Python cannot lay out Hebrew or Arabic; use pictures of it")
    for name, path in played.modules.items():
        own, file = root.joinpath(*name.split(".")), Path(path)
        if file in (Path(f"{own}.py"), own / "__init__.py") and file not in imports.modules:
            imports.follow(file)


def _within(root: Path, paths: Iterable[str | Path]) -> list[str]:
    return [p.relative_to(root).as_posix() for p in map(Path, paths) if p.is_relative_to(root)]


def _included(root: Path, found: list[str], include: list[str]) -> set[str]:
    """Only a pattern that ends in ".py" takes modules, and it takes nothing else."""
    taken: set[str] = set()
    for pattern in include:
        kind = [path for path in found if path.endswith(_CODE) == pattern.endswith(".py")]
        if not (matches := data_files.matching(kind, pattern)):
            raise UserError(
                f"--include {pattern} matches no file in {root}; "
                "dotfiles, environments, saves and files outside it are never taken"
            )
        taken.update(matches)
    return taken


def _excluded(data: list[str], exclude: Sequence[str]) -> set[str]:
    for pattern in exclude:
        if not data_files.matching(data, pattern):
            raise UserError(f"--exclude {pattern} matches none of the game's data files")
    return {path for pattern in exclude for path in data_files.matching(data, pattern)}


def _withheld(
    files: Files, imports: Imports, written: list[str], include: list[str]
) -> dict[str, str]:
    """The files that are taken only if `include` gives their very paths, each with a warning.

    One that the game asks for by name is an error instead, since it would be missed in play.
    """
    data = [path for path in files if not path.endswith(_CODE)]
    by_name = (each for each in imports.written if _NAMES_A_FILE.search(each.text))
    saved = data_files.named(data, by_name).union(written)
    needed = data_files.named(data, (m for m in imports.mentions if _NAMES_A_FILE.search(m.text)))
    withheld = {}
    for path in sorted(files.keys() - set(map(data_files.as_posix, include))):
        way_out = f"--include {path} publishes it"
        if why := private_files.why_private(path, files[path]):
            if path.endswith(_CODE) or path in needed:
                way_out += f", and --exclude {path} leaves it out" * (path in needed)
                raise UserError(f"{path} {why}, and any player could read it; {way_out}")
            withheld[path] = f"{path} is left out, as it {why}; {way_out}"
        elif path in saved or (path in data and private_files.holds_scores(path)):
            withheld[path] = (
                f"{path} is left out, as the game writes it, so the game must cope with having "
                f"none; {way_out}"
            )
    return withheld


def _try_without(
    lacking: list[str], withheld: dict[str, str], source: SceneSource, files: Files
) -> None:
    """Play a copy of what is taken, since the game has read files that are not."""
    with tempfile.TemporaryDirectory() as name:
        for path, content in files.items():
            Path(name, "game", path).parent.mkdir(parents=True, exist_ok=True)
            Path(name, "game", path).write_bytes(content)
        failure = rehearse(source.name, Path(name, "game")).failure
    if failure:
        print(failure, end="", file=sys.stderr)
        reasons = (
            withheld.get(path)
            or (advice.outside(path) if os.path.isabs(path) else f"{path} is a dotfile or a save")
            for path in lacking
        )
        raise UserError(f"{source.name} needs a file that is not taken: {'. '.join(reasons)}")


def _has_old_text(files: Files) -> bool:
    """Whether any text is not UTF-8, so that its encoding has to be detected."""
    texts = (data for path, data in files.items() if path.lower().endswith(_TEXT))
    return any(b"\0" in data or data.decode(errors="ignore").encode() != data for data in texts)


def _strays(played: Rehearsal, root: Path, imports: Imports) -> list[Path]:
    """The files that the game read from elsewhere on this machine."""
    packages = [Path(file).parent for name, file in played.modules.items() if name.count(".") < 2]
    system = [sys.prefix, sys.base_prefix, "/proc", "/sys", "/dev", "/etc", "/usr/lib"]
    known = {root, *map(Path, system), *packages}
    read = [path for path in map(Path, played.read) if path.is_file() and path.suffix != ".pyc"]
    strays = [p for p in read if known.isdisjoint(p.parents) and str(p) not in played.written]
    spelt = {Path(text) for text in imports.strings if os.path.isabs(text)}
    for path in strays + [each for each in (*read, *spelt) if root in each.parents]:
        if full := spelt.intersection([path, *list(path.parents)[:-1]]):
            raise UserError(
                f"the game names {min(full)}, which only this machine has; keep its files in its "
                "own folder, and find them from Path(__file__).parent"
            )
    return strays
