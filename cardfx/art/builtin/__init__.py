"""The built-in deck, felt and shoe, painted at any size."""
