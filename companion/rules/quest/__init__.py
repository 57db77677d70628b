"""Munchkin Quest: the dungeon, moving, searching, the Monster Turn and the Boss."""
