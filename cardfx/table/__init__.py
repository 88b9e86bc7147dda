"""Zones, layouts, the shoe, and the table with its moves."""
