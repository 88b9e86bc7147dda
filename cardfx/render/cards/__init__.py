"""The parts behind `CardSpriteList`."""
