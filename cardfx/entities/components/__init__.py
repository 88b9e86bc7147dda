"""What attaches to a card, and the systems that run it."""
