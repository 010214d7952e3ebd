"""Agents of OS."""
