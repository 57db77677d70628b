"""The parts of the screens that only the card game has."""
