"""Asking the player: a game lists its legal moves, and these modules supply the gestures."""
