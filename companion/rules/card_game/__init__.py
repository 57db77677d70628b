"""The Munchkin card game."""
