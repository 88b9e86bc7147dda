"""Finds the branches of a game's code that a browser never runs."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from pathlib import Path
from types import SimpleNamespace

from cardfx.tools.errors import UserError

_ASKS_THE_PLATFORM = re.compile(r"\bsys\.platform\b")
_Flags = dict[str, bool | None]


def browser_code(file: Path) -> tuple[ast.Module, set[int]]:
    """A module without the statements that a browser skips, and the numbers of their lines."""
    try:
        tree = ast.parse(file.read_bytes(), file.name)
    except (OSError, SyntaxError, ValueError) as error:
        raise UserError(f"cannot read {file}: {error}") from None
    flags: _Flags = {"TYPE_CHECKING": False, "typing.TYPE_CHECKING": False}
    for node in tree.body:  # such as IS_WEB = sys.platform == "emscripten"
        if isinstance(node, ast.Assign | ast.AnnAssign) and node.value:
            target = node.targets[0] if isinstance(node, ast.Assign) else node.target
            flags[ast.unparse(target)] = _answer(node.value, flags)
    lines: set[int] = set()
    for parent in ast.walk(tree):
        for field in ("body", "orelse"):
            if isinstance(block := getattr(parent, field, None), list):
                for skipped in _prune(block, flags):
                    lines.update(range(skipped.lineno, (skipped.end_lineno or 0) + 1))
    return tree, lines


def depends_on_the_platform(node: ast.If) -> bool:
    """Whether an ``if`` that is left in `browser_code` may still be one for the desktop alone."""
    return bool(_ASKS_THE_PLATFORM.search(ast.unparse(node.test)))


def _prune(block: list[ast.stmt], flags: _Flags) -> Iterator[ast.stmt]:
    """Replace each ``if`` whose answer is known with its branch. Yields what that drops."""
    at = 0
    while at < len(block):
        node = block[at]
        if isinstance(node, ast.If) and (answer := _answer(node.test, flags)) is not None:
            yield from node.orelse if answer else node.body
            block[at : at + 1] = node.body if answer else node.orelse
            continue
        at += 1
        if isinstance(node, ast.Return | ast.Raise):
            yield from block[at:]
            del block[at:]


def _answer(test: ast.expr, flags: _Flags) -> bool | None:
    """What a condition comes to in a browser, or None if only running the game would tell."""
    if isinstance(test, ast.UnaryOp) and isinstance(test.op, ast.Not):
        return None if (inner := _answer(test.operand, flags)) is None else not inner
    if isinstance(test, ast.BoolOp):
        answers, decisive = [_answer(v, flags) for v in test.values], isinstance(test.op, ast.Or)
        return decisive if decisive in answers else None if None in answers else not decisive
    if not _ASKS_THE_PLATFORM.search(text := ast.unparse(test)):
        return flags.get(text)
    try:
        answer = eval(text, {"__builtins__": {}, "sys": SimpleNamespace(platform="emscripten")})
    except Exception:  # it needs more of the game's
        return None
    return answer if isinstance(answer, bool) else None
