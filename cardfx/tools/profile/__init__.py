"""`cardfx profile`: a scene's frame times."""
