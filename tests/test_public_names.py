"""What `cardfx` exports."""

import inspect
import re
import sys

import cardfx
from cardfx.testing import Stepper


def test_the_package_lists_only_its_public_names():
    assert [name for name in dir(cardfx) if not name.startswith("_")] == sorted(cardfx.__all__)
    assert all(getattr(cardfx, name) is not None for name in cardfx.__all__)


def public_functions(thing):
    if inspect.ismodule(thing):
        members = [getattr(thing, name) for name in thing.__all__]
    elif inspect.isclass(thing):
        members = [each for name, each in inspect.getmembers(thing) if not name.startswith("_")]
    else:
        members = [thing]
    members = [getattr(each, "fget", getattr(each, "__func__", each)) for each in members]
    return [each for each in members if inspect.isfunction(each)]


def classes_named_by(function):
    scope = vars(sys.modules[function.__module__])
    found = [scope.get(word) for word in re.findall(r"\w+", str(function.__annotations__))]
    return {each for each in found if inspect.isclass(each) and "cardfx" in each.__module__}


def test_every_type_in_a_public_signature_is_exported():
    public = [Stepper, *(getattr(cardfx, name) for name in cardfx.__all__)]
    functions = [function for thing in public for function in public_functions(thing)]
    named = set().union(*map(classes_named_by, functions))
    assert cardfx.Playback in named
    assert [each for each in named if each not in public] == []
