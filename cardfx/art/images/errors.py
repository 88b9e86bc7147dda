"""The limits on an image, and errors that name the file at fault."""

import contextlib
from collections.abc import Iterator

MAX_PIXELS = 64_000_000


class ImageError(ValueError):
    """A fault in an image that states its cause and mend, but not yet the file."""


def check_pixels(size: tuple[int, int]) -> None:
    """Refuse an image with no pixels, or too many."""
    if min(size) < 1:
        raise ImageError("the image is empty; give one at least a pixel wide and high")
    if size[0] * size[1] > MAX_PIXELS:
        raise ImageError(f"{size[0]}×{size[1]} is over the limit of 64 megapixels; scale it down")


@contextlib.contextmanager
def errors_named(label: str) -> Iterator[None]:
    """Turn any failure to read an image into a `ValueError` that begins with `label`."""
    try:
        yield
    except ImageError as error:
        raise ValueError(f"{label}: {error}") from None
    except MemoryError:
        raise ValueError(f"{label}: there is not enough memory for it; scale it down") from None
    except (FileNotFoundError, PermissionError) as error:
        raise ValueError(f"{label}: {error.strerror}; put a readable image there") from None
    except Exception as error:  # decoders and archives raise a dozen unrelated kinds
        cause = " ".join(str(error).split())[:120] or type(error).__name__
        raise ValueError(f"{label}: the image is corrupt ({cause}); export it again") from error
