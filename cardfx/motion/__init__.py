"""Easing, tweens, timelines and the clock. Knows columns of numbers, not cards."""
