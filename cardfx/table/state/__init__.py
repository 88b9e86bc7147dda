"""A table as plain data: taking a snapshot, restoring one, and a history of them."""
