"""Sparks."""
