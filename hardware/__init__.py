"""Camera frames, button presses and a status light. Knows nothing of the game."""
