"""What the rules work on and say back: pieces, state, the box, commands, events and prompts."""
