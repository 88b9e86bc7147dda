"""What runs in the browser's Python, between the page and an unchanged game."""
