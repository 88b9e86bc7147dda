"""Patches a module when it is imported, so that no game waits for one that it does not use."""

from __future__ import annotations

import sys
from collections.abc import Callable
from importlib.machinery import ModuleSpec, PathFinder
from typing import Any

Patch = Callable[[Any], None]
_waiting: dict[str, Patch] = {}


def after_import(name: str, patch: Patch) -> None:
    """Call `patch` with a module, now or as soon as it has been run."""
    if name in sys.modules:
        patch(sys.modules[name])
    else:
        _waiting[name] = patch


class _Finder:
    """Finds modules as usual, and adds its patch to the loader of one that has any."""

    @staticmethod
    def find_spec(name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        if name not in _waiting or (spec := PathFinder.find_spec(name, path)) is None:
            return None
        loader: Any = spec.loader
        run = loader.exec_module

        def run_and_patch(module: Any) -> None:
            run(module)
            _waiting.pop(name)(module)

        loader.exec_module = run_and_patch
        return spec


sys.meta_path.insert(0, _Finder)
