"""Easing curves, from a name or a function."""
