"""What lasts from one run to the next: saved games, and the player's settings."""
