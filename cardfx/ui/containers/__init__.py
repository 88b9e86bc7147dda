"""Rows, columns and grids, which place widgets and zones."""
