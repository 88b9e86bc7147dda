"""Test a game without a display: an exact clock, scripted input and screenshots.

Where there is no display, importing this makes Arcade headless.
"""

from cardfx.tools.display import load_arcade as _load_arcade
from cardfx.tools.stepping.stepper import Stepper

__all__ = ["Stepper"]

_load_arcade()
