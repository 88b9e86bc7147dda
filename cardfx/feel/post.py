"""The built-in post effects. Each argument is also an attribute that can be set and tweened."""

from __future__ import annotations

from importlib import resources

from cardfx.common.validation import not_negative
from cardfx.feel.post_effect import PostEffect

__all__ = ["bloom", "blur", "crt", "vignette"]


def bloom(strength: float = 0.5, *, radius: float = 12, threshold: float = 0.5) -> PostEffect:
    """Bright, vivid colours spill light for about `radius` canvas pixels. White paper hardly does.

    `threshold` is the brightness, from 0 to 1, at which a colour begins to.
    """
    return _built_in("bloom", strength=strength, radius=radius, threshold=threshold)


def blur(radius: float = 8) -> PostEffect:
    """A Gaussian blur, whose standard deviation is `radius` canvas pixels."""
    return _built_in("blur", radius=radius)


def crt(strength: float = 1, *, curve: float = 0.02, spacing: float = 3) -> PostEffect:
    """An old screen: scan lines `spacing` canvas pixels apart, colour fringes and curved glass.

    The pointer does not follow the `curve`, so keep that small.
    """
    return _built_in("crt", strength=strength, curve=curve, spacing=spacing)


def vignette(strength: float = 0.5, *, inner: float = 0.35) -> PostEffect:
    """Darkens the corners by `strength`, starting `inner` of the way out from the centre."""
    return _built_in("vignette", strength=strength, inner=inner)


def _built_in(name: str, **params: float) -> PostEffect:
    file = resources.files("cardfx.resources") / "shaders" / "post" / f"{name}.glsl"
    checked = {key: not_negative(key, value) for key, value in params.items()}
    return PostEffect(file.read_text(encoding="utf-8"), checked)
