"""Lists cardfx's public names, signatures and flags, and compares two such lists.

`python tests/release/api_surface.py tests/release/api.json` writes the list for a release.
"""

import inspect
import json
import sys
from pathlib import Path
from typing import Protocol

import griffe
import typer.main

import cardfx
import cardfx.testing
from cardfx.input.control import Control
from cardfx.tools.cli.commands import app

_PROTOCOLS = {"__init__", "__len__", "__iter__", "__getitem__", "__contains__", "__await__"}
_PROTOCOLS |= {"__enter__", "__exit__", "__add__", "__radd__"}
_VARIADIC = ("VAR_POSITIONAL", "VAR_KEYWORD")
_REFERENCE = (Path(__file__).parents[2] / "docs" / "reference.md").read_text("utf-8")


def _shown_with(option):
    entries = (entry.partition("\n") for entry in _REFERENCE.split("::: cardfx.")[1:])
    return {name for name, _, options in entries if f"  {option}\n" in options}


HANDED_OUT = _shown_with("merge_init_into_class: false")
"""The reference says that cardfx makes these, so their constructors are not public."""
OPAQUE = _shown_with("members: false")
"""It says that these have no public members."""
POINTER_HOOKS = {name for name in vars(Control) if name[0] != "_"} - {"layer", "bounds"}
"""What a widget has only for the pointer to call. The reference filters these out."""


def _parameters(function):
    """Each parameter's name, kind and default. A required one has no third entry."""
    listed = []
    for each in inspect.signature(function).parameters.values():
        default = [] if each.default is each.empty else [repr(each.default).split(" at 0x")[0]]
        listed.append([each.name, each.kind.name, *default])
    return listed


def _members(cls, source):
    """A class's public members. Only its source shows those that `__init__` assigns."""
    members = {}
    for base in reversed(cls.__mro__):
        if not base.__module__.startswith("cardfx"):
            continue
        written = source[base.__module__.removeprefix("cardfx.")][base.__name__].members
        for name in {*vars(base), *written, *getattr(base, "__annotations__", ())}:
            if name.startswith("_") and name not in _PROTOCOLS:
                continue
            if name in POINTER_HOOKS and issubclass(cls, Control):
                continue
            value = inspect.getattr_static(cls, name, None)
            if inspect.isfunction(value) or isinstance(value, classmethod):
                members[name] = _parameters(getattr(cls, name))
            elif isinstance(value, property) and value.fset is None:
                members[name] = "read-only"
            else:
                members[name] = "attribute"
    if cls.__name__ in HANDED_OUT or Protocol in cls.__bases__:
        members.pop("__init__", None)
    return members


def _flags(command):
    flags = {}
    for each in command.params:
        default = [] if each.required else [repr(each.default)]
        flags |= {
            key: [[each.nargs, "FLAG", *default]] for key in (*each.opts, *each.secondary_opts)
        }
    return flags


def load_source():
    return griffe.load("cardfx", search_paths=[Path(cardfx.__file__).parents[1]])


def public_names():
    public = {name: getattr(cardfx, name) for name in cardfx.__all__}
    for home in ("effects", "post"):
        public |= {f"{home}.{name}": getattr(public[home], name) for name in public[home].__all__}
    return public | {"testing.Stepper": cardfx.testing.Stepper}


def surface():
    """Every public name, with its parameters, or what kind of attribute it is."""
    source, found = load_source(), {}
    for name, value in public_names().items():
        found[name] = _parameters(value) if inspect.isfunction(value) else "attribute"
        if inspect.isclass(value) and name not in OPAQUE:
            found |= {f"{name}.{key}": each for key, each in _members(value, source).items()}
    root = typer.main.get_command(app)
    for name, command in {"": root, **root.commands}.items():
        found[f"cardfx {name}".strip()] = "attribute"
        found |= {f"cardfx {name} {flag}": each for flag, each in _flags(command).items()}
    return dict(sorted(found.items()))


def _changes(old, new):
    if isinstance(old, str) or isinstance(new, str):
        if old != new and (old, new) != ("read-only", "attribute"):
            yield f"was {old}, and is {new}"
        return
    places = {each[0]: place for place, each in enumerate(new)}
    for place, (name, kind, *default) in enumerate(old):
        if kind in _VARIADIC:
            if not any(each[1] == kind for each in new):
                yield f"no longer takes *{name}"
        elif kind == "POSITIONAL_ONLY":
            if place >= len(new) or not new[place][1].startswith("POSITIONAL"):
                yield f"no longer takes {name} by position"
        elif name not in places:
            yield f"has lost {name}"
        else:
            _, new_kind, *new_default = new[places[name]]
            if kind == "POSITIONAL_OR_KEYWORD" and (new_kind, places[name]) != (kind, place):
                yield f"has moved {name}"
            if default and default != new_default:
                yield f"has changed the default of {name} from {default} to {new_default}"
    known = {each[0] for each in old}
    for name, kind, *default in new:
        if name not in known and not default and kind not in (*_VARIADIC, "POSITIONAL_ONLY"):
            yield f"now requires {name}"


def breaks(released, current):
    """What a program that was written against `released` would miss in `current`."""
    found = [f"{name} has gone" for name in released if name not in current]
    for name in released.keys() & current.keys():
        found += [f"{name} {change}" for change in _changes(released[name], current[name])]
    for name in current.keys() - released.keys():
        command = name.rpartition(" ")[0].strip()
        if command in released and isinstance(current[name], list) and len(current[name][0]) < 3:
            found.append(f"{name} is new, and required")
    return sorted(found)


if __name__ == "__main__":
    lines = [f"{json.dumps(name)}: {json.dumps(each)}" for name, each in surface().items()]
    Path(sys.argv[1]).write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")
