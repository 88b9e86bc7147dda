"""Finds the text in a game's code that may name its files."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from typing import NamedTuple

_JOINS = ("Path", "PurePath", "joinpath", "path.join")
_TAKES_A_PATH = re.compile(r"(?i)(dir|folder|path|root|assets|icons|glob|walk|load|handle)s?$")
_WRITES = ("write_text", "write_bytes", "touch")
_WRITING_MODE = re.compile(r"[bt]?[wax][bt+]*")


class Mention(NamedTuple):
    """Some text of a game's, with ``{}`` for what is filled in."""

    text: str
    folder: str
    """Of the file that it is in, from the game's own; with a slash at its end unless empty."""
    is_path: bool = False
    """Whether it is used as one. Any other word may be only a button's label."""
    variable: str = ""
    """The name that it is assigned to."""


def mentions(node: ast.AST, folder: str, *, is_path: bool = False) -> Iterator[Mention]:
    """Every piece of text under a node, but docstrings. The parts of a path come joined."""
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
        return
    parts, separator = _parts(node)
    if any(map(_is_text, parts)):
        text = separator.join(
            str(p.value) if isinstance(p, ast.Constant) else _shape(p) for p in parts
        )
        if separator:  # from some folder that only running the game would tell
            text = re.sub(r"^(\{\}/)+", "", text)
        yield Mention(text, folder, is_path or bool(separator) or "/" in text or "\\" in text)
        for part in parts:
            for child in _filled_in(part):
                yield from mentions(child, folder, is_path=bool(separator))
        return
    is_path = is_path or bool(_TAKES_A_PATH.search(_role(node)))
    for child in ast.iter_child_nodes(node):
        is_value = isinstance(child, ast.Constant | ast.List | ast.Tuple | ast.IfExp)
        found = mentions(child, folder, is_path=is_path and is_value)
        if isinstance(node, ast.Assign | ast.AnnAssign) and _parts(child)[1] == "/":
            found = (each._replace(variable=_role(node).rpartition(".")[2]) for each in found)
        yield from found


def names_used_whole(tree: ast.Module) -> set[str]:
    """The variables that are used in any other way than ``DATA / "cards.json"``."""
    stems = set()
    for parts, separator in map(_parts, ast.walk(tree)):
        if separator == "/" and len(parts) > 1 and isinstance(parts[1], ast.Constant):
            stems.add(parts[0])
    return {
        node.id if isinstance(node, ast.Name) else node.attr
        for node in ast.walk(tree)
        if isinstance(node, ast.Name | ast.Attribute)
        and isinstance(node.ctx, ast.Load)
        and node not in stems
    } | {node.name for node in ast.walk(tree) if isinstance(node, ast.alias) and node.asname}


def written(tree: ast.Module, folder: str) -> Iterator[Mention]:
    """The paths that a module opens to write, directly or through a variable."""
    values = {
        ast.unparse(target): node.value
        for node in ast.walk(tree)
        if isinstance(node, ast.Assign | ast.AnnAssign) and node.value
        for target in (node.targets if isinstance(node, ast.Assign) else [node.target])
    }
    for call in (node for node in ast.walk(tree) if isinstance(node, ast.Call)):
        arguments = [*call.args, *(each.value for each in call.keywords)]
        modes = (str(each.value) for each in arguments if isinstance(each, ast.Constant))
        name = _role(call).rpartition(".")[2]
        if name in _WRITES or (name == "open" and any(map(_WRITING_MODE.fullmatch, modes))):
            owner = getattr(call.func, "value", None)
            for path in filter(None, [owner, *call.args[: name == "open"]]):
                yield from mentions(values.get(ast.unparse(path), path), folder)


def _is_text(node: ast.AST) -> bool:
    return isinstance(node, ast.JoinedStr) or isinstance(getattr(node, "value", None), str)


def _parts(node: ast.AST) -> tuple[list[ast.AST], str]:
    """The pieces of ``a / b``, ``join(a, b)`` or ``a + b``, and what goes between them."""
    if isinstance(node, ast.Call) and _role(node).endswith(_JOINS):
        return list(node.args), "/"
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Div | ast.Add):
        separator = "/" * isinstance(node.op, ast.Div)
        left, between = _parts(node.left)
        return [*(left if between == separator and left else [node.left]), node.right], separator
    return [node], ""


def _shape(node: ast.AST) -> str:
    if not isinstance(node, ast.JoinedStr):
        return "{}"
    return "".join(str(v.value) if isinstance(v, ast.Constant) else "{}" for v in node.values)


def _filled_in(part: ast.AST) -> list[ast.AST]:
    if isinstance(part, ast.JoinedStr):
        return [each.value for each in part.values if isinstance(each, ast.FormattedValue)]
    return [] if isinstance(part, ast.Constant) else [part]


def _role(node: ast.AST) -> str:
    """The name of the function, the keyword or the variable that a node gives values to."""
    if isinstance(node, ast.Call):
        return ast.unparse(node.func)
    if isinstance(node, ast.Assign):
        return ast.unparse(node.targets[0])
    if isinstance(node, ast.AnnAssign):
        return ast.unparse(node.target)
    return node.arg or "" if isinstance(node, ast.keyword) else ""
