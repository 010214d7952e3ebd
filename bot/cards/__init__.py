"""Replies as plain data: cards, their controls and their text."""
