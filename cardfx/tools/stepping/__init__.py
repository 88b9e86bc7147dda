"""Playing a game frame by frame, off screen and on an exact clock."""
