"""Reading, checking and scaling one image, whatever its format."""
