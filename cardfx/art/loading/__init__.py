"""Reading a game's own deck from files."""
