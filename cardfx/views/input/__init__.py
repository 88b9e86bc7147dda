"""The edge of the window: Arcade's events and controllers become the pointer's."""
