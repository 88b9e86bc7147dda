"""PNG checksums. As in a browser, only damage to a chunk that the pixels need is a fault."""

import io
import zlib
from collections.abc import Iterator
from typing import IO, NamedTuple

PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BLOCK_BYTES = 1 << 20


class _Chunk(NamedTuple):
    """Where one chunk lies in the file, and whether its checksum is right."""

    kind: bytes
    start: int
    end: int
    is_sound: bool

    @property
    def is_optional(self) -> bool:
        return self.kind.isalpha() and self.kind[:1].islower()


def verify_png(stream: IO[bytes]) -> None:
    """Raise a `ValueError` if the file is cut short, or a required chunk is damaged."""
    for chunk in _chunks(stream, until=None):
        if not (chunk.is_sound or chunk.is_optional):
            raise ValueError(f"bad checksum in {chunk.kind.decode('latin-1')!r}")


def without_damaged_chunks(stream: IO[bytes]) -> IO[bytes]:
    """The file from its start, less the damaged optional chunks for which Pillow refuses it."""
    damaged = [c for c in _chunks(stream, until=b"IDAT") if c.is_optional and not c.is_sound]
    stream.seek(0)
    if not damaged:
        return stream
    data = stream.read()
    starts, ends = [0, *(c.end for c in damaged)], [*(c.start for c in damaged), len(data)]
    return io.BytesIO(b"".join(data[start:end] for start, end in zip(starts, ends, strict=True)))


def _chunks(stream: IO[bytes], until: bytes | None) -> Iterator[_Chunk]:
    start, kind = stream.seek(len(PNG_SIGNATURE)), b""
    while kind != b"IEND":
        head = _read(stream, 8)
        length, kind = int.from_bytes(head[:4]), head[4:]
        if kind == until:
            return
        checksum = zlib.crc32(kind)
        for done in range(0, length, _BLOCK_BYTES):
            checksum = zlib.crc32(_read(stream, min(length - done, _BLOCK_BYTES)), checksum)
        # Nothing follows the end marker, so its own checksum protects nothing.
        is_sound = kind == b"IEND" or int.from_bytes(_read(stream, 4)) == checksum
        yield _Chunk(kind, start, start + length + 12, is_sound)
        start += length + 12


def _read(stream: IO[bytes], count: int) -> bytes:
    if len(data := stream.read(count)) < count:
        raise ValueError("the file is cut short")
    return data
