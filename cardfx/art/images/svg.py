"""SVG faces, drawn by resvg at whatever size the screen needs."""

import base64
import codecs
import gzip
import io
import re
from collections import Counter, defaultdict
from typing import IO
from xml.parsers import expat

import attrs
from PIL import Image

from cardfx.art.images.errors import ImageError
from cardfx.art.resource_paths import bundled_fonts

SVG_SUFFIXES = frozenset({".svg", ".svgz"})
_MAX_BYTES = 16 << 20
_MAX_SHAPES = 200_000
_MAX_DEPTH = 100
_PIXELS_PER = {"": 1, "px": 1, "pt": 96 / 72, "pc": 16, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4}
_NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d{1,2})?"

_ATTRIBUTE = re.compile(r"""\s+([^\s=>/]+)\s*=\s*(?:"[^"]*"|'[^']*')""")
_ROOT = re.compile(rf"(<[^\s>/]+)((?:{_ATTRIBUTE.pattern})*)")
_PLACING = ("width", "height", "viewBox", "preserveAspectRatio")

# Style sheets and tags, but not the text between tags. A body starts inside its root's tag.
_MARKUP = re.compile(r"<(?:\w+:)?style\b.*?</(?:\w+:)?style>|(?:^|<)[^<>]*", re.DOTALL)
_FONT_ATTRIBUTE = re.compile(r"""(\sfont-family\s*=\s*["'])((?<=")[^"]*|(?<=')[^']*)""")
_FONT_STYLE = re.compile(
    r"""((?<![\w-])font(?:-family)?\s*:)((?:&\w+;|'[^';<>=]*'|"[^";<>=]*"|[^;"'<>}!])+)"""
)
_GENERICS = {
    "monospace": re.compile(r"mono\b|courier|consol|menlo|monaco", re.IGNORECASE),
    "sans-serif": re.compile(
        "sans|arial|helvetica|verdana|tahoma|calibri|segoe|roboto|futura|myriad", re.IGNORECASE
    ),
}


@attrs.frozen
class Svg:
    """An SVG that is well formed, whole in itself, and of a bounded size."""

    head: str
    """The text up to the root's attributes."""
    body: str
    """The rest, less the root's width and height."""
    stated_size: tuple[float, float] | None
    embedded: list[bytes]
    """The raster images inside it."""

    def size(self) -> tuple[float, float]:
        """In pixels, at 96 to the inch. One that states none has the shape of its contents."""
        return self.stated_size or self.draw((588, 588)).size

    def draw(self, size: tuple[int, int]) -> Image.Image:
        """The drawing as RGBA: at exactly `size` if it states its own, else as large as fits."""
        try:
            import resvg_py
        except ImportError as error:
            if isinstance(error, ModuleNotFoundError) and error.name == "resvg_py":
                raise ImageError(
                    'SVG needs the svg extra; run: pip install "cardfx[svg]"'
                ) from None
            raise ImageError(
                f"SVG needs resvg_py, which is installed but does not load ({error}); "
                "reinstall it, or export the image as PNG"
            ) from None
        # Asked only to scale it, resvg would first round its size to whole pixels.
        sides = f' width="{size[0]}" height="{size[1]}"' if self.stated_size else ""
        has_text = re.search(r"<(\w+:)?text\b", self.body) is not None
        # resvg drops text whose font is missing, so the fallbacks are ones that are always there.
        fonts = bundled_fonts() if has_text else None
        try:
            png = resvg_py.svg_to_bytes(
                svg_string=self.head
                + sides
                + (_with_fallback_fonts(self.body) if has_text else self.body),
                width=size[0],
                height=size[1],
                dpi=96,  # without it, lengths in mm or inches come to nothing
                skip_system_fonts=not has_text,
                font_dirs=[str(fonts)] if fonts else None,
                font_family="Liberation Serif",
                serif_family="Liberation Serif",
                sans_serif_family="Liberation Sans",
                monospace_family="Liberation Mono",
            )
        except BaseException as error:
            if type(error).__name__ == "PanicException":  # Rust's, which is no Exception
                raise ValueError(str(error)) from None
            raise
        return Image.open(io.BytesIO(bytes(png)), formats=["PNG"]).convert("RGBA")


def read_svg(stream: IO[bytes]) -> Svg:
    """Read and check an SVG, gzipped or not."""
    data = stream.read(_MAX_BYTES + 1)
    if data.startswith(b"\x1f\x8b") and len(data) <= _MAX_BYTES:
        data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(_MAX_BYTES + 1)
    if len(data) > _MAX_BYTES:
        raise ImageError("it is over the limit of 16 MiB for an SVG; export it as PNG")
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16")
    else:
        declared = re.match(rb"""<\?xml[^>]{0,80}encoding=["']([\w-]+)""", data)
        text = data.decode(declared[1].decode() if declared else "utf-8-sig")
    text = re.sub(r"^\s*<\?xml[^>]*\?>", "", text)
    complexity = _Complexity()
    parser = expat.ParserCreate()
    root_at = 0

    def start_root(tag: str, attributes: dict[str, str]) -> None:
        nonlocal root_at
        root_at, parser.StartElementHandler = parser.CurrentByteIndex, complexity.start
        complexity.start(tag, attributes)

    parser.StartElementHandler, parser.EndElementHandler = start_root, complexity.end
    parser.EntityDeclHandler = _check_entity
    parser.Parse(text, True)
    if complexity.weight("", 0) > _MAX_SHAPES:
        raise _too_complex()
    size, view = _frame(complexity.root)
    root = _ROOT.match(text, len(text.encode()[:root_at].decode()))
    assert root, "expat has just read this tag"
    kept = "".join(a[0] for a in _ATTRIBUTE.finditer(root[2]) if a[1] not in _PLACING)
    if view:
        kept += f' viewBox="{" ".join(map(str, view))}" preserveAspectRatio="none"'
    return Svg(text[: root.end(1)], kept + text[root.end() :], size, complexity.embedded)


def _with_fallback_fonts(body: str) -> str:
    """End each list of font families with its generic one, as resvg's own fallback is a serif."""

    def extend(found: re.Match[str]) -> str:
        generic = next((name for name, kin in _GENERICS.items() if kin.search(found[2])), None)
        return f"{found[1]}{found[2].rstrip()}, {generic}" if generic else found[0]

    def in_markup(found: re.Match[str]) -> str:
        return _FONT_STYLE.sub(extend, _FONT_ATTRIBUTE.sub(extend, found[0]))

    return _MARKUP.sub(in_markup, body)


def _too_complex() -> ImageError:
    return ImageError("it has over 200,000 shapes, or nests them 100 deep; export it as PNG")


def _check_entity(name: str, is_parameter: bool, value: str | None, *_: object) -> None:
    # Illustrator declares short ones; those that nest are a way to exhaust memory.
    if value is None or "&" in value or len(value) > 1000:
        raise ImageError(f"its XML entity {name!r:.60} is not plain text; export it as plain SVG")


class _Complexity:
    """What an SVG would cost to draw, counting each `use` as the shapes that it copies."""

    def __init__(self) -> None:
        self.root: dict[str, str] = {}
        self.embedded: list[bytes] = []
        self._open: list[str] = []
        self._shapes: Counter[str] = Counter()
        self._parts: dict[str, list[str]] = defaultdict(list)
        self._weights: dict[str, int] = {}
        self._count = 0

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        tag = tag.rpartition(":")[2]
        if not self._open:
            if tag != "svg":
                raise ImageError(f"it holds <{tag[:20]}>, not an SVG; download or export it again")
            self.root = attributes
        self._count += 1
        if len(self._open) >= _MAX_DEPTH or self._count > _MAX_SHAPES:
            raise _too_complex()
        owner = self._open[-1] if self._open else ""
        if name := attributes.get("id"):
            self._parts[owner].append(name)
            owner = name
        self._open.append(owner)
        self._shapes[owner] += 1
        for link in (v.strip() for k, v in attributes.items() if k.rpartition(":")[2] == "href"):
            if link.startswith("#"):
                self._parts[owner].append(link[1:] or "#")
            elif tag in ("image", "feImage"):
                self._embed(link)

    def end(self, _: str) -> None:
        self._open.pop()

    def weight(self, name: str, depth: int) -> int:
        if name not in self._weights:
            if depth > _MAX_DEPTH:
                raise _too_complex()
            self._weights[name] = 0  # resvg cuts a circle of references short
            parts = sum(self.weight(part, depth + 1) for part in self._parts.get(name, ()))
            self._weights[name] = self._shapes[name] + parts
        return self._weights[name]

    def _embed(self, link: str) -> None:
        kind, _, payload = link.partition(",")
        if not kind.startswith("data:"):
            raise ImageError(
                f"it links to the image {link[:60]!r}; embed that, or export it as PNG"
            )
        if kind.endswith("base64") and "svg" not in kind:
            self.embedded.append(base64.b64decode(payload + "=="))


def _frame(root: dict[str, str]) -> tuple[tuple[float, float] | None, list[float]]:
    """The size that the root states, and the part of the drawing that shows in it."""
    view = [float(number) for number in re.findall(_NUMBER, root.get("viewBox", "")[:200])]
    if len(view) != 4 or min(view[2:]) <= 0:
        view = []
    sides = [_length(root.get(name, "")) for name in ("width", "height")]
    if view and not all(sides):
        scale = sides[0] / view[2] or sides[1] / view[3] or 1
        sides = [view[2] * scale, view[3] * scale]
    if not all(sides):
        return None, []
    if not (min(sides) > 0 and 0.01 <= sides[0] / sides[1] <= 100):
        raise ImageError("it has no usable size; correct its width, height and viewBox")
    fit = root.get("preserveAspectRatio", "").strip()
    if view and fit != "none":
        scale = (max if "slice" in fit else min)(sides[0] / view[2], sides[1] / view[3])
        for at, axis in enumerate("xY"):
            share = 0 if f"{axis}Min" in fit else 1 if f"{axis}Max" in fit else 0.5
            view[at] -= share * (sides[at] / scale - view[at + 2])
            view[at + 2] = sides[at] / scale
    return (sides[0], sides[1]), view or [0, 0, *sides]


def _length(text: str) -> float:
    """In pixels; 0 for one that is missing or relative."""
    found = re.fullmatch(rf"({_NUMBER})\s*([a-z]*)", text.strip()[:50])
    return float(found[1]) * _PIXELS_PER.get(found[2], 0) if found else 0
