"""Sound: the built-in set, the game's own files, and where they are played."""
