"""Draws cards and widgets in one order."""
