"""Reads text without chardet, which is large, and is left out of a game whose text is all UTF-8."""

from importlib.util import find_spec

from cardfx.web.host.import_hooks import after_import


def install() -> None:
    if find_spec("chardet") is None:
        after_import(
            "cardfx.common.text_files", lambda it: setattr(it, "encoding_of", lambda _: "utf-8")
        )
