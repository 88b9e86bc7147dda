"""The images laid over cards. Equal images are held once, however many cards show them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, TypeAlias

if TYPE_CHECKING:
    from PIL.Image import Image

_Pixels: TypeAlias = tuple[tuple[int, int], bytes]


class Overlays(Mapping[int, "Image"]):
    """Images by number. A number is never used for a second image."""

    def __init__(self) -> None:
        self._numbers: dict[_Pixels, int] = {}
        self._pixels: dict[int, _Pixels] = {}
        self._users: Counter[int] = Counter()
        self._made = 0

    def __getitem__(self, number: int) -> Image:
        """A new image over the shared pixels, which Pillow copies if it is drawn on."""
        from PIL import Image

        return Image.frombuffer("RGBA", *self._pixels[number], "raw", "RGBA", 0, 1)

    def __iter__(self) -> Iterator[int]:
        return iter(self._pixels)

    def __len__(self) -> int:
        return len(self._pixels)

    def acquire(self, image: Image) -> int:
        """The number of the image as it is now, until a matching `release`."""
        pixels = image.size, (image if image.mode == "RGBA" else image.convert("RGBA")).tobytes()
        if pixels not in self._numbers:
            self._made += 1
            self._numbers[pixels], self._pixels[self._made] = self._made, pixels
        number = self._numbers[pixels]
        self._users[number] += 1
        return number

    def release(self, number: int) -> None:
        if number:
            self._users[number] -= 1
            if not self._users[number]:
                del self._users[number], self._numbers[self._pixels.pop(number)]
