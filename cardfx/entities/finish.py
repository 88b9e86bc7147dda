"""`Finish`: a few lines of GLSL that colour a card's face."""

from __future__ import annotations

import hashlib
import inspect
import re
from collections.abc import Mapping
from importlib import resources
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

from cardfx.common.validation import finite, shown, suggest
from cardfx.entities.schema import COLUMNS, FIELDS, PARAMS, SETTINGS
from cardfx.motion.steps.tween import Spring, Tween

if TYPE_CHECKING:
    from PIL.Image import Image

BUILTIN_FINISHES = ("foil", "holographic", "polychrome", "negative")

_IDENTIFIER = re.compile(r"(?!gl_|.*__)[A-Za-z]\w*", re.ASCII)

# A finish's number is its place here, for as long as the program runs.
_finishes: list[Finish] = []
_numbers_by_name: dict[str, int] = {}
_numbers_by_value: dict[tuple[Any, ...], int] = {}


class Finish:
    """A look of the game's own, for `card.finish`. It equals its name, which can stand for it.

    Args:
        name: What snapshots call it. A later finish of the same name takes the name over.
        glsl: Defines ``vec3 finish(Surface s)``, which gives the colour of one point of the face.
        params: Up to four floats that the GLSL reads, with their starting values. Each card has
            its own, as ``card.params[name]``, and they can be tweened by name.
        mask: What ``s.mask`` reads: a Pillow image, stretched over the face, or the name of one
            of a template's boxes. Without one it is 1 everywhere.
    """

    __slots__ = ("_glsl", "_mask", "_name", "_number", "_params")

    def __init__(
        self,
        name: str,
        glsl: str,
        params: Mapping[str, float] | None = None,
        mask: Image | str | None = None,
    ) -> None:
        for what, text in (("name", name), ("glsl", glsl)):
            if not isinstance(text, str) or not text.strip():
                raise ValueError(f"a finish's {what} is some text, not {shown(text)}")
        if name in BUILTIN_FINISHES:
            raise ValueError(f"{name!r} is a built-in finish; choose another name")
        if ":" in name:
            raise ValueError(f"a finish's name cannot hold a colon, as {shown(name)} does")
        self._register(name, glsl, _checked_params(params), mask)

    def _register(self, name: str, glsl: str, params: dict[str, float], mask: Any) -> Finish:
        value = (name, glsl, tuple(params.items()), _mask_key(mask))
        self._name, self._glsl, self._params = name, glsl, params
        self._mask: Image | str | None = mask if isinstance(mask, str | None) else mask.copy()
        if value not in _numbers_by_value:
            _finishes.append(self)
            _numbers_by_value[value] = len(_finishes)
        self._number = _numbers_by_name[name] = _numbers_by_value[value]
        return self

    @classmethod
    def named(cls, name: str, *, mask: Image | str | None = None) -> Finish:
        """The finish of this name, built in or made earlier; with `mask`, a masked copy of it."""
        plain, _, box = name.partition(":") if isinstance(name, str) else ("", "", "")
        if isinstance(name, str) and name in _numbers_by_name and box[:1] in ("", "#"):
            found = finish_of(_numbers_by_name[name])
        elif plain in _numbers_by_name and box and not box.startswith("#"):
            found = cls.named(plain, mask=box)
        else:
            raise ValueError(f"unknown finish {shown(name)}{suggest(str(name), _numbers_by_name)}")
        if mask is None:
            return found
        return _registered(f"{plain}:{_mask_key(mask)}", found.glsl, dict(found.params), mask)

    @property
    def name(self) -> str:
        """Its name. That of a masked copy names the mask too, as in ``"foil:art"``."""
        return self._name

    @property
    def glsl(self) -> str:
        """Its source."""
        if not self._glsl:
            file = resources.files("cardfx.resources") / "shaders" / f"finish_{self._name}.glsl"
            self._glsl = file.read_text("utf-8")
        return self._glsl

    @property
    def params(self) -> Mapping[str, float]:
        """The value that each param starts with."""
        return MappingProxyType(self._params)

    @property
    def mask(self) -> Image | str | None:
        """An image, the name of a template's box, or None."""
        return self._mask

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Finish):
            return self._number == other._number
        return self._name == other if isinstance(other, str) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._name)

    def __str__(self) -> str:
        return self._name

    def __repr__(self) -> str:
        return f"<Finish {self._name!r}>"

    def __deepcopy__(self, memo: object) -> Finish:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        """A number means nothing to another process, so a copy registers itself anew."""
        if self._name in BUILTIN_FINISHES:
            return Finish.named, (self._name,)
        return _registered, (self._name, self._glsl, self._params, self._mask)


def _registered(name: str, glsl: str, params: dict[str, float], mask: Any) -> Finish:
    return object.__new__(Finish)._register(name, glsl, params, mask)  # noqa: SLF001


def finish_of(number: int) -> Finish:
    """The finish that a number in the store's ``finish`` flag stands for. 0 is none."""
    return _finishes[number - 1]


def finish_number(finish: Finish | str | None) -> int:
    if finish is None:
        return 0
    return (finish if isinstance(finish, Finish) else Finish.named(finish))._number  # noqa: SLF001


def _mask_key(mask: Any) -> str | None:
    """A box's name, or a digest of an image that is the same in every run."""
    if mask is None or (isinstance(mask, str) and mask.strip() and not mask.startswith("#")):
        return mask
    if not (hasattr(mask, "getbands") and mask.width and mask.height):
        raise ValueError(
            f"a mask is a Pillow image or the name of a template's box, not {shown(mask)}"
        )
    pixels = repr(mask.size).encode() + mask.convert("RGBA").tobytes()
    return f"#{hashlib.sha256(pixels).hexdigest()[:12]}"


def _checked_params(params: object) -> dict[str, float]:
    if params is None:
        return {}
    if not isinstance(params, Mapping):
        raise ValueError(f"params maps names to numbers, as in {{'power': 1}}, not {shown(params)}")
    if len(params) > len(PARAMS):
        raise ValueError(f"a finish has at most {len(PARAMS)} params, not {len(params)}")
    options = {name for kind in (Tween, Spring) for name in inspect.signature(kind).parameters}
    for name in params:
        if not isinstance(name, str) or not _IDENTIFIER.fullmatch(name):
            raise ValueError(f"a param's name must be a plain GLSL name, not {shown(name)}")
        if name in options - {"properties"} or name in (*FIELDS, *COLUMNS, *SETTINGS, "data"):
            owner = "an option of a tween" if name in options else "a property of a card"
            raise ValueError(f"a param cannot be named {name!r}, which is {owner}")
    return {name: finite(f"the param {name!r}", value) for name, value in params.items()}


for _name in BUILTIN_FINISHES:
    _registered(_name, "", {}, None)
