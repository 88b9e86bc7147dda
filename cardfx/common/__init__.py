"""What every layer uses: argument checks, array types and config files."""
