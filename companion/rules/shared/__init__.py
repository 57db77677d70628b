"""What both games have. It asks a `Ruleset` wherever they differ, and imports neither."""
