"""The player's settings: one set for the whole program, kept under the game's title."""

from __future__ import annotations

import contextlib
import re
import unicodedata
import warnings
import zlib
from collections.abc import Callable, Iterator
from typing import Any

import attrs

from cardfx.audio.sounds import set_master_volume
from cardfx.common.validation import shown, within
from cardfx.saves.save_file import SaveFile, saves_in_memory, why_not_a_file_name
from cardfx.world import World, world_impl

VERSION = 1


def _number(low: float, high: float) -> Any:
    return lambda _, field, value: within(field.name, value, low, high)


def _true_or_false(_: object, field: attrs.Attribute[bool], value: object) -> None:
    if not isinstance(value, bool):
        raise ValueError(f"{field.name} is true or false, not {shown(value)}")


@attrs.frozen(kw_only=True)
class Settings:
    """What the player has chosen. Volume and speed multiply the game's own."""

    volume: float = attrs.field(default=1.0, validator=_number(0, 1))
    muted: bool = attrs.field(default=False, validator=_true_or_false)
    speed: float = attrs.field(default=1.0, validator=_number(0.1, 10))
    reduced_motion: bool = attrs.field(default=False, validator=_true_or_false)
    full_screen: bool = attrs.field(default=False, validator=_true_or_false)

    @classmethod
    def from_dict(cls, data: Any) -> Settings:
        """Read the stored form. A missing key keeps its default, and an unknown one is ignored."""
        if not isinstance(data, dict):
            raise ValueError(f"settings are a table of keys, not {shown(data)}")
        if (version := data.get("version", VERSION)) != VERSION:
            raise ValueError(f"its version is {shown(version)}, and this cardfx reads {VERSION}")
        return cls(**{name: data[name] for name in attrs.fields_dict(cls) if name in data})

    def to_dict(self) -> dict[str, Any]:
        return {"version": VERSION, **attrs.asdict(self)}


class PlayerSettings:
    """Holds the current `Settings`. Views follow `current` at each update."""

    def __init__(self) -> None:
        self.current = self._stored = Settings()
        self._file: SaveFile | None = None

    def load(self, title: str) -> None:
        """Take up the settings that are kept under a game's title."""
        self._file = SaveFile(f"{_folder_for(title)}/cardfx-settings")
        try:
            self._stored = self._file.load(Settings(), convert=Settings.from_dict)
        except OSError as error:
            warnings.warn(f"the settings could not be read: {error}", RuntimeWarning, 2)
        self._use(self._stored)

    def change(self, **changes: Any) -> None:
        """Put some settings into effect now. `save` keeps them."""
        self._use(attrs.evolve(self.current, **changes))

    def save(self) -> None:
        """Store any changes. A full disk gives a warning, and does not end the game."""
        if self._file is not None and self.current != self._stored:
            try:
                self._file.save(self.current.to_dict())
                self._stored = self.current
            except OSError as error:
                warnings.warn(f"the settings could not be saved: {error}", RuntimeWarning, 2)

    @contextlib.contextmanager
    def rehearsal(self) -> Iterator[None]:
        """Keep saves in memory meanwhile, and afterwards put the settings back as they were."""
        before = self.current, self._stored, self._file
        try:
            with saves_in_memory():
                yield
        finally:
            current, self._stored, self._file = before
            self._use(current)

    def _use(self, settings: Settings) -> None:
        self.current = settings
        set_master_volume(0.0 if settings.muted else settings.volume)


player_settings = PlayerSettings()


class SettingsFollower:
    """Gives a world the player's speed and reduced motion, now and whenever they change."""

    def __init__(self, world: World) -> None:
        self._world, self._applied = world, Settings()
        self.changed: Callable[[], object] = lambda: None
        self.update()

    def update(self) -> None:
        if (settings := player_settings.current) is not self._applied:
            world_impl(self._world).clock.pace = settings.speed
            # Only on a change, so that a game's own choice stands until the player makes one.
            if settings.reduced_motion != self._applied.reduced_motion:
                self._world.reduced_motion = settings.reduced_motion
            self._applied = settings
            self.changed()


def _folder_for(title: str) -> str:
    """A title as a folder's name: "Ember Spire" is "ember-spire"."""
    words = re.findall(r"\w+", re.sub("['’]", "", unicodedata.normalize("NFKC", title)).casefold())
    folder = "-".join(words)
    if why_not_a_file_name(folder):
        return f"game-{zlib.crc32(title.encode(errors='replace')):08x}"
    return folder
