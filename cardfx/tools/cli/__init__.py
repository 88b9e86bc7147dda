"""The `cardfx` command."""
