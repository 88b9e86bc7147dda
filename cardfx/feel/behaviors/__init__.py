"""The built-in behaviours: hover, tilt and drag."""
