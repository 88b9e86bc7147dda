"""A Griffe extension that makes the API reference show what a user sees, not what the source says.

The source declares many members by a call, such as ``attrs.field(...)`` or ``forwarded(...)``.
This looks at the imported classes for their real signatures and defaults.
"""

import inspect
from typing import Any

import attrs
import griffe

import cardfx
from cardfx.ui.options import Option

_PUBLIC = [each for name in cardfx.__all__ if inspect.isclass(each := getattr(cardfx, name))]
_CLASSES = {f"{base.__module__}.{base.__name__}": base for cls in _PUBLIC for base in cls.__mro__}
_KINDS = {kind.name.upper(): kind for kind in griffe.ParameterKind}


def _shown(value: Any) -> str | None:
    """A default as it would be typed, or None if it cannot be."""
    text = repr(value)
    return None if "<" in text or text.startswith("Factory") or text == "NOTHING" else text


def _function(name: str, function: Any, docstring: str | None = None) -> griffe.Function:
    parameters = []
    for each in inspect.signature(function).parameters.values():
        default = None if each.default is each.empty else _shown(each.default) or "..."
        parameters.append(griffe.Parameter(each.name, kind=_KINDS[each.kind.name], default=default))
    text = griffe.Docstring(docstring) if docstring else None
    return griffe.Function(name, parameters=griffe.Parameters(*parameters), docstring=text)


def _constructor(cls: type) -> griffe.Function:
    """The arguments of an attrs class or a named tuple, less those of its private fields."""
    made = _function("__init__", cls.__init__ if attrs.has(cls) else cls.__new__)
    for field in attrs.fields(cls) if attrs.has(cls) else ():
        if field.init and field.name.startswith("_"):
            del made.parameters[field.alias]
    if "_cls" in made.parameters:
        del made.parameters["_cls"]
    return made


def _default(cls: type, name: str) -> str | None:
    if attrs.has(cls) and (field := attrs.fields_dict(cls).get(name)):
        return _shown(field.default)
    option = vars(cls).get(name)
    return _shown(option.default) if isinstance(option, Option) else None


def _spell_out_defaults(written: griffe.Function, function: Any) -> None:
    """Show the value of each default that the source gives by a constant's name."""
    for each in written.parameters:
        if isinstance(each.default, griffe.ExprName):
            value = inspect.signature(function).parameters[each.name].default
            each.default = _shown(value) or "..."


class RuntimeMembers(griffe.Extension):
    """Rewrites the members of the public classes and their bases."""

    def on_class_members(self, *, cls: griffe.Class, **_: Any) -> None:
        if (real := _CLASSES.get(cls.path)) is None:
            return
        if "__init__" not in cls.members and (attrs.has(real) or issubclass(real, tuple)):
            cls.set_member("__init__", _constructor(real))
        for name, member in list(cls.members.items()):
            if isinstance(member, griffe.Function):
                _spell_out_defaults(member, getattr(real, name, None))
            if name.startswith("_") or not isinstance(member, griffe.Attribute):
                continue
            member.value = _default(real, name)
            member.labels &= {"property", "writable"}
            if real is cardfx.CardView and name in vars(real):
                member.docstring = griffe.Docstring(
                    f"See [CardManager.{name}][cardfx.CardManager.{name}]."
                )
            if inspect.isfunction(value := vars(real).get(name)):
                text = member.docstring and member.docstring.value
                cls.set_member(name, _function(name, value, text))
