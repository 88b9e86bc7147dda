"""From a SCENE on the command line to a window that shows it."""
