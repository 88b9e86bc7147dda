"""Labels, panels and buttons."""
