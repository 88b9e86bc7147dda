import io
import zlib

import pytest
from PIL import Image

from cardfx.art.images.image_file import ImageFile


def png():
    stream = io.BytesIO()
    Image.new("RGB", (5, 7), "red").save(stream, "PNG")
    return stream.getvalue()


def damaged_chunk(kind):
    return (3).to_bytes(4) + kind + b"a\0b" + (zlib.crc32(kind + b"a\0b") ^ 1).to_bytes(4)


@pytest.mark.parametrize("decode", [False, True])
@pytest.mark.parametrize("before", [b"IDAT", b"IEND"])
def test_damage_to_an_optional_chunk_is_harmless(before, decode):
    data = png()
    at = data.index(before) - 4
    data = data[:at] + damaged_chunk(b"tEXt") + damaged_chunk(b"prVt") + data[at:]
    source = ImageFile.from_bytes("a.png", data, ".png").source()
    source.check(decode=decode)
    assert source.render(None).getcolors() == [(35, (255, 0, 0, 255))]


@pytest.mark.parametrize("decode", [False, True])
def test_damage_to_the_pixels_is_refused(decode):
    data = bytearray(png())
    data[data.index(b"IDAT") + 8] ^= 1
    for spoilt, cause in ((bytes(data), "bad checksum in 'IDAT'"), (png()[:-20], "cut short")):
        with pytest.raises(ValueError, match=f"a.png: .*{cause}"):
            ImageFile.from_bytes("a.png", spoilt, ".png").source().check(decode=decode)
