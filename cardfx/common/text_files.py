"""Reads the text of a file that a person has saved from any editor, or pasted from a page."""

import re

JSON_STRING = r'"(?:[^"\\\n]|\\.)*+"?'
"""A pattern for a string, closed or not."""

_JSON_COMMENT = re.compile(rf"{JSON_STRING}|//.*|/\*(?s:.*?)(?:\*/|\Z)")
_JSON_LAST_COMMA = re.compile(rf"{JSON_STRING}|,(?=\s*+[\]}}])")
# The UTFs, and the code pages in which Notepad and Excel save "ANSI" text round the world.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257", "cp874"),
    *("cp932", "gb18030", "big5hkscs", "cp949"),
)


def encoding_of(data: bytes) -> str:
    """The name of the codec that a text file is most likely in."""
    import chardet

    found = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS, compat_names=False
    )
    if found["encoding"] is None:
        raise _not_text()
    return found["encoding"]


def decode(data: bytes, encoding: str | None = None) -> str:
    """The text, with plain line endings and no Markdown code fence."""
    encoding = encoding or encoding_of(data)
    try:
        text = data.decode(encoding).lstrip("\ufeff").rstrip("\x1a\0")
    except LookupError:
        raise ValueError(f"{encoding!r:.60} is no encoding; name one such as 'cp1251'") from None
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise ValueError(f"line {line} is not in {encoding}; save it as UTF-8") from None
    if "\0" in text:
        raise _not_text()
    return _unfenced(re.sub(r"\r{1,2}\n|\r", "\n", text))


def _not_text() -> ValueError:
    return ValueError("it is not a text file in a known encoding, or holds a NUL; save it as UTF-8")


def strict_json(text: str) -> str:
    """JSON with its comments and last commas blanked, so that errors keep their lines."""

    def blank(found: re.Match[str]) -> str:
        return found[0] if found[0].startswith('"') else re.sub(".", " ", found[0])

    return _JSON_LAST_COMMA.sub(blank, _JSON_COMMENT.sub(blank, text))


def _unfenced(text: str) -> str:
    if not text.lstrip().startswith("```"):
        return text
    return re.sub(r"(?m)^```\w*[^\S\n]*$", "", text)
