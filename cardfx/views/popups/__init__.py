"""What is drawn over a scene for the pointer: tooltips, previews and the aim arrow."""
