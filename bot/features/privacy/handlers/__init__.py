"""Exporting and erasing."""
