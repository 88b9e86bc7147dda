"""Drawing cards on the GPU."""
