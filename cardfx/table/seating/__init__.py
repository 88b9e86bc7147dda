"""Where the hands, the board, the piles and the shoe go on the canvas."""

from cardfx.table.seating.boxes import Boxes
from cardfx.table.seating.plan import HEADER, MAX_HANDS, PADDING, Seat, Seating

__all__ = ["HEADER", "MAX_HANDS", "PADDING", "Boxes", "Seat", "Seating"]
