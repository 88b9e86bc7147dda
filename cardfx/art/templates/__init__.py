"""Cards from data: templates, and the painting of a list's rows with them. It needs no GL."""
