"""Check rights, call rules, save, and return a view."""
