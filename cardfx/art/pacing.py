"""The former names of `time_slicing`."""

from cardfx.art.time_slicing import TimeSlicer as Pace
from cardfx.art.time_slicing import checkpoint as breathe

__all__ = ["Pace", "breathe"]
