"""Fonts and text layout. It needs no GL, so card faces can use it."""
