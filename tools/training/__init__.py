"""Generates dice pictures and trains the reader's three networks on them. See docs/dice-reader.md."""
