"""`Key`: a key or a controller's button, with its modifiers, and the names that they go by."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from cardfx.common.validation import shown, suggest, whole

# Runs of consecutive X11 keysyms, which `arcade.key` uses on every system. "/" parts synonyms.
_RUNS = {
    0x20: "space exclamation doublequote hash/pound dollar percent ampersand apostrophe parenleft "
    "parenright asterisk plus comma minus period slash "
    + " ".join(f"{n}/key_{n}" for n in range(10))
    + " colon semicolon less equal greater question at",
    0x5B: "bracketleft backslash bracketright asciicircum underscore grave/quoteleft "
    "a b c d e f g h i j k l m n o p q r s t u v w x y z braceleft bar braceright asciitilde",
    0xFF08: "backspace tab linefeed clear - enter/return - - - - - pause scrolllock sysreq",
    0xFF1B: "escape/esc",
    0xFF50: "home left up right down pageup/pgup pagedown/pgdn end begin",
    0xFF60: "select print execute insert - undo redo menu find cancel help break",
    0xFF7E: "scriptswitch/modeswitch numlock num_space",
    0xFF89: "num_tab - - - num_enter - - - num_f1 num_f2 num_f3 num_f4 num_home num_left num_up "
    "num_right num_down num_page_up/num_prior num_page_down/num_next num_end num_begin num_insert "
    "num_delete",
    0xFFAA: "num_multiply num_add num_separator num_subtract num_decimal num_divide "
    + " ".join(f"num_{n}" for n in range(10)),
    0xFFBD: "num_equal " + " ".join(f"f{n}" for n in range(1, 19)),
    0xFFD0: "f19/loption f20/roption f21 f22 f23 f24",
    0xFFE1: "lshift rshift lctrl rctrl capslock - lmeta rmeta lalt ralt lwindows rwindows "
    "lcommand rcommand",
    0xFFFF: "delete",
}
_NAMED = [
    (name, first + place)
    for first, run in _RUNS.items()
    for place, names in enumerate(run.split())
    for name in names.split("/")
    if name != "-"
]
_CODES = dict(_NAMED)
_NAMES = {code: name for name, code in reversed(_NAMED)}
_PAD = "a b x y start back guide leftshoulder rightshoulder lefttrigger righttrigger leftstick "
_PAD += "rightstick left right up down"
_PAD_BUTTONS = frozenset(f"pad_{name}" for name in _PAD.split())
_MODIFIERS = {"ctrl": "ctrl", "cmd": "ctrl", "alt": "alt", "shift": "shift"}

Keys = int | str | Sequence[int | str]
"""One of `arcade.key` or a name, such as ``"ctrl+z"`` or ``"pad_y"``; or a list of them."""


class Key(NamedTuple):
    """Its `str` is the chord as a game writes it, such as ``"ctrl+z"`` or ``"pad_y"``."""

    name: str
    ctrl: bool = False
    """Control, or a Mac's Command."""
    alt: bool = False
    shift: bool = False

    @classmethod
    def parse(cls, key: object) -> Key:
        """The key for one of `arcade.key`, a name or a chord. Raises ValueError for any other."""
        if not isinstance(key, str):
            number = whole("a key that is not a name", key)
            return cls(_NAMES.get(number, f"key {number}"))
        *held, name = [key.lower()] if len(key) == 1 else key.lower().replace(" ", "").split("+")
        if not name and held[-1:] == [""]:  # "ctrl++"
            held, name = held[:-1], "+"
        for each in held:
            if each not in _MODIFIERS:
                raise ValueError(f"unknown modifier {shown(each)}{suggest(each, _MODIFIERS)}")
        code = ord(name) if len(name) == 1 and name.isascii() else _CODES.get(name)
        if code not in _NAMES and name not in _PAD_BUTTONS:
            if name.partition("-")[0] in _MODIFIERS.keys() - {name}:
                raise ValueError(f'unknown key {shown(key)}; a chord is written as "ctrl+z"')
            raise ValueError(f"unknown key {shown(key)}{suggest(name, [*_CODES, *_PAD_BUTTONS])}")
        flags = {_MODIFIERS[each]: True for each in held}
        return cls(name if code is None else _NAMES[code], **flags)

    @classmethod
    def parse_all(cls, keys: object) -> list[Key]:
        """The same for one key, a list of them, or None."""
        if isinstance(keys, list | tuple):
            return [cls.parse(each) for each in keys]
        return [] if keys is None else [cls.parse(keys)]

    @property
    def code(self) -> int | None:
        """Its value in `arcade.key`; None for a controller's button."""
        return int(self.name[4:]) if self.name.startswith("key ") else _CODES.get(self.name)

    @property
    def on_pad(self) -> bool:
        return self.name.startswith("pad_")

    def __str__(self) -> str:
        return "ctrl+" * self.ctrl + "alt+" * self.alt + "shift+" * self.shift + self.name
