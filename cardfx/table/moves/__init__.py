"""How a move is queued, routed and shown."""
