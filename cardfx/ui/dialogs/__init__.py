"""The widgets that dialogs add to the rest: a frame, a heading, and a grid of any length."""
