"""Decks that come as one file: a packed sheet with its index, or an SVG of named groups."""
