"""Where cards lie and in what order, once pins, layers and clipping are applied."""
