"""An invented evening at the table, and what it costs in taps. docs/figures.md gives the method."""
