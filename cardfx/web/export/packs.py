"""Packs: many files as one gzip stream, which the page inflates by itself on any host."""

from __future__ import annotations

import ast
import gzip
import io
import json
import warnings
import zipfile
from collections.abc import Mapping

Files = dict[str, bytes]
"""Contents by path, with forward slashes."""

_DOCUMENTED = (ast.Module, ast.ClassDef, ast.FunctionDef, ast.AsyncFunctionDef)


def compressed(content: bytes) -> bytes:
    return gzip.compress(content, 7, mtime=0)


def pack(files: Mapping[str, bytes]) -> bytes:
    """A line of JSON with each file's path and length, and then their contents; compressed."""
    paths = sorted(files)
    index = json.dumps([[path, len(files[path])] for path in paths]).encode()
    return compressed(b"".join([index, b"\n", *(files[path] for path in paths)]))


def stored_zip(files: Mapping[str, bytes]) -> bytes:
    """A zip with no compression of its own, which is the same for the same files."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for path in sorted(files):
            entry = zipfile.ZipInfo(path)
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, files[path])
    return buffer.getvalue()


def without_prose(source: bytes) -> bytes:
    """Python without its docstrings and its lines of comment. Lines keep their numbers."""
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source.decode("utf-8"))
    except (SyntaxError, ValueError):  # written for a newer Python than this one
        return source
    lines = source.splitlines()
    in_strings: set[int] = set()
    docstrings: list[tuple[ast.expr, bytes]] = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant | ast.JoinedStr):
            in_strings.update(range(node.lineno, node.end_lineno or 0))
        elif isinstance(node, _DOCUMENTED) and ast.get_docstring(node, clean=False):
            # Libraries are ready for no docstring, as under -OO, but not for an empty one.
            stand_in = b"" if isinstance(node, ast.Module) else b"..."
            docstrings.append((node.body[0].value, stand_in))  # type: ignore[attr-defined]
    for node, stand_in in docstrings:
        first, last = node.lineno - 1, (node.end_lineno or 0) - 1
        if not lines[last][node.end_col_offset :].strip():
            emptied = lines[first][: node.col_offset] + stand_in
            lines[first : last + 1] = [emptied] + [b""] * (last - first)
    return b"".join(
        b"\n" if line.lstrip().startswith(b"#") and number not in in_strings else line + b"\n"
        for number, line in enumerate(lines)
    )
