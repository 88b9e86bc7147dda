"""Splits one SVG whose groups have ids such as "spade_king" into an SVG for each card."""

import io
import math
import re
from collections import defaultdict
from collections.abc import Iterable
from xml.etree.ElementTree import Element, SubElement, fromstring, tostring

from cardfx.art.images.errors import ImageError, errors_named
from cardfx.art.images.image_file import ImageFile
from cardfx.art.images.svg import SVG_SUFFIXES, Svg, read_svg
from cardfx.art.loading.naming.file_names import NOISE, readings_of, words_of
from cardfx.art.loading.naming.jokers_and_backs import COLOUR_WORDS, ROLE_WORDS

_Box = tuple[float, float, float, float]
"""Left, top, width and height, in the drawing's own units."""

_FEWEST_CARDS = 4
_GROUPS = frozenset({"g", "use", "symbol", "svg", "image"})
_REFERENCE = re.compile(r"""(?:^\s*|url\(\s*['"]?)#([^\s)'"]+)""")
_ID = re.compile(r"""\sid\s*=\s*["']([^"']{2,60})["']""")


def names_its_cards(file: ImageFile) -> bool:
    """Whether a file is an SVG that holds a deck."""
    return _read_deck(file) is not None


def split_svg(file: ImageFile) -> dict[str, ImageFile]:
    """Each card under its id, as a file in memory; none if the file is no deck."""
    if (svg := _read_deck(file)) is None:
        return {}
    with errors_named(file.label):
        document = _Document(svg)
        suited, roles = _card_ids(document.groups)
        names = [*suited, *roles]
        parts = document.used_by(names).intersection(roles)
    cards, usual = {}, None
    for name in names:
        label = f"{file.label}#{name}"
        with errors_named(label):
            if document.is_within(name, names):
                continue
            box = document.bounds(name)
            # A "joker" that other cards use may be only their figure, and is if no card's size.
            if name in parts and not (box and usual and _is_same_size(box, usual)):
                continue
            if box is None:
                raise ImageError("the group draws nothing; remove it, or give it another id")
            usual = usual or box
            cards[f"{name}.svg"] = ImageFile.from_bytes(label, document.extract(name, box), ".svg")
    return cards


def _is_same_size(one: _Box, other: _Box) -> bool:
    return all(math.isclose(one[side], other[side], rel_tol=0.05) for side in (2, 3))


def _read_deck(file: ImageFile) -> Svg | None:
    if file.suffix not in SVG_SUFFIXES:
        return None
    try:
        with errors_named(file.label), file.open() as stream:
            svg = read_svg(stream)
    except ValueError:
        return None  # its fault is reported when it is read as a card
    return svg if _card_ids(_ID.findall(svg.body))[0] else None


def _card_ids(ids: Iterable[str]) -> tuple[list[str], list[str]]:
    """The ids of the commonest pattern that names playing cards; and the jokers' and backs'."""
    patterns: dict[object, dict[str, str]] = defaultdict(dict)
    roles = []
    for name in ids:
        words = [word for word in words_of(name) if word not in NOISE and not word.isdigit()]
        if ROLE_WORDS.intersection(words) and (ROLE_WORDS | COLOUR_WORDS).issuperset(words):
            roles.append(name)
        # Editors number their shapes "c1" and "s2", so a suit's letter alone is not enough.
        for reading in readings_of(f"{name}.svg"):
            if reading.form[0] == "word" and reading.adjacent:
                patterns[reading.form, reading.extra].setdefault(reading.face, name)
    best = max(patterns.values(), key=len, default={})
    is_deck = len(best) >= _FEWEST_CARDS and len({face[1] for face in best}) > 1
    return (list(best.values()), roles) if is_deck else ([], [])


def _tag(element: Element) -> str:
    return element.tag.rpartition("}")[2]


class _Document:
    """A parsed SVG, from which one group can be taken with all that it needs."""

    def __init__(self, svg: Svg) -> None:
        self._root = root = fromstring(svg.head + svg.body)
        self._parents = {child: parent for parent in root.iter() for child in parent}
        self._by_id = {each.attrib["id"]: each for each in root.iter() if "id" in each.attrib}
        self._styles = [each for each in root.iter() if _tag(each) == "style"]
        self.groups = [
            name for name, each in self._by_id.items() if _tag(each) in _GROUPS and each is not root
        ]
        size = svg.size()
        view = root.get("viewBox")
        left, top, width, height = map(float, view.split()) if view else (0, 0, *size)
        self._pixels_per_unit = size[0] / width
        # Cards that are only defined, for a web page to place, may lie outside the view.
        self._search_area = (left - width, top - height, 3 * width, 3 * height)

    def is_within(self, name: str, others: list[str]) -> bool:
        return any(each.get("id") in others for each in self._ancestors(self._by_id[name]))

    def used_by(self, names: list[str]) -> set[str]:
        """The ids that these groups refer to, directly or not."""
        return {each.attrib["id"] for name in names for each in self._needed_by(self._by_id[name])}

    def bounds(self, name: str) -> _Box | None:
        """What a group covers; None if it draws nothing in or near the view."""
        card = self._alone(self._by_id[name])
        rough = self._bounds(card, self._search_area, threshold=1, margin=1)
        return rough and self._bounds(card, rough, threshold=128, margin=0)

    def extract(self, name: str, box: _Box) -> bytes:
        """An SVG of one group alone, cropped to `box`."""
        return self._framed(self._alone(self._by_id[name]), box)

    def _ancestors(self, element: Element) -> list[Element]:
        """From its parent outward, less the root."""
        found = []
        while (element := self._parents[element]) is not self._root:
            found.append(element)
        return found

    def _alone(self, group: Element) -> Element:
        namespace = self._root.tag.removesuffix("svg")
        root = parent = Element(self._root.tag, self._root.attrib)
        SubElement(root, f"{namespace}defs").extend([*self._styles, *self._needed_by(group)])
        # Its ancestors still place it and style it, but no longer hide it.
        for each in [*reversed(self._ancestors(group)), group]:
            tag = f"{namespace}g" if _tag(each) in ("defs", "symbol") else each.tag
            parent = SubElement(parent, tag, {k: v for k, v in each.items() if k != "display"})
            if style := each.get("style"):
                parent.set("style", re.sub(r"display\s*:\s*none;?", "", style))
        parent.extend(group)
        return root

    def _needed_by(self, group: Element) -> list[Element]:
        """The gradients, clips and shapes that a group refers to, directly or not."""
        needed = []
        seen = {*group.iter(), *self._ancestors(group), self._root}
        waiting = [*group.iter(), *self._ancestors(group), *self._styles]
        while waiting:
            element = waiting.pop()
            for text in (*element.attrib.values(), element.text or ""):
                for name in _REFERENCE.findall(text) if "#" in text else ():
                    if (target := self._by_id.get(name)) is not None and target not in seen:
                        needed.append(target)
                        seen.update(target.iter())
                        waiting += target.iter()
        return needed

    def _framed(self, card: Element, box: _Box) -> bytes:
        card.set("viewBox", " ".join(f"{number:.4f}" for number in box))
        card.set("width", f"{box[2] * self._pixels_per_unit:.4f}")
        card.set("height", f"{box[3] * self._pixels_per_unit:.4f}")
        return tostring(card, encoding="unicode").encode()

    def _bounds(self, card: Element, area: _Box, threshold: int, margin: int) -> _Box | None:
        """The part of `area` that a card covers. resvg tells no bounds, so it is drawn."""
        side = 256 if margin else 512
        alpha = read_svg(io.BytesIO(self._framed(card, area))).draw((side, side)).getchannel("A")
        box = alpha.point([0] * threshold + [255] * (256 - threshold)).getbbox() or alpha.getbbox()
        if box is None:
            return None
        across, down = area[2] / side, area[3] / side
        return (
            area[0] + (box[0] - margin) * across,
            area[1] + (box[1] - margin) * down,
            (box[2] - box[0] + 2 * margin) * across,
            (box[3] - box[1] + 2 * margin) * down,
        )
