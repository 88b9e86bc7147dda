"""Uses the pictures that were painted at export."""

from __future__ import annotations

import os
from typing import Any

from cardfx.web import painted_faces
from cardfx.web.host.import_hooks import after_import
from cardfx.web.host.painting import scheduler

_MOST_ENLARGED = 1.05  # of a picture from the export


def install() -> None:
    after_import("cardfx.render.cards.atlas_cache", _show_drafts_meanwhile)
    after_import("cardfx.art.builtin.deck", _use_painted_faces)


def _use_painted_faces(module: Any) -> None:
    paint, images = module.paint_card, module.Image

    def paint_card(name: str, size: tuple[int, int], theme: Any) -> Any:
        path = f"{painted_faces.FOLDER}/{painted_faces.file_name(name, theme)}"
        across, down = (side / most for side, most in zip(size, painted_faces.SIZE, strict=True))
        if across > _MOST_ENLARGED or abs(across / down - 1) > 0.02 or not os.path.exists(path):
            return paint(name, size, theme)
        with images.open(path) as picture:
            card = picture.convert("RGB").resize(size, images.Resampling.BICUBIC)
        card.putalpha(module._cut(size)[1])
        return card

    module.paint_card = paint_card


def _show_drafts_meanwhile(module: Any) -> None:
    """A listed card that is seen before it is painted shows its draft, and is then sharpened."""
    from PIL import Image

    from cardfx.render.cards.pictures import Kind

    upload = module.AtlasCache._upload

    def draft_of(cache: Any, picture: int) -> str | None:
        kind, source, _, _ = cache._table.items[picture]
        name = cache._table.face_name(picture) if kind == Kind.FACE else None
        if kind == Kind.VARIANT:
            name = getattr(cache._table._variants.by_number[source].source, "name", None)
        if name is None or cache._art.list_of(name) is None:
            return None
        path = f"{painted_faces.FOLDER}/{painted_faces.draft_name(name)}"
        return path if os.path.exists(path) else None

    def upload_or_draft(cache: Any, picture: int) -> None:
        can_wait = scheduler.has_begun and module.is_live() and not cache.queue.is_done(picture)
        if not can_wait or (path := draft_of(cache, picture)) is None:
            upload(cache, picture)
            return
        level = cache.sharpening[picture] = cache._levels.item(picture) - 1
        cache.queue.hurry(picture)
        with Image.open(path) as image:
            draft = cache._table.chain(picture).draft(image.convert("RGBA"), level)
        cache._atlas.write(picture, cache.regions[picture], *draft)

    module.AtlasCache._upload = upload_or_draft
