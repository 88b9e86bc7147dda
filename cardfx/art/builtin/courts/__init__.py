"""The built-in deck's jacks, queens, kings and jokers."""
