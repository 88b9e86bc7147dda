"""The one renderer of all that is not a card: text, boxes, rings, icons and pictures."""
