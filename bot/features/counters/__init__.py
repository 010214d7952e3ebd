"""Counters, for characters of every game."""
