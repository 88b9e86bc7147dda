"""Cards, groups and faces, and the world that holds them."""
