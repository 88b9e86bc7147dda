"""The frame profiler and its overlay."""
