"""The built-in template: its design, and the painters of its frame and emblem."""
