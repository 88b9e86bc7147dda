"""GPU-accelerated card animation for Arcade."""
