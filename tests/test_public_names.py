"""What `cardfx` exports."""

import contextlib
import inspect
import runpy
from pathlib import Path

import griffe
import pytest

import cardfx


@pytest.fixture(scope="module")
def api():
    return runpy.run_path(Path(__file__).parent / "release" / "api_surface.py")


def test_the_package_lists_only_its_public_names():
    assert [name for name in dir(cardfx) if not name.startswith("_")] == sorted(cardfx.__all__)
    assert all(getattr(cardfx, name) is not None for name in cardfx.__all__)


def annotations_of(source, thing, handed_out, hooks):
    def written(each):
        return source[each.__module__.removeprefix("cardfx.")][each.__name__]

    members = [written(thing)] if inspect.isfunction(thing) else []
    if inspect.isclass(thing):
        bases = [written(base) for base in thing.__mro__ if base.__module__.startswith("cardfx")]
        members = [each for base in bases for name, each in base.members.items() if name[0] != "_"]
        members = [each for each in members if each.name not in hooks]
        if thing.__name__ not in handed_out:
            members += [base["__init__"] for base in bases if "__init__" in base.members][:1]
    for member in members:
        if member.is_function:
            yield member.returns
            yield from (parameter.annotation for parameter in member.parameters)
        elif member.is_attribute:
            yield member.annotation


def classes_in(source, annotation):
    """The names of our classes in an annotation, and in the type aliases that it uses."""
    for part in annotation.iterate(flat=True) if isinstance(annotation, griffe.Expr) else ():
        if isinstance(part, griffe.ExprName) and part.canonical_path.startswith("cardfx."):
            with contextlib.suppress(KeyError):  # a parameter, or a member of another package
                found = source[part.canonical_path.removeprefix("cardfx.")]
                yield from [found.name] if found.is_class else classes_in(source, found.value)


def test_every_type_in_a_public_signature_is_exported(api):
    source, public = api["load_source"](), api["public_names"]()
    del public["Timing"]  # its tables are known by their keys, as in a file
    named = {
        name
        for thing in public.values()
        for annotation in annotations_of(source, thing, api["HANDED_OUT"], api["POINTER_HOOKS"])
        for name in classes_in(source, annotation)
    }
    assert {"Playback", "Dialog", "Template"} <= named
    # Keywords, a stand-in for arcade.Texture, and descriptors for a view's manager's attributes.
    for_checkers = {"ContainerOptions", "HasImage", "Readable", "Shared"}
    assert named - {*cardfx.__all__, "Stepper"} == for_checkers


def test_what_cardfx_makes_for_itself_is_not_promised(api):
    promised = api["surface"]().keys()
    assert {"post.bloom", "Route.__init__", "Chips.amount", "Curve"} <= promised
    assert not {"Chips.__init__", "Layout.__init__", "Curve.rest"} & promised
