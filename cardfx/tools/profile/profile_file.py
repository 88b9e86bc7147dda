"""A measured profile, and the JSON file that keeps it."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any

import attrs
import cattrs

from cardfx.tools import output
from cardfx.tools.errors import UserError

FORMAT = "cardfx-profile"
VERSION = 1
STAGES = ("update", "upload", "draw", "wait", "gpu", "frame")
_MOST_BYTES = 16 << 20


@attrs.frozen(kw_only=True)
class Spread:
    """How long something took over the frames."""

    p50_ms: float
    p95_ms: float
    p99_ms: float
    max_ms: float
    mean_ms: float


@attrs.frozen(kw_only=True)
class Collections:
    """Python's garbage collections during the measured frames."""

    collections: int
    total_ms: float
    max_ms: float


@attrs.frozen(kw_only=True)
class SlowFrame:
    """One of the slowest frames, counted from the first that was measured."""

    frame: int
    ms: float
    extra_ms: dict[str, float]
    """What made it slow: the time that each cause took beyond its median."""


@attrs.frozen(kw_only=True)
class Profile:
    """One run of `cardfx profile`. Its fields are the file's keys."""

    scene: str
    frames: int
    warmup: int
    size: tuple[int, int]
    seed: int
    renderer: str
    software: bool
    versions: dict[str, str]
    stages: dict[str, Spread]
    sections: dict[str, Spread]
    budget_ms: float
    frames_over_budget: int
    gc: Collections
    counts: dict[str, int]
    """The most in any one frame."""
    slowest: tuple[SlowFrame, ...] = ()
    """Slowest first. Older files have none."""


def save(path: Path, profile: Profile) -> None:
    data = {"format": FORMAT, "version": VERSION, **attrs.asdict(profile)}
    output.write_text(path, json.dumps(data, indent=2) + "\n")


def load(path: Path) -> Profile:
    """Read a saved profile. Keys that a later release has added are passed over."""

    def refusal(why: str) -> UserError:
        return UserError(
            f"{path} is not a saved profile ({why}); `cardfx profile SCENE --json FILE` writes one"
        )

    try:
        with path.open("rb") as file:
            text = file.read(_MOST_BYTES + 1)
    except OSError as error:
        raise UserError(f"cannot read {path}: {str(error.strerror).lower()}") from None
    if len(text) > _MOST_BYTES:
        raise refusal("it is over 16 MiB")
    try:
        data = json.loads(text)
    except (ValueError, RecursionError):
        raise refusal("it is not JSON") from None
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise refusal(f'it lacks "format": "{FORMAT}"')
    version = data.get("version")
    if type(version) is not int or version < 1:
        raise refusal("it has no format version")
    if version > VERSION:
        raise UserError(
            f"{path} has format version {version}, and this cardfx reads up to {VERSION}; "
            "upgrade cardfx"
        )
    converter = cattrs.Converter()
    converter.register_structure_hook(float, _time)
    try:
        profile = converter.structure(data, Profile)
    except cattrs.BaseValidationError as error:
        raise refusal(cattrs.transform_error(error)[0].replace("@ $.", "at ")) from None
    for stage in STAGES:
        if stage not in profile.stages:
            raise refusal(f"it lacks stages.{stage}")
    return profile


def _time(value: Any, _: type) -> float:
    if type(value) not in (int, float) or not 0 <= value < 1e15:
        raise ValueError(value)
    return float(value)
