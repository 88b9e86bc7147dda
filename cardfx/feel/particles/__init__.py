"""Particles without the drawing: what they are, and which bursts and trails are alive."""
