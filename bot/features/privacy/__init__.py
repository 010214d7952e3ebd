"""Exporting and erasing a member's data."""
