"""Descriptions of motion, and how one is compiled into clips and cues."""
