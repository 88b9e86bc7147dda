"""Columns of numbers, and the tracks that write to them as functions of time."""
