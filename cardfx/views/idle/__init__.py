"""Skipping the frames in which a view would draw what is on screen already."""
