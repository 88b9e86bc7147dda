"""Behaviours and effects: what makes cards feel alive."""
