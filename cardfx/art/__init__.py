"""Painting and loading images with Pillow."""
