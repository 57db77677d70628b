"""Frames in, settled dice readings out. Knows nothing of the game or of devices."""
