"""The GM's requests for a roll."""
