"""The table screen, the phone and their panels."""
