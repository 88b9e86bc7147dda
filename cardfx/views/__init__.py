"""Arcade views: camera, input and drawing order."""
