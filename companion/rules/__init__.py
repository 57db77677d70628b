"""The rules of both games. Pure: no I/O, clock, randomness or wording."""
