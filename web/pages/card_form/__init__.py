"""The one form for a room, monster, Item or other card, shaped like the component itself."""
