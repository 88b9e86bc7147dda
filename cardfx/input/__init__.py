"""The pointer: picking, clicks, drags, and the keyboard's focus."""
