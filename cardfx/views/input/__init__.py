"""Takes the mouse, the keys and controllers from a window to widgets and cards."""
