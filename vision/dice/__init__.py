"""The dice reader."""
