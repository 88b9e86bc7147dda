"""The arrays behind the cards, and how a value gets into them."""
