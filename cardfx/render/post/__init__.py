"""Running post effects over what has been drawn."""
