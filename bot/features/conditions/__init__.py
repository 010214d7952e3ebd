"""Conditions, for characters of every game."""
