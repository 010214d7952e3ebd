"""Check rights, call the actions that exist, and return a view."""
