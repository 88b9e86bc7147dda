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

_NO_THREADS = "a browser's Python has no threads; use an async script, as world.start(script())"
_NO_PROCESSES = "a browser cannot start programs; do that work before the export"
_NO_SOCKETS = "a browser has no sockets; pyodide.http.pyfetch and js.WebSocket reach a server"
_NO_DESKTOP = "a browser has no desktop or terminal; use the view's widgets and dialogs"
_REMOVED = "the browser's Python is 3.14, which no longer has it; use what has replaced it"
_REASONS = {
    "threading.Thread threading.Timer _thread concurrent.futures.ThreadPoolExecutor": _NO_THREADS,
    "asyncio.to_thread": _NO_THREADS,
    "multiprocessing subprocess concurrent.futures.ProcessPoolExecutor os.system": _NO_PROCESSES,
    "socket socketserver ssl http.client http.server urllib.request ftplib imaplib": _NO_SOCKETS,
    "smtplib poplib mailbox wsgiref xmlrpc websockets requests httpx aiohttp urllib3": _NO_SOCKETS,
    "tkinter turtle curses readline winreg winsound msvcrt termios pty": _NO_DESKTOP,
    "aifc audioop cgi chunk crypt distutils imghdr imp pipes sndhdr sunau telnetlib": _REMOVED,
    "pyglet.gl": "the browser has WebGL; draw through the window's ctx, with arcade.gl",
}
_REFUSED = {name: why for names, why in _REASONS.items() for name in names.split()}
_PROVIDED = {
    *("cardfx", "arcade", "pyglet", "numpy", "PIL", "attr", "attrs", "cattr", "cattrs"),
    *("pytiled_parser", "typing_extensions", "js", "pyodide"),
}
_COMPILED = (".so", ".pyd", ".dylib", ".dll")
_CATCHES_IMPORTS = re.compile(r"\b(ImportError|ModuleNotFoundError|(Base)?Exception)\b")
_ONLY_SOMETIMES = re.compile(r"\bTYPE_CHECKING\b|\bsys\.platform\b")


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
        self.strings: set[str] = set()
        """Its text, with ``{}`` for what is filled in, and the names of what it calls."""
        self._needed: set[Path] = set()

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
        try:
            tree = ast.parse(file.read_bytes(), file.name)
        except (OSError, SyntaxError, ValueError) as error:
            raise UserError(f"cannot read {file}: {error}") from None
        self.strings.update(_strings(tree))
        aliases: dict[str, str] = {}
        for node, is_optional in _walk(tree, optional):
            where = f"{file.relative_to(self._root).as_posix()}, line {getattr(node, 'lineno', 0)}"
            for name in self._imported_by(node, file, aliases):
                try:
                    self._resolve(name, where, is_optional)
                except UnavailableError:
                    if not is_optional:
                        raise
            if isinstance(node, ast.Attribute) and not is_optional:
                first, dot, rest = ast.unparse(node).partition(".")
                if first in aliases and not self.own_files(aliases[first]):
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
        elif isinstance(node, ast.Call) and node.args and isinstance(node.args[0], ast.Constant):
            name = str(node.args[0].value)
            if ast.unparse(node.func).endswith(("import_module", "__import__")) and name[:1] != ".":
                yield name

    def _resolve(self, name: str, where: str, optional: bool) -> None:
        top = name.partition(".")[0]
        if own := self.own_files(name):
            for file in own:
                self.follow(file, optional=optional)
            return
        _refuse_if_listed(name, where)
        if top not in _PROVIDED and top not in sys.stdlib_module_names:
            if any(self._root.glob(f"{top}.*so")) or any(self._root.glob(f"{top}.*pyd")):
                raise UnavailableError(where, top, "it is compiled; write it in Python")
            if not (self._root / top).is_dir():
                self.packages |= _pure_packages(top, where)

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
    elif isinstance(node, ast.If) and _ONLY_SOMETIMES.search(ast.unparse(node.test)):
        guarded = node.body + node.orelse
    for child in ast.iter_child_nodes(node):
        yield from _walk(child, is_optional or child in guarded)


def _strings(tree: ast.AST) -> Iterator[str]:
    prose = {id(node.value) for node in ast.walk(tree) if isinstance(node, ast.Expr)}
    for node in ast.walk(tree):
        if isinstance(node, ast.JoinedStr):
            prose.update(map(id, node.values))
            yield "".join(
                str(v.value) if isinstance(v, ast.Constant) else "{}" for v in node.values
            )
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            if id(node) not in prose:
                yield node.value
        elif isinstance(node, ast.Call):
            called = getattr(node.func, "attr", None) or getattr(node.func, "id", "")
            if called.endswith("_fonts"):
                yield called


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
        found.add(name)
        needs = [need for owner in owners.get(name, ()) for need in metadata.requires(owner) or ()]
        wanted = {_plain_name(need) for need in needs if "extra" not in need.partition(";")[2]}
        waiting += [each for each, by in owners.items() if wanted & set(map(_plain_name, by))]
    return found


def _plain_name(requirement: str) -> str:
    return re.sub(r"[-_.]+", "-", re.split(r"[^\w.-]", requirement)[0]).lower()
