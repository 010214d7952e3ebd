"""Looking after characters of any game."""
