"""Decides which file of a deck is which face, from the files' paths alone."""
