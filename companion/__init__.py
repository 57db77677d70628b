"""The game: its rules, the box, the journal, the table and the command line."""
