"""Refilling the party's pools."""
