"""The world, its cards and the pointer."""
