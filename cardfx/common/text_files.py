"""Reads the text of a file that a person has saved from any editor, or pasted from a page."""

import codecs
import re

JSON_STRING = r'"(?:[^"\\\n]|\\.)*+"?'
"""A pattern for a string, closed or not."""

_JSON_COMMENT = re.compile(rf"{JSON_STRING}|//.*|/\*(?s:.*?)(?:\*/|\Z)")
_JSON_LAST_COMMA = re.compile(rf"{JSON_STRING}|,(?=\s*+[\]}}])")
_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)


def decode(data: bytes, *, strict: bool = False) -> str:
    """The text in any usual encoding, with plain line endings and no Markdown code fence.

    With `strict`, a file that starts as UTF-8 and goes on in another encoding is refused.
    """
    marked = next((name for bom, name in _BOMS if data.startswith(bom)), None)
    if marked is None and b"\0" in data[:2]:
        marked = "utf-16-be" if data[0] == 0 else "utf-16-le"
    # Notepad's "ANSI" is the one unmarked encoding that people still meet.
    for encoding in (marked,) if marked else ("utf-8", "cp1252"):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError as error:
            if strict and encoding == "utf-8" and not data[: error.start].isascii():
                line = data.count(b"\n", 0, error.start) + 1
                raise ValueError(f"line {line} is in another encoding; save it as UTF-8") from None
            continue
        if "\0" not in (text := text.lstrip("\ufeff").rstrip("\x1a\0")):
            return _unfenced(re.sub(r"\r+\n|\r", "\n", text))
    raise ValueError("it is not a text file in a known encoding, or holds a NUL; save it as UTF-8")


def strict_json(text: str) -> str:
    """JSON with its comments and last commas blanked, so that errors keep their lines."""

    def blank(found: re.Match[str]) -> str:
        return found[0] if found[0].startswith('"') else re.sub(".", " ", found[0])

    return _JSON_LAST_COMMA.sub(blank, _JSON_COMMENT.sub(blank, text))


def _unfenced(text: str) -> str:
    if not text.lstrip().startswith("```"):
        return text
    return re.sub(r"(?m)^```\w*[^\S\n]*$", "", text)
