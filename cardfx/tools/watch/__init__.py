"""`cardfx run --watch`: taking saved files into a game while it plays."""
