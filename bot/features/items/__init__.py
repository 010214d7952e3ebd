"""Belongings and loot, for characters of every game."""
