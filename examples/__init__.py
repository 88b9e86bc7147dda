"""Scenes that `cardfx run` opens."""
