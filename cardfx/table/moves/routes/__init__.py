"""The way that a card takes through a move: described, scheduled and run."""
