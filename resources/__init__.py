"""Shaders, themes and the default timing."""
