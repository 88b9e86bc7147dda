import struct
from pathlib import Path

import pytest

from cardfx.art.text import fonts


def collection(*files):
    """The bytes of a .ttc. A font's table offsets are counted from the start of the whole file."""
    start, starts, bodies = 12 + 4 * len(files), [], []
    for file in files:
        body = bytearray(Path(file).read_bytes())
        for at in range(20, 20 + 16 * int.from_bytes(body[4:6]), 16):
            body[at : at + 4] = (int.from_bytes(body[at : at + 4]) + start).to_bytes(4)
        body += bytes(-len(body) % 4)
        starts.append(start)
        bodies.append(body)
        start += len(body)
    return struct.pack(f">4sII{len(files)}I", b"ttcf", 1 << 16, len(files), *starts) + b"".join(
        bodies
    )


def test_every_font_of_a_collection_is_found(tmp_path):
    styles = {(False, False): "Regular", (True, False): "Bold", (False, True): "Italic"}
    path = tmp_path / "family#1.ttc"
    path.write_bytes(collection(*(fonts.find(("Liberation Mono",), *style) for style in styles)))
    for style, name in styles.items():
        font = fonts.sized(fonts.find((str(path),), *style), 12)
        assert font.getname() == ("Liberation Mono", name)


@pytest.mark.parametrize("data", [b"", b"ttcf\0\1\0\0\xff\xff\xff\xff"])
def test_a_broken_collection_is_passed_over(tmp_path, data):
    (tmp_path / "broken.ttc").write_bytes(data)
    found = fonts.find((str(tmp_path / "broken.ttc"), "Liberation Serif"), False)
    assert found == fonts.find(("Liberation Serif",), False)


def test_what_no_font_has(monkeypatch):
    monkeypatch.setattr(fonts, "_fallback", lambda *_: None)
    assert fonts.lacks("é 火\n火球!", fonts.find(("Liberation Sans",), False), False) == "火球"
