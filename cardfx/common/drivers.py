"""What can be told of a graphics driver from its name."""

_SOFTWARE = ("llvmpipe", "softpipe", "swrast", "swiftshader", "software", "basic render", "gdi gen")


def is_software(renderer: str) -> bool:
    """Whether an OpenGL renderer of this name draws on the CPU."""
    return any(name in renderer.lower() for name in _SOFTWARE)
