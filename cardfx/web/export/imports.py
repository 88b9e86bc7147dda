"""Follows a game's imports: to its own modules, to packages to take, and to what cannot work."""

from __future__ import annotations

import ast
import importlib.util
import re
import sys
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

from cardfx.tools.errors import UserError
from cardfx.web.export.branches import browser_code, depends_on_the_platform
from cardfx.web.export.mentions import Mention, mentions, names_used_whole, written

_NO_THREADS = "a browser's Python has no threads; use an async script, as world.start(script())"
_NO_PROCESSES = "a browser cannot start programs; do that work before the export"
_NO_SOCKETS = "a browser has no sockets; pyodide.http.pyfetch and js.WebSocket reach a server"
_NO_DESKTOP = "a browser has no desktop or terminal; use the view's widgets and dialogs"
_REMOVED = "the browser's Python is 3.14, which no longer has it; use what has replaced it"
_LEFT_OUT = "the browser's Python does not have it"
_NO_PYMUNK = "Pymunk has compiled code; use a physics engine of pure Python"
_REASONS = {
    "threading.Thread threading.Timer _thread concurrent.futures.ThreadPoolExecutor": _NO_THREADS,
    "asyncio.to_thread": _NO_THREADS,
    "asyncio.run": "the browser has its own loop; use an async script, as world.start(script())",
    "multiprocessing subprocess concurrent.futures.ProcessPoolExecutor os.system": _NO_PROCESSES,
    "socket socketserver ssl http.client http.server urllib.request ftplib imaplib": _NO_SOCKETS,
    "smtplib poplib mailbox wsgiref xmlrpc websockets requests httpx aiohttp urllib3": _NO_SOCKETS,
    "tkinter turtle curses readline winreg winsound msvcrt termios pty": _NO_DESKTOP,
    "aifc audioop cgi chunk crypt distutils imghdr imp pipes sndhdr sunau telnetlib": _REMOVED,
    "asynchat asyncore cgitb lib2to3 mailcap msilib nis nntplib ossaudiodev smtpd spwd": _REMOVED,
    "uu xdrlib": _REMOVED,
    "doctest ensurepip grp idlelib pdb pwd pydoc pydoc_data resource syslog venv": _LEFT_OUT,
    "nt turtledemo numpy.testing numpy.f2py": _LEFT_OUT,
    "dbm shelve": "the browser's Python has no such database; use a SaveFile",
    "arcade.easing": "the browser's Arcade is version 4, which no longer has it; use a Tween",
    "arcade.PymunkPhysicsEngine arcade.pymunk_physics_engine": _NO_PYMUNK,
    "arcade.examples cardfx.examples": "examples are not taken; copy the file beside the game",
    "pyglet.gl": "the browser has WebGL; draw through the window's ctx, with arcade.gl",
}
_REFUSED = {name: why for names, why in _REASONS.items() for name in names.split()}
_PROVIDED = {
    *("cardfx", "arcade", "pyglet", "numpy", "PIL", "attr", "attrs", "cattr", "cattrs"),
    *("pytiled_parser", "typing_extensions", "js", "pyodide"),
}
_IMPORTERS = ("import_module", "__import__")
_COMPILED = (".so", ".pyd", ".dylib", ".dll")
_CATCHES_IMPORTS = re.compile(r"\b(ImportError|ModuleNotFoundError|(Base)?Exception)\b")
_CLIMBS = re.compile(r"\.parent\.parent|\.parents\[1|dirname\(\S*dirname|'\.\.['/]")
_INSTALLED_IN = {"site-packages", "dist-packages"}


class Imports:
    """What a game's code reaches, found without running it.

    Args:
        root: The folder that the game's own modules are imported from.
        package: The dotted name of that folder, if it is a package.
    """

    def __init__(self, root: Path, package: str = "") -> None:
        self._root, self._package = root, package
        self.modules: set[Path] = set()
        """The game's own."""
        self.packages: set[str] = set()
        """Installed ones of pure Python, which the runtime lacks."""
        self._mentions: set[Mention] = set()
        self._used_whole = {""}
        self.from_above: set[Mention] = set()
        """The paths in those modules that climb out of the game's folder."""
        self.written: set[Mention] = set()
        """The files that it writes for itself."""
        self.late_saves: list[str] = []
        """The places where it saves after its main loop."""
        self._needed: set[Path] = set()
        self._font_loaders: set[str] = set()

    @property
    def mentions(self) -> set[Mention]:
        """A folder's name counts as no path if the game only joins names of files to it."""
        whole = self._used_whole
        return {m._replace(is_path=m.is_path and m.variable in whole) for m in self._mentions}

    @property
    def strings(self) -> set[str]:
        """Its text, and the names of Arcade's functions by which it loads fonts."""
        return {each.text for each in self._mentions} | self._font_loaders

    def follow(self, file: Path, *, optional: bool = False) -> None:
        """Take in a module and all that it imports. Raises if any of that cannot work.

        Args:
            optional: Whether the game can do without the module, so that nothing is refused.
        """
        if file in (self.modules if optional else self._needed):
            return
        if not optional:
            self._needed.add(file)
        self.modules.add(file)
        tree, _ = browser_code(file)
        path = file.relative_to(self._root).as_posix()
        folder = path.removesuffix(file.name)
        self._mentions.update(own := set(mentions(tree, folder)))
        self._used_whole |= names_used_whole(tree)
        if not folder and _CLIMBS.search(ast.unparse(tree)):
            self.from_above |= {each for each in own if each.is_path and each.text.strip("./")}
        self.written.update(written(tree, folder))
        self.late_saves += [f"{path}, line {line}" for line in _late_saves(tree)]
        self._font_loaders.update(re.findall(r"\bload_\w+_fonts\b", ast.unparse(tree)))
        aliases: dict[str, str] = {}
        for node, is_optional in _walk(tree, optional):
            where = f"{path}, line {getattr(node, 'lineno', 0)}"
            for name in self._imported_by(node, file, aliases):
                try:
                    self._resolve(name, where, is_optional)
                except UnavailableError:
                    if not is_optional:
                        raise
            if isinstance(node, ast.Attribute) and not is_optional:
                first, dot, rest = ast.unparse(node).partition(".")
                if first in aliases and not self._is_own(aliases[first]):
                    _refuse_if_listed(aliases[first] + dot + rest, where)

    def _imported_by(self, node: ast.AST, file: Path, aliases: dict[str, str]) -> Iterator[str]:
        if isinstance(node, ast.Import):
            for each in node.names:
                top = each.name.partition(".")[0]
                aliases[each.asname or top] = each.name if each.asname else top
                yield each.name
        elif isinstance(node, ast.ImportFrom):
            folders = [self._package, *file.relative_to(self._root).parts[:-1]]
            base = folders[: len(folders) + 1 - node.level] if node.level else []
            for each in node.names:
                name = ".".join(filter(None, [*base, node.module, each.name]))
                aliases[each.asname or each.name] = name
                yield name
        elif isinstance(node, ast.Call) and ast.unparse(node.func).endswith(_IMPORTERS):
            for name, *_ in mentions(node.args[0], "") if node.args else ():
                if isinstance(node.args[0], ast.Constant):
                    yield from [name] * (name[:1] != ".")
                elif re.fullmatch(r"\w[\w.]*(\{\}\w*)+", name):  # such as f"levels.level{n}"
                    pattern = re.sub(r"(\{\})+", "*", name).replace(".", "/") + ".py"
                    for module in self._root.glob(pattern):
                        yield ".".join(module.relative_to(self._root).with_suffix("").parts)

    def _resolve(self, name: str, where: str, optional: bool) -> None:
        top = name.partition(".")[0]
        if self._is_own(name):
            for file in self.own_files(name):
                self.follow(file, optional=optional)
            return
        _refuse_if_listed(name, where)
        if top == "zoneinfo":
            self.packages |= _pure_packages("tzdata", where)
        if top not in _PROVIDED and top not in sys.stdlib_module_names:
            if any(self._root.glob(f"{top}.*so")) or any(self._root.glob(f"{top}.*pyd")):
                raise UnavailableError(where, top, "it is compiled; write it in Python")
            if top == self._root.name and not (self._root / top).is_dir():
                raise UserError(
                    f"{where}: the game imports its own folder as a package; "
                    f"export it from {self._root.parent}, as {top}.module:View"
                )
            if not (self._root / top).is_dir():
                self.packages |= _pure_packages(top, where)

    def _is_own(self, name: str) -> bool:
        return f"{name}.".startswith(f"{self._package}.") or bool(self.own_files(name))

    def own_files(self, name: str) -> list[Path]:
        """The game's files that importing a dotted name runs."""
        if self._package and not name.startswith(f"{self._package}."):
            return []
        parts = name.removeprefix(f"{self._package}.").split(".")
        paths = [self._root.joinpath(*parts[: n + 1]) for n in range(len(parts))]
        files = (f for path in paths for f in (path / "__init__.py", Path(f"{path}.py")))
        return [file for file in files if file.is_file()]


class UnavailableError(UserError):
    """A game needs a module that a browser cannot have."""

    def __init__(self, where: str, name: str, why: str) -> None:
        super().__init__(
            f"{where}: {name} cannot be exported: {why}. If the game can play without it, "
            "put it under `if sys.platform != 'emscripten':`"
        )


def _refuse_if_listed(name: str, where: str) -> None:
    for refused, why in _REFUSED.items():
        if f"{name}.".startswith(f"{refused}."):
            raise UnavailableError(where, refused, why)


def _walk(node: ast.AST, is_optional: bool) -> Iterator[tuple[ast.AST, bool]]:
    """Every node in order, with whether the game is ready for it to fail or be skipped."""
    yield node, is_optional
    guarded: list[ast.stmt] = []
    if isinstance(node, ast.Try):
        caught = [ast.unparse(each.type) if each.type else "Exception" for each in node.handlers]
        guarded = node.body if _CATCHES_IMPORTS.search(" ".join(caught)) else []
    elif isinstance(node, ast.If) and depends_on_the_platform(node):
        guarded = node.body + node.orelse
    for child in ast.iter_child_nodes(node):
        yield from _walk(child, is_optional or child in guarded)


def _late_saves(tree: ast.Module) -> Iterator[int]:
    """The lines that follow ``cardfx.run()`` or ``arcade.run()``, and seem to save."""
    for block in (getattr(node, "body", None) for node in ast.walk(tree)):
        has_run = False
        for statement in block if isinstance(block, list) else ():
            if isinstance(statement, ast.Expr):
                text = ast.unparse(statement)
                if has_run and re.match(r"[\w.]*save\w*\(", text, re.IGNORECASE):
                    yield statement.lineno
                has_run = has_run or bool(re.match(r"(cardfx\.|arcade\.)?run\(", text))


def _pure_packages(top: str, where: str) -> set[str]:
    """An installed package and those that it requires, if none has compiled code."""
    owners = metadata.packages_distributions()
    found, waiting = set(), [top]
    while waiting:
        name = waiting.pop()
        if name in found or name in _PROVIDED or not name.isidentifier():
            continue
        subject = "it" if name == top else f"{name}, which it needs,"
        if name in _REFUSED:
            raise UnavailableError(where, top, f"{subject} cannot run: {_REFUSED[name]}")
        if (spec := importlib.util.find_spec(name)) is None:
            raise UnavailableError(where, top, f"{subject} is not installed; pip install it")
        files = [f for at in spec.submodule_search_locations or () for f in Path(at).rglob("*")]
        if any(str(file).endswith(_COMPILED) for file in (spec.origin, *files)):
            why = f"{subject} has compiled code; use a package of pure Python, NumPy or Pillow"
            raise UnavailableError(where, top, why)
        if _INSTALLED_IN.isdisjoint((home := Path(spec.origin or files[0]).parent).parts):
            why = f"{subject} is in {home}, which may be private; link or copy it beside the game"
            raise UnavailableError(where, top, why)
        found.add(name)
        needs = [need for owner in owners.get(name, ()) for need in metadata.requires(owner) or ()]
        wanted = {_plain_name(need) for need in needs if "extra" not in need.partition(";")[2]}
        waiting += [each for each, by in owners.items() if wanted & set(map(_plain_name, by))]
    return found


def _plain_name(requirement: str) -> str:
    return re.sub(r"[-_.]+", "-", re.split(r"[^\w.-]", requirement)[0]).lower()
