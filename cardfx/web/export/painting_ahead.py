"""Does at export what a browser does slowly, or not at all: some faces, SVGs and workbooks."""

from __future__ import annotations

import contextlib
import gc
import importlib
import io
import pickle
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from PIL import Image

from cardfx.art import prepainted
from cardfx.art.builtin.deck import paint_card
from cardfx.art.card_art_impl import BuiltinSource, CardArtImpl
from cardfx.art.images.image_file import ImageFile
from cardfx.art.images.svg import SVG_SUFFIXES
from cardfx.art.loading.packed.unpacking import list_cards
from cardfx.tools.patching import patched
from cardfx.web.export.data_files import content_of
from cardfx.web.export.packs import Files
from cardfx.web.export.private_files import WORKBOOKS
from cardfx.web.stand_ins import python_calamine, resvg_py

_SLOW_FACES = ("J", "Q", "K", "back")  # the others are painted sooner than read and shrunk
_MOST_DRAFTS = 200
_DRAFT_WIDTH = 100  # pixels


def paint_faces() -> Files:
    """For all the art that is in memory: the built-in deck's slow faces, and a list's drafts."""
    painted: Files = {}
    for art in [each for each in gc.get_objects() if type(each) is CardArtImpl]:
        for source in (face.frames[0] for face in map(art.find, art.names()) if face):
            if isinstance(source, BuiltinSource) and source.name.startswith(_SLOW_FACES):
                name = prepainted.face_file(source.name, source.theme)
                painted[name] = painted.get(name) or _flat_face(source)
        if (cards := art.cards) is not None:
            size = _DRAFT_WIDTH, round(_DRAFT_WIDTH * art.card_size[1] / art.card_size[0])
            for name in list(cards.rows)[:_MOST_DRAFTS]:
                # A face that cannot be painted is an error only once it is seen.
                with contextlib.suppress(ValueError):
                    # With no digits, which may have changed by the time that it is seen.
                    draft = cards.paint(name, size, stats="icons").quantize()
                    painted[prepainted.draft_file(name)] = _png(draft)
    return painted


def convert(files: Iterable[Path], painted: Files) -> None:
    """Add to `painted` what the stand-ins need for any SVGs and workbooks among these files."""
    for file in files:
        if (suffix := file.suffix.lower()) in WORKBOOKS:
            sheets = python_calamine.read_sheets(workbook := content_of(file))
            painted[python_calamine.file_name(workbook)] = pickle.dumps(sheets, 4)
        elif suffix in SVG_SUFFIXES or suffix == ".zip":
            with keeping_svgs(painted):
                for image in _images_in(file):
                    with contextlib.suppress(ValueError):
                        if image.suffix in SVG_SUFFIXES:
                            image.source().render(None)


@contextlib.contextmanager
def keeping_svgs(painted: Files) -> Iterator[None]:
    """Keep the largest picture of each SVG that is drawn meanwhile."""
    try:
        resvg = importlib.import_module("resvg_py")
    except ImportError:
        yield
        return
    draw = resvg.svg_to_bytes

    def draw_and_keep(**options: Any) -> bytes:
        png = bytes(draw(**options))
        name = resvg_py.file_name(options["svg_string"], options["width"], options["height"])
        painted[name] = max(png, painted.get(name, png), key=_pixels)
        return png

    with patched(resvg, "svg_to_bytes", draw_and_keep):
        yield


def _images_in(file: Path) -> list[ImageFile]:
    try:
        return list(list_cards(file).images.values())
    except ValueError:  # it is no deck
        return [ImageFile.on_disk(file)]


def _pixels(png: bytes) -> int:
    return int.from_bytes(png[16:20]) * int.from_bytes(png[20:24])


def _flat_face(source: BuiltinSource) -> bytes:
    """The art is flat, so a palette loses little and takes a third of the bytes."""
    card = paint_card(source.name, prepainted.SIZE, source.theme).convert("RGB")
    return _png(card.quantize(method=Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE))


def _png(image: Image.Image) -> bytes:
    image.save(stream := io.BytesIO(), "PNG")
    return stream.getvalue()
