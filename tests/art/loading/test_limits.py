"""Input past a limit is refused before its memory is spent: one child tries all, under a cap."""

import base64
import gzip
import io
import json
import stat
import struct
import subprocess
import sys
import zipfile
import zlib

import pytest
from PIL import Image

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the cap needs RLIMIT_AS and /proc")

CHILD = """
import json, resource, sys
from pathlib import Path
import cattrs, resvg_py
from PIL import Image
from cardfx.art.card_art import CardArt
from cardfx.motion.timing import Timing

Image.init()
used = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + (160 << 20),) * 2)
outcomes = {}
for path in Path(sys.argv[1]).iterdir():
    try:
        if path.suffix == ".toml":
            Timing.load(path)
        elif path.suffix == ".png":
            CardArt.from_sheet(path, 4, 13)
        else:
            art = CardArt.load(path)
            sizes = {art.image(name).size for name in art.names[:-1:10]}
            outcomes[path.name] = f"{len(art.names) - 1} faces of {sizes}"
    except ValueError as error:
        outcomes[path.name] = str(error)
print(json.dumps(outcomes))
"""


def encoded(size=(5, 7), form="PNG", **options):
    stream = io.BytesIO()
    Image.new("RGB", size, "red").save(stream, form, **options)
    return stream.getvalue()


def png_claiming(width, height):
    data = encoded()
    header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


def jpeg_claiming(width, height):
    data = encoded(form="JPEG")
    at = data.index(b"\xff\xc0") + 5
    return data[:at] + struct.pack(">HH", height, width) + data[at + 4 :]


def webp_claiming(side):
    data = encoded(form="WEBP", lossless=True)
    return data[:21] + struct.pack("<I", (side - 1) | (side - 1) << 14) + data[25:]


def svg(body, head=""):
    return f'{head}<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 5 7">{body}</svg>'.encode()


def zipped(files, method=zipfile.ZIP_STORED, **claims):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
            for field, value in claims.items():
                setattr(archive.filelist[-1], field, value)
    return stream.getvalue()


def huge_index():
    entry = b"PK\1\2" + bytes(24) + b"\1\0" + bytes(16) + b"a"
    index = entry * 400_000
    return index + struct.pack("<4s4H2LH", b"PK\5\6", 0, 0, 65535, 65535, len(index), 0, 0)


def copies():
    groups = (f'<g id="g{n}">' + f'<use href="#g{n - 1}"/>' * 10 + "</g>" for n in range(1, 10))
    return svg('<path id="g0" d="M0 0h1v1z"/>' + "".join(groups))


def entities():
    names = "".join(f'<!ENTITY e{n} "{f"&e{n - 1};" * 10}">' for n in range(1, 10))
    return svg("&e9;", f'<!DOCTYPE svg [<!ENTITY e0 "ha">{names}]>')


def embedded():
    data = base64.b64encode(png_claiming(30_000, 30_000)).decode()
    return svg(f'<image href="data:image/png;base64,{data}"/>')


def many(count, data):
    return zipped({f"spell {n}.png": data for n in range(count)})


LINK = (stat.S_IFLNK | 0o777) << 16
CASES = {
    "just-over/AS.png": (lambda: png_claiming(8001, 8000), "64 megapixels"),
    "vast/AS.png": (lambda: png_claiming(100_000, 100_000), "64 megapixels"),
    "jpeg/AS.jpg": (lambda: jpeg_claiming(60_000, 60_000), "64 megapixels"),
    "webp/AS.webp": (lambda: webp_claiming(16_000), "64 megapixels"),
    "sheet.png": (lambda: png_claiming(30_000, 30_000), "64 megapixels"),
    "cut/AS.png": (lambda: png_claiming(8000, 8000)[:-20], "corrupt"),
    "copies/AS.svg": (copies, "200,000 shapes"),
    "deep/AS.svg": (lambda: svg("<g>" * 50_000 + "</g>" * 50_000), "100 deep"),
    "entities/AS.svg": (entities, "XML entity"),
    "embedded/AS.svg": (embedded, "64 megapixels"),
    "gzip/AS.svgz": (lambda: gzip.compress(bytes(1 << 20)) * 400, "16 MiB"),
    "up.zip": (lambda: zipped({"a/../../AS.png": encoded()}), "points outside"),
    "root.zip": (lambda: zipped({"/AS.png": encoded()}), "points outside"),
    "drive.zip": (lambda: zipped({"C:\\AS.png": encoded()}), "points outside"),
    "note.zip": (lambda: zipped({"AS.png": encoded(), "..\\a.txt": ""}), "points outside"),
    "link.zip": (lambda: zipped({"AS.png": "../a.png"}, external_attr=LINK), "points outside"),
    "bomb.zip": (lambda: zipped({"AS.png": "", "2S.png": ""}, file_size=2**30 + 1), "2 GiB"),
    "padded.zip": (lambda: zipped({"AS.png": encoded()}, file_size=2**30), "far larger"),
    "liar.zip": (lambda: zipped({"AS.png": encoded() + bytes(9999)}, file_size=99), "corrupt"),
    "bzip.zip": (lambda: zipped({"AS.png": encoded()}, zipfile.ZIP_BZIP2), "Deflate"),
    "locked.zip": (lambda: zipped({"AS.png": encoded()}, flag_bits=1), "password"),
    "many.zip": (lambda: many(10_001, b""), "10,000 faces"),
    "index.zip": (huge_index, "10,000 faces"),
    "long.toml": (lambda: b"#" * (2**20 + 1), "1 MiB"),
    "dotted.toml": (lambda: b"a" + b".a" * 400_000 + b"=1", "nested too deeply"),
}


@pytest.fixture(scope="module")
def outcomes(tmp_path_factory):
    root = tmp_path_factory.mktemp("limits")
    for name, (make, _) in CASES.items():
        (root / name).parent.mkdir(exist_ok=True)
        (root / name).write_bytes(make())
    (root / "large.zip").write_bytes(many(2000, encoded((500, 700))))
    done = subprocess.run(
        [sys.executable, "-c", CHILD, root], capture_output=True, text=True, timeout=120
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


@pytest.mark.parametrize("name", CASES)
def test_it_is_refused_by_name(outcomes, name):
    message = outcomes[name.split("/")[0]]
    assert name in message
    assert CASES[name][1] in message.rpartition(name)[2]


def test_faces_that_would_take_gigabytes_decoded_load_under_the_cap(outcomes):
    assert outcomes["large.zip"] == "2000 faces of {(500, 700)}"
