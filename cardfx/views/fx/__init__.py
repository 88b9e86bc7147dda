"""What a view adds to its cards: sound, particles, post effects, floating text and shake."""
