"""`cardfx export`: from a game's files to a static site."""
