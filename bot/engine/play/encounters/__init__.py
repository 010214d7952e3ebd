"""Encounters: scenes that are played in turns, and what all games that have them share."""
