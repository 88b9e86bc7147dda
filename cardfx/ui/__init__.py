"""The widgets that a view draws with its cards, and the input that they take."""
