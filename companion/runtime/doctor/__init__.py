"""Checks each part of the set-up, and says how to mend what fails."""
